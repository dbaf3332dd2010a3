/* How the seats of the followed run are told apart, in the world and in panels. */
#pragma once

#include "client/app/gfx/palette.h"
#include "client/game/scene.h"

typedef struct {
    Colour colour;        /* in a team it is the seat's own, whatever its player wears */
    char name[NAME_SIZE]; /* in a team it is never empty */
} SeatStyle;

SeatStyle seat_style(const Scene *scene, int seat);
