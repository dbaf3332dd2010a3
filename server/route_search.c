#include "server/route_search.h"

static void search_track(uv_work_t *work)
{
    RouteSearch *search = work->data;
    (search->for_bots ? track_find_routes : track_find_par)(search->track, &search->stop);
}

static void go_on(uv_work_t *work, int status)
{
    (void)status;
    RouteSearch *search = work->data;
    search->track = NULL;
    route_search_resume(search);
}

void route_search_resume(RouteSearch *search)
{
    if (search->track || search->stop)
        return;
    search->track = lobby_next_search(search->lobby, &search->for_bots);
    search->work.data = search;
    if (search->track)
        uv_queue_work(search->uv, &search->work, search_track, go_on);
}
