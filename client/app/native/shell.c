#include "client/app/shell.h"

#include "client/app/screens/menus/host_setup.h"
#include "client/app/screens/menus/local_records.h"
#include "client/app/screens/menus/main_menu.h"
#include "client/app/screens/menus/play_menu.h"
#include "client/app/screens/menus/replays.h"
#include "client/app/screens/menus/server_browser.h"
#include "client/app/screens/menus/settings_menu.h"
#include "client/app/screens/menus/wardrobe_menu.h"

const bool shell_is_desktop = true;

static Screen *join_screen(App *app)
{
    return server_browser_screen(app, &(JoinRequest){.session = {.name = app_profile(app)->name}});
}

static Screen *watch_screen(App *app)
{
    return server_browser_screen(
        app, &(JoinRequest){.session = {.name = app_profile(app)->name, .spectator = true}});
}

const MainMenuItem main_menu_items[] = {
    {"Play", "races, cranes and workshops", .screen = play_menu_screen},
    {"Join", "play on a server", .screen = join_screen},
    {"Host", "start a server for friends", .screen = host_setup_screen},
    {"Watch", "see others play", .screen = watch_screen},
    {"Time trial", "you, the clock and ghosts", .screen = time_trial_menu_screen},
    {"Replays", "your best runs", .screen = replays_screen},
    {"Boards", "who is fastest", .screen = local_records_screen},
    {"Wardrobe", "your colour, hat and trail", .screen = wardrobe_menu_screen},
    {"Settings", "name, sound, display, controls", .screen = settings_menu_screen},
    {"Quit", "", .act = app_quit},
    {0},
};

void shell_set_fullscreen(SDL_Window *window, bool fullscreen)
{
    SDL_SetWindowFullscreen(window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

bool shell_copy(const char *text)
{
    return SDL_SetClipboardText(text) == 0;
}

void shell_note_redirect(const char *address)
{
    (void)address;
}
