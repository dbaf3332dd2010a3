/* A body on a rope. It knows no level: the caller decides what can be hooked. */
#pragma once

#include "shared/sim/vec.h"

/* Each value is explained in tuning.c. */
typedef struct {
    double gravity;
    double air_control, max_air_speed;
    double min_rope, max_rope, reel_speed;
    double release_boost;
    double keep_spin;
} GrapplerTuning;

typedef struct {
    Vec2 pos, vel;
    Vec2 anchor;        /* meaningful while attached */
    double rope_length; /* metres; the body may be nearer, never farther */
    bool attached;
} Grappler;

typedef struct {
    double move_x; /* -1..1 */
    double reel;   /* -1 in, +1 out */
} GrapplerInput;

Grappler grappler_create(Vec2 pos);

/* Takes the present distance to `anchor`, or min_rope if that is more, as the rope's length.
 * Fails beyond max_rope. Never moves the body. */
bool grappler_attach(Grappler *grappler, const GrapplerTuning *tuning, Vec2 anchor);

/* Lets go, keeping the velocity times the boost. `earned`, 0..1, is the share of the boost to
 * apply. */
void grappler_release(Grappler *grappler, const GrapplerTuning *tuning, double earned);

/* Returns the angle, in radians, that the body swept on a taut rope. */
double grappler_update(Grappler *grappler, const GrapplerTuning *tuning, double dt,
                       GrapplerInput input);
