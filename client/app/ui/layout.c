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
