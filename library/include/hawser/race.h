/* A run of a race course, by a lone racer or a team. Seats count from 0. */
#ifndef HAWSER_RACE_H
#define HAWSER_RACE_H

#include <hawser/course.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct HawserRace HawserRace;

typedef enum HawserButton {
    HAWSER_BUTTON_GRAPPLE = 1,
    HAWSER_BUTTON_JUMP = 2,
    HAWSER_BUTTON_SHOOT = 4,
    HAWSER_BUTTON_CLIMB = 8,
    HAWSER_BUTTON_TIE = 16,
    HAWSER_BUTTON_RESPAWN = 32,
    HAWSER_BUTTON_AIM = 64 /* the aim counts */
} HawserButton;

/* Those before HAWSER_RACE_X are the same for every seat. */
typedef enum HawserRaceReading {
    HAWSER_RACE_TICKS = 0,
    HAWSER_RACE_TIME_MS = 1,
    HAWSER_RACE_FINISHED = 2, /* 0 or 1 */
    HAWSER_RACE_CHECKPOINTS = 3,
    HAWSER_RACE_RESPAWNS = 4,
    HAWSER_RACE_GOAL_X = 5, /* the middle of the next gate */
    HAWSER_RACE_GOAL_Y = 6,
    HAWSER_RACE_X = 7,
    HAWSER_RACE_Y = 8,
    HAWSER_RACE_VX = 9,
    HAWSER_RACE_VY = 10,
    HAWSER_RACE_GROUNDED = 11, /* 0 or 1 */
    HAWSER_RACE_ATTACHED = 12, /* 0 or 1 */
    HAWSER_RACE_ANCHOR_X = 13,
    HAWSER_RACE_ANCHOR_Y = 14,
    HAWSER_RACE_ROPE_LENGTH = 15
} HawserRaceReading;

/* At the course's start. NULL if `course` is NULL or a crane's, or if memory has run out. */
HAWSER_API HawserRace *hawser_race_create(const HawserCourse *course);
/* Of state and inputs alike. NULL if `race` is, or if memory has run out. */
HAWSER_API HawserRace *hawser_race_copy(const HawserRace *race);
/* NULL is allowed. */
HAWSER_API void hawser_race_destroy(HawserRace *race);

/* It holds until it is set again. `move_x` is from -1 (left) to 1, `reel` from -1 (in) to 1,
 * `buttons` a sum of HawserButton, and `aim` radians anticlockwise from +x, within 100. */
HAWSER_API HawserStatus hawser_race_set_input(HawserRace *race, int seat, double move_x,
                                              double reel, unsigned buttons, double aim);
/* One tick of 1/60 s. A finished race no longer changes. */
HAWSER_API HawserStatus hawser_race_step(HawserRace *race);

/* Moves a racer, and takes its hook away. The place must be within 100 m of the course, and each
 * speed within 1,000. It is blocked where the racer would overlap a solid. */
HAWSER_API HawserStatus hawser_race_place(HawserRace *race, int seat, double x, double y, double vx,
                                          double vy);

/* NaN if `race` is NULL, or if there is no such seat or reading. */
HAWSER_API double hawser_race_read(const HawserRace *race, int seat, HawserRaceReading reading);

/* Of the whole state, as `hawser-cli sim` prints it. 0 if `race` is NULL. */
HAWSER_API uint64_t hawser_race_hash(const HawserRace *race);

#ifdef __cplusplus
}
#endif

#endif
