/* A course in a server's rotations, with what the server has found out about it. */
#pragma once

#include "server/records/leaderboard_cache.h"
#include "shared/bot/solver.h"
#include "shared/course/course.h"

typedef enum {
    ROUTES_PENDING,
    ROUTES_ACE_ONLY, /* enough for the par, but not for the bots */
    ROUTES_READY,
    ROUTES_NONE, /* the search failed */
} RouteState;

/* The routes that the server's bots drive. server/bots/route_worker finds them. */
typedef struct {
    RouteState state;
    Route by_skill[SKILL_COUNT];
} CourseRoutes;

typedef struct {
    Course *course;        /* a reload may replace it with another of the same name and hash */
    uint16_t min_protocol; /* the earliest whose clients can load it */
    CourseRoutes routes;
    const CachedCourse *boards; /* set when the room manager adopts it */
} HostedCourse;

/* Takes the course over. */
HostedCourse *hosted_course_create(Course *course);
void hosted_course_destroy(HostedCourse *hosted);

/* The ace's time, or 0 while that is not known. */
uint32_t hosted_course_par(const HostedCourse *hosted);
/* The one of `list` that has the name and the hash of `course`, or NULL. */
HostedCourse *hosted_course_find(HostedCourse *const *list, size_t count, const Course *course);

void course_routes_clear(CourseRoutes *routes);
