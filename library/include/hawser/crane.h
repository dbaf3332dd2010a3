/* The ship-to-shore crane: a trolley on a boom, a rope, and boxes to load. On the quay, x = 0 is
 * the middle of the apron, where each box waits, and y = 0 is its surface. */
#ifndef HAWSER_CRANE_H
#define HAWSER_CRANE_H

#include <hawser/course.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HAWSER_CRANE_TICK_HZ 60

typedef struct HawserCrane HawserCrane;

typedef enum HawserCraneReading {
    HAWSER_CRANE_TICKS = 0,
    HAWSER_CRANE_TIME_MS = 1,  /* from the first input, penalties included */
    HAWSER_CRANE_FINISHED = 2, /* 0 or 1 */
    HAWSER_CRANE_CARRYING = 3, /* 0 or 1 */
    HAWSER_CRANE_SEATED = 4,   /* a count of boxes */
    HAWSER_CRANE_SCUFFS = 5,
    HAWSER_CRANE_STRIKES = 6,
    HAWSER_CRANE_TROLLEY_X = 7,
    HAWSER_CRANE_TROLLEY_V = 8,
    HAWSER_CRANE_ROPE_LENGTH = 9,
    HAWSER_CRANE_HOIST_V = 10, /* + pays rope out */
    HAWSER_CRANE_THETA = 11,   /* from plumb; + is to the right */
    HAWSER_CRANE_OMEGA = 12,
    HAWSER_CRANE_WIND = 13,   /* the sideways acceleration that it gives the load */
    HAWSER_CRANE_LOAD_X = 14, /* the rope's lower end: the top centre of a box that is carried */
    HAWSER_CRANE_LOAD_Y = 15,
    HAWSER_CRANE_GOAL_X = 16, /* where the load must go next */
    HAWSER_CRANE_GOAL_Y = 17,
    HAWSER_CRANE_REST = 18,     /* the angle at which the load would hang in this wind */
    HAWSER_CRANE_AMPLITUDE = 19 /* of the swing about that angle */
} HawserCraneReading;

/* At the start of the game's course "quay". NULL if memory has run out. */
HAWSER_API HawserCrane *hawser_crane_create(void);
/* At the start of any crane course, with its tuning as it is now. NULL also if `course` is NULL or
 * a race. */
HAWSER_API HawserCrane *hawser_crane_create_on(const HawserCourse *course);
/* Of state and tuning alike. NULL if `crane` is, or if memory has run out. */
HAWSER_API HawserCrane *hawser_crane_copy(const HawserCrane *crane);
/* NULL is allowed. */
HAWSER_API void hawser_crane_destroy(HawserCrane *crane);

/* `hawser-cli tuning quay --explain` lists the keys. It is a conflict for wind to be more than a
 * fifth of gravity. */
HAWSER_API HawserStatus hawser_crane_set_tuning(HawserCrane *crane, const char *key, double value);
HAWSER_API HawserStatus hawser_crane_get_tuning(const HawserCrane *crane, const char *key,
                                                double *value);

/* Sets the motion, with the load hanging free. The boxes, the clock and the wind stay as they are.
 * The trolley must be on the boom, the rope within its range, `theta` within swing_stop, each speed
 * within the tuning's, and `omega` within 10. It is blocked where the load would overlap the
 * bounding rectangle of an obstacle. */
HAWSER_API HawserStatus hawser_crane_place(HawserCrane *crane, double trolley_x, double trolley_v,
                                           double rope_length, double hoist_v, double theta,
                                           double omega);

/* One tick. `trolley` is from -1 (left) to 1, and `hoist` from -1 (rope in) to 1: shares of top
 * speed, rounded to 1/127. A finished crane no longer changes. */
HAWSER_API HawserStatus hawser_crane_step(HawserCrane *crane, double trolley, double hoist);

/* NaN if `crane` is NULL, or if this version has no such reading. */
HAWSER_API double hawser_crane_read(const HawserCrane *crane, HawserCraneReading reading);

/* Of the whole state, without the tuning, as `hawser-cli sim` prints it. 0 if `crane` is NULL. */
HAWSER_API uint64_t hawser_crane_hash(const HawserCrane *crane);

#ifdef __cplusplus
}
#endif

#endif
