#include "client/app/render/race/team_draw.h"

#include "client/app/gfx/text_draw.h"
#include "client/app/render/race/racer_draw.h"
#include "client/app/render/seat_style.h"
#include "client/game/team_rope_view.h"

static bool has_rope(const Scene *scene, int index)
{
    return index >= 0 && index < team_rope_count(&scene->course->level);
}

Vec2 team_draw_pull(const Scene *scene, int seat)
{
    Vec2 pull = {0, 0};
    for (int end = 0; end < 2; end++)
        if (has_rope(scene, seat - end) && team_rope_is_taut(&scene->focus.race, seat - end))
            pull = vec_add(pull, team_rope_way(&scene->focus.race, seat - end, end));
    return pull;
}

/* Two stakes, driven into the ground. */
static void draw_stakes(Canvas *canvas, Vec2 pos, Vec2 up, Colour colour)
{
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 across = vec_scale(vec_left(up), side);
        const Vec2 foot = vec_along(vec_along(pos, across, 0.95), up, -RACER_RADIUS - 0.2);
        canvas_line(canvas, pos, foot, 0.3, palette.shade);
        canvas_line(canvas, pos, foot, 0.16, colour);
    }
}

/* Chevrons run beside the rope, the way that it is being reeled. */
static void draw_hauling(const Frame *frame, Vec2 pos, Vec2 way, bool inwards, Colour colour)
{
    const Vec2 back = vec_scale(way, inwards ? 0.25 : -0.25);
    for (int i = 0; i < 2; i++) {
        const double age = fmod((frame->reduced_motion ? 0.25 : frame->now * 2) + i / 2.0, 1);
        const Vec2 tip = vec_along(pos, way, 0.8 + 1.2 * (inwards ? 1 - age : age));
        for (int side = -1; side <= 1; side += 2)
            canvas_line(frame->canvas, tip,
                        vec_along(vec_add(tip, back), vec_left(way), 0.4 * side), 0.13,
                        colour_fade(colour, 2 * sin(PI * age)));
    }
}

static bool is_through(const Scene *scene, int seat)
{
    return scene->focus.race.racers[seat].stage > scene->focus.progress.stage &&
           !scene->focus.progress.finished;
}

void team_draw_stance(const Frame *frame, const Scene *scene, int seat)
{
    const Level *level = &scene->course->level;
    const Racer *racer = &scene->focus.race.racers[seat];
    const Vec2 pos = scene_racer_pos(scene, seat);
    const Colour colour = seat_style(scene, seat).colour;
    if (scene->focus.progress.finished)
        return;
    if (racer->down) {
        const double pulse = frame->reduced_motion ? 0 : sin(frame->now * 6);
        canvas_circle(frame->canvas, pos, 1.1, colour_fade(palette.shade, 0.5));
        canvas_ring(frame->canvas, pos, 1.1 + 0.1 * pulse, 0.14, palette.danger);
        return;
    }
    if (racer_is_braced(racer, level))
        draw_stakes(frame->canvas, pos, racer->contacts.ground, colour);
    else if (racer_holds_on(racer, level))
        canvas_ring(frame->canvas, pos, 0.8, 0.09, colour);
    const int8_t reel = scene->focus_input.seats[seat].reel;
    if (reel == 0 || (racer->body.attached && !racer_holds_on(racer, level)))
        return;
    for (int end = 0; end < 2; end++)
        if (has_rope(scene, seat - end) && team_rope_is_taut(&scene->focus.race, seat - end))
            draw_hauling(frame, pos, team_rope_way(&scene->focus.race, seat - end, end), reel < 0,
                         colour);
}

static void draw_arrow(Canvas *canvas, Vec2 base, Vec2 way, double size, Colour colour)
{
    const Vec2 side = vec_scale(vec_left(way), 0.7 * size);
    canvas_polygon(
        canvas,
        (const Vec2[]){vec_add(base, side), vec_along(base, way, size), vec_sub(base, side)}, 3,
        colour);
}

/* How far a tag must rise to clear `other`. It rises by degrees as the two come together. */
static double lift_over(Bounds box, Bounds other)
{
    const double height = box.max.y - box.min.y;
    const double across = max_real(box.min.x - other.max.x, other.min.x - box.max.x);
    const double below = other.min.y - box.max.y;
    const double nearness = clamp(1 - 2 * max_real(across, below) / height, 0, 1);
    return nearness * max_real(other.max.y + 0.1 * height - box.min.y, 0);
}

/* Raises a tag, which reaches `half` from `at`, above the racers and the tags that it would hide.
 */
static Vec2 clear_of_others(const Scene *scene, Vec2 at, Vec2 half, const Bounds *covered,
                            int covered_count)
{
    for (int other = 0; other < scene_seats(scene); other++)
        at.y += lift_over((Bounds){vec_sub(at, half), vec_add(at, half)},
                          bounds_around(scene_racer_pos(scene, other), 1.6 * RACER_RADIUS));
    for (int pass = 0; pass < covered_count; pass++) {
        double lift = 0;
        for (int i = 0; i < covered_count; i++)
            lift = max_real(lift,
                            lift_over((Bounds){vec_sub(at, half), vec_add(at, half)}, covered[i]));
        at.y += lift;
    }
    return at;
}

static Bounds draw_name(const Frame *frame, const Scene *scene, int seat, const Bounds *covered,
                        int covered_count)
{
    const SeatStyle seat_look = seat_style(scene, seat);
    const bool down = scene->focus.race.racers[seat].down;
    const bool followed = seat == scene->focus_seat;
    char text[NAME_SIZE + 16];
    if (down && !followed)
        text_format(text, sizeof text, "Haul %s up", isolated(seat_look.name).text);
    else
        text_format(text, sizeof text, "%s%s", is_through(scene, seat) ? "✓ " : "", seat_look.name);
    const TextStyle style = {13, down || followed ? palette.shade : seat_look.colour,
                             .bold = down || followed, .max_width = 190};

    const double unit = canvas_layout_scale(frame->canvas) / frame->canvas->space.scale;
    const Vec2 pos = scene_racer_pos(scene, seat);
    const Vec2 half = text_draw_tag_bounds(frame, (Vec2){0, 0}, style, text).max;
    const Bounds seen = canvas_visible(frame->canvas);
    Vec2 at = {pos.x, pos.y + FIGURE_TOP + half.y + 4 * unit};
    const bool in_view = bounds_overlap(seen, bounds_around(pos, RACER_RADIUS));
    if (!in_view) {
        /* The top and the bottom of the window have panels. */
        const Vec2 inset = vec_along(half, (Vec2){26, 96}, unit);
        at = (Vec2){clamp(at.x, seen.min.x + inset.x, seen.max.x - inset.x),
                    clamp(at.y, seen.min.y + inset.y, seen.max.y - inset.y)};
    }
    at = clear_of_others(scene, at, half, covered, covered_count);
    const Colour fill = down       ? palette.danger
                        : followed ? seat_look.colour
                                   : colour_fade(palette.panel, 0.8);
    text_draw_tag(frame, at, style, fill, text);
    if (!in_view) {
        const Vec2 way = vec_unit(vec_sub(pos, at));
        const double edge = 1 / max_real(fabs(way.x) / half.x, fabs(way.y) / half.y);
        draw_arrow(frame->canvas, vec_along(at, way, edge + 6 * unit), way, 14 * unit,
                   seat_look.colour);
    } else if (followed) {
        draw_arrow(frame->canvas, (Vec2){at.x, at.y - half.y}, (Vec2){0, -1}, 7 * unit, fill);
    }
    return (Bounds){vec_sub(at, half), vec_add(at, half)};
}

void team_draw_names(const Frame *frame, const Scene *scene, Bounds covered[SEATS_MAX])
{
    const int seats = scene_seats(scene);
    for (int i = 0; i < seats; i++)
        covered[i] = draw_name(frame, scene, (scene->focus_seat + i) % seats, covered, i);
}
