/* The crane's state, and the values that follow from it. */
#pragma once

#include "shared/sim/crane/pendulum.h"
#include "shared/sim/crane/quay.h"
#include "shared/sim/crane/ship.h"
#include "shared/sim/level.h"
#include "shared/sim/progress.h"

typedef enum {
    CRANE_NOTHING,
    CRANE_LATCH,
    CRANE_SEAT,
    CRANE_SCUFF, /* seated, but not cleanly */
    CRANE_STRIKE,
    CRANE_EVENT_COUNT,
} CraneEvent;

/* What the load met. */
typedef enum {
    TOUCH_TOP, /* it came down on something */
    TOUCH_SIDE,
    TOUCH_UNDERSIDE,
    TOUCH_KEEP_OUT,
    TOUCH_COUNT,
} CraneTouch;

/* How one box went. */
typedef struct {
    double offset, sideways, descent; /* at touchdown, signed, against the cell: m, m/s, m/s */
    uint32_t time_ms;                 /* the run's clock when it seated, penalties included */
    uint32_t strikes;                 /* since the box before it seated */
    bool scuffed;
} Landing;

typedef struct {
    Progress progress; /* `stage` is the count of boxes seated */
    double trolley_x, trolley_v;
    double trolley_a; /* what the trolley really did in the last tick */
    double hoist_v;   /* + pays rope out */
    Pendulum swing;
    double wind; /* the acceleration applied in the last tick */

    bool started; /* the clock runs from the first input */
    bool carrying;
    bool in_contact; /* from a touch, until it is well clear again */
    bool struck;     /* this contact has had its penalty */
    bool resting;
    bool trespassing; /* in a keep-out zone, until it is well clear again */
    uint32_t clock_substeps, wind_ticks;
    uint32_t scuffs, strikes;
    uint8_t last_event;       /* a CraneEvent; it stays until the next */
    uint8_t last_touch;       /* that event's CraneTouch, in a drawn task */
    uint32_t last_event_tick; /* progress.ticks at the end of the tick that it happened in */
    Landing landings[TASK_BOXES_MAX]; /* of the boxes seated */

    /* Only for drawing, and 0 in a run: how far game_blend has moved it from progress.ticks. */
    double blended_ticks;
} Crane;

/* The rope's lower end: the spreader, whose underside is the top of a box that it carries. */
Vec2 crane_load(const Crane *crane, const Level *level);
Vec2 crane_load_velocity(const Crane *crane);
/* How far the load reaches below crane_load. */
double crane_depth(const Crane *crane, const Level *level);
/* Of the box that it carries, or else of the spreader. */
double crane_width(const Crane *crane, const Level *level);
/* The box that is being fetched or carried; after the finish, the last. */
const TaskBox *crane_box(const Crane *crane, const Level *level);
ShipPose crane_ship(const Crane *crane, const Level *level);
/* In ms, penalties included. */
uint32_t crane_clock(const Crane *crane, const CraneTuning *tuning);
/* What happened in the tick just ended. */
CraneEvent crane_event(const Crane *crane);
/* "latch", "seat", "scuff", "strike", or "". */
const char *crane_event_name(CraneEvent event);
/* Whether the next box has yet to be picked up. */
bool crane_box_is_waiting(const Crane *crane);
/* Where the load must go next: the top centre of the waiting box, or of the live cell. */
Vec2 crane_goal(const Crane *crane, const Level *level);
/* Zero unless the goal is on a moving ship. Landings are judged against it. */
Vec2 crane_goal_velocity(const Crane *crane, const Level *level);
