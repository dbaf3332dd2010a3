#include "client/app/spectate/crane_tile.h"

#include "client/app/render/crane/crane_hud.h"
#include "client/app/ui/widgets.h"
#include "shared/sim/crane/site.h"

enum { PADDING = 6 };

/* A canvas cannot clip, so each shape is cut to the picture's edges. */
typedef struct {
    Canvas *canvas;
    Bounds box;      /* in layout units */
    Transform space; /* takes the world to those */
    ShipPose ship;
} TilePicture;

/* Only what the task's accessors and the instruments read is filled in. The summary came from the
 * network, so it is held to the task. */
static Crane crane_from(const CraneSummary *summary, const Level *level)
{
    Crane crane = {.trolley_x = (double)summary->trolley_x, .carrying = summary->carrying};
    crane.swing.theta = (double)summary->theta;
    crane.swing.length = max_real((double)summary->rope, 0.1);
    crane.progress.ticks = summary->ticks;
    crane.progress.stage = SDL_min(summary->seated, level->task.box_count);
    crane.progress.finished = crane.progress.stage == level->task.box_count;
    return crane;
}

static TilePicture place_picture(const Frame *frame, Bounds box, const Crane *crane,
                                 const Level *level)
{
    const Bounds site = site_bounds(level);
    const Vec2 span = vec_add(vec_sub(site.max, site.min), (Vec2){8, 4});
    const double scale =
        min_real((box.max.x - box.min.x) / span.x, (box.max.y - box.min.y) / span.y);
    const Vec2 middle = bounds_centre(box), centre = bounds_centre(site);
    const Vec2 origin = {middle.x - centre.x * scale, middle.y + (centre.y - 0.5) * scale};
    return (TilePicture){frame->canvas, box, {origin, scale, true}, crane_ship(crane, level)};
}

/* Keeps the part of a convex polygon that is at most `limit` along `axis`. Returns its corners. */
static size_t cut_polygon(Vec2 points[POLYGON_MAX], size_t count, Vec2 axis, double limit)
{
    Vec2 kept[POLYGON_MAX];
    size_t size = 0;
    for (size_t i = 0; i < count && size + 2 <= POLYGON_MAX; i++) {
        const Vec2 from = points[i], to = points[(i + 1) % count];
        const double over = vec_dot(from, axis) - limit, next_over = vec_dot(to, axis) - limit;
        if (over <= 0)
            kept[size++] = from;
        if (over * next_over < 0)
            kept[size++] = vec_lerp(from, to, over / (over - next_over));
    }
    SDL_memcpy(points, kept, size * sizeof *points);
    return size;
}

/* `points` are in the world, and are overwritten. */
static void fill_polygon(const TilePicture *picture, Vec2 points[POLYGON_MAX], size_t count,
                         bool aboard, Colour colour)
{
    for (size_t i = 0; i < count; i++)
        points[i] = transform_to_pixels(picture->space,
                                        aboard ? ship_point(&picture->ship, points[i]) : points[i]);
    count = cut_polygon(points, count, (Vec2){1, 0}, picture->box.max.x);
    count = cut_polygon(points, count, (Vec2){0, 1}, picture->box.max.y);
    count = cut_polygon(points, count, (Vec2){-1, 0}, -picture->box.min.x);
    count = cut_polygon(points, count, (Vec2){0, -1}, -picture->box.min.y);
    if (count >= 3)
        canvas_polygon(picture->canvas, points, count, colour);
}

static void fill_box(const TilePicture *picture, Bounds box, bool aboard, Colour colour)
{
    Vec2 points[POLYGON_MAX] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    fill_polygon(picture, points, 4, aboard, colour);
}

/* `width` is in layout units, so that the line shows in the smallest tile. */
static void fill_line(const TilePicture *picture, Vec2 from, Vec2 to, double width, Colour colour)
{
    const Vec2 side =
        vec_scale(vec_left(vec_unit(vec_sub(to, from))), width / 2 / picture->space.scale);
    Vec2 points[POLYGON_MAX] = {vec_add(from, side), vec_sub(from, side), vec_sub(to, side),
                                vec_add(to, side)};
    fill_polygon(picture, points, 4, false, colour);
}

static void draw_shapes(const TilePicture *picture, const Level *level)
{
    const SiteShapes shapes = site_shapes(level);
    for (const Shape *shape = shapes.items; shape < shapes.items + shapes.count; shape++) {
        Vec2 points[POLYGON_MAX];
        const size_t count = SDL_min(shape->corner_count, (uint32_t)POLYGON_MAX);
        for (size_t i = 0; i < count; i++)
            points[i] = shape->corners[i].pos;
        const bool aboard = shape->role == ROLE_ABOARD;
        const Colour solid =
            aboard ? palette.steel_dark : colour_mix(palette.concrete, palette.muted, 0.3);
        fill_polygon(picture, points, count, aboard,
                     shape->role == ROLE_KEEP_OUT ? colour_fade(palette.danger, 0.3) : solid);
    }
}

static void draw_boxes(const TilePicture *picture, const Crane *crane, const Level *level)
{
    for (uint32_t i = 0; i < level->task.box_count; i++) {
        const TaskBox *box = &level->task.boxes[i];
        const BoxPlace *place = site_box_place(crane, level, i);
        /* Smaller by a little, so that stacked boxes can be counted. */
        const Vec2 size = {box->size.x, 0.88 * box->size.y};
        if (i >= crane->progress.stage)
            fill_box(picture, box_bounds(box->cell.base, size), box->cell.aboard,
                     colour_fade(palette.ink, i == crane->progress.stage ? 0.28 : 0.08));
        if (place)
            fill_box(picture, box_bounds(place->base, size), place->aboard,
                     i < crane->progress.stage ? palette.good : palette.ice);
    }
}

static void draw_rig(const TilePicture *picture, const Crane *crane, const Level *level)
{
    const Boom *boom = &level->task.boom;
    const double weight = clamp(0.25 * picture->space.scale, 1, 3);
    const Vec2 trolley = {crane->trolley_x, boom->y}, load = crane_load(crane, level);
    const Vec2 half = {crane_width(crane, level) / 2, 0};
    fill_line(picture, (Vec2){boom->min_x - 2, boom->y}, (Vec2){boom->max_x + 2, boom->y},
              2 * weight, palette.steel);
    fill_line(picture, trolley, load, weight, palette.rope);
    fill_line(picture, (Vec2){trolley.x - 1.6, trolley.y}, (Vec2){trolley.x + 1.6, trolley.y},
              4 * weight, palette.accent);
    if (crane->carrying)
        fill_box(
            picture,
            (Bounds){{load.x - half.x, load.y - crane_depth(crane, level)}, vec_add(load, half)},
            false, palette.ice);
    fill_line(picture, vec_sub(load, half), vec_add(load, half), 2 * weight, palette.accent);
}

/* The right text takes what it needs of the row, and the left one the rest. */
static void draw_row(const Frame *frame, Bounds box, double y, TextStyle left_style,
                     const char *left, TextStyle right_style, const char *right)
{
    right_style.align = ALIGN_RIGHT;
    const double taken = text_draw(frame, (Vec2){box.max.x - PADDING, y}, right_style, right);
    left_style.max_width = max_real(box.max.x - box.min.x - 3 * PADDING - taken, 1);
    widget_fitted_text(frame, (Vec2){box.min.x + PADDING, y}, left_style, left_style.size - 2,
                       left);
}

static void draw_name(const Frame *frame, Bounds box, double size, const CraneSummary *summary,
                      const Level *level, const char *name)
{
    char boxes[24];
    text_format(boxes, sizeof boxes, "%s%u/%u", summary->finished ? "✓ " : "", summary->seated,
                level->task.box_count);
    draw_row(frame, box, box.min.y + 0.9 * size,
             (TextStyle){size, summary->away ? palette.muted : palette.ink, .bold = true}, name,
             (TextStyle){size, summary->finished ? palette.good : palette.ink, .bold = true},
             boxes);
}

static void draw_driver_and_clock(const Frame *frame, Bounds box, double y, double size,
                                  const CraneSummary *summary)
{
    char clock[TIME_TEXT_SIZE];
    text_time(clock, summary->time_ms);
    if (!summary->finished)
        clock[SDL_strlen(clock) - 2] = '\0';
    draw_row(frame, box, y,
             (TextStyle){.size = size, .colour = summary->away ? palette.danger : palette.muted},
             summary->away ? "reconnecting" : driver_names[summary->driver],
             (TextStyle){size, summary->finished ? palette.good : palette.ink, .bold = true},
             clock);
}

static void draw_swing_and_faults(const Frame *frame, Bounds box, double y, double size,
                                  const CraneSummary *summary, const Instruments *dial)
{
    char swing[24], faults[48];
    const bool roomy = box.max.x - box.min.x >= 16 * size;
    text_format(swing, sizeof swing, roomy ? "swing %.1f°" : "%.1f°", dial->amplitude / DEGREE);
    text_format(faults, sizeof faults, "%u scuff%s %u strike%s", summary->scuffs,
                summary->scuffs == 1 ? "," : "s,", summary->strikes,
                summary->strikes == 1 ? "" : "s");
    const Colour colour = summary->scuffs + summary->strikes > 0 ? palette.danger : palette.muted;
    draw_row(frame, box, y, (TextStyle){.size = size, .colour = colour}, faults,
             (TextStyle){.size = size, .colour = crane_hud_swing_colour(dial)}, swing);
}

void crane_tile_draw(const Frame *frame, Bounds box, const CraneSummary *summary,
                     const Level *level, const char *name)
{
    const Vec2 extent = vec_sub(box.max, box.min);
    const double size = floor(clamp(min_real(extent.x / 16, extent.y / 9), 11, 16));
    const double line = size + 4, foot = box.max.y - 2 * line - 4;
    const Crane crane = crane_from(summary, level);
    Instruments dial = instruments_read(&crane, level);
    dial.amplitude = (double)summary->swing;

    const Colour card =
        colour_mix(palette.concrete_dark, palette.good, summary->finished ? 0.14 : 0);
    canvas_panel(frame->canvas, box, 8, card);
    const TilePicture picture =
        place_picture(frame, (Bounds){{box.min.x, box.min.y + 1.8 * (size + 2)}, {box.max.x, foot}},
                      &crane, level);
    canvas_box(frame->canvas, picture.box, colour_mix(palette.zenith, palette.sky, 0.35));
    draw_shapes(&picture, level);
    draw_boxes(&picture, &crane, level);
    draw_rig(&picture, &crane, level);
    draw_name(frame, box, size + 2, summary, level, name);
    draw_driver_and_clock(frame, box, foot + 2 + line / 2, size, summary);
    draw_swing_and_faults(frame, box, foot + 1 + 1.5 * line, size, summary, &dial);
}
