#include "client/app/shell.h"

#include "client/app/screens/main_menu.h"
#include "client/app/screens/play_menu.h"
#include "client/app/screens/replays.h"
#include "client/app/screens/settings_menu.h"
#include "client/app/screens/wardrobe_menu.h"
#include "client/app/web/site.h"

#include <emscripten.h>

/* page.js has these. */
/* clang-format off */
EM_JS(void, page_set_fullscreen, (bool wanted), { Module.page.setFullscreen(!!wanted); })
EM_JS(void, page_show_key, (void), { Module.page.showKey(); })
EM_JS(bool, page_copy, (const char *text), { return Module.page.copy(UTF8ToString(text)); })
EM_JS(void, page_leave, (void), { Module.page.leave(); })
/* clang-format on */

const bool shell_is_desktop = false;

static void open_join(App *app)
{
    app_show(app, site_screen(app, SITE_PLAY, (SitePlace){0}));
}

static void open_teams(App *app)
{
    app_show(app, site_screen(app, SITE_PLAY, (SitePlace){.room = "team"}));
}

static void open_watch(App *app)
{
    app_show(app, site_screen(app, SITE_WATCH, (SitePlace){0}));
}

static void open_play(App *app)
{
    app_show(app, play_menu_screen(app));
}

static void open_time_trial(App *app)
{
    app_show(app, time_trial_menu_screen(app));
}

static void open_replays(App *app)
{
    app_show(app, replays_screen(app));
}

static void open_boards(App *app)
{
    app_show(app, site_screen(app, SITE_BOARDS, (SitePlace){0}));
}

static void open_wardrobe(App *app)
{
    app_show(app, wardrobe_menu_screen(app));
}

static void open_settings(App *app)
{
    app_show(app, settings_menu_screen(app));
}

static void open_key(App *app)
{
    (void)app;
    page_show_key();
}

static void leave(App *app)
{
    (void)app;
    page_leave();
}

const MainMenuItem main_menu_items[] = {
    {"Play alone", "races, cranes and workshops", open_play},
    {"Join", "play on this server", open_join},
    {"Team up", "roped to others on this server", open_teams},
    {"Watch", "see others play", open_watch},
    {"Time trial", "you, the clock and ghosts", open_time_trial},
    {"Replays", "your best runs", open_replays},
    {"Boards", "who is fastest", open_boards},
    {"Wardrobe", "your colour, hat and trail", open_wardrobe},
    {"Settings", "name, sound, display, controls", open_settings},
    {"Your key", "play as yourself elsewhere", open_key},
    {"Leave", "to the server's front page", leave},
    {0},
};

void shell_set_fullscreen(SDL_Window *window, bool fullscreen)
{
    (void)window;
    page_set_fullscreen(fullscreen);
}

bool shell_copy(const char *text)
{
    return page_copy(text);
}

void shell_note_redirect(const char *address)
{
    site_set_server(address);
}
