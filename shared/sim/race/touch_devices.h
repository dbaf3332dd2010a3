/* The devices that a touch sets off: crumbles, springs, boosters and switches. */
#pragma once

#include "shared/sim/race/device_stepper.h"

/* A crumble is active while it is there, and its timer then runs from a touch until it goes. Once
 * it has gone, its timer runs until it may return. */
DeviceStepper crumble_step;
/* A spring or a booster. */
DeviceStepper launcher_step;
DeviceStepper switch_step;

/* The states that follow `before` at a respawn. Crumbles are back, and a switch that is on for good
 * stays on, since its door may lie beyond a checkpoint. */
DeviceStates touch_devices_start(const DeviceStates *before, const Race *race, const Level *level);

/* The channels whose switches are on. */
ChannelSet switched_channels(const DeviceStates *states, const DeviceList *devices);

/* Frees the hooks and ties that held on to a crumble, unless `left` has something else there. */
void crumble_drop_ropes(const Device *crumble, Race *race, const Level *level,
                        const Geometry *left);
