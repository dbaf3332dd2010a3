#include "client/app/ui/layout.h"

enum { NARROW_BELOW = 760, SHORT_BELOW = 640, LEFT_THUMB_WIDTH = 190, RIGHT_THUMB_WIDTH = 286 };

bool layout_is_compact(const Frame *frame)
{
    return frame->touch || round(frame->size.x) < LAYOUT_WIDTH ||
           round(frame->size.y) < LAYOUT_HEIGHT;
}

bool layout_is_narrow(const Frame *frame)
{
    return frame->size.x < NARROW_BELOW;
}

bool layout_is_short(const Frame *frame)
{
    return frame->size.y < SHORT_BELOW;
}

double layout_side_width(const Frame *frame)
{
    if (layout_is_narrow(frame))
        return 200;
    return min_real((frame->size.x - MIDDLE_WIDTH) / 2 - 1.5 * COMPACT_MARGIN, SIDE_WIDTH);
}

double layout_fit_width(const Frame *frame, double wanted)
{
    return min_real(wanted, frame->size.x - 2 * COMPACT_MARGIN);
}

Bounds layout_foot(const Frame *frame, bool corners_taken)
{
    const Vec2 size = frame->size;
    if (!layout_is_compact(frame)) {
        const double side = SIDE_WIDTH + MARGIN + 8;
        return (Bounds){{side, 0}, {size.x - side, size.y - MARGIN}};
    }
    Bounds foot = {{COMPACT_MARGIN, 0}, {size.x - COMPACT_MARGIN, size.y - COMPACT_MARGIN}};
    if (corners_taken && size.y > size.x) {
        foot.max.y -= THUMBS_HEIGHT;
    } else if (corners_taken) {
        foot.min.x = clamp(size.x - RIGHT_THUMB_WIDTH - 480, LEFT_THUMB_WIDTH, RIGHT_THUMB_WIDTH);
        foot.max.x = size.x - RIGHT_THUMB_WIDTH;
    }
    return foot;
}

void layout_declare(const Frame *frame, Bounds box)
{
    Canvas *canvas = frame->canvas;
    if (canvas->panel_count < PANELS_MAX)
        canvas->panels[canvas->panel_count++] = box;
}

bool layout_overlap(Bounds a, Bounds b)
{
    return min_real(a.max.x, b.max.x) - max_real(a.min.x, b.min.x) > 0.5 &&
           min_real(a.max.y, b.max.y) - max_real(a.min.y, b.min.y) > 0.5;
}

bool layout_is_free(const Frame *frame, Bounds box)
{
    for (size_t i = 0; i < frame->canvas->panel_count; i++)
        if (layout_overlap(frame->canvas->panels[i], box))
            return false;
    return bounds_cover((Bounds){{-0.5, -0.5}, vec_add(frame->size, (Vec2){0.5, 0.5})}, box);
}

bool layout_claim(const Frame *frame, Bounds box)
{
    const bool is_free = layout_is_free(frame, box);
    if (is_free)
        layout_declare(frame, box);
    return is_free;
}

bool layout_slide(const Frame *frame, Bounds *box, int way, double limit)
{
    const Canvas *canvas = frame->canvas;
    Bounds moved = *box;
    for (size_t i = 0; i < canvas->panel_count;) {
        const Bounds other = canvas->panels[i++];
        if (!layout_overlap(other, moved))
            continue;
        const double by = way > 0 ? other.max.y + 4 - moved.min.y : other.min.y - 4 - moved.max.y;
        moved.min.y += by;
        moved.max.y += by;
        i = 0;
    }
    if (fabs(moved.min.y - box->min.y) > limit || !layout_is_free(frame, moved))
        return false;
    *box = moved;
    return true;
}
