#include "client/app/shell.h"

#include "client/app/screens/menus/main_menu.h"
#include "client/app/screens/menus/play_menu.h"
#include "client/app/screens/menus/replays.h"
#include "client/app/screens/menus/settings_menu.h"
#include "client/app/screens/menus/wardrobe_menu.h"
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

static Screen *join_screen(App *app)
{
    return site_screen(app, SITE_PLAY, (SitePlace){0});
}

static Screen *teams_screen(App *app)
{
    return site_screen(app, SITE_PLAY, (SitePlace){.room = "team"});
}

static Screen *watch_screen(App *app)
{
    return site_screen(app, SITE_WATCH, (SitePlace){0});
}

static Screen *boards_screen(App *app)
{
    return site_screen(app, SITE_BOARDS, (SitePlace){0});
}

static void show_key(App *app)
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
    {"Play alone", "races, cranes and workshops", .screen = play_menu_screen},
    {"Join", "play on this server", .screen = join_screen},
    {"Team up", "roped to others on this server", .screen = teams_screen},
    {"Watch", "see others play", .screen = watch_screen},
    {"Time trial", "you, the clock and ghosts", .screen = time_trial_menu_screen},
    {"Replays", "your best runs", .screen = replays_screen},
    {"Boards", "who is fastest", .screen = boards_screen},
    {"Wardrobe", "your colour, hat and trail", .screen = wardrobe_menu_screen},
    {"Settings", "name, sound, display, controls", .screen = settings_menu_screen},
    {"Your key", "play as yourself elsewhere", .act = show_key},
    {"Leave", "to the server's front page", .act = leave},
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
