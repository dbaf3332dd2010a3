/* Draws the hats. */
#pragma once

#include "client/app/render/race/figure_pen.h"
#include "protocol/codec/outfit.h"

/* The pen's origin is the middle of the brim, where the head is 1.5 wide. `body` is the wearer's
 * colour. */
void hat_draw(const FigurePen *pen, Hat hat, Colour body);
