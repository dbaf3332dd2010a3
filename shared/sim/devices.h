/* Devices: the parts of a course that have a state of their own, such as plates and doors. This is
 * what they are; race/device_step.h is what they do. */
#pragma once

#include "shared/sim/geometry.h"
#include "shared/sim/state_stream.h"
#include "shared/sim/tuning.h"

enum {
    DEVICES_MAX = 64,
    DEVICE_SHAPES_MAX = 128, /* convex ones, in all of a level's devices */
};

/* The values of these two are stored in files: add only at the end. */
typedef enum {
    DEVICE_PLATE,
    DEVICE_DOOR,
    DEVICE_CRUMBLE,
    DEVICE_SPRING,
    DEVICE_BOOSTER,
    DEVICE_WIND,
    DEVICE_SWITCH,
    DEVICE_PORTAL,
    DEVICE_ZONE,
    DEVICE_KIND_COUNT,
} DeviceKind;
typedef enum {
    PARAMETER_WEIGHT,    /* that presses a plate, in racers */
    PARAMETER_HOLD,      /* seconds that a door or a switch stays on, or a crumble stays gone */
    PARAMETER_INVERTED,  /* 1 for a door that is there only while a plate is pressed */
    PARAMETER_DELAY,     /* seconds from touching a crumble until it goes */
    PARAMETER_SPEED,     /* that a spring or a booster gives */
    PARAMETER_DIRECTION, /* degrees anticlockwise from +x, above 0 and up to 360; 0 is none */
    PARAMETER_STRENGTH,  /* a wind's acceleration */
    PARAMETER_COUNT,
} DeviceParameter;

/* Each runs from 0, which the level's bytes leave out. */
typedef struct {
    const char *name;
    double max;
    bool whole;
} DeviceParameterInfo;

typedef struct {
    const char *name;                 /* its class in a map */
    uint32_t parameters;              /* bit n: it takes parameter n */
    Role role;                        /* of its shapes */
    bool tangible;                    /* its shapes are part of the world while it is active */
    double defaults[PARAMETER_COUNT]; /* where a map gives none */
} DeviceKindInfo;

extern const DeviceParameterInfo device_parameters[PARAMETER_COUNT];
extern const DeviceKindInfo device_kinds[DEVICE_KIND_COUNT];

enum { ZONE_SETTINGS_MAX = 8 };

/* The tuning that holds inside a zone, in order of name. */
typedef struct {
    const TuningKey *keys[ZONE_SETTINGS_MAX];
    double values[ZONE_SETTINGS_MAX];
    uint8_t count;
} ZoneSettings;

typedef struct {
    DeviceKind kind;
    uint8_t channel; /* below DEVICES_MAX; it links plates and switches to doors, and portals */
    double parameters[PARAMETER_COUNT];
    ZoneSettings settings;
    Bounds bounds;
    Geometry geometry; /* its own shapes, at least one */
} Device;

/* Built, and owned, by shared/course/device_builder.h. In order of kind. */
typedef struct {
    const Device *items;
    uint8_t count;
    uint32_t kinds; /* bit n: it has one of kind n */
} DeviceList;

static inline bool devices_include(const DeviceList *devices, DeviceKind kind)
{
    return devices->kinds >> kind & 1;
}

/* Bit n stands for device n, or channel n. */
typedef uint64_t DeviceSet;
typedef uint64_t ChannelSet;

/* A run's devices, in the order of its level's list. */
typedef struct {
    DeviceSet active;             /* plates that are pressed, and doors that are shut */
    uint16_t timers[DEVICES_MAX]; /* ticks; for a door, what is left of its hold */
} DeviceStates;

static inline bool device_is_active(const DeviceStates *states, int index)
{
    return states->active >> index & 1;
}

/* A spring, a booster or a portal stays active this long after it is used, for the eye and ear. */
enum { DEVICE_FLASH_TICKS = 12 };

uint16_t device_hold_ticks(const Device *device);
uint16_t device_delay_ticks(const Device *device);
uint16_t device_longest_timer(const Device *device);
/* The unit vector of its direction. */
Vec2 device_direction(const Device *device);
/* The other end of a portal, or NULL unless exactly two have its channel. */
const Device *device_other_portal(const DeviceList *devices, const Device *portal);
/* Whether a circle overlaps its shapes. */
bool device_touches(const Device *device, Vec2 centre, double radius);
/* The sign that players see on all the devices of its channel. */
char device_letter(const Device *device);

/* A level without devices adds no bytes. */
void devices_serialize(DeviceStates *states, const DeviceList *devices, StateStream *stream);
