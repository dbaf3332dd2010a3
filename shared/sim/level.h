/* A level: everything that a run depends on besides its inputs. */
#pragma once

#include "shared/sim/crane/task.h"
#include "shared/sim/devices.h"
#include "shared/sim/geometry.h"
#include "shared/sim/moving_parts.h"
#include "shared/sim/props.h"
#include "shared/sim/tuning.h"

typedef struct {
    Kit kit;
    Ruleset ruleset;
    Tuning tuning;
    Geometry geometry;
    PropLayout layout;
    DeviceList devices;
    MovingParts moving;
    CraneTask task; /* for the crane */
} Level;

/* From 1 to SEATS_MAX. */
static inline int level_seats(const Level *level)
{
    return (int)level->tuning.seats;
}

/* A level with its preset's tuning, and no shapes or props. */
static inline Level level_for_kit(Kit kit, Ruleset ruleset)
{
    return (Level){
        .kit = kit, .ruleset = ruleset, .tuning = tuning_for_kit(kit, ruleset), .task = quay_task};
}
