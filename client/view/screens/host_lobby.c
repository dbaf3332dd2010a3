#include "client/view/screens/host_lobby.h"

#include "client/view/menu/page.h"
#include "client/view/screens/online.h"
#include "shared/base/clock.h"

enum { PICK_PLAY = 1, PICK_WATCH, PICK_STOP };

typedef struct {
    Page page;
    Helm *helm; /* NULL once it is handed on, or its server has ended */
    Password password;
    bool warned; /* that stopping sends people away */
} Lobby;

static void list(Page *page, App *app, double now)
{
    (void)app;
    Lobby *lobby = (Lobby *)page;
    Menu *menu = &page->menu;
    Error error;
    if (lobby->helm && !helm_update(lobby->helm, &error)) {
        menu_complain(menu, &error);
        helm_destroy(lobby->helm);
        lobby->helm = NULL;
    }
    if (!lobby->helm) {
        menu_add_back(menu);
        return;
    }
    for (int id = PICK_PLAY; id <= PICK_WATCH; id++) {
        Row *row = menu_add(menu, (Row){.id = id}, id == PICK_PLAY ? "Play" : "Watch");
        text_format(row->detail, sizeof row->detail, "in the %s room", helm_room(lobby->helm));
    }
    helm_list(lobby->helm, menu, "", now);
    menu_add(menu, (Row){0}, "");
    lobby->warned &= menu->focus_id == PICK_STOP;
    Row *stop = menu_add(menu, (Row){.id = PICK_STOP}, "Stop the server");
    text_copy(stop->detail, sizeof stop->detail,
              lobby->warned ? "choose again to send everyone away" : "everyone is sent away");
}

static void enter(Lobby *lobby, App *app, bool spectator)
{
    const Visit visit = {.session = {local_server_address(helm_server(lobby->helm)),
                                     helm_room(lobby->helm), app_profile(app)->name,
                                     .spectator = spectator, .password = lobby->password,
                                     .own_server = true}};
    app_show(app, online_screen(app, &visit, lobby->helm, clock_seconds()));
    lobby->helm = NULL;
}

static void pick(Page *page, App *app, Picked picked)
{
    Lobby *lobby = (Lobby *)page;
    if (lobby->helm && picked.id == PICK_STOP && helm_has_clients(lobby->helm) && !lobby->warned)
        lobby->warned = true;
    else if (!lobby->helm || picked.id == PICK_STOP)
        app_leave(app);
    else if (picked.id == MENU_BACK)
        menu_focus(&page->menu, PICK_STOP);
    else if (picked.id == PICK_PLAY || picked.id == PICK_WATCH)
        enter(lobby, app, picked.id == PICK_WATCH);
    else
        helm_pick(lobby->helm, &page->menu, picked);
}

static void release(Page *page)
{
    helm_destroy(((Lobby *)page)->helm);
}

Screen *host_lobby_screen(Helm *helm, Password password, const Error *trouble)
{
    static const PageKind kind = {list, pick, .release = release};
    Lobby *lobby = page_create(sizeof *lobby, &kind, "Your server");
    lobby->helm = helm;
    lobby->password = password;
    if (trouble->text[0])
        menu_complain(&lobby->page.menu, trouble);
    else
        menu_tell(&lobby->page.menu, "Players on your network can join at an address below.");
    return &lobby->page.screen;
}
