/* What a game supplies to be seen. It draws from a Scene alone, wherever that came from: a
 * server, a replay or an offline run. The scene always has a course. */
#pragma once

#include "client/net/scene.h"
#include "client/view/controls.h"
#include "client/view/gfx/camera.h"
#include "client/view/gfx/frame.h"

/* One or two keys, and what they do. */
typedef struct {
    Action actions[2];
    const char *meaning; /* NULL ends a list */
} ControlHelp;

typedef struct {
    Framing (*framing)(const Scene *scene);
    /* Called in the camera's space, over the harbour's backdrop. */
    void (*world)(const Frame *frame, const Scene *scene);
    /* Called in the layout space, if the scene has a focus. It may use the bottom corners. */
    void (*instruments)(const Frame *frame, const Scene *scene);
    const ControlHelp *help;
} Painter;

extern const Painter race_painter;

const Painter *painter_for(const Course *course);
