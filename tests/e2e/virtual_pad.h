/* SDL's virtual gamepads exist only inside one process. So hawser-with-pad is the game's own main
 * and virtual_pad.c, which works one as a named pipe tells it to. */
#pragma once

#include <stdint.h>

#define PAD_PIPE "pad"

typedef struct {
    /* After PAD_RACE, it drives the next heat across Girders. */
    enum { PAD_PLUG, PAD_TAP, PAD_RACE, PAD_REST } kind;
    int button; /* SDL's number for the one to tap */
} PadOrder;
