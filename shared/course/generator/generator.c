#include "shared/course/generator/generator.h"

#include "shared/base/memory.h"
#include "shared/course/generator/pieces.h"

enum {
    /* Metres, after which no further piece begins. Even at the speed cap they take over 20 s. */
    LENGTH = 670,
    GATE_HEIGHT = 18,
};

static const struct {
    const char *name;
    const char *sites[4];
} places[] = {{"harbour", {"Quay", "Wharf", "Basin", "Docks"}},
              {"fjord", {"Sound", "Narrows", "Floes", "Inlet"}},
              {"caves", {"Grotto", "Hollow", "Deeps", "Cavern"}},
              {"rig", {"Derrick", "Platform", "Gantry", "Field"}}};

static const char *const namesakes[] = {"Cormorant", "Herring", "Petrel",   "Walrus",
                                        "Limpet",    "Gannet",  "Mackerel", "Narwhal",
                                        "Puffin",    "Conger",  "Fulmar",   "Lobster"};

static const Kit kits[] = {KIT_CLASSIC, KIT_CLASSIC, KIT_TENDRIL, KIT_TONGUE};

static size_t pick(Builder *builder, size_t count)
{
    return random_below(&builder->random, (uint32_t)count);
}

/* Prefers the pieces that have been used least. No piece follows itself, and the rope is never
 * idle for two in a row. */
static size_t pick_piece(Builder *builder, const int uses[PIECE_COUNT], const Piece *last)
{
    size_t best = 0;
    int best_score = INT32_MAX;
    for (size_t i = 0; i < PIECE_COUNT; i++) {
        const Piece *piece = &pieces[i];
        const int score = 70 * uses[i] + builder_roll(builder, 0, 99);
        const bool fits = (piece->kits >> builder->kit & 1) && builder->y >= piece->lowest &&
                          builder->y <= piece->highest;
        const bool follows = piece != last && (piece->needs_rope || (last && last->needs_rope));
        if (fits && follows && score < best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static void end_wall(Builder *builder)
{
    draft_box(&builder->draft, "slick", builder->x, DRAFT_BOTTOM, builder->x + 2,
              builder->y + GATE_HEIGHT);
    builder->x += 2;
}

/* A ledge with a gate on it, from which a respawn has room for a run-up. */
static json_t *landing(Builder *builder, const char *role)
{
    const int x = builder->x + 4;
    builder_ledge(builder, builder_roll(builder, 11, 14));
    return draft_box(&builder->draft, role, x, builder->y, x + 1, builder->y + GATE_HEIGHT);
}

static void build_course(Builder *builder)
{
    end_wall(builder);
    draft_point(&builder->draft, "start", builder->x + 4, builder->y + 1);
    builder_ledge(builder, 18);
    int uses[PIECE_COUNT] = {0};
    const Piece *last = NULL;
    for (int order = 1;; order++) {
        const size_t index = pick_piece(builder, uses, last);
        uses[index]++;
        last = &pieces[index];
        last->build(builder);
        if (builder->x >= LENGTH)
            break;
        draft_set(landing(builder, "checkpoint"), "order", json_integer(order));
    }
    landing(builder, "finish");
    end_wall(builder);
    draft_box(&builder->draft, "hazard", 2, DRAFT_BOTTOM, builder->x - 2, 0);
}

char *generator_write_map(uint32_t seed)
{
    Builder builder = {.random = {seed}};
    builder.kit = kits[pick(&builder, COUNT_OF(kits))];
    builder.y = builder_roll(&builder, 8, 22);
    const size_t place = pick(&builder, COUNT_OF(places));
    const char *site = places[place].sites[pick(&builder, COUNT_OF(places[place].sites))];
    const char *namesake = namesakes[pick(&builder, COUNT_OF(namesakes))];
    build_course(&builder);

    json_t *map = draft_finish(&builder.draft);
    draft_set(map, "title", json_sprintf("%s %s", namesake, site));
    draft_set(map, "kit", json_string(kit_name(builder.kit)));
    draft_set(map, "place", json_string(places[place].name));
    draft_set(map, "time_limit", json_integer(180));
    char *text = json_dumps(map, JSON_INDENT(1) | JSON_SORT_KEYS);
    json_decref(map);
    return text;
}
