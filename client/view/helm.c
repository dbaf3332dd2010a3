#include "client/view/helm.h"

#include "client/net/admin_call.h"
#include "client/view/records/course_card.h"
#include "shared/base/memory.h"

#include <SDL_clipboard.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum {
    PICK_OPEN = HELM_ROWS,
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
    const char *names[CARDS_MAX], *titles[CARDS_MAX];
    int count, chosen;
} Rotation;

struct Helm {
    LocalServer *server;
    char folder[PATH_SIZE];
    bool is_public, open; /* open: to spectators, though it is not public */
    struct {
        char address[SHARED_SIZE], interface[SHARED_SIZE];
    } shared[SHARED_MAX];
    int shared_count;

    CourseCard cards[CARDS_MAX];
    Rotation races, cranes;
    int room, bots[ROOM_COUNT]; /* indices of room_names and bot_counts */
    int suspect;                /* the id of the player who goes at the next press */

    json_t *queue;   /* of [request, what to say if it goes well], the one under way first */
    AdminCall *call; /* NULL between them */
    json_t *status, *players;
    double survey_due;
    Error news; /* not yet shown */
    bool bad_news;
};

static void find_addresses(Helm *helm)
{
    uv_interface_address_t *interfaces;
    int count;
    helm->shared_count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    for (int i = 0; i < count && helm->shared_count < SHARED_MAX; i++) {
        const struct sockaddr_in *address = &interfaces[i].address.address4;
        char host[SHARED_SIZE];
        if (interfaces[i].is_internal || address->sin_family != AF_INET ||
            uv_ip4_name(address, host, sizeof host) != 0)
            continue;
        text_format(helm->shared[helm->shared_count].address, SHARED_SIZE, "%s:%u", host,
                    local_server_port(helm->server));
        text_copy(helm->shared[helm->shared_count++].interface, SHARED_SIZE, interfaces[i].name);
    }
    uv_free_interface_addresses(interfaces, count);
}

static bool is_planned(const ServerPlan *plan, const CourseCard *card)
{
    for (int i = 0; i < plan->course_count; i++)
        if (strcmp(plan->courses[i], card->name) == 0)
            return true;
    return plan->course_count == 0 && card->in_rotation;
}

static void find_rotations(Helm *helm, const ServerPlan *plan)
{
    const int count = course_cards(helm->cards);
    for (const CourseCard *card = helm->cards; card < helm->cards + count; card++) {
        Rotation *rotation = kit_game(card->kit) == GAME_CRANE ? &helm->cranes : &helm->races;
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

Helm *helm_create(LocalServer *server, const ServerPlan *plan)
{
    Helm *helm = allocate(1, sizeof *helm);
    helm->server = server;
    helm->is_public = plan->port != 0;
    helm->queue = json_array();
    helm->bad_news = !local_server_folder(helm->folder, &helm->news);
    find_addresses(helm);
    find_rotations(helm, plan);
    for (int i = 0; i < (int)COUNT_OF(bot_counts) && bots_at(i) <= plan->bots; i++)
        for (int room = 0; room < ROOM_COUNT; room++)
            helm->bots[room] = i;
    return helm;
}

void helm_destroy(Helm *helm)
{
    if (!helm)
        return;
    admin_call_destroy(helm->call);
    local_server_destroy(helm->server);
    json_decref(helm->queue);
    json_decref(helm->status);
    json_decref(helm->players);
    free(helm);
}

LocalServer *helm_server(const Helm *helm)
{
    return helm->server;
}

bool helm_is_public(const Helm *helm)
{
    return helm->is_public;
}

bool helm_has_clients(const Helm *helm)
{
    return json_array_size(helm->players) > 0;
}

const char *helm_room(const Helm *helm)
{
    return room_names[helm->room];
}

void helm_choose_room(Helm *helm, const char *room)
{
    for (int i = 0; i < ROOM_COUNT; i++)
        if (strcmp(room_names[i], room) == 0)
            helm->room = i;
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void order(Helm *helm, json_t *request, const char *success)
{
    json_array_append_new(helm->queue, json_pack("[os]", request, success));
}

static void keep(json_t **kept, json_t *result)
{
    json_decref(*kept);
    *kept = json_incref(result);
}

static void conclude(Helm *helm, const json_t *entry)
{
    const char *command = text_of(json_array_get(entry, 0), "command");
    const char *success = json_string_value(json_array_get(entry, 1));
    Error error;
    json_t *result = admin_call_result(helm->call, &error);
    if (strcmp(command, "status") == 0)
        keep(&helm->status, result);
    else if (strcmp(command, "players") == 0)
        keep(&helm->players, result);
    else if (strcmp(command, "open") == 0 || strcmp(command, "close") == 0)
        helm->open = (strcmp(command, "open") == 0) == (result != NULL);
    if (!result || success[0]) {
        error_set(&helm->news, "%s", result ? success : error.text);
        helm->bad_news = !result;
    }
}

bool helm_update(Helm *helm, Error *error)
{
    if (helm->call && admin_call_poll(helm->call)) {
        conclude(helm, json_array_get(helm->queue, 0));
        json_array_remove(helm->queue, 0);
        admin_call_destroy(helm->call);
        helm->call = NULL;
    }
    json_t *request = json_array_get(json_array_get(helm->queue, 0), 0);
    if (!helm->call && request)
        helm->call =
            admin_call_create(helm->folder, local_server_port(helm->server), json_incref(request));
    return local_server_poll(helm->server, error);
}

static void list_addresses(const Helm *helm, Menu *menu)
{
    Row *row = menu_add(menu, (Row){0}, helm->shared_count ? "SHARE" : "NO NETWORK");
    text_format(row->detail, sizeof row->detail, "for the internet, forward UDP port %u",
                local_server_port(helm->server));
    for (int i = 0; i < helm->shared_count; i++) {
        row = menu_add(menu, (Row){PICK_ADDRESS, .item = i}, helm->shared[i].address);
        text_format(row->detail, sizeof row->detail, "on %s · choose to copy",
                    helm->shared[i].interface);
    }
}

static Rotation *rotation_of(Helm *helm)
{
    return helm->room == ROOM_CRANE ? &helm->cranes : &helm->races;
}

static void add_choice(Menu *menu, int id, int *choice, const char *const *options, int count,
                       const char *label)
{
    menu_add(menu, (Row){id, .choice = choice, .options = options, .option_count = count}, label);
}

static void list_room(Helm *helm, Menu *menu)
{
    const json_t *room = json_array_get(json_object_get(helm->status, "rooms"), (size_t)helm->room);
    Row *row = menu_add(menu, (Row){0}, "ROOMS");
    if (room)
        text_format(row->detail, sizeof row->detail, "%s is on %s", helm_room(helm),
                    text_of(room, "course"));
    add_choice(menu, PICK_ROOM, &helm->room, room_names, ROOM_COUNT, "Room");
    add_choice(menu, PICK_BOTS, &helm->bots[helm->room], bot_counts, COUNT_OF(bot_counts), "Bots");
    Rotation *rotation = rotation_of(helm);
    if (rotation->count > 1) {
        add_choice(menu, PICK_COURSE, &rotation->chosen, rotation->titles, rotation->count,
                   "Next course");
        menu_add(menu, (Row){PICK_NEXT, .detail = "once the runs under way are over"},
                 "Change to it");
    }
    if (helm->room == ROOM_RACE)
        menu_add(menu, (Row){PICK_START, .detail = "for every player in the room"},
                 "Start the heat");
}

static void list_players(Helm *helm, Menu *menu, const char *own_name)
{
    if (menu->focus_id != PICK_KICK || menu->focus_item != helm->suspect)
        helm->suspect = 0;
    Row *heading = menu_add(menu, (Row){.detail = "nobody yet"}, "VISITORS");
    for (size_t i = 0; i < json_array_size(helm->players); i++) {
        const json_t *player = json_array_get(helm->players, i);
        const int id = (int)json_integer_value(json_object_get(player, "id"));
        if (strcmp(text_of(player, "name"), own_name) == 0 &&
            strcmp(text_of(player, "address"), "127.0.0.1") == 0)
            continue;
        text_copy(heading->detail, sizeof heading->detail, "choose one to kick");
        Row *row = menu_add(menu, (Row){PICK_KICK, .item = id}, text_of(player, "name"));
        if (id == helm->suspect)
            text_copy(row->detail, sizeof row->detail, "choose again to kick");
        else
            text_format(row->detail, sizeof row->detail, "%s in %s · %s",
                        json_is_true(json_object_get(player, "spectator")) ? "watching" : "playing",
                        text_of(player, "room"), text_of(player, "address"));
    }
}

void helm_list(Helm *helm, Menu *menu, const char *own_name, double now)
{
    if (now >= helm->survey_due && json_array_size(helm->queue) == 0) {
        helm->survey_due = now + survey_seconds;
        order(helm, json_pack("{ss}", "command", "status"), "");
        order(helm, json_pack("{ss}", "command", "players"), "");
    }
    if (helm->news.text[0]) {
        menu_tell(menu, helm->news.text);
        menu->alarming = helm->bad_news;
        helm->news.text[0] = '\0';
    }
    if (!helm->is_public)
        menu_add(menu, (Row){PICK_OPEN, .toggle = &helm->open}, "Spectators");
    if (helm->is_public || helm->open)
        list_addresses(helm, menu);
    list_room(helm, menu);
    if (helm->is_public || helm->open)
        list_players(helm, menu, own_name);
}

static void kick(Helm *helm, Menu *menu, int id)
{
    if (id != helm->suspect) {
        helm->suspect = id;
        return;
    }
    char player[16];
    text_format(player, sizeof player, "%d", id);
    order(helm, json_pack("{ss ss}", "command", "kick", "player", player), "Kicked.");
    /* Or the focus would fall to the row below, which may stop the server. */
    menu_focus(menu, PICK_ROOM);
}

static void let_watch(Helm *helm)
{
    find_addresses(helm);
    order(helm, json_pack("{ss}", "command", helm->open ? "open" : "close"),
          helm->open ? "Others can now watch you, but not play." : "Only this machine is let in.");
}

void helm_pick(Helm *helm, Menu *menu, Picked picked)
{
    const char *room = helm_room(helm);
    const Rotation *rotation = rotation_of(helm);
    if (picked.id == PICK_OPEN)
        let_watch(helm);
    else if (picked.id == PICK_ADDRESS)
        menu_tell(menu, SDL_SetClipboardText(helm->shared[picked.item].address) == 0
                            ? "The address is copied."
                            : SDL_GetError());
    else if (picked.id == PICK_BOTS)
        order(helm,
              json_pack("{ss ss sI}", "command", "bots", "room", room, "count",
                        (json_int_t)bots_at(helm->bots[helm->room])),
              "The bots are set. A heat under way keeps its own.");
    else if (picked.id == PICK_NEXT && rotation->count > 0)
        order(helm,
              json_pack("{ss ss ss}", "command", "next", "room", room, "course",
                        rotation->names[rotation->chosen]),
              "That course is next.");
    else if (picked.id == PICK_START)
        order(helm, json_pack("{ss ss}", "command", "start", "room", room),
              "The heat is starting.");
    else if (picked.id == PICK_KICK)
        kick(helm, menu, picked.item);
}
