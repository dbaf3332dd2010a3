#include "client/app/ui/host_panel.h"

#include "client/app/shell.h"
#include "client/app/ui/invitation_banner.h"
#include "shared/base/memory.h"

#include <SDL_clipboard.h>
#include <stdlib.h>
#include <string.h>

enum {
    PICK_OPEN = HOST_PANEL_ROWS,
    PICK_LINK,
    PICK_PUBLIC_ADDRESS,
    PICK_ADDRESS,
    PICK_ROOM,
    PICK_BOTS,
    PICK_BOT_LEVEL,
    PICK_START,
    PICK_COURSE,
    PICK_NEXT,
    PICK_KICK,
    PICK_KNOCKOUT
};
enum { ADDRESSES_MAX = 8 };

static const char *const bot_counts[] = {"0", "1",  "2",  "3",  "4",  "6",
                                         "8", "12", "16", "24", "32", "64"};
static const char *const success_texts[] = {
    [HOST_NEXT_COURSE] = "That course is next.",
    [HOST_START_HEAT] = "The heat is starting.",
    [HOST_SET_BOTS] = "The bots are set. A heat under way keeps its own.",
    [HOST_SET_BOT_LEVEL] = "The bots race at that level from their next run.",
    [HOST_SET_KNOCKOUT] = "That is set. A cup under way keeps its own rules.",
    [HOST_KICK] = "Kicked.",
    [HOST_OPEN] = "Others can now watch you, but not play.",
    [HOST_CLOSE] = "Only this machine is let in.",
    [HOST_RELOAD] = "",
};

struct HostPanel {
    LocalServer *server;
    const LocalServerStatus *status;
    int references;
    bool is_public;
    SharedAddress addresses[ADDRESSES_MAX];
    int address_count;

    /* The rows' values and options. */
    bool open; /* to spectators */
    bool knockout;
    int room, bots, bot_level, course[LOCAL_ROOMS_MAX]; /* indices of the options */
    const char *room_names[LOCAL_ROOMS_MAX], *course_titles[LOCAL_COURSES_MAX];
    int kick_id; /* of the visitor whom the next press kicks */

    HostCommand outcome;
    bool has_outcome; /* that is yet to be shown */
};

HostPanel *host_panel_create(LocalServer *server, bool is_public)
{
    HostPanel *panel = allocate(1, sizeof *panel);
    *panel = (HostPanel){server, local_server_status(server), 1, .is_public = is_public};
    panel->address_count = local_server_addresses(server, panel->addresses, ADDRESSES_MAX);
    return panel;
}

HostPanel *host_panel_retain(HostPanel *panel)
{
    panel->references++;
    return panel;
}

void host_panel_release(HostPanel *panel)
{
    if (!panel || --panel->references > 0)
        return;
    local_server_destroy(panel->server);
    free(panel);
}

LocalServer *host_panel_server(const HostPanel *panel)
{
    return panel->server;
}

bool host_panel_is_public(const HostPanel *panel)
{
    return panel->is_public;
}

const char *host_panel_link(const HostPanel *panel)
{
    return panel->status->invitation.link;
}

const char *host_panel_address(const HostPanel *panel)
{
    if (panel->status->invitation.address[0])
        return panel->status->invitation.address;
    return panel->address_count > 0 ? panel->addresses[0].address : panel->status->address;
}

const char *host_panel_room(const HostPanel *panel)
{
    return panel->status->rooms[panel->room].name;
}

void host_panel_choose_room(HostPanel *panel, const char *room)
{
    for (int i = 0; i < panel->status->room_count; i++)
        if (strcmp(panel->status->rooms[i].name, room) == 0)
            panel->room = i;
}

bool host_panel_update(HostPanel *panel, bool wants_pause)
{
    local_server_update(panel->server, &(Error){0}); /* only starting can fail */
    while (local_server_poll(panel->server, &panel->outcome))
        panel->has_outcome = true;
    const bool paused = wants_pause && !panel->is_public && panel->status->client_count <= 1;
    local_server_set_paused(panel->server, paused);
    return paused;
}

static uint32_t bots_at(int index)
{
    return (uint32_t)strtoul(bot_counts[index], NULL, 10);
}

/* `hawser-cli admin` can change these too, and a command can fail. */
static void read_values(HostPanel *panel)
{
    panel->open = panel->status->open_to_spectators;
    panel->bot_level = (int)panel->status->rooms[panel->room].bot_level;
    panel->knockout = panel->status->rooms[panel->room].knockout;
    for (int i = 0; i < (int)COUNT_OF(bot_counts); i++)
        if (bots_at(i) <= panel->status->rooms[panel->room].bots)
            panel->bots = i;
}

static void list_addresses(const HostPanel *panel, Menu *menu)
{
    const LocalInvitation *invitation = &panel->status->invitation;
    menu->banner = invitation_banner(invitation);
    Row *row = menu_add(menu, (Row){0}, panel->address_count ? "SHARE" : "NO NETWORK");
    if (!invitation->address[0])
        row_set_detail(row, "for the internet, forward %s %u",
                       invitation->link[0] ? "UDP and TCP" : "UDP port", panel->status->port);
    if (invitation->link[0])
        menu_add(menu, (Row){PICK_LINK, .detail = "for any browser"}, "Copy the link");
    if (invitation->address[0])
        menu_add(menu, (Row){PICK_PUBLIC_ADDRESS, .detail = "on the internet · choose to copy"},
                 invitation->address);
    for (int i = 0; i < panel->address_count; i++) {
        row = menu_add(menu, (Row){PICK_ADDRESS, .item = i}, panel->addresses[i].address);
        row_set_detail(row, "on %s · choose to copy", panel->addresses[i].interface);
    }
}

static void add_choice(Menu *menu, int id, int *choice, const char *const *options, int count,
                       const char *label)
{
    menu_add(menu, (Row){id, .choice = choice, .options = options, .option_count = count}, label);
}

static void list_room(HostPanel *panel, Menu *menu)
{
    const LocalServerStatus *status = panel->status;
    const LocalRoom *room = &status->rooms[panel->room];
    for (int i = 0; i < status->room_count; i++)
        panel->room_names[i] = status->rooms[i].name;
    for (int i = 0; i < room->rotation_count; i++)
        panel->course_titles[i] = room->rotation[i].title;
    int *course = &panel->course[panel->room];
    *course %= room->rotation_count; /* a reload may have shortened it */

    Row *row = menu_add(menu, (Row){0}, "ROOMS");
    row_set_detail(row, "%s is on %s", room->name, room->course);
    add_choice(menu, PICK_ROOM, &panel->room, panel->room_names, status->room_count, "Room");
    add_choice(menu, PICK_BOTS, &panel->bots, bot_counts, COUNT_OF(bot_counts), "Bots");
    add_choice(menu, PICK_BOT_LEVEL, &panel->bot_level, bot_level_names, BOT_LEVEL_COUNT,
               "Bots' level");
    if (room->rotation_count > 1) {
        add_choice(menu, PICK_COURSE, course, panel->course_titles, room->rotation_count,
                   "Next course");
        menu_add(menu, (Row){PICK_NEXT, .detail = "once the runs under way are over"},
                 "Change to it");
    }
    if (room->heats)
        menu_add(menu, (Row){PICK_START, .detail = "for every player in the room"},
                 "Start the heat");
    if (room->heats && !room->teams)
        menu_add(menu, (Row){PICK_KNOCKOUT, .toggle = &panel->knockout}, "Knockout cup");
}

static void list_visitors(HostPanel *panel, Menu *menu, const char *own_name)
{
    if (menu->focus_id != PICK_KICK || menu->focus_item != panel->kick_id)
        panel->kick_id = 0;
    Row *heading = menu_add(menu, (Row){.detail = "nobody yet"}, "VISITORS");
    for (int i = 0; i < panel->status->client_count; i++) {
        const LocalClient *client = &panel->status->clients[i];
        if (strcmp(client->name, own_name) == 0 &&
            address_equal(client->address, address_loopback(client->address.port)))
            continue;
        row_set_detail(heading, "choose one to kick");
        Row *row = menu_add(menu, (Row){PICK_KICK, .item = (int)client->id}, client->name);
        char host[HOST_TEXT_SIZE];
        if (row->item == panel->kick_id)
            row_set_detail(row, "choose again to kick");
        else
            row_set_detail(row, "%s in %s · %s", client->spectator ? "watching" : "playing",
                           client->room, address_host_text(host, client->address));
    }
}

void host_panel_list(HostPanel *panel, Menu *menu, const char *own_name)
{
    if (local_server_is_settled(panel->server))
        read_values(panel);
    if (panel->has_outcome && panel->outcome.ok)
        menu_tell(menu, success_texts[panel->outcome.kind]);
    else if (panel->has_outcome)
        menu_complain(menu, &panel->outcome.error);
    panel->has_outcome = false;

    if (!panel->is_public && shell_is_desktop)
        menu_add(menu, (Row){PICK_OPEN, .toggle = &panel->open}, "Spectators");
    if (panel->is_public || panel->open)
        list_addresses(panel, menu);
    list_room(panel, menu);
    if (panel->is_public || panel->open)
        list_visitors(panel, menu, own_name);
}

static void send_command(HostPanel *panel, Menu *menu, HostCommandKind kind, uint32_t number)
{
    const LocalRoom *room = &panel->status->rooms[panel->room];
    HostCommand command = {kind, .number = number};
    text_copy(command.room, sizeof command.room, room->name);
    text_copy(command.course, sizeof command.course,
              room->rotation[panel->course[panel->room]].name);
    if (!local_server_send(panel->server, command))
        menu_warn(menu, "The server is busy. Try again in a moment.");
}

void host_panel_start_heat(HostPanel *panel, const char *room)
{
    HostCommand command = {.kind = HOST_START_HEAT};
    text_copy(command.room, sizeof command.room, room);
    local_server_send(panel->server, command);
}

static void kick(HostPanel *panel, Menu *menu, int id)
{
    if (id != panel->kick_id) {
        panel->kick_id = id;
        return;
    }
    send_command(panel, menu, HOST_KICK, (uint32_t)id);
    /* Otherwise the focus would fall to the row below, which may stop the server. */
    menu_focus(menu, PICK_ROOM);
}

static void copy(Menu *menu, const char *text, const char *done)
{
    menu_tell(menu, shell_copy(text) ? done : SDL_GetError());
}

void host_panel_pick(HostPanel *panel, Menu *menu, MenuSelection selection)
{
    switch (selection.id) {
    case PICK_OPEN:
        panel->address_count =
            local_server_addresses(panel->server, panel->addresses, ADDRESSES_MAX);
        send_command(panel, menu, panel->open ? HOST_OPEN : HOST_CLOSE, 0);
        break;
    case PICK_LINK:
        copy(menu, panel->status->invitation.link, "The link is copied.");
        break;
    case PICK_PUBLIC_ADDRESS:
        copy(menu, panel->status->invitation.address, "The address is copied.");
        break;
    case PICK_ADDRESS:
        copy(menu, panel->addresses[selection.item].address, "The address is copied.");
        break;
    case PICK_BOTS:
        send_command(panel, menu, HOST_SET_BOTS, bots_at(panel->bots));
        break;
    case PICK_BOT_LEVEL:
        send_command(panel, menu, HOST_SET_BOT_LEVEL, (uint32_t)panel->bot_level);
        break;
    case PICK_KNOCKOUT:
        send_command(panel, menu, HOST_SET_KNOCKOUT, panel->knockout);
        break;
    case PICK_NEXT:
        send_command(panel, menu, HOST_NEXT_COURSE, 0);
        break;
    case PICK_START:
        send_command(panel, menu, HOST_START_HEAT, 0);
        break;
    case PICK_KICK:
        kick(panel, menu, selection.item);
        break;
    default:
        break;
    }
}
