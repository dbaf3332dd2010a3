#include "client/app/shell.h"

#include "client/app/screens/host_setup.h"
#include "client/app/screens/local_records.h"
#include "client/app/screens/main_menu.h"
#include "client/app/screens/play_menu.h"
#include "client/app/screens/replays.h"
#include "client/app/screens/server_browser.h"
#include "client/app/screens/settings_menu.h"
#include "client/app/screens/wardrobe_menu.h"

const bool shell_is_desktop = true;

static void open_play(App *app)
{
    app_show(app, play_menu_screen(app));
}

static void open_join(App *app)
{
    app_show(app, server_browser_screen(
                      app, &(JoinRequest){.session = {.name = app_profile(app)->name}}));
}

static void open_host(App *app)
{
    app_show(app, host_setup_screen(app));
}

static void open_watch(App *app)
{
    app_show(app,
             server_browser_screen(app, &(JoinRequest){.session = {.name = app_profile(app)->name,
                                                                   .spectator = true}}));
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
    app_show(app, local_records_screen(app));
}

static void open_wardrobe(App *app)
{
    app_show(app, wardrobe_menu_screen(app));
}

static void open_settings(App *app)
{
    app_show(app, settings_menu_screen(app));
}

const MainMenuItem main_menu_items[] = {
    {"Play", "races, cranes and workshops", open_play},
    {"Join", "play on a server", open_join},
    {"Host", "start a server for friends", open_host},
    {"Watch", "see others play", open_watch},
    {"Time trial", "you, the clock and ghosts", open_time_trial},
    {"Replays", "your best runs", open_replays},
    {"Boards", "who is fastest", open_boards},
    {"Wardrobe", "your colour, hat and trail", open_wardrobe},
    {"Settings", "name, sound, display, controls", open_settings},
    {"Quit", "", app_quit},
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
