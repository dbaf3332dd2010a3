/* The minimap: a whole race course, with everyone in the scene marked on it. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/scene.h"

typedef struct {
    Bounds panel;    /* in layout units */
    Transform space; /* takes the world to layout units */
} Minimap;

/* `corner` is the panel's top right. `room` is its width, and the course's greatest height. */
Minimap minimap_place(const Geometry *geometry, Vec2 corner, Vec2 room);
/* `seen` is the part of the world that the camera shows. In the layout space. */
void minimap_draw(const Minimap *map, const Frame *frame, const Scene *scene, Bounds seen);
