#include "server/bots/route_worker.h"

#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

static const double search_seconds = 60;

/* Takes a course's routes one state further: first the ace's route, and then the others. */
typedef struct {
    Course *course;
    CourseRoutes routes;
    bool for_bots;
    double deadline;
} RouteSearch;

static bool keep_searching(void *context, double share)
{
    (void)share;
    const RouteSearch *search = context;
    return !*job_cancel_flag() && clock_seconds() < search->deadline;
}

static void run_search(void *data)
{
    RouteSearch *search = data;
    CourseRoutes *routes = &search->routes;
    Route *ace = &routes->by_skill[SKILL_ACE];
    search->deadline = clock_seconds() + search_seconds;
    if (routes->state == ROUTES_PENDING) {
        *ace = kept_routes_best(search->course, keep_searching, search);
        routes->state = ace->progress.finished ? ROUTES_ACE_ONLY : ROUTES_NONE;
        return;
    }
    for (Skill skill = SKILL_ACE + 1; skill < SKILL_COUNT; skill++)
        routes->by_skill[skill] =
            kept_routes_eased(search->course, ace, skill, keep_searching, search);
    routes->state = ROUTES_READY;
}

static void clear_search(void *data)
{
    RouteSearch *search = data;
    course_routes_clear(&search->routes);
    course_release(search->course);
}

static const JobKind route_search = {run_search, clear_search, .low_priority = true};

static Job *start_search(const HostedCourse *hosted, bool for_bots)
{
    RouteSearch *search = allocate(1, sizeof *search);
    *search = (RouteSearch){course_retain(hosted->course), hosted->routes, .for_bots = for_bots};
    InputTrack *ace = &search->routes.by_skill[SKILL_ACE].track;
    *ace = input_track_copy(ace);
    return job_start(&route_search, search);
}

/* Each room's first course is searched before any room's second. NULL if none needs it. */
static Job *start_next_search(const RoomManager *room_manager)
{
    for (size_t turn = 0; turn < STRING_LIST_MAX; turn++) {
        for (size_t i = room_manager->room_count; i-- > 0;) {
            const RoomConfig *config = &room_manager->rooms[i]->rotation.latest;
            if (turn >= config->rotation_count)
                continue;
            const RouteState state = config->rotation[turn]->routes.state;
            if (state == ROUTES_PENDING || (state == ROUTES_ACE_ONLY && config->bots > 0))
                return start_search(config->rotation[turn], config->bots > 0);
        }
    }
    return NULL;
}

/* A reload may have dropped the course meanwhile. */
static void take_routes(const RoomManager *room_manager, RouteSearch *search)
{
    HostedCourse *hosted = hosted_course_find(room_manager->hosted_courses,
                                              room_manager->hosted_count, search->course);
    if (!hosted)
        return;
    course_routes_clear(&hosted->routes);
    hosted->routes = search->routes;
    search->routes = (CourseRoutes){0};
    if (hosted->routes.state == ROUTES_NONE && search->for_bots)
        log_line("no route found through %s: the bots sit it out", hosted->course->name);
}

void route_worker_update(RouteWorker *worker)
{
    RouteSearch *done = job_result(worker->job);
    if (done) {
        take_routes(worker->room_manager, done);
        job_release(&worker->job);
    }
    if (!worker->job)
        worker->job = start_next_search(worker->room_manager);
}

void route_worker_stop(RouteWorker *worker)
{
    if (!worker->job)
        return;
    job_cancel(worker->job);
    job_wait(worker->job);
    job_release(&worker->job);
}
