#include "client/app/screens/host_lobby.h"

#include "client/app/screens/in_game.h"
#include "client/app/ui/page.h"
#include "shared/platform/clock.h"

enum { PICK_PLAY = 1, PICK_WATCH, PICK_STOP };

typedef struct {
    Page page;
    HostPanel *host_panel; /* NULL once it is handed on, or its server has ended */
    Password password;
    bool warned; /* that stopping sends people away */
} Lobby;

static void list(Page *page, App *app, double now)
{
    (void)app;
    Lobby *lobby = (Lobby *)page;
    Menu *menu = &page->menu;
    Error error;
    if (lobby->host_panel && !host_panel_update(lobby->host_panel, &error)) {
        menu_complain(menu, &error);
        host_panel_destroy(lobby->host_panel);
        lobby->host_panel = NULL;
    }
    if (!lobby->host_panel) {
        menu_add_back(menu);
        return;
    }
    for (int id = PICK_PLAY; id <= PICK_WATCH; id++) {
        Row *row = menu_add(menu, (Row){.id = id}, id == PICK_PLAY ? "Play" : "Watch");
        text_format(row->detail, sizeof row->detail, "in the %s room",
                    host_panel_room(lobby->host_panel));
    }
    host_panel_list(lobby->host_panel, menu, "", now);
    menu_add(menu, (Row){0}, "");
    lobby->warned &= menu->focus_id == PICK_STOP;
    Row *stop = menu_add(menu, (Row){.id = PICK_STOP}, "Stop the server");
    text_copy(stop->detail, sizeof stop->detail,
              lobby->warned ? "choose again to send everyone away" : "everyone is sent away");
}

static void enter(Lobby *lobby, App *app, bool spectator)
{
    const JoinRequest join_request = {
        .session = {local_server_address(host_panel_server(lobby->host_panel)),
                    host_panel_room(lobby->host_panel), app_profile(app)->name,
                    .spectator = spectator, .password = lobby->password, .own_server = true}};
    app_show(app, in_game_screen(app, &join_request, lobby->host_panel, clock_seconds()));
    lobby->host_panel = NULL;
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    Lobby *lobby = (Lobby *)page;
    if (lobby->host_panel && selection.id == PICK_STOP &&
        host_panel_has_clients(lobby->host_panel) && !lobby->warned)
        lobby->warned = true;
    else if (!lobby->host_panel || selection.id == PICK_STOP)
        app_leave(app);
    else if (selection.id == MENU_BACK)
        menu_focus(&page->menu, PICK_STOP);
    else if (selection.id == PICK_PLAY || selection.id == PICK_WATCH)
        enter(lobby, app, selection.id == PICK_WATCH);
    else
        host_panel_pick(lobby->host_panel, &page->menu, selection);
}

static void release(Page *page)
{
    host_panel_destroy(((Lobby *)page)->host_panel);
}

Screen *host_lobby_screen(HostPanel *host_panel, Password password, const Error *trouble)
{
    static const PageKind kind = {list, pick, .release = release};
    Lobby *lobby = page_create(sizeof *lobby, &kind, "Your server");
    lobby->host_panel = host_panel;
    lobby->password = password;
    if (trouble->text[0])
        menu_complain(&lobby->page.menu, trouble);
    else
        menu_tell(&lobby->page.menu, "Players on your network can join at an address below.");
    return &lobby->page.screen;
}
