/* Plans one leg of a crane's travel: the trolley's speed and the hoist's timing together, so that
 * the load clears everything and arrives with no swing, in about the least time. */
#pragma once

#include "shared/bot/speed_profile.h"
#include "shared/course/load_path.h"

/* A crane as the planner models it, with a swing of small angles. */
typedef struct {
    double trolley_x, trolley_v;
    double aside, aside_v; /* of the load, from below the trolley */
    double rope, hoist_v;
} CraneModel;

/* What a move may use of the drives. */
typedef struct {
    double speed, accel, hoist_speed, hoist_accel;
} DriveLimits;

typedef struct {
    CraneModel start;
    Leg leg;
    DriveLimits limits;
    double boom_y, gravity;
    double lean;          /* the sine of the angle at which the wind holds the rope */
    double height;        /* to travel at */
    double landing_speed; /* 0 keeps the load at `height` */
} MoveRequest;

typedef struct {
    MoveRequest request;
    SpeedProfile trolley;
    double travel_rope, landing_rope;
    double lower_at; /* seconds; when the hoist turns from the one to the other */
    double seconds;  /* gone by */
    CraneModel model;
} CraneMove;

/* Fails if the load would hit something on setting off now, as it does until it is high enough. */
bool crane_move_plan(CraneMove *move, const MoveRequest *request, const LoadSpace *space);
/* Takes `seconds` and `model` further. */
void crane_move_advance(CraneMove *move, double dt);
bool crane_move_is_lowering(const CraneMove *move);
bool crane_move_is_over(const CraneMove *move);

/* The hoist's speed with `gap` metres to pay out, so as to arrive at `final_speed`. */
double crane_move_hoist_speed(const DriveLimits *limits, double gap, double final_speed);
