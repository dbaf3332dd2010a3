#include "client/app/ui/host_panel.h"

#include "client/game/course_info.h"
#include "client/host/admin_client.h"
#include "shared/base/memory.h"

#include <SDL_clipboard.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    PICK_OPEN = HOST_PANEL_ROWS,
    PICK_ADDRESS,
    PICK_ROOM,
    PICK_BOTS,
    PICK_START,
    PICK_COURSE,
    PICK_NEXT,
    PICK_KICK
};
enum { ROOM_RACE, ROOM_PRACTICE, ROOM_CRANE, ROOM_COUNT };
enum { SHARED_MAX = 8, SHARED_SIZE = 32 };

static const double survey_seconds = 0.5;
static const char *const room_names[ROOM_COUNT] = {"race", "practice", "crane"};
static const char *const bot_counts[] = {"0", "1",  "2",  "3",  "4",  "6",
                                         "8", "12", "16", "24", "32", "64"};

typedef struct {
    const char *names[COURSE_INFOS_MAX], *titles[COURSE_INFOS_MAX];
    int count, chosen;
} Rotation;

struct HostPanel {
    LocalServer *server;
    char folder[PATH_SIZE];
    bool is_public, open; /* open: to spectators, though it is not public */
    struct {
        char address[SHARED_SIZE], interface[SHARED_SIZE];
    } shared[SHARED_MAX];
    int shared_count;

    CourseInfo cards[COURSE_INFOS_MAX];
    Rotation races, cranes;
    int room, bots[ROOM_COUNT]; /* indices of room_names and bot_counts */
    int suspect;                /* the id of the player who goes at the next press */

    json_t *queue;     /* of [request, what to say if it goes well], the one under way first */
    AdminClient *call; /* NULL between them */
    json_t *status, *players;
    double survey_due;
    Error news; /* not yet shown */
    bool bad_news;
};

static void find_addresses(HostPanel *host_panel)
{
    uv_interface_address_t *interfaces;
    int count;
    host_panel->shared_count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    for (int i = 0; i < count && host_panel->shared_count < SHARED_MAX; i++) {
        const struct sockaddr_in *address = &interfaces[i].address.address4;
        char host[SHARED_SIZE];
        if (interfaces[i].is_internal || address->sin_family != AF_INET ||
            uv_ip4_name(address, host, sizeof host) != 0)
            continue;
        text_format(host_panel->shared[host_panel->shared_count].address, SHARED_SIZE, "%s:%u",
                    host, local_server_port(host_panel->server));
        text_copy(host_panel->shared[host_panel->shared_count++].interface, SHARED_SIZE,
                  interfaces[i].name);
    }
    uv_free_interface_addresses(interfaces, count);
}

static bool is_planned(const LocalServerOptions *plan, const CourseInfo *card)
{
    for (int i = 0; i < plan->course_count; i++)
        if (strcmp(plan->courses[i], card->name) == 0)
            return true;
    return plan->course_count == 0 && card->in_rotation;
}

static void find_rotations(HostPanel *host_panel, const LocalServerOptions *plan)
{
    const int count = course_info_list(host_panel->cards);
    for (const CourseInfo *card = host_panel->cards; card < host_panel->cards + count; card++) {
        Rotation *rotation =
            kit_game(card->kit) == GAME_CRANE ? &host_panel->cranes : &host_panel->races;
        if (is_planned(plan, card)) {
            rotation->names[rotation->count] = card->name;
            rotation->titles[rotation->count++] = card->title;
        }
    }
}

static long bots_at(int index)
{
    return strtol(bot_counts[index], NULL, 10);
}

HostPanel *host_panel_create(LocalServer *server, const LocalServerOptions *plan)
{
    HostPanel *host_panel = allocate(1, sizeof *host_panel);
    host_panel->server = server;
    host_panel->is_public = plan->port != 0;
    host_panel->queue = json_array();
    host_panel->bad_news = !local_server_folder(host_panel->folder, &host_panel->news);
    find_addresses(host_panel);
    find_rotations(host_panel, plan);
    for (int i = 0; i < (int)COUNT_OF(bot_counts) && bots_at(i) <= plan->bots; i++)
        for (int room = 0; room < ROOM_COUNT; room++)
            host_panel->bots[room] = i;
    return host_panel;
}

void host_panel_destroy(HostPanel *host_panel)
{
    if (!host_panel)
        return;
    admin_client_destroy(host_panel->call);
    local_server_destroy(host_panel->server);
    json_decref(host_panel->queue);
    json_decref(host_panel->status);
    json_decref(host_panel->players);
    free(host_panel);
}

LocalServer *host_panel_server(const HostPanel *host_panel)
{
    return host_panel->server;
}

bool host_panel_is_public(const HostPanel *host_panel)
{
    return host_panel->is_public;
}

bool host_panel_has_clients(const HostPanel *host_panel)
{
    return json_array_size(host_panel->players) > 0;
}

const char *host_panel_room(const HostPanel *host_panel)
{
    return room_names[host_panel->room];
}

void host_panel_choose_room(HostPanel *host_panel, const char *room)
{
    for (int i = 0; i < ROOM_COUNT; i++)
        if (strcmp(room_names[i], room) == 0)
            host_panel->room = i;
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void order(HostPanel *host_panel, json_t *request, const char *success)
{
    json_array_append_new(host_panel->queue, json_pack("[os]", request, success));
}

static void keep(json_t **kept, json_t *result)
{
    json_decref(*kept);
    *kept = json_incref(result);
}

static void conclude(HostPanel *host_panel, const json_t *entry)
{
    const char *command = text_of(json_array_get(entry, 0), "command");
    const char *success = json_string_value(json_array_get(entry, 1));
    Error error;
    json_t *result = admin_client_result(host_panel->call, &error);
    if (strcmp(command, "status") == 0)
        keep(&host_panel->status, result);
    else if (strcmp(command, "players") == 0)
        keep(&host_panel->players, result);
    else if (strcmp(command, "open") == 0 || strcmp(command, "close") == 0)
        host_panel->open = (strcmp(command, "open") == 0) == (result != NULL);
    if (!result || success[0]) {
        error_set(&host_panel->news, "%s", result ? success : error.text);
        host_panel->bad_news = !result;
    }
}

bool host_panel_update(HostPanel *host_panel, Error *error)
{
    if (host_panel->call && admin_client_poll(host_panel->call)) {
        conclude(host_panel, json_array_get(host_panel->queue, 0));
        json_array_remove(host_panel->queue, 0);
        admin_client_destroy(host_panel->call);
        host_panel->call = NULL;
    }
    json_t *request = json_array_get(json_array_get(host_panel->queue, 0), 0);
    if (!host_panel->call && request)
        host_panel->call = admin_client_create(
            host_panel->folder, local_server_port(host_panel->server), json_incref(request));
    return local_server_poll(host_panel->server, error);
}

static void list_addresses(const HostPanel *host_panel, Menu *menu)
{
    Row *row = menu_add(menu, (Row){0}, host_panel->shared_count ? "SHARE" : "NO NETWORK");
    text_format(row->detail, sizeof row->detail, "for the internet, forward UDP port %u",
                local_server_port(host_panel->server));
    for (int i = 0; i < host_panel->shared_count; i++) {
        row = menu_add(menu, (Row){PICK_ADDRESS, .item = i}, host_panel->shared[i].address);
        text_format(row->detail, sizeof row->detail, "on %s · choose to copy",
                    host_panel->shared[i].interface);
    }
}

static Rotation *rotation_of(HostPanel *host_panel)
{
    return host_panel->room == ROOM_CRANE ? &host_panel->cranes : &host_panel->races;
}

static void add_choice(Menu *menu, int id, int *choice, const char *const *options, int count,
                       const char *label)
{
    menu_add(menu, (Row){id, .choice = choice, .options = options, .option_count = count}, label);
}

static void list_room(HostPanel *host_panel, Menu *menu)
{
    const json_t *room =
        json_array_get(json_object_get(host_panel->status, "rooms"), (size_t)host_panel->room);
    Row *row = menu_add(menu, (Row){0}, "ROOMS");
    if (room)
        text_format(row->detail, sizeof row->detail, "%s is on %s", host_panel_room(host_panel),
                    text_of(room, "course"));
    add_choice(menu, PICK_ROOM, &host_panel->room, room_names, ROOM_COUNT, "Room");
    add_choice(menu, PICK_BOTS, &host_panel->bots[host_panel->room], bot_counts,
               COUNT_OF(bot_counts), "Bots");
    Rotation *rotation = rotation_of(host_panel);
    if (rotation->count > 1) {
        add_choice(menu, PICK_COURSE, &rotation->chosen, rotation->titles, rotation->count,
                   "Next course");
        menu_add(menu, (Row){PICK_NEXT, .detail = "once the runs under way are over"},
                 "Change to it");
    }
    if (host_panel->room == ROOM_RACE)
        menu_add(menu, (Row){PICK_START, .detail = "for every player in the room"},
                 "Start the heat");
}

static void list_players(HostPanel *host_panel, Menu *menu, const char *own_name)
{
    if (menu->focus_id != PICK_KICK || menu->focus_item != host_panel->suspect)
        host_panel->suspect = 0;
    Row *heading = menu_add(menu, (Row){.detail = "nobody yet"}, "VISITORS");
    for (size_t i = 0; i < json_array_size(host_panel->players); i++) {
        const json_t *player = json_array_get(host_panel->players, i);
        const int id = (int)json_integer_value(json_object_get(player, "id"));
        if (strcmp(text_of(player, "name"), own_name) == 0 &&
            strcmp(text_of(player, "address"), "127.0.0.1") == 0)
            continue;
        text_copy(heading->detail, sizeof heading->detail, "choose one to kick");
        Row *row = menu_add(menu, (Row){PICK_KICK, .item = id}, text_of(player, "name"));
        if (id == host_panel->suspect)
            text_copy(row->detail, sizeof row->detail, "choose again to kick");
        else
            text_format(row->detail, sizeof row->detail, "%s in %s · %s",
                        json_is_true(json_object_get(player, "spectator")) ? "watching" : "playing",
                        text_of(player, "room"), text_of(player, "address"));
    }
}

void host_panel_list(HostPanel *host_panel, Menu *menu, const char *own_name, double now)
{
    if (now >= host_panel->survey_due && json_array_size(host_panel->queue) == 0) {
        host_panel->survey_due = now + survey_seconds;
        order(host_panel, json_pack("{ss}", "command", "status"), "");
        order(host_panel, json_pack("{ss}", "command", "players"), "");
    }
    if (host_panel->news.text[0]) {
        menu_tell(menu, host_panel->news.text);
        menu->alarming = host_panel->bad_news;
        host_panel->news.text[0] = '\0';
    }
    if (!host_panel->is_public)
        menu_add(menu, (Row){PICK_OPEN, .toggle = &host_panel->open}, "Spectators");
    if (host_panel->is_public || host_panel->open)
        list_addresses(host_panel, menu);
    list_room(host_panel, menu);
    if (host_panel->is_public || host_panel->open)
        list_players(host_panel, menu, own_name);
}

static void kick(HostPanel *host_panel, Menu *menu, int id)
{
    if (id != host_panel->suspect) {
        host_panel->suspect = id;
        return;
    }
    char player[16];
    text_format(player, sizeof player, "%d", id);
    order(host_panel, json_pack("{ss ss}", "command", "kick", "player", player), "Kicked.");
    /* Or the focus would fall to the row below, which may stop the server. */
    menu_focus(menu, PICK_ROOM);
}

static void let_watch(HostPanel *host_panel)
{
    find_addresses(host_panel);
    order(host_panel, json_pack("{ss}", "command", host_panel->open ? "open" : "close"),
          host_panel->open ? "Others can now watch you, but not play."
                           : "Only this machine is let in.");
}

void host_panel_pick(HostPanel *host_panel, Menu *menu, MenuSelection selection)
{
    const char *room = host_panel_room(host_panel);
    const Rotation *rotation = rotation_of(host_panel);
    if (selection.id == PICK_OPEN)
        let_watch(host_panel);
    else if (selection.id == PICK_ADDRESS)
        menu_tell(menu, SDL_SetClipboardText(host_panel->shared[selection.item].address) == 0
                            ? "The address is copied."
                            : SDL_GetError());
    else if (selection.id == PICK_BOTS)
        order(host_panel,
              json_pack("{ss ss sI}", "command", "bots", "room", room, "count",
                        (json_int_t)bots_at(host_panel->bots[host_panel->room])),
              "The bots are set. A heat under way keeps its own.");
    else if (selection.id == PICK_NEXT && rotation->count > 0)
        order(host_panel,
              json_pack("{ss ss ss}", "command", "next", "room", room, "course",
                        rotation->names[rotation->chosen]),
              "That course is next.");
    else if (selection.id == PICK_START)
        order(host_panel, json_pack("{ss ss}", "command", "start", "room", room),
              "The heat is starting.");
    else if (selection.id == PICK_KICK)
        kick(host_panel, menu, selection.item);
}
