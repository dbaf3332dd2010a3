/* `course check --prove`: plays a solo race with the solver, or a crane's task with the autopilot,
 * and reports to its author. */
#pragma once

#include "shared/bot/jitter.h"
#include "shared/course/course.h"

typedef struct {
    uint32_t par_ms; /* 0 if it is unsolved */
    bool jitter_tried;
    JitterSurvival jitter; /* of the novice's route */
    bool featured_tried;   /* the search without the featured move ran to its end */
    bool featured_needed;
} CourseProof;

/* Prints its findings as warnings. Each of its four parts searches for at most `seconds`. `script`
 * may be NULL, or else takes the place of the solver's routes. Fails if that does not finish. */
bool course_prove(const Course *course, const InputTrack *script, double seconds,
                  CourseProof *proof, Error *error);

/* Warns unless the ace finishes a crane's task with no scuff or strike. Returns its time, or 0. */
uint32_t course_prove_task(const Course *course);

/* As further members of a JSON object. */
void course_proof_print(const CourseProof *proof);
