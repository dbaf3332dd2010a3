#include "client/app/render/crane/box_draw.h"

#include "shared/base/memory.h"
#include "shared/sim/crane/site.h"

enum { CELLS_SHOWN = 3, RIBS_MAX = 60 };

void box_draw(const Frame *frame, Bounds side, uint32_t box)
{
    /* No pink or violet, which would vanish against the sky. */
    const Colour paints[] = {palette_member(0), palette.good,  palette.silver,
                             palette.tendril,   palette.steel, palette.ice};
    const Colour paint = colour_mix(paints[box % COUNT_OF(paints)], palette.shade, 0.22);
    const Colour groove = colour_mix(paint, palette.shade, 0.35);
    const Vec2 size = vec_sub(side.max, side.min);
    const double unit = min_real(size.x, size.y) / quay_task.boxes[0].size.y;
    const Vec2 rim = {0.16 * unit, 0.16 * unit};
    canvas_panel(frame->canvas, side, 0.08 * unit, colour_mix(paint, palette.shade, 0.65));
    canvas_panel(frame->canvas, (Bounds){vec_add(side.min, rim), vec_sub(side.max, rim)},
                 0.04 * unit, paint);
    const int ribs = (int)min_real(round(2 * size.x / unit), RIBS_MAX);
    for (int rib = 1; rib < ribs; rib++) {
        const double x = lerp(side.min.x, side.max.x, (double)rib / ribs);
        canvas_line(frame->canvas, (Vec2){x, side.min.y + 0.3 * unit},
                    (Vec2){x, side.max.y - 0.3 * unit}, 0.12 * unit, groove);
    }
}

void box_draw_outline(const Frame *frame, Bounds side, double scale, Colour colour)
{
    const Vec2 corners[] = {side.min, {side.max.x, side.min.y}, side.max, {side.min.x, side.max.y}};
    for (int i = 0; i < 4; i++)
        canvas_dashes(frame->canvas, corners[i], corners[(i + 1) % 4], 0.1 * scale, 0.3 * scale,
                      colour);
}

void box_draw_standing(const Frame *frame, const Crane *crane, const Level *level, double scale,
                       bool aboard)
{
    const CraneTask *task = &level->task;
    const uint32_t seated = crane->progress.stage;
    for (uint32_t box = 0; box < task->box_count; box++) {
        const BoxPlace *place = site_box_place(crane, level, box);
        if (place && place->aboard == aboard)
            box_draw(frame, box_bounds(place->base, task->boxes[box].size), box);
    }
    for (uint32_t box = seated; box < task->box_count && box < seated + CELLS_SHOWN; box++) {
        const TaskBox *plan = &task->boxes[box];
        if (plan->cell.aboard == aboard)
            box_draw_outline(frame, box_bounds(plan->cell.base, plan->size), scale,
                             box == seated ? palette.accent : colour_fade(palette.ink, 0.22));
    }
}

void box_draw_goal(const Frame *frame, const Crane *crane, const Level *level, double scale)
{
    if (crane->progress.finished)
        return;
    const Vec2 goal = crane_goal(crane, level);
    const double bob = frame->reduced_motion ? 0 : 0.2 * sin(frame->now * 4);
    const double tip = goal.y - crane_depth(crane, level) + (0.5 + bob) * scale;
    const double half = 0.6 * scale, top = tip + 0.9 * scale;
    canvas_polygon(frame->canvas,
                   (Vec2[]){{goal.x, tip}, {goal.x + half, top}, {goal.x - half, top}}, 3,
                   palette.accent);
}
