#include "client/app/screens/menus/server_browser.h"

#include "client/app/screens/in_game.h"
#include "client/app/ui/page.h"
#include "client/net/server_feed.h"
#include "client/net/site_url.h"
#include "protocol/transport/server_query.h"
#include "shared/platform/clock.h"

#include <string.h>

static const double search_seconds = 3;

enum {
    PICK_ADDRESS = 1,
    PICK_CONNECT,
    PICK_TEAMS,
    PICK_SEARCH,
    PICK_FOUND,
    PICK_RECENT,
    PICK_LISTED,
    PICK_FORGET
};

typedef struct {
    Page page;
    JoinRequest join_request;
    const UserSettings *settings;
    TextField address;
    bool teams;         /* go to the team room */
    ServerQuery *query; /* NULL until the player asks for a search */
    double search_ends;
    ServerFeed *feed;            /* NULL unless a list is followed */
    const ServerList *listed;    /* the feed's */
    char site[SERVER_TEXT_SIZE]; /* where that comes from */
    bool complained;             /* of the feed's present trouble */
    bool awaits_list;            /* that the player has just asked for */
} ServerBrowser;

/* An empty `site` follows none. */
static void follow_list(ServerBrowser *browser, const char *site)
{
    server_feed_destroy(browser->feed);
    browser->feed = is_site_url(site) ? server_feed_create(site) : NULL;
    browser->listed = NULL;
    browser->complained = false;
    text_copy(browser->site, sizeof browser->site, site);
}

static void join_server(ServerBrowser *browser, App *app, const char *address)
{
    if (!address[0]) {
        menu_warn(&browser->page.menu, "Type the address that the host gave you.");
        menu_focus(&browser->page.menu, PICK_ADDRESS);
        return;
    }
    if (is_site_url(address)) {
        menu_tell(&browser->page.menu, "");
        follow_list(browser, address);
        browser->awaits_list = true;
        return;
    }
    JoinRequest join_request = browser->join_request;
    join_request.session.address = address;
    join_request.typed = address == browser->address.text;
    if (browser->teams)
        join_request.session.room = "team";
    app_show(app, in_game_screen(app, &join_request, NULL, clock_seconds()));
}

static void forget_list(ServerBrowser *browser, App *app)
{
    follow_list(browser, "");
    profile_note_server_list(app_profile(app), "");
    menu_focus(&browser->page.menu, PICK_ADDRESS);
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
    else if (selection.id == PICK_LISTED && browser->listed &&
             (size_t)selection.item < browser->listed->count)
        join_server(browser, app, browser->listed->items[selection.item].address);
    else if (selection.id == PICK_FORGET)
        forget_list(browser, app);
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
        row_set_detail(row, "another version of Hawser");
    else
        row_set_detail(row, "%s%d of %d players · %.0f ms", info->password ? "password · " : "",
                       info->clients, info->max_clients, server->rtt * 1000);
}

static void list_local(ServerBrowser *browser, bool searching)
{
    Menu *menu = &browser->page.menu;
    size_t count;
    const ServerListing *servers = found(browser, &count);
    menu_add(menu, (Row){0}, "LOCAL NETWORK");
    Row *row = menu_add(menu, (Row){.id = PICK_SEARCH}, browser->query ? "Search again" : "Search");
    if (browser->query && !searching && count == 0)
        row_set_detail(row, "none on port %d: ask for the address", DEFAULT_PORT);
    else if (browser->query)
        row_set_detail(row, "%s%zu found", searching ? "searching… " : "", count);
    for (size_t i = 0; i < count; i++)
        list_server(menu, &servers[i], (int)i);
}

static void list_listed(Menu *menu, const ListedServer *server, int item)
{
    Row *row = menu_add(menu, (Row){PICK_LISTED, .item = item}, server->name);
    if (server->draining)
        row_set_detail(row, "closing");
    else
        row_set_detail(row, "%s%u of %u players", server->password ? "password · " : "",
                       server->clients, server->max_clients);
}

/* A list is remembered once it has answered. */
static void list_followed(ServerBrowser *browser, App *app, double now)
{
    Menu *menu = &browser->page.menu;
    const ServerFeedStatus *status = server_feed_update(browser->feed, now);
    const bool failed = status->trouble.text[0];
    browser->listed = &status->list;
    if (status->answered && !failed)
        profile_note_server_list(app_profile(app), browser->site);
    if (failed && !browser->complained) {
        Error error = status->trouble;
        error_within(&error, "%s", browser->site);
        menu_complain(menu, &error);
    }
    browser->complained = failed;
    menu_add(menu, (Row){0},
             !status->answered ? "SERVER LIST: ASKING…"
             : failed          ? "SERVER LIST: NO ANSWER"
                               : "SERVER LIST");
    for (size_t i = 0; i < status->list.count; i++)
        list_listed(menu, &status->list.items[i], (int)i);
    const bool at_address = menu->focus_id == PICK_ADDRESS || menu->focus_id == PICK_CONNECT;
    if (browser->awaits_list && at_address)
        menu_focus(menu, PICK_LISTED);
    browser->awaits_list &= !status->answered;
    Row *row = menu_add(menu, (Row){.id = PICK_FORGET}, "Forget this list");
    row_set_detail(row, "%s", strstr(browser->site, "://") + strlen("://"));
}

static void list(Page *page, App *app)
{
    ServerBrowser *browser = (ServerBrowser *)page;
    const double now = clock_seconds();
    const bool searching = browser->query && now < browser->search_ends;
    if (searching)
        server_query_update(browser->query, now);

    Menu *menu = &browser->page.menu;
    menu_add(menu, (Row){PICK_ADDRESS, .field = &browser->address}, "Address");
    menu_add(menu, (Row){.id = PICK_CONNECT}, "Connect");
    menu_add(menu, (Row){PICK_TEAMS, .toggle = &browser->teams}, "Go to the team room");
    if (browser->feed)
        list_followed(browser, app, now);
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
    server_feed_destroy(((ServerBrowser *)page)->feed);
}

Screen *server_browser_screen(App *app, const JoinRequest *join_request)
{
    static const PageKind kind = {list, pick, .release = release};
    const char *title = join_request->session.spectator ? "Watch a server" : "Join a server";
    ServerBrowser *browser =
        page_create(sizeof *browser, &kind, join_request->for_boards ? "A server's boards" : title);
    browser->join_request = *join_request;
    browser->settings = &app_profile(app)->settings;
    browser->address = (TextField){SERVER_TEXT_SIZE, .hint = "host:port, or a site's http://…"};
    follow_list(browser, browser->settings->server_list);
    return &browser->page.screen;
}
