#include "client/app/screens/server_browser.h"

#include "client/app/screens/in_game.h"
#include "client/app/ui/page.h"
#include "protocol/transport/server_query.h"
#include "shared/platform/clock.h"

static const double search_seconds = 3;

enum { PICK_ADDRESS = 1, PICK_CONNECT, PICK_TEAMS, PICK_SEARCH, PICK_FOUND, PICK_RECENT };

typedef struct {
    Page page;
    JoinRequest join_request;
    const UserSettings *settings;
    TextField address;
    bool teams;         /* go to the team room */
    ServerQuery *query; /* NULL until the player asks for a search */
    double search_ends;
} ServerBrowser;

static void join_server(ServerBrowser *browser, App *app, const char *address)
{
    if (!address[0]) {
        menu_warn(&browser->page.menu, "Type the address that the host gave you.");
        menu_focus(&browser->page.menu, PICK_ADDRESS);
        return;
    }
    JoinRequest join_request = browser->join_request;
    join_request.session.address = address;
    if (browser->teams)
        join_request.session.room = "team";
    app_show(app, in_game_screen(app, &join_request, NULL, clock_seconds()));
}

static void search(ServerBrowser *browser)
{
    Error error = {0};
    server_query_destroy(browser->query);
    browser->query = server_query_lan(DEFAULT_PORT, &error);
    browser->search_ends = clock_seconds() + search_seconds;
    menu_complain(&browser->page.menu, &error);
}

static const ServerListing *found(const ServerBrowser *browser, size_t *count)
{
    *count = 0;
    return browser->query ? server_query_results(browser->query, count) : NULL;
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    ServerBrowser *browser = (ServerBrowser *)page;
    size_t count;
    const ServerListing *servers = found(browser, &count);
    char address[ADDRESS_TEXT_SIZE];
    if (selection.id == PICK_ADDRESS || selection.id == PICK_CONNECT)
        join_server(browser, app, text_field_trim(&browser->address));
    else if (selection.id == PICK_RECENT)
        join_server(browser, app, browser->settings->recent[selection.item]);
    else if (selection.id == PICK_FOUND && (size_t)selection.item < count)
        join_server(browser, app, address_text(address, servers[selection.item].address));
    else if (selection.id == PICK_SEARCH)
        search(browser);
    else if (selection.id == MENU_BACK)
        app_leave(app);
}

static void list_server(Menu *menu, const ServerListing *server, int item)
{
    const ServerInfo *info = &server->info;
    char address[ADDRESS_TEXT_SIZE];
    Row *row = menu_add(menu, (Row){PICK_FOUND, .item = item},
                        info->name[0] ? info->name : address_text(address, server->address));
    if (server->version > PROTOCOL_VERSION || info->min_protocol > PROTOCOL_VERSION)
        text_copy(row->detail, sizeof row->detail, "another version of Hawser");
    else
        text_format(row->detail, sizeof row->detail, "%s%d of %d players · %.0f ms",
                    info->password ? "password · " : "", info->clients, info->max_clients,
                    server->rtt * 1000);
}

static void list_local(ServerBrowser *browser, bool searching)
{
    Menu *menu = &browser->page.menu;
    size_t count;
    const ServerListing *servers = found(browser, &count);
    menu_add(menu, (Row){0}, "LOCAL NETWORK");
    Row *row = menu_add(menu, (Row){.id = PICK_SEARCH}, browser->query ? "Search again" : "Search");
    if (browser->query)
        text_format(row->detail, sizeof row->detail, "%s%zu found", searching ? "searching… " : "",
                    count);
    for (size_t i = 0; i < count; i++)
        list_server(menu, &servers[i], (int)i);
}

static void list(Page *page, App *app, double now)
{
    (void)app;
    ServerBrowser *browser = (ServerBrowser *)page;
    const bool searching = browser->query && now < browser->search_ends;
    if (searching)
        server_query_update(browser->query, now);

    Menu *menu = &browser->page.menu;
    menu_add(menu, (Row){PICK_ADDRESS, .field = &browser->address}, "Address");
    menu_add(menu, (Row){.id = PICK_CONNECT}, "Connect");
    menu_add(menu, (Row){PICK_TEAMS, .toggle = &browser->teams}, "Go to the team room");
    list_local(browser, searching);
    if (browser->settings->recent_count > 0)
        menu_add(menu, (Row){0}, "RECENT");
    for (int i = 0; i < browser->settings->recent_count; i++)
        menu_add(menu, (Row){PICK_RECENT, .item = i}, browser->settings->recent[i]);
    menu_add_back(menu);
}

static void release(Page *page)
{
    server_query_destroy(((ServerBrowser *)page)->query);
}

Screen *server_browser_screen(App *app, const JoinRequest *join_request)
{
    static const PageKind kind = {list, pick, .release = release};
    const char *title = join_request->session.spectator ? "Watch a server" : "Join a server";
    ServerBrowser *browser =
        page_create(sizeof *browser, &kind, join_request->for_boards ? "A server's boards" : title);
    browser->join_request = *join_request;
    browser->settings = &app_profile(app)->settings;
    browser->address = (TextField){SERVER_TEXT_SIZE, .hint = "host, or host:port"};
    return &browser->page.screen;
}
