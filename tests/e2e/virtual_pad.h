/* SDL's virtual gamepads exist only inside one process. So hawser-with-pad is the game's own main
 * and virtual_pad.c, which works one as a named pipe tells it to. */
#pragma once

#include <stdint.h>

#define PAD_PIPE "pad"

typedef struct {
    enum { PAD_PLUG, PAD_TAP, PAD_PUSH, PAD_REST } kind;
    int control;   /* SDL's number for the button to tap, or the axis to push */
    int16_t value; /* of the axis */
} PadOrder;
