#include "client/view/screens/home.h"

#include "client/view/screens/boards.h"
#include "client/view/screens/browser.h"
#include "client/view/screens/host_setup.h"
#include "client/view/screens/opening.h"
#include "client/view/screens/play.h"
#include "client/view/screens/preferences.h"
#include "client/view/screens/replays.h"
#include "shared/base/memory.h"

enum { PICK_PLACE = 1, PICK_QUIT };

static Screen *join_screen(App *app)
{
    return browser_screen(app, &(Visit){.session = {.name = app_profile(app)->name}});
}

static Screen *watch_screen(App *app)
{
    return browser_screen(app,
                          &(Visit){.session = {.name = app_profile(app)->name, .spectator = true}});
}

static const struct {
    const char *label, *detail;
    Screen *(*screen)(App *app);
} places[] = {
    {"Play", "races, cranes and workshops", play_screen},
    {"Join", "play on a server", join_screen},
    {"Host", "start a server for friends", host_setup_screen},
    {"Watch", "see others play", watch_screen},
    {"Replays", "your best runs", replays_screen},
    {"Boards", "who is fastest", boards_screen},
    {"Settings", "name, sound, display, controls", preferences_screen},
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

static void pick(Page *page, App *app, Picked picked)
{
    if (picked.id == PICK_PLACE)
        app_show(app, places[picked.item].screen(app));
    else if (picked.id == PICK_QUIT)
        app_quit(app);
    else
        menu_focus(&page->menu, PICK_QUIT);
}

Screen *home_screen(App *app)
{
    static const PageKind kind = {list, pick, .drop = open_file};
    Page *page = page_create(sizeof *page, &kind, NULL);
    menu_complain(&page->menu, &app_profile(app)->settings.trouble);
    app_set_home(app, home_screen);
    return &page->screen;
}
