#include "client/view/screens/browser.h"

#include "client/net/probe.h"
#include "client/view/menu/page.h"
#include "client/view/screens/online.h"
#include "shared/base/clock.h"

static const double search_seconds = 3;

enum { PICK_ADDRESS = 1, PICK_CONNECT, PICK_SEARCH, PICK_FOUND, PICK_RECENT };

typedef struct {
    Page page;
    Visit visit;
    const Settings *settings;
    Field address;
    Probe *probe; /* NULL until the player asks for a search */
    double search_ends;
} Browser;

static void enter(Browser *browser, App *app, const char *address)
{
    if (!address[0]) {
        menu_complain(&browser->page.menu, &(Error){"Type the address that the host gave you."});
        menu_focus(&browser->page.menu, PICK_ADDRESS);
        return;
    }
    Visit visit = browser->visit;
    visit.session.address = address;
    app_show(app, online_screen(app, &visit, NULL, clock_seconds()));
}

static void search(Browser *browser)
{
    Error error = {0};
    probe_destroy(browser->probe);
    browser->probe = probe_lan(DEFAULT_PORT, &error);
    browser->search_ends = clock_seconds() + search_seconds;
    menu_complain(&browser->page.menu, &error);
}

static const Sounding *found(const Browser *browser, size_t *count)
{
    *count = 0;
    return browser->probe ? probe_results(browser->probe, count) : NULL;
}

static void pick(Page *page, App *app, Picked picked)
{
    Browser *browser = (Browser *)page;
    size_t count;
    const Sounding *servers = found(browser, &count);
    char address[ADDRESS_TEXT_SIZE];
    if (picked.id == PICK_ADDRESS || picked.id == PICK_CONNECT)
        enter(browser, app, field_trim(&browser->address));
    else if (picked.id == PICK_RECENT)
        enter(browser, app, browser->settings->recent[picked.item]);
    else if (picked.id == PICK_FOUND && (size_t)picked.item < count)
        enter(browser, app, address_text(address, servers[picked.item].address));
    else if (picked.id == PICK_SEARCH)
        search(browser);
    else if (picked.id == MENU_BACK)
        app_leave(app);
}

static void list_server(Menu *menu, const Sounding *server, int item)
{
    const Notice *notice = &server->notice;
    char address[ADDRESS_TEXT_SIZE];
    Row *row = menu_add(menu, (Row){PICK_FOUND, .item = item},
                        notice->name[0] ? notice->name : address_text(address, server->address));
    if (server->version != PROTOCOL_VERSION)
        text_copy(row->detail, sizeof row->detail, "another version of Hawser");
    else
        text_format(row->detail, sizeof row->detail, "%s%d of %d players · %.0f ms",
                    notice->password ? "password · " : "", notice->clients, notice->max_clients,
                    server->rtt * 1000);
}

static void list_local(Browser *browser, bool searching)
{
    Menu *menu = &browser->page.menu;
    size_t count;
    const Sounding *servers = found(browser, &count);
    menu_add(menu, (Row){0}, "LOCAL NETWORK");
    Row *row = menu_add(menu, (Row){.id = PICK_SEARCH}, browser->probe ? "Search again" : "Search");
    if (browser->probe)
        text_format(row->detail, sizeof row->detail, "%s%zu found", searching ? "searching… " : "",
                    count);
    for (size_t i = 0; i < count; i++)
        list_server(menu, &servers[i], (int)i);
}

static void list(Page *page, App *app, double now)
{
    (void)app;
    Browser *browser = (Browser *)page;
    const bool searching = browser->probe && now < browser->search_ends;
    if (searching)
        probe_update(browser->probe, now);

    Menu *menu = &browser->page.menu;
    menu_add(menu, (Row){PICK_ADDRESS, .field = &browser->address}, "Address");
    menu_add(menu, (Row){.id = PICK_CONNECT}, "Connect");
    list_local(browser, searching);
    if (browser->settings->recent_count > 0)
        menu_add(menu, (Row){0}, "RECENT");
    for (int i = 0; i < browser->settings->recent_count; i++)
        menu_add(menu, (Row){PICK_RECENT, .item = i}, browser->settings->recent[i]);
    menu_add_back(menu);
}

static void release(Page *page)
{
    probe_destroy(((Browser *)page)->probe);
}

Screen *browser_screen(App *app, const Visit *visit)
{
    static const PageKind kind = {list, pick, .release = release};
    const char *title = visit->session.spectator ? "Watch a server" : "Join a server";
    Browser *browser =
        page_create(sizeof *browser, &kind, visit->for_boards ? "A server's boards" : title);
    browser->visit = *visit;
    browser->settings = &app_profile(app)->settings;
    browser->address = (Field){SERVER_TEXT_SIZE, .hint = "host, or host:port"};
    return &browser->page.screen;
}
