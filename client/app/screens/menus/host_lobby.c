#include "client/app/screens/menus/host_lobby.h"

#include "client/app/screens/in_game.h"
#include "client/app/ui/page.h"
#include "shared/platform/clock.h"

enum { PICK_PLAY = 1, PICK_WATCH, PICK_STOP };

typedef struct {
    Page page;
    HostPanel *host_panel; /* NULL once it has been handed on */
    Password password;
    bool warned; /* that stopping the server disconnects people */
} HostLobby;

static void list(Page *page, App *app)
{
    (void)app;
    HostLobby *lobby = (HostLobby *)page;
    Menu *menu = &page->menu;
    if (!lobby->host_panel)
        return;
    host_panel_update(lobby->host_panel, false);
    for (int id = PICK_PLAY; id <= PICK_WATCH; id++) {
        Row *row = menu_add(menu, (Row){.id = id}, id == PICK_PLAY ? "Play" : "Watch");
        row_set_detail(row, "in the %s room", host_panel_room(lobby->host_panel));
    }
    host_panel_list(lobby->host_panel, menu, "");
    menu_add(menu, (Row){0}, "");
    lobby->warned &= menu->focus_id == PICK_STOP;
    Row *stop = menu_add(menu, (Row){.id = PICK_STOP}, "Stop the server");
    row_set_detail(stop, "%s",
                   lobby->warned ? "choose again to send everyone away" : "everyone is sent away");
}

static const LocalServerStatus *server_status(const HostLobby *lobby)
{
    return local_server_status(host_panel_server(lobby->host_panel));
}

static void enter(HostLobby *lobby, App *app, bool spectator)
{
    const JoinRequest join_request = {.session = {server_status(lobby)->address,
                                                  host_panel_room(lobby->host_panel),
                                                  app_profile(app)->name, .spectator = spectator,
                                                  .password = lobby->password, .own_server = true}};
    app_show(app, in_game_screen(app, &join_request, lobby->host_panel, clock_seconds()));
    lobby->host_panel = NULL;
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    HostLobby *lobby = (HostLobby *)page;
    if (!lobby->host_panel)
        return;
    if (selection.id == PICK_STOP && server_status(lobby)->client_count > 0 && !lobby->warned)
        lobby->warned = true;
    else if (selection.id == PICK_STOP)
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
    host_panel_release(((HostLobby *)page)->host_panel);
}

Screen *host_lobby_screen(HostPanel *host_panel, Password password, const Error *error)
{
    static const PageKind kind = {list, pick, .release = release};
    HostLobby *lobby = page_create(sizeof *lobby, &kind, "Your server");
    lobby->host_panel = host_panel;
    lobby->password = password;
    if (error->text[0])
        menu_complain(&lobby->page.menu, error);
    else if (!server_status(lobby)->invitation.link[0] && !server_status(lobby)->invitation.note[0])
        menu_tell(&lobby->page.menu, "Players on your network can join at an address below.");
    return &lobby->page.screen;
}
