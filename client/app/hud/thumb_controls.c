#include "client/app/hud/thumb_controls.h"

#include "client/app/ui/widgets.h"
#include "client/game/crane_hint.h"
#include "shared/base/memory.h"

/* Buttons reach beyond what is drawn, and meet, so that a thumb rolls from one to the next. */
enum { KNOB_RADIUS = 22, BUTTON_REACH = 14, HOOK_RADIUS = 50 };

static const struct {
    Action action;
    Vec2 inset; /* from the bottom right corner */
    double radius;
} buttons[] = {
    {ACTION_JUMP, {172, 62}, 38},
    {ACTION_SHOOT, {158, 152}, 32},
    {ACTION_CLIMB, {232, 128}, 31},
    {ACTION_TIE, {84, 192}, 30},
};

static void draw_disc(const Frame *frame, Vec2 centre, double radius, bool held)
{
    canvas_circle(frame->canvas, centre, radius,
                  held ? colour_fade(palette.accent, 0.5) : colour_fade(palette.shade, 0.35));
    canvas_ring(frame->canvas, centre, radius, 2, colour_fade(palette.ink, held ? 0.9 : 0.45));
}

static void draw_label(const Frame *frame, Vec2 at, const char *text)
{
    text_draw(
        frame, at,
        (TextStyle){15, colour_fade(palette.ink, 0.85), ALIGN_CENTRE, .bold = true, .shadow = true},
        text);
}

static void draw_button(const Frame *frame, Vec2 centre, double radius, Action action, bool team)
{
    draw_disc(frame, centre, radius, touch_presses(frame->touch, action));
    draw_label(frame, centre,
               team && action == ACTION_CLIMB ? BRACE_LABEL : touch_label(action).text);
}

static void draw_arrows(const Frame *frame, Vec2 centre, Vec2 reach)
{
    if (reach.x > 0) {
        draw_label(frame, (Vec2){centre.x - reach.x, centre.y}, touch_label(ACTION_LEFT).text);
        draw_label(frame, (Vec2){centre.x + reach.x, centre.y}, touch_label(ACTION_RIGHT).text);
    }
    if (reach.y > 0) {
        draw_label(frame, (Vec2){centre.x, centre.y - reach.y}, touch_label(ACTION_REEL_IN).text);
        draw_label(frame, (Vec2){centre.x, centre.y + reach.y}, touch_label(ACTION_REEL_OUT).text);
    }
}

static void draw_stick(const Frame *frame)
{
    const Finger *thumb = touch_finger_on(frame->touch, TARGET_STICK);
    const Vec2 centre = thumb ? thumb->origin : (Vec2){92, frame->size.y - 100};
    draw_disc(frame, centre, STICK_TRAVEL, false);
    draw_arrows(frame, centre, (Vec2){STICK_TRAVEL - 16, STICK_TRAVEL - 16});
    draw_disc(frame, thumb ? thumb->at : centre, KNOB_RADIUS, thumb);
}

static void draw_aim(const Frame *frame)
{
    const Finger *thumb = touch_finger_on(frame->touch, TARGET_AIMED_HOOK);
    if (!thumb || !thumb->aiming)
        return;
    const Vec2 way = vec_unit(vec_sub(thumb->at, thumb->origin));
    canvas_dashes(frame->canvas, thumb->origin, vec_along(thumb->at, way, 60), 4, 8,
                  palette.accent);
}

static bool has_action(const Help *help, Action action)
{
    for (const ControlHelp *item = help->items; item->meaning; item++)
        if (item->actions[0] == action)
            return true;
    return false;
}

/* As the square of the same area, since round buttons sit in each other's corners. */
static void declare_disc(const Frame *frame, Vec2 centre, double radius)
{
    layout_declare(frame, bounds_around(centre, 0.89 * radius));
}

static void draw_racer_controls(const Frame *frame, const Course *course, Bounds left, Bounds right)
{
    const bool team = level_seats(&course->level) > 1;
    const bool aims = course->level.tuning.hook_solids > 0;
    touch_add_target(frame->touch, (TouchTarget){TARGET_STICK, .area = left});
    touch_add_target(frame->touch,
                     (TouchTarget){aims ? TARGET_AIMED_HOOK : TARGET_HOOK, .area = right});
    draw_stick(frame);
    declare_disc(frame, (Vec2){92, frame->size.y - 100}, STICK_TRAVEL);
    declare_disc(frame, vec_sub(frame->size, (Vec2){68, 88}), HOOK_RADIUS);
    draw_button(frame, vec_sub(frame->size, (Vec2){68, 88}), HOOK_RADIUS, ACTION_HOOK, team);
    draw_aim(frame);
    const Help help = game_renderer_for(course)->help(&course->level, 0);
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (!has_action(&help, buttons[i].action))
            continue;
        const Vec2 centre = vec_sub(frame->size, buttons[i].inset);
        const Bounds area = bounds_around(centre, buttons[i].radius + BUTTON_REACH);
        touch_add_target(frame->touch, (TouchTarget){TARGET_THUMB_BUTTON, area, buttons[i].action});
        declare_disc(frame, centre, buttons[i].radius);
        draw_button(frame, centre, buttons[i].radius, buttons[i].action, team);
    }
}

/* `axis` is the unit vector along which it slides. */
static void draw_lever(const Frame *frame, TouchTarget target, Vec2 rest, Vec2 axis)
{
    touch_add_target(frame->touch, target);
    const Finger *thumb = touch_finger_on(frame->touch, target.kind);
    const Vec2 centre = thumb ? thumb->origin : rest;
    const Vec2 reach = vec_scale(axis, LEVER_TRAVEL);
    const Vec2 half = vec_add(reach, (Vec2){18, 18});
    const Bounds track = {vec_sub(centre, half), vec_add(centre, half)};
    layout_declare(frame, (Bounds){vec_sub(rest, half), vec_add(rest, half)});
    /* Dark and then light, so that it shows against both the sunset and the water. */
    canvas_panel(frame->canvas, track, 18, colour_fade(palette.shade, 0.5));
    canvas_panel(frame->canvas, track, 18, colour_fade(palette.ink, 0.16));
    draw_arrows(frame, centre, reach);
    const double pushed = thumb ? vec_dot(vec_sub(thumb->at, centre), axis) : 0;
    draw_disc(frame, vec_along(centre, axis, pushed), KNOB_RADIUS + 4, thumb);
}

void thumb_controls_draw(const Frame *frame, const Course *course, int seat)
{
    if (!frame->touch)
        return;
    const Vec2 size = frame->size;
    const Bounds left = {{0, BELOW_BUTTONS}, {size.x / 2, size.y}};
    const Bounds right = {{size.x / 2, BELOW_BUTTONS}, size};
    if (kit_game(course->level.kit) == GAME_RACE) {
        draw_racer_controls(frame, course, left, right);
        return;
    }
    /* An operator with one lever can work it with either thumb. */
    const bool alone = level_seats(&course->level) == 1;
    const Bounds both = bounds_union(left, right);
    if (seat == TROLLEY_SEAT)
        draw_lever(frame, (TouchTarget){TARGET_TROLLEY, .area = alone ? left : both},
                   (Vec2){100, size.y - 56}, (Vec2){1, 0});
    if (seat == crane_hoist_seat(&course->level))
        draw_lever(frame, (TouchTarget){TARGET_HOIST, .area = alone ? right : both},
                   vec_sub(size, (Vec2){60, 110}), (Vec2){0, 1});
}
