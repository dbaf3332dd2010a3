#include "server/bots/route_worker.h"

static void search_track(uv_work_t *work)
{
    RouteWorker *search = work->data;
    (search->for_bots ? hosted_course_find_routes : hosted_course_find_par)(search->hosted,
                                                                            &search->stop);
}

static void go_on(uv_work_t *work, int status)
{
    (void)status;
    RouteWorker *search = work->data;
    search->hosted = NULL;
    route_worker_resume(search);
}

void route_worker_resume(RouteWorker *search)
{
    if (search->hosted || search->stop)
        return;
    search->hosted = room_manager_next_search(search->room_manager, &search->for_bots);
    search->work.data = search;
    if (search->hosted)
        uv_queue_work(search->uv, &search->work, search_track, go_on);
}
