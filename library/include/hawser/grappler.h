/* A body on a rope. It knows no level: the caller decides what can be hooked, and what is hit. */
#ifndef HAWSER_GRAPPLER_H
#define HAWSER_GRAPPLER_H

#include <hawser/common.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct HawserGrappler HawserGrappler;

/* Those from HAWSER_GRAPPLER_ATTACHED on are 0 off the rope. */
typedef enum HawserGrapplerReading {
    HAWSER_GRAPPLER_X = 0,
    HAWSER_GRAPPLER_Y = 1,
    HAWSER_GRAPPLER_VX = 2,
    HAWSER_GRAPPLER_VY = 3,
    HAWSER_GRAPPLER_ATTACHED = 4, /* 0 or 1 */
    HAWSER_GRAPPLER_ANCHOR_X = 5,
    HAWSER_GRAPPLER_ANCHOR_Y = 6,
    HAWSER_GRAPPLER_ROPE_LENGTH = 7, /* a step leaves the body no farther from the anchor */
    HAWSER_GRAPPLER_SWEPT = 8        /* the angle swung on a taut rope since attaching */
} HawserGrapplerReading;

/* At rest at (0, 0), with the game's classic tuning. NULL if memory has run out. */
HAWSER_API HawserGrappler *hawser_grappler_create(void);
/* Of state and tuning alike. NULL if `grappler` is, or if memory has run out. */
HAWSER_API HawserGrappler *hawser_grappler_copy(const HawserGrappler *grappler);
/* NULL is allowed. */
HAWSER_API void hawser_grappler_destroy(HawserGrappler *grappler);

/* The keys are gravity, air_control, max_air_speed, min_rope, max_rope, reel_speed, release_boost
 * and keep_spin. It is a conflict for min_rope to be more than max_rope. */
HAWSER_API HawserStatus hawser_grappler_set_tuning(HawserGrappler *grappler, const char *key,
                                                   double value);
HAWSER_API HawserStatus hawser_grappler_get_tuning(const HawserGrappler *grappler, const char *key,
                                                   double *value);

/* Moves the body, as at a start or after a collision. The rope stays as it is.
 * Any call that would take a coordinate of position or velocity past 1e9 is out of range. */
HAWSER_API HawserStatus hawser_grappler_place(HawserGrappler *grappler, double x, double y,
                                              double vx, double vy);

/* Takes the present distance to (x, y), or min_rope if that is more, as the rope's length.
 * Beyond max_rope it is out of reach. */
HAWSER_API HawserStatus hawser_grappler_attach(HawserGrappler *grappler, double x, double y);

/* Lets go, if attached. `boost`, 0..1, is the share of release_boost to apply to the velocity. */
HAWSER_API HawserStatus hawser_grappler_release(HawserGrappler *grappler, double boost);

/* `seconds` is above 0 and at most 0.1; the game uses 1/240. `move_x` steers, from -1 (left) to 1,
 * and `reel` is from -1 (in) to 1. */
HAWSER_API HawserStatus hawser_grappler_step(HawserGrappler *grappler, double seconds,
                                             double move_x, double reel);

/* NaN if `grappler` is NULL, or if this version has no such reading. */
HAWSER_API double hawser_grappler_read(const HawserGrappler *grappler,
                                       HawserGrapplerReading reading);

/* Of the whole state, without the tuning. 0 if `grappler` is NULL. */
HAWSER_API uint64_t hawser_grappler_hash(const HawserGrappler *grappler);

#ifdef __cplusplus
}
#endif

#endif
