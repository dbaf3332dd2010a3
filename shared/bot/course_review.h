/* What the solver can tell the author of a race course. Each finding is a warning. The solver
 * misses some ways, so "finds no way" is evidence, and only a way that it finds is proof. */
#pragma once

#include "shared/base/warnings.h"
#include "shared/bot/route.h"

typedef struct {
    const Level *level;
    SolverWatch *watch; /* may be NULL; a search that it cancels gives no finding */
    void *context;
    Warnings *findings;
} CourseReview;

/* Names the gate that `attempt`, which did not finish, could not reach. */
void course_review_unreachable(const CourseReview *review, const Route *attempt);

/* Respawns at each checkpoint that `route` passes, which puts props and devices back, and searches
 * from there for the next gate. */
void course_review_respawns(const CourseReview *review, const Route *route);

/* Warns if `route`, which finishes, stays out of reach of most of the anchors, props and devices.
 */
void course_review_bypass(const CourseReview *review, const Route *route);
