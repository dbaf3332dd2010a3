#include "client/app/render/crane/crane_hud.h"

#include "client/app/render/crane/crane_summary.h"
#include "client/app/render/seat_style.h"
#include "client/app/ui/widgets.h"
#include "client/game/crane_hint.h"
#include "shared/sim/ticks.h"

enum {
    DIAL_RADIUS = 66,
    PANEL_HEIGHT = 160,
    COMPACT_DIAL_RADIUS = 58,
    COMPACT_SUMMARY_WIDTH = 196,
    ABOVE_TROLLEY = 96,
    NAMES_HEIGHT = 26,
    LANDINGS_SHOWN = 6,
    CARD_TICKS = 4 * TICK_HZ
};

Colour crane_hud_swing_colour(const Instruments *dial)
{
    const double excess = (dial->amplitude / dial->clean - 1) / 5;
    return excess < 0.4 ? colour_mix(palette.good, palette.accent, excess / 0.4)
                        : colour_mix(palette.accent, palette.danger, (excess - 0.4) / 0.6);
}

/* Angles are squeezed towards the rim, so that one dial shows both a tremor and a wild swing, and a
 * circle stays a circle. */
static Vec2 on_dial(Vec2 centre, double radius, Vec2 phase)
{
    const double scale = radius / (vec_length(phase) + 5 * DEGREE);
    return (Vec2){centre.x + phase.x * scale, centre.y - phase.y * scale};
}

Bounds crane_hud_dial_bounds(const Frame *frame)
{
    const bool compact = layout_is_compact(frame);
    const double side = compact ? 2 * COMPACT_DIAL_RADIUS + 20 : PANEL_HEIGHT;
    const Vec2 inset = compact ? (Vec2){COMPACT_MARGIN, ABOVE_TROLLEY} : (Vec2){MARGIN, MARGIN};
    const double bottom = frame->size.y - inset.y;
    return (Bounds){{inset.x, bottom - side}, {inset.x + side, bottom}};
}

static void draw_dial(const Frame *frame, const Scene *scene, const RenderState *render_state)
{
    Canvas *canvas = frame->canvas;
    const Level *level = &scene->course->level;
    const Instruments dial = instruments_read(&scene->focus.crane, level);
    const bool compact = layout_is_compact(frame);
    const double radius = compact ? COMPACT_DIAL_RADIUS : DIAL_RADIUS;
    const Bounds box = crane_hud_dial_bounds(frame);
    const Vec2 centre = bounds_centre(box);
    widget_panel(frame, (Vec2){centre.x, box.min.y}, vec_sub(box.max, box.min));
    const Colour faint = colour_fade(palette.muted, 0.35);
    canvas_ring(canvas, centre, radius, 1.5, faint);
    for (Vec2 axis = {radius, 0}; axis.x >= 0; axis = vec_left(axis))
        canvas_line(canvas, vec_sub(centre, axis), vec_add(centre, axis), 1, faint);
    canvas_ring(canvas, centre, on_dial(centre, radius, (Vec2){dial.clean, 0}).x - centre.x, 2.5,
                palette.good);

    const Vec2 pivot = on_dial(centre, radius, (Vec2){dial.pivot, 0});
    canvas_polygon(canvas,
                   (Vec2[]){{pivot.x - 5, pivot.y},
                            {pivot.x, pivot.y - 6},
                            {pivot.x + 5, pivot.y},
                            {pivot.x, pivot.y + 6}},
                   4, palette.ink);
    const Colour colour = crane_hud_swing_colour(&dial);
    Vec2 last = on_dial(centre, radius, dial.phase);
    canvas_circle(canvas, last, 5.5, colour);
    for (uint32_t age = 0; age < trail_length(&render_state->trails[0]); age++) {
        const Vec2 next = on_dial(centre, radius, trail_at(&render_state->trails[0], age));
        canvas_line(canvas, last, next, 2, colour_fade(colour, 0.8 - 0.8 * age / TRAIL_POINTS));
        last = next;
    }
    char text[16];
    text_format(text, sizeof text, "%.1f°", dial.amplitude / DEGREE);
    text_draw(frame, vec_add(box.min, (Vec2){8, 15}), (TextStyle){.size = 14, .colour = colour},
              text);
}

static void draw_lever(const Frame *frame, Vec2 middle, Vec2 reach, int8_t axis, Colour colour)
{
    canvas_line(frame->canvas, vec_sub(middle, reach), vec_add(middle, reach), 5,
                colour_fade(palette.muted, 0.35));
    canvas_circle(frame->canvas, vec_along(middle, reach, axis_value(axis)), 7,
                  axis ? colour : palette.muted);
}

static void describe_landing(char *out, size_t size, const Landing *landing)
{
    text_format(out, size, "%+.2f m  ↔ %.1f  ↓ %.1f m/s", landing->offset, fabs(landing->sideways),
                landing->descent);
}

/* The log lists only the latest landings. */
static uint32_t landings_shown(const Progress *progress)
{
    return progress->stage < LANDINGS_SHOWN ? progress->stage : LANDINGS_SHOWN;
}

static void describe_wind(char *out, size_t size, const Crane *crane, const Level *level)
{
    const CraneTask *task = &level->task;
    const bool blows = level->tuning.crane.wind != 0 || task->gust != 0;
    const double wait = task->wind_delay - crane->wind_ticks * TICK_SECONDS;
    if (!blows || task->calm_boxes >= task->box_count)
        text_copy(out, size, "no wind");
    else if (crane->progress.stage < task->calm_boxes)
        text_format(out, size, "wind from box %u", task->calm_boxes + 1);
    else if (wait > 0)
        text_format(out, size, "wind in %.0f s", ceil(wait));
    else
        text_format(out, size, "wind %s %.1f m/s²", crane->wind < 0 ? "←" : "→", fabs(crane->wind));
}

/* Those of the box that is not yet seated. */
static uint32_t strikes_in_hand(const Crane *crane)
{
    uint32_t strikes = crane->strikes;
    for (uint32_t box = 0; box < crane->progress.stage; box++)
        strikes -= crane->landings[box].strikes;
    return strikes;
}

/* The compact layout keeps only the count and the wind, beside the hoist's lever. */
static Bounds log_bounds(const Frame *frame, const Scene *scene)
{
    Vec2 size = {SIDE_WIDTH, 76 + 19.0 * landings_shown(&scene->focus.progress) +
                                 (scene_seats(scene) > 1 ? NAMES_HEIGHT : 0)};
    size.y += strikes_in_hand(&scene->focus.crane) > 0 ? 19 : 0;
    Vec2 inset = {MARGIN, MARGIN};
    if (layout_is_compact(frame)) {
        size = (Vec2){152, 68};
        inset = (Vec2){112, frame->size.y > frame->size.x ? ABOVE_TROLLEY : COMPACT_MARGIN};
    }
    const Vec2 corner = vec_sub(frame->size, inset);
    return (Bounds){vec_sub(corner, size), corner};
}

/* Two operators' names, each with the way that its lever moves, in a row from `left`. */
static void draw_operators(const Frame *frame, const Scene *scene, Vec2 left)
{
    const double column = SIDE_WIDTH / 2.0 - 10;
    for (int seat = 0; seat < scene_seats(scene); seat++) {
        const SeatStyle style = seat_style(scene, seat);
        char text[NAME_SIZE + 8];
        text_format(text, sizeof text, "%s %s", seat == TROLLEY_SEAT ? "↔" : "↕", style.name);
        text_draw(frame, (Vec2){left.x + column * seat, left.y},
                  (TextStyle){15, style.colour, .bold = seat == scene->focus_seat,
                              .max_width = column - 6},
                  text);
    }
}

static void draw_log(const Frame *frame, const Scene *scene)
{
    const Crane *crane = &scene->focus.crane;
    const uint32_t seated = crane->progress.stage;
    const bool compact = layout_is_compact(frame);
    const Bounds box = log_bounds(frame, scene);
    canvas_panel(frame->canvas, box, 10, palette.panel);
    layout_declare(frame, box);
    const TextStyle small = {.size = 13, .colour = palette.muted};
    char text[96];
    const uint32_t first = seated - landings_shown(&crane->progress);
    for (uint32_t i = first; i < seated && !compact; i++) {
        const Landing *landing = &crane->landings[i];
        const Vec2 at = {box.min.x + 12, box.min.y + 17 + 19.0 * (i - first)};
        text_format(text, sizeof text, "%u %s", i + 1, landing->scuffed ? "✗" : "✓");
        text_draw(frame, at,
                  (TextStyle){13, landing->scuffed ? palette.danger : palette.good, .bold = true},
                  text);
        describe_landing(text, sizeof text, landing);
        text_draw(frame, (Vec2){at.x + (seated > 9 ? 42 : 34), at.y}, small, text);
    }
    const uint32_t strikes = strikes_in_hand(crane);
    if (strikes > 0 && !compact) {
        text_format(text, sizeof text, "This box: %u strike%s", strikes, strikes == 1 ? "" : "s");
        text_draw(frame, (Vec2){box.min.x + 12, box.min.y + 17 + 19.0 * (seated - first)},
                  (TextStyle){13, palette.danger, .bold = true}, text);
    }
    const Vec2 foot = {box.min.x + 12, box.max.y - 48};
    text_format(text, sizeof text, "Box %u of %u", seated + !crane->progress.finished,
                scene->course->level.task.box_count);
    text_draw(frame, foot, (TextStyle){18, palette.ink, .bold = true}, text);
    describe_wind(text, sizeof text, crane, &scene->course->level);
    text_draw(frame, (Vec2){foot.x, foot.y + 26}, small, text);
    if (compact)
        return;
    const int hoist_seat = crane_hoist_seat(&scene->course->level);
    const Input *inputs = scene->focus_input.seats;
    draw_lever(frame, (Vec2){box.max.x - 70, foot.y + 12}, (Vec2){26, 0}, inputs[TROLLEY_SEAT].move,
               seat_style(scene, TROLLEY_SEAT).colour);
    draw_lever(frame, (Vec2){box.max.x - 22, foot.y + 12}, (Vec2){0, 22}, inputs[hoist_seat].reel,
               seat_style(scene, hoist_seat).colour);
    if (scene_seats(scene) > 1)
        draw_operators(frame, scene, (Vec2){foot.x, foot.y - NAMES_HEIGHT - 4});
}

static void add_penalty(char *heading, size_t size, double seconds)
{
    char cost[24];
    text_format(cost, sizeof cost, "+%g s", seconds);
    if (seconds > 0)
        text_append(heading, size, "  ", cost);
}

static void draw_card(const Frame *frame, const Scene *scene, const char *heading, Colour colour,
                      const Reasons *reasons)
{
    const bool compact = layout_is_compact(frame);
    const double line = compact ? 15 : 22;
    const Vec2 size = {compact ? 196 : SIDE_WIDTH, (compact ? 29 : 54) + line * reasons->count};
    Vec2 top = {frame->size.x - MARGIN - size.x / 2, log_bounds(frame, scene).min.y - size.y - 6};
    if (compact)
        top.x = frame->size.x - (frame->size.y > frame->size.x ? 188 : 210);
    widget_panel(frame, top, size);
    text_draw(frame, (Vec2){top.x, top.y + (compact ? 14 : 26)},
              (TextStyle){compact ? 16 : 20, colour, ALIGN_CENTRE, .bold = true}, heading);
    for (int i = 0; i < reasons->count; i++)
        text_draw(frame, (Vec2){top.x, top.y + (compact ? 32 : 55) + line * i},
                  (TextStyle){compact ? 13 : 15, palette.ink, .align = ALIGN_CENTRE},
                  reasons->lines[i]);
}

static void draw_last_event(const Frame *frame, const Scene *scene, const Reasons *of_strike)
{
    const Crane *crane = &scene->focus.crane;
    const CraneTuning *tuning = &scene->course->level.tuning.crane;
    const uint32_t seated = crane->progress.stage;
    if (crane->last_event == CRANE_NOTHING || crane->last_event == CRANE_LATCH ||
        crane->progress.ticks - crane->last_event_tick > CARD_TICKS)
        return;
    char heading[48];
    Reasons reasons = *of_strike;
    if (crane->last_event == CRANE_STRIKE || seated == 0) {
        text_copy(heading, sizeof heading, "Strike");
        add_penalty(heading, sizeof heading, tuning->strike_penalty);
        if (reasons.count == 0)
            reasons = (Reasons){{"Lift clear, and try again"}, 1};
    } else {
        reasons = grading_scuff_reasons(&crane->landings[seated - 1], tuning);
        if (reasons.count == 0)
            describe_landing(reasons.lines[reasons.count++], sizeof reasons.lines[0],
                             &crane->landings[seated - 1]);
        const bool scuffed = crane->last_event == CRANE_SCUFF;
        text_format(heading, sizeof heading, "Box %u %s", seated, scuffed ? "scuffed" : "clean");
        add_penalty(heading, sizeof heading, scuffed ? tuning->scuff_penalty : 0);
    }
    const Colour colour = crane->last_event == CRANE_SEAT ? palette.good : palette.danger;
    draw_card(frame, scene, heading, colour, &reasons);
}

/* The compact layout has room only for the penalties. */
static void draw_summary(const Frame *frame, const Scene *scene, const StrikeWatch *strikes)
{
    Bounds room = crane_hud_dial_bounds(frame);
    const bool compact = layout_is_compact(frame);
    room.max.x = room.min.x + (compact ? COMPACT_SUMMARY_WIDTH : SIDE_WIDTH);
    if (!compact)
        crane_summary_draw_boxes(frame, scene, log_bounds(frame, scene).max);
    crane_summary_draw_penalties(frame, scene, strikes, room);
}

void crane_hud_draw(const Frame *frame, const Scene *scene, const RenderState *render_state)
{
    if (scene->focus.progress.finished) {
        draw_summary(frame, scene, &render_state->strikes);
        return;
    }
    if (scene->course->level.tuning.crane.instruments != 0)
        draw_dial(frame, scene, render_state);
    draw_log(frame, scene);
    draw_last_event(frame, scene, &render_state->strikes.reasons);
}
