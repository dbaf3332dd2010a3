#include "shared/sim/crane/quay.h"

static const double first_cell_x = 18;
static const double cell_pitch = 10;

Vec2 quay_cell(uint32_t box)
{
    const uint32_t row = box / CELL_COLUMNS;
    return (Vec2){first_cell_x + cell_pitch * (box % CELL_COLUMNS), DECK_Y + BOX_HEIGHT * row};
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
