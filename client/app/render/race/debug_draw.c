#include "client/app/render/race/debug_draw.h"

#include "client/app/gfx/text_draw.h"
#include "shared/sim/race/aim_fan.h"
#include "shared/sim/race/hook.h"

static void draw_controls(Canvas *canvas, const RopeCurve *curve)
{
    if (!curve->live)
        return;
    canvas_dashes(canvas, rope_curve_control(curve, 0), rope_curve_control(curve, 1), 0.04, 0.15,
                  palette.good);
    for (int end = 0; end < 2; end++) {
        const Vec2 control = rope_curve_control(curve, end);
        canvas_line(canvas, curve->span.ends[end], control, 0.05, palette.good);
        canvas_box(canvas, bounds_around(control, 0.2), palette.shade);
        canvas_box(canvas, bounds_around(control, 0.14), palette.good);
    }
}

static void draw_fan(const Frame *frame, const Scene *scene)
{
    const Tuning *tuning = &scene->course->level.tuning;
    const Vec2 pos = scene_racer_pos(scene, scene->focus_seat);
    const double range = hook_reach(tuning);
    canvas_ring(frame->canvas, pos, range, 0.04, colour_fade(palette.ice, 0.5));
    const bool aimed = scene_input(scene).buttons & BUTTON_AIM;
    if (tuning->hook_solids == 0 || (aimed && tuning->aim_fan == 0))
        return;
    const Fan fan = fan_create(scene_racer(scene), scene_input(scene), tuning);
    for (int i = 0; i < fan.count; i++) {
        const Vec2 way = fan_direction(&fan, i);
        const double weight = tuning->fan_weight[fan.order[i]];
        char text[16];
        text_format(text, sizeof text, "%g", weight);
        canvas_line(frame->canvas, pos, vec_along(pos, way, range),
                    0.02 + 0.1 * weight / tuning->fan_weight[fan.order[0]],
                    colour_fade(palette.ice, 0.6));
        text_draw_tag(frame, vec_along(pos, way, min_real(range, 5)),
                      (TextStyle){13, palette.shade, .bold = true}, palette.ice, text);
    }
}

void debug_draw(const Frame *frame, const Scene *scene, const RopeAnimations *ropes)
{
    for (int i = 0; i < ropes->rival_count; i++)
        draw_controls(frame->canvas, &ropes->rivals[i].curve);
    if (!scene->has_focus)
        return;
    draw_fan(frame, scene);
    for (int i = 0; i < TIES_MAX; i++)
        draw_controls(frame->canvas, &ropes->ties[i]);
    for (int seat = 0; seat < SEATS_MAX; seat++)
        draw_controls(frame->canvas, &ropes->hooks[seat]);
    for (int i = 0; i < 2 * (SEATS_MAX - 1); i++)
        draw_controls(frame->canvas, &ropes->team[i / 2].parts[i % 2]);
    const Rope *rope = &scene_racer(scene)->rope;
    for (int i = 0; i < rope->wrap_count; i++)
        canvas_ring(frame->canvas, rope->wraps[i].pivot, 0.3, 0.08, palette.good);
}
