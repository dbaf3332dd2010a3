/* Moving parts: solids, hazards and anchors that follow a path, or turn, or both. Where one is
 * depends only on a clock. This is what they are; race/carrying.h is what they do to bodies. */
#pragma once

#include "shared/sim/devices.h"

enum {
    MOVING_PARTS_MAX = 64,
    MOVING_SHAPES_MAX = 128,  /* convex ones, in all of a level's moving parts */
    MOVING_CORNERS_MAX = 640, /* of those shapes */
    MOVING_PATH_MAX = 64,
    DRIVES_MAX = 8, /* channels that work moving parts */
    /* Metres a second. In a substep, that is a quarter of a racer's radius. */
    MOVING_SPEED_MAX = 30,
};

typedef struct {
    Vec2 path[MOVING_PATH_MAX]; /* offsets; the first is zero */
    uint8_t point_count;        /* 0 if it has no path */
    bool loops;    /* it goes round at one speed; otherwise there and back, easing at the ends */
    double period; /* seconds for the whole path and back to its start */
    double phase;  /* the share of that, and of a turn, that it has done at the start */
    double spin;   /* degrees a second, anticlockwise */
    Vec2 pivot;    /* what it turns about, before the path carries that along */
} PartMotion;

typedef struct {
    PartMotion motion;
    uint8_t clock;     /* 0 always runs; n runs while the channel of drive n - 1 is on */
    Geometry geometry; /* its shapes as drawn, at least one, all of one role */
    /* These follow from the above. */
    double
        distances[MOVING_PATH_MAX + 1]; /* along the path to each point, and round to the first */
    double arm;                         /* from the pivot to its farthest corner */
    double top_speed;                   /* of any of its points */
    Bounds sweep;                       /* of all the places that it can be in */
} MovingPart;

/* Built, and owned, by shared/course/moving_builder.h. */
typedef struct {
    const MovingPart *items;
    uint8_t count, drive_count;
    uint8_t drives[DRIVES_MAX]; /* channels of the level's devices */
} MovingParts;

/* Bit n stands for part n. */
typedef uint64_t PartSet;

/* The ticks that each clock has run. They are whole, except in a state blended for drawing. */
typedef struct {
    double ticks[1 + DRIVES_MAX];
} PartClocks;

/* Where a part is: its pivot, and the cosine and sine of its turn. */
typedef struct {
    Vec2 pivot, turn;
} Placement;

/* A part's move in the latest substep. */
struct PartMove {
    Placement from, to;
    uint8_t part;
};

/* Whether a device of this kind turns its channel on while it is active. */
static inline bool device_drives(DeviceKind kind)
{
    return kind == DEVICE_PLATE || kind == DEVICE_SWITCH;
}

static inline Role moving_part_role(const MovingPart *part)
{
    return part->geometry.shapes[0].role;
}

/* The point of it, as drawn, that runs on its track: its pivot if it turns, or else its middle. */
static inline Vec2 moving_part_hub(const MovingPart *part)
{
    return part->motion.spin != 0 ? part->motion.pivot
                                  : bounds_centre(part->geometry.nodes[0].bounds);
}

Placement moving_part_placement(const MovingPart *part, double ticks);
/* Where a point of the part, as it was drawn, is in a placement. */
Vec2 moving_part_point(const MovingPart *part, Placement placement, Vec2 drawn);
/* Puts one of its shapes in a placement. `corners` receives the result's corners. */
Shape moving_part_shape(const MovingPart *part, Placement placement, const Shape *drawn,
                        Corner *corners);
/* Seconds until its path, or else its turn, repeats. */
double moving_part_cycle(const MovingPart *part);

/* Those that can come within `reach` of `pos`. */
PartSet moving_parts_near(const MovingParts *parts, Vec2 pos, double reach);

/* Where the move takes a point that is fixed to the part. */
Vec2 part_move_apply(const PartMove *move, Vec2 point);
/* The velocity of the part at a point, at the end of the move. */
Vec2 part_move_velocity(const PartMove *move, Vec2 point);
