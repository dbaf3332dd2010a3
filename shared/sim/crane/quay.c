#include "shared/sim/crane/quay.h"

#include "shared/sim/crane/wind.h"

#define QUAY_BOX(column, row)                            \
    {                                                    \
        .size = {BOX_LENGTH, BOX_HEIGHT}, .cell.base = { \
            18 + 10 * (column),                          \
            DECK_Y + BOX_HEIGHT * (row)                  \
        }                                                \
    }

const CraneTask quay_task = {
    .boom = {BOOM_Y, BOOM_MIN_X, BOOM_MAX_X},
    .rope_min = ROPE_MIN,
    .rope_max = ROPE_MAX,
    .start_rope = 14,
    .spreader_width = BOX_LENGTH,
    .box_count = BOX_COUNT,
    .boxes = {QUAY_BOX(0, 0), QUAY_BOX(1, 0), QUAY_BOX(2, 0), QUAY_BOX(0, 1), QUAY_BOX(1, 1),
              QUAY_BOX(2, 1)},
    .calm_boxes = CALM_BOXES,
};

#define BLOCK(left, low, right, top)                                          \
    {                                                                         \
        .bounds = {{left, low}, {right, top}},                                \
        .corners = (const Corner[]){{{left, low}, {0, -1}, (right) - (left)}, \
                                    {{right, low}, {1, 0}, (top) - (low)},    \
                                    {{right, top}, {0, 1}, (right) - (left)}, \
                                    {{left, top}, {-1, 0}, (top) - (low)}},   \
        .corner_count = 4, .role = ROLE_SHORE                                 \
    }

const Shape quay_shapes[QUAY_SHAPE_COUNT] = {
    BLOCK(-40, -4, QUAY_EDGE_X, 0),
    BLOCK(QUAY_EDGE_X, -4, 80, DECK_Y),
    BLOCK(DECKHOUSE_X, DECK_Y, 80, DECKHOUSE_TOP),
};

Vec2 quay_cell(uint32_t box)
{
    return quay_task.boxes[box].cell.base;
}

static double top_of_box(Vec2 base, double x0, double x1)
{
    return x1 > base.x - BOX_LENGTH / 2 && x0 < base.x + BOX_LENGTH / 2 ? base.y + BOX_HEIGHT : 0;
}

double surface_under(uint32_t seated, bool waiting, double x0, double x1)
{
    double top = x1 > DECKHOUSE_X ? DECKHOUSE_TOP : x1 > QUAY_EDGE_X ? DECK_Y : 0;
    if (waiting)
        top = max_real(top, top_of_box((Vec2){0, 0}, x0, x1));
    for (uint32_t box = 0; box < seated; box++)
        top = max_real(top, top_of_box(quay_cell(box), x0, x1));
    return top;
}
