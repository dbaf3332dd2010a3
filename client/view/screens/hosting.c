#include "client/view/screens/hosting.h"

#include "client/view/hud/widgets.h"
#include "client/view/screens/failure.h"
#include "shared/base/memory.h"
#include "shared/courses/catalogue.h"

#include <stdlib.h>

typedef struct {
    Screen screen;
    Visit visit;
    LocalServer *server;
} Hosting;

static void update(Screen *screen, App *app, double now)
{
    Hosting *hosting = (Hosting *)screen;
    Error error;
    if (!local_server_poll(hosting->server, &error)) {
        app_show(app, failure_screen(app, &error));
        return;
    }
    hosting->visit.session.address = local_server_address(hosting->server);
    if (hosting->visit.session.address) {
        app_show(app, online_screen(app, &hosting->visit, hosting->server, now));
        hosting->server = NULL;
    }
}

static void draw(Screen *screen, const Frame *frame)
{
    (void)screen;
    widget_notice(frame, palette.accent, "Casting off", "Starting a server with bots to race",
                  "quit");
}

static void destroy(Screen *screen)
{
    local_server_destroy(((Hosting *)screen)->server);
    free(screen);
}

Screen *hosting_screen(const Visit *visit, const char *course)
{
    Hosting *hosting = allocate(1, sizeof *hosting);
    *hosting = (Hosting){
        {screen_quit_on_leave, update, draw, destroy}, *visit, local_server_create(course)};
    /* If it cannot be opened, the server will say why. */
    Course *opened = course ? catalogue_open(course, &(Error){0}) : NULL;
    hosting->visit.session.room =
        opened && kit_game(opened->level.kit) == GAME_CRANE ? "crane" : "race";
    course_destroy(opened);
    return &hosting->screen;
}
