#include "client/app/web/site.h"

#include "client/app/screens/in_game.h"
#include "shared/platform/clock.h"

static char server_url[256];

void site_set_server(const char *url)
{
    text_copy(server_url, sizeof server_url, url);
}

Screen *site_screen(App *app, SiteVisit visit, SitePlace place)
{
    const JoinRequest request = {.session = {.address = server_url,
                                             .room = place.room,
                                             .team = place.team,
                                             .name = app_profile(app)->name,
                                             .spectator = visit != SITE_PLAY,
                                             .unpinned = true},
                                 .follow = place.follow,
                                 .for_boards = visit == SITE_BOARDS,
                                 .for_class = visit == SITE_CLASS};
    return in_game_screen(app, &request, NULL, clock_seconds());
}
