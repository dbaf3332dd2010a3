#include "client/view/screens/home.h"

#include "client/view/menu/menu.h"
#include "client/view/screens/browser.h"
#include "client/view/screens/hosting.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { PICK_PLAY = 1, PICK_CRANE, PICK_JOIN, PICK_WATCH, PICK_NAME, PICK_QUIT };

typedef struct {
    Screen screen;
    Profile *profile;
    Field name;
    Menu menu;
} Home;

static bool keep_name(Home *home, Error *error)
{
    const char *name = field_trim(&home->name);
    if (!name_check(name, error))
        return false;
    if (strcmp(name, home->profile->name) != 0)
        profile_rename(home->profile, name);
    return true;
}

static void go(Home *home, App *app, int id)
{
    Error error;
    if (!keep_name(home, &error)) {
        menu_complain(&home->menu, &error);
        menu_focus(&home->menu, PICK_NAME);
        return;
    }
    menu_complain(&home->menu, &home->profile->settings.trouble);
    const Visit visit = {.session = {.name = home->profile->name, .spectator = id == PICK_WATCH}};
    if (id == PICK_PLAY || id == PICK_CRANE)
        app_show(app, hosting_screen(&visit, id == PICK_CRANE ? "quay" : NULL));
    else if (id == PICK_JOIN || id == PICK_WATCH)
        app_show(app, browser_screen(app, &visit));
    else
        menu_focus(&home->menu, PICK_PLAY);
}

static void take_event(Screen *screen, App *app, const SDL_Event *event)
{
    Home *home = (Home *)screen;
    const int id = menu_event(&home->menu, event).id;
    if (id == PICK_QUIT)
        app_quit(app);
    else if (id == MENU_BACK)
        menu_focus(&home->menu, PICK_QUIT);
    else if (id != MENU_NOTHING)
        go(home, app, id);
}

static void update(Screen *screen, App *app, double now)
{
    (void)screen, (void)app, (void)now;
    field_allow_typing(true);
}

static void draw(Screen *screen, const Frame *frame)
{
    menu_draw_screen(&((Home *)screen)->menu, frame);
}

static void destroy(Screen *screen)
{
    keep_name((Home *)screen, &(Error){0});
    free(screen);
}

Screen *home_screen(App *app)
{
    Home *home = allocate(1, sizeof *home);
    home->screen = (Screen){take_event, update, draw, destroy};
    home->profile = app_profile(app);
    home->name.size = NAME_SIZE;
    field_set(&home->name, home->profile->name);

    Menu *menu = &home->menu;
    menu_complain(menu, &home->profile->settings.trouble);
    menu_begin(menu);
    menu_add(menu, (Row){PICK_PLAY, .detail = "swing to the finish, against bots"}, "Play");
    menu_add(menu, (Row){PICK_CRANE, .detail = "load a ship without a scratch"}, "Crane");
    menu_add(menu, (Row){PICK_JOIN, .detail = "play on a server"}, "Join");
    menu_add(menu, (Row){PICK_WATCH, .detail = "see others play"}, "Watch");
    menu_add(menu, (Row){PICK_NAME, .field = &home->name}, "Your name");
    menu_add(menu, (Row){.id = PICK_QUIT}, "Quit");
    menu_end(menu);
    return &home->screen;
}
