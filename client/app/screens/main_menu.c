#include "client/app/screens/main_menu.h"

#include "client/app/screens/host_setup.h"
#include "client/app/screens/local_records.h"
#include "client/app/screens/open_file.h"
#include "client/app/screens/play_menu.h"
#include "client/app/screens/replays.h"
#include "client/app/screens/server_browser.h"
#include "client/app/screens/settings_menu.h"
#include "shared/base/memory.h"

enum { PICK_PLACE = 1, PICK_QUIT };

static Screen *join_screen(App *app)
{
    return server_browser_screen(app, &(JoinRequest){.session = {.name = app_profile(app)->name}});
}

static Screen *watch_screen(App *app)
{
    return server_browser_screen(
        app, &(JoinRequest){.session = {.name = app_profile(app)->name, .spectator = true}});
}

static const struct {
    const char *label, *detail;
    Screen *(*screen)(App *app);
} places[] = {
    {"Play", "races, cranes and workshops", play_menu_screen},
    {"Join", "play on a server", join_screen},
    {"Host", "start a server for friends", host_setup_screen},
    {"Watch", "see others play", watch_screen},
    {"Replays", "your best runs", replays_screen},
    {"Boards", "who is fastest", local_records_screen},
    {"Settings", "name, sound, display, controls", settings_menu_screen},
};

static void list(Page *page, App *app, double now)
{
    (void)app, (void)now;
    for (int i = 0; i < (int)COUNT_OF(places); i++) {
        Row *row = menu_add(&page->menu, (Row){PICK_PLACE, .item = i}, places[i].label);
        text_copy(row->detail, sizeof row->detail, places[i].detail);
    }
    menu_add(&page->menu, (Row){.id = PICK_QUIT}, "Quit");
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    if (selection.id == PICK_PLACE)
        app_show(app, places[selection.item].screen(app));
    else if (selection.id == PICK_QUIT)
        app_quit(app);
    else
        menu_focus(&page->menu, PICK_QUIT);
}

Screen *main_menu_screen(App *app)
{
    static const PageKind kind = {list, pick, .drop = open_file};
    Page *page = page_create(sizeof *page, &kind, NULL);
    menu_complain(&page->menu, &app_profile(app)->settings.error);
    app_set_home(app, main_menu_screen);
    return &page->screen;
}
