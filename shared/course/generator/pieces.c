#include "shared/course/generator/pieces.h"

#include "shared/base/memory.h"

/* The sizes rest on ruleset 1, in which a running jump rises 3.2 m and carries 11 m. */

/* An easy swing with each kit: how far apart its holds are, and how high above the floor. */
typedef struct {
    int stride, height;
} Swing;

static const Swing swings[] = {
    [KIT_CLASSIC] = {15, 9}, [KIT_TENDRIL] = {17, 10}, [KIT_TONGUE] = {11, 7}};

int builder_roll(Builder *builder, int low, int high)
{
    return low + (int)random_below(&builder->random, (uint32_t)(high - low + 1));
}

void builder_ledge(Builder *builder, int length)
{
    draft_box(&builder->draft, "solid", builder->x, DRAFT_BOTTOM, builder->x + length, builder->y);
    builder->x += length;
}

static void made_of(json_t *object, const char *material)
{
    draft_set(object, "material", json_string(material));
}

/* Something to swing from: a short girder, which for the classic hook bears an anchor. */
static void hold(Builder *builder, int x, int y)
{
    const int half = builder->kit == KIT_CLASSIC ? 1 : 3;
    const int underside = builder->kit == KIT_CLASSIC ? y + 1 : y;
    made_of(draft_box(&builder->draft, "solid", x - half, underside, x + half, underside + 1),
            "girder");
    if (builder->kit == KIT_CLASSIC)
        draft_point(&builder->draft, "anchor", x, y);
}

/* A roof that can be swung along from end to end. `y` is its underside. */
static void roof(Builder *builder, int left, int right, int y)
{
    draft_box(&builder->draft, "solid", left, y, right, y + 2);
    for (int x = left + 5; builder->kit == KIT_CLASSIC && x < right - 2; x += 12)
        draft_point(&builder->draft, "anchor", x, y - 1);
}

static void slope(Builder *builder, const char *role, int length, int rise)
{
    const int x = builder->x, y = builder->y;
    const DraftPoint corners[] = {
        {x, y}, {x + length, y + rise}, {x + length, DRAFT_BOTTOM}, {x, DRAFT_BOTTOM}};
    draft_polygon(&builder->draft, role, corners, COUNT_OF(corners));
    builder->x += length;
    builder->y += rise;
}

/* Open water under a line of holds, each `rise` above the last. */
static void span(Builder *builder, int count, int rise)
{
    const Swing swing = swings[builder->kit];
    for (int i = 0; i < count; i++) {
        const int stride = swing.stride + builder_roll(builder, 0, 2);
        hold(builder, builder->x + stride / 2, builder->y + swing.height);
        builder->x += stride;
        builder->y += rise;
    }
}

static void crossing(Builder *builder)
{
    span(builder, builder_roll(builder, 3, 4), 0);
}

static void descent(Builder *builder)
{
    span(builder, 3, -builder_roll(builder, 2, 3));
}

static void ascent(Builder *builder)
{
    span(builder, 2, 1);
    builder_ledge(builder, 6);
    span(builder, 2, 1);
}

/* Piles to hop along, with a quicker way by rope above them. */
static void piles(Builder *builder)
{
    const int base = builder->y;
    const int count = builder_roll(builder, 3, 5);
    for (int i = 0; i < count; i++) {
        builder->x += builder_roll(builder, 5, 6);
        const int top = base + builder_roll(builder, -1, 1);
        const int width = builder_roll(builder, 4, 6);
        made_of(
            draft_box(&builder->draft, "solid", builder->x, DRAFT_BOTTOM, builder->x + width, top),
            "wood");
        if (i % 2 == 0)
            hold(builder, builder->x + width + 2, base + swings[builder->kit].height + 1);
        builder->x += width;
    }
    builder->x += 5;
}

/* A covered way, whose floor has pits that are too long to jump. */
static void gallery(Builder *builder)
{
    const int left = builder->x;
    const int count = builder_roll(builder, 2, 3);
    for (int i = 0; i < count; i++) {
        if (i > 0)
            builder_ledge(builder, builder_roll(builder, 6, 8));
        const int length = builder_roll(builder, 14, 17);
        draft_box(&builder->draft, "hazard", builder->x, builder->y - 4, builder->x + length,
                  builder->y - 3);
        builder->y -= 4;
        builder_ledge(builder, length);
        builder->y += 4;
    }
    roof(builder, left, builder->x, builder->y + swings[builder->kit].height + 1);
}

/* Down a slipway, and off its lip. */
static void slipway(Builder *builder)
{
    const int drop = builder_roll(builder, 6, 8);
    slope(builder, "slick", 3 * drop, -drop);
    slope(builder, "slick", 5, 1);
    span(builder, 2, -1);
}

/* Steps that a full jump just clears, with a hold before each for a quicker way up. */
static void terraces(Builder *builder)
{
    const int count = builder_roll(builder, 3, 4);
    for (int i = 0; i < count; i++) {
        builder_ledge(builder, builder_roll(builder, 11, 13));
        hold(builder, builder->x - 3, builder->y + swings[builder->kit].height + 2);
        builder->y += 3;
    }
    builder_ledge(builder, 4);
}

/* Swings under a roof, over posts that stand in the way of a long rope. */
static void posts(Builder *builder)
{
    const int left = builder->x, y = builder->y;
    const int count = builder_roll(builder, 3, 4);
    for (int i = 0; i < count; i++) {
        builder->x += 11;
        const int top = y + builder_roll(builder, -3, 0);
        draft_box(&builder->draft, "slick", builder->x, DRAFT_BOTTOM, builder->x + 1, top - 1);
        draft_box(&builder->draft, "hazard", builder->x, top - 1, builder->x + 1, top);
        builder->x += 1;
    }
    builder->x += 10;
    roof(builder, left, builder->x, y + swings[builder->kit].height + 2);
}

/* A choice: the safe way along a broken bridge, or the quick one by rope beneath it. */
static void bridge(Builder *builder)
{
    const int y = builder->y;
    const int count = builder_roll(builder, 3, 4);
    for (int i = 0; i < count; i++) {
        const int left = builder->x + 5;
        const int deck = y + (i == 0 || i == count - 1 ? 2 : 4);
        builder->x = left + builder_roll(builder, 8, 10);
        made_of(draft_box(&builder->draft, "solid", left, deck - 1, builder->x, deck), "girder");
        if (builder->kit == KIT_CLASSIC)
            draft_point(&builder->draft, "anchor", left + 4, deck - 2);
    }
    builder->x += 5;
    builder->y -= 5;
}

/* Stacks of cargo to vault, or to swing over. */
static void cargo(Builder *builder)
{
    const int y = builder->y;
    const int count = builder_roll(builder, 3, 4);
    int x = builder->x;
    for (int i = 0; i < count; i++) {
        x += builder_roll(builder, 6, 8);
        const int width = 2 * builder_roll(builder, 2, 3);
        made_of(draft_box(&builder->draft, "solid", x, y, x + width, y + 2), "container");
        if (builder_roll(builder, 0, 1))
            made_of(draft_box(&builder->draft, "solid", x + 2, y + 2, x + 4, y + 4), "crate");
        hold(builder, x, y + swings[builder->kit].height + 3);
        x += width;
    }
    builder_ledge(builder, x + 3 - builder->x);
}

/* A ship between two swings, whose deck is a place to land. */
static void ship(Builder *builder)
{
    span(builder, 1, -2);
    const int x = builder->x, y = builder->y;
    const int length = builder_roll(builder, 24, 30);
    const DraftPoint hull[] = {{x, y}, {x + length, y}, {x + length - 7, -2}, {x + 3, -2}};
    made_of(draft_polygon(&builder->draft, "solid", hull, COUNT_OF(hull)), "hull");
    made_of(draft_box(&builder->draft, "solid", x + 9, y, x + 15, y + 2), "steel");
    hold(builder, x + length / 2, y + swings[builder->kit].height + 2);
    builder->x += length;
    span(builder, 2, 1);
}

/* A wall across the water, with one opening to swing through and a sill to land on. */
static void sluice(Builder *builder)
{
    span(builder, 2, -1);
    const int lintel = builder->y + builder_roll(builder, 7, 8);
    draft_box(&builder->draft, "slick", builder->x + 2, lintel, builder->x + 4, lintel + 14);
    builder_ledge(builder, 7);
    span(builder, 2, 1);
}

/* A sheer wall, for the wall grip. */
static void cliff(Builder *builder)
{
    span(builder, 1, 0);
    builder_ledge(builder, 8);
    builder->y += builder_roll(builder, 9, 11);
    builder_ledge(builder, 6);
    span(builder, 1, 0);
}

/* Down through a warehouse, doubling back on the way, and out across the water. */
static void hairpin(Builder *builder)
{
    const int x = builder->x, y = builder->y;
    const int wall = x + builder_roll(builder, 15, 19);
    made_of(draft_box(&builder->draft, "solid", x, y - 1, wall - 5, y), "wood");
    made_of(draft_box(&builder->draft, "solid", x + 5, y - 6, wall, y - 5), "wood");
    draft_box(&builder->draft, "slick", wall, y - 6, wall + 2, y + 24);
    builder->y -= 11;
    builder_ledge(builder, wall + 6 - x);
    span(builder, 2, 0);
}

enum { ANY_KIT = 1 << KIT_CLASSIC | 1 << KIT_TENDRIL | 1 << KIT_TONGUE };

/* Their limits keep every ledge from 7 m to 34 m above the sea. */
const Piece pieces[PIECE_COUNT] = {
    {crossing, ANY_KIT, 7, 34, true},  {descent, ANY_KIT, 16, 34, true},
    {ascent, ANY_KIT, 7, 26, true},    {piles, ANY_KIT, 7, 22, false},
    {gallery, ANY_KIT, 7, 34, true},   {slipway, ANY_KIT, 16, 34, true},
    {terraces, ANY_KIT, 7, 20, false}, {posts, ANY_KIT, 7, 34, true},
    {bridge, ANY_KIT, 12, 34, false},  {cargo, ANY_KIT, 7, 34, false},
    {ship, ANY_KIT, 7, 11, true},      {sluice, ANY_KIT, 9, 34, true},
    {hairpin, ANY_KIT, 18, 34, true},  {cliff, 1 << KIT_TENDRIL, 7, 20, true},
};
