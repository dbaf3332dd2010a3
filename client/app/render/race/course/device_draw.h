/* Draws devices, in the camera's space. Those of one channel share a letter and a colour, and a
 * dashed wire joins a door to what opens it. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/game/scene.h"

/* How active each device looks, from 0 to 1. It follows the run a little behind. */
typedef struct {
    double shares[DEVICES_MAX];
} DeviceAnimations;

void device_animations_update(DeviceAnimations *animations, const Scene *scene, double seconds);
void device_draw_all(const Frame *frame, const Scene *scene, const DeviceAnimations *animations);

/* Whether the scene shows it pressed, on, or there. Without a focus, every device is at rest. */
bool device_is_shown_active(const Scene *scene, int index);
Colour device_colour(const Device *device);
