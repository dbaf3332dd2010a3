#include "client/app/render/race/ability_draw.h"

#include "shared/sim/race/hook.h"
#include "shared/sim/trig.h"

void ability_draw_marker(const Frame *frame, const Scene *scene, int seat)
{
    const Racer *racer = &scene->focus.race.racers[seat];
    if (racer->body.attached || racer->down || scene->focus.progress.finished)
        return;
    const HookTarget target = hook_target(&scene->focus.race, seat, scene->focus_input.seats[seat],
                                          &scene->course->level);
    if (!target.found)
        return;
    canvas_dashes(frame->canvas, target.point, scene_racer_pos(scene, seat), 0.06, 0.3,
                  colour_fade(palette.accent, 0.35));
    const double radius = 0.55 + 0.06 * sin(frame->now * 7);
    canvas_ring(frame->canvas, target.point, radius, 0.22, colour_fade(palette.shade, 0.6));
    canvas_ring(frame->canvas, target.point, radius, 0.11, palette.accent);
    for (int i = 0; i < 4; i++) {
        const Vec2 way = trig_direction(frame->now * 1.5 + i * PI / 2);
        canvas_line(frame->canvas, vec_along(target.point, way, radius),
                    vec_along(target.point, way, radius + 0.3), 0.11, palette.accent);
    }
}

/* A triangle whose base, `width` across, has its middle at `base`. */
static void spike(Canvas *canvas, Vec2 base, Vec2 tip, double width, Colour colour)
{
    const Vec2 side = vec_scale(vec_left(vec_unit(vec_sub(tip, base))), width / 2);
    canvas_polygon(canvas, (const Vec2[]){vec_add(base, side), tip, vec_sub(base, side)}, 3,
                   colour);
}

/* `age` runs from 0 to 1. */
static void draw_flash(Canvas *canvas, Vec2 pos, Vec2 aim, double age)
{
    const Vec2 muzzle = vec_along(pos, aim, 1.1);
    const double strength = 1 - age * age;
    canvas_glow(canvas, muzzle, 3, colour_fade(palette.lamp, 0.7 * strength));
    for (int ray = -2; ray <= 2; ray++) {
        const Vec2 way = vec_rotate(aim, trig_direction(0.24 * ray));
        const double length = (2.2 - 0.25 * ray * ray) * (0.6 + age);
        spike(canvas, muzzle, vec_along(muzzle, way, length), 0.55 * strength,
              colour_fade(ray % 2 ? palette.glow : palette.sun, strength));
        canvas_circle(canvas, vec_along(muzzle, way, length + 3 * age), 0.08,
                      colour_fade(palette.ink, strength));
    }
    canvas_circle(canvas, muzzle, 0.32 * strength, palette.ink);
    canvas_line(canvas, pos, muzzle, 0.26, palette.shade);
}

static void draw_streak(Canvas *canvas, Vec2 pos, Vec2 back, double age)
{
    for (int lane = -1; lane <= 1; lane++) {
        const Vec2 base = vec_along(pos, vec_left(back), 0.4 * lane);
        const double length = (lane ? 2.6 : 3.8) * min_real(0.3 + 2 * age, 1);
        spike(canvas, base, vec_along(base, back, length), lane ? 0.16 : 0.6,
              colour_fade(palette.foam, 0.8 * (1 - age * age)));
    }
}

static void draw_shot(Canvas *canvas, const Shotgun *shotgun, Vec2 pos, const Tuning *tuning)
{
    const double flash_seconds = 0.18;
    const Vec2 aim = vec_scale(shotgun->direction, -1);
    const double since = tuning->shot_cooldown - shotgun->cooldown * TICK_SECONDS;
    if (shotgun->dash_left > 0)
        draw_streak(canvas, pos, aim, 1 - shotgun->dash_left * SUBSTEP_SECONDS / tuning->dash_time);
    if (shotgun->cooldown > 0 && since < flash_seconds)
        draw_flash(canvas, pos, aim, since / flash_seconds);
}

/* Feelers hold the wall, and grit flies from them. */
static void draw_cling(const Frame *frame, const Racer *racer, Vec2 pos)
{
    const double side = racer->grip.side;
    const double wall = pos.x + side * RACER_RADIUS;
    for (int i = -1; i <= 1; i += 2) {
        const Vec2 hold = {wall, pos.y + i * (0.85 + 0.18 * sin(pos.y * 4))};
        canvas_line(frame->canvas, pos, hold, 0.16, palette.tendril);
        canvas_ellipse(frame->canvas, hold, (Vec2){0.12, 0.22}, (Vec2){1, 0}, palette.tendril);
    }
    const double behind = racer->body.vel.y > 0 ? -1 : 1;
    for (int i = 0; i < 4; i++) {
        const double age = fmod(frame->now * 2.5 + i / 4.0, 1);
        const Vec2 at = {wall - side * age * (0.2 + 0.12 * i), pos.y + behind * (0.9 + age)};
        canvas_circle(frame->canvas, at, 0.08, colour_fade(palette.kerb, 1 - age));
    }
}

void ability_draw_effects(const Frame *frame, const Scene *scene, int seat)
{
    const Racer *racer = &scene->focus.race.racers[seat];
    if (scene->focus.progress.finished)
        return;
    draw_shot(frame->canvas, &racer->shotgun, scene_racer_pos(scene, seat),
              &scene->course->level.tuning);
    if (racer->grip.side != 0)
        draw_cling(frame, racer, scene_racer_pos(scene, seat));
}

/* A shell while the gun is loaded, and otherwise a clock that fills. */
static void draw_cooldown(Canvas *canvas, Vec2 at, double loaded)
{
    enum { SLICES = 20 };
    if (loaded >= 1) {
        canvas_panel(canvas, (Bounds){{at.x - 0.2, at.y - 0.36}, {at.x + 0.2, at.y + 0.36}}, 0.1,
                     palette.shade);
        canvas_line(canvas, (Vec2){at.x, at.y - 0.1}, (Vec2){at.x, at.y + 0.29}, 0.24,
                    palette.danger);
        canvas_line(canvas, (Vec2){at.x, at.y - 0.29}, (Vec2){at.x, at.y - 0.1}, 0.28,
                    palette.accent);
        return;
    }
    canvas_circle(canvas, at, 0.38, palette.shade);
    canvas_ring(canvas, at, 0.33, 0.04, palette.muted);
    for (int i = 0; i < SLICES; i++) {
        const double from = PI / 2 - 2 * PI * loaded * i / SLICES;
        const Vec2 slice[] = {at, vec_along(at, trig_direction(from), 0.27),
                              vec_along(at, trig_direction(from - 2 * PI * loaded / SLICES), 0.27)};
        canvas_polygon(canvas, slice, 3, palette.ink);
    }
}

/* A column of pips that go out from the top. */
static void draw_stamina(Canvas *canvas, Vec2 at, double left)
{
    enum { PIPS = 5 };
    const double pitch = 0.26;
    const Vec2 half = {0.18, PIPS * pitch / 2 + 0.04};
    canvas_panel(canvas, (Bounds){vec_sub(at, half), vec_add(at, half)}, 0.08, palette.shade);
    for (int i = 0; i < PIPS; i++) {
        const Vec2 foot = {at.x, at.y + (i - PIPS / 2.0) * pitch + 0.04};
        const double fill = clamp(left * PIPS - i, 0, 1);
        canvas_line(canvas, foot, (Vec2){at.x, foot.y + 0.18}, 0.2, palette.concrete);
        if (fill > 0)
            canvas_line(canvas, foot, (Vec2){at.x, foot.y + 0.18 * fill}, 0.2,
                        left < 0.3 ? palette.danger : palette.tendril);
    }
}

void ability_draw_meters(const Frame *frame, const Scene *scene, int seat)
{
    const Racer *racer = &scene->focus.race.racers[seat];
    const Tuning *tuning = &scene->course->level.tuning;
    /* The meters sit beside the racer, and have a minimum size so that they stay readable when the
     * camera zooms out. */
    Canvas *canvas = frame->canvas;
    const Transform world = canvas->space;
    canvas->space = (Transform){transform_to_pixels(world, scene_racer_pos(scene, seat)),
                                max_real(world.scale, 30 * canvas_layout_scale(canvas)), true};
    const double side = racer->grip.side < 0 ? 1 : -1; /* away from the wall */
    if (tuning->shotgun > 0)
        draw_cooldown(canvas, (Vec2){0.95 * side, 0.45},
                      1 - racer->shotgun.cooldown * TICK_SECONDS / tuning->shot_cooldown);
    if (racer->grip.side != 0 || racer->grip.fatigue > 0)
        draw_stamina(canvas, (Vec2){1.55 * side, 0.2}, 1 - racer->grip.fatigue);
    canvas->space = world;
}
