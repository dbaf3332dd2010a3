/* One evening's play in the real window, by keyboard and gamepad, from the main menu and back. */
#include "client/app/user_settings.h"
#include "client/net/session_requests.h"
#include "shared/platform/clock.h"
#include "tests/e2e/virtual_pad.h"
#include "tests/support/suite.h"
#include "tests/window/desktop.h"

#include <SDL_gamecontroller.h>
#include <fcntl.h>
#include <linux/sched.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define PLAYER "Ada"
#define GREETING "well swung, all"

enum {
    UP = SDL_CONTROLLER_BUTTON_DPAD_UP,
    DOWN = SDL_CONTROLLER_BUTTON_DPAD_DOWN,
    LEFT = SDL_CONTROLLER_BUTTON_DPAD_LEFT,
    RIGHT = SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
    CHOOSE = SDL_CONTROLLER_BUTTON_A,
    BACK = SDL_CONTROLLER_BUTTON_B,
    READY = SDL_CONTROLLER_BUTTON_Y,
    MENU = SDL_CONTROLLER_BUTTON_START,
};

typedef struct {
    Process *window;
    int pad; /* the pipe to it */

    /* A second client on the window's server, and what it has learnt. */
    Session *guest;
    Scene scene;
    Result result;
    ChatLine heard;
} Journey;

/* A hosted server listens on every interface, so leave it none but a loopback of its own. */
static void leave_the_network(void)
{
    char user[32];
    char group[32];
    text_format(user, sizeof user, "0 %u 1", getuid());
    text_format(group, sizeof group, "0 %u 1", getgid());
    ck_assert_msg(syscall(SYS_unshare, CLONE_NEWUSER | CLONE_NEWNET) == 0,
                  "cannot make a network namespace");
    scratch_write("/proc/self/uid_map", user);
    scratch_write("/proc/self/setgroups", "deny");
    scratch_write("/proc/self/gid_map", group);
    assert_exits(process_start(ARGV("ip", "link", "set", "lo", "up")), 0);
}

static void order(const Journey *journey, PadOrder order)
{
    ck_assert_int_eq(write(journey->pad, &order, sizeof order), sizeof order);
}

static void tap_each(const Journey *journey, const int *buttons)
{
    for (; *buttons != SDL_CONTROLLER_BUTTON_INVALID; buttons++)
        order(journey, (PadOrder){PAD_TAP, .button = *buttons});
}

#define TAP(journey, ...) \
    tap_each(journey, (const int[]){__VA_ARGS__, SDL_CONTROLLER_BUTTON_INVALID})

/* The window takes one order a frame, so a whole frame lies between two. */
static void await_a_frame(const Journey *journey)
{
    order(journey, (PadOrder){.kind = PAD_REST});
    order(journey, (PadOrder){.kind = PAD_REST});
    int unread = 1;
    for (const double since = clock_seconds(); unread > 0; keep_awaiting(since, "a frame"))
        ck_assert_int_eq(ioctl(journey->pad, FIONREAD, &unread), 0);
}

static void listen_as_guest(Journey *journey, double since, const char *what)
{
    keep_awaiting(since, what);
    session_update(journey->guest, clock_seconds());
    const SessionStatus *status = session_status(journey->guest);
    ck_assert_msg(status->state != SESSION_FAILED, "%s", status->failure.text);
    session_scene(journey->guest, &journey->scene);
    for (SessionEvent event; session_poll(journey->guest, &event);) {
        if (event.kind == EVENT_RESULT)
            journey->result = event.result;
        else if (event.kind == EVENT_CHAT && event.chat.sender == SENDER_PLAYER)
            journey->heard = event.chat;
    }
}

/* The entry of `list` with that name, or NULL. */
static const json_t *named(const json_t *list, const char *name)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        if (strcmp(json_string_value(json_object_get(entry, "name")), name) == 0)
            return entry;
    }
    return NULL;
}

static bool is_in_room(const char *room, bool spectator)
{
    Outcome players = process_run(ARGV("hawser-cli", "admin", "players", "--json"));
    const json_t *player = named(players.json, PLAYER);
    const bool is = player &&
                    strcmp(json_string_value(json_object_get(player, "room")), room) == 0 &&
                    json_is_true(json_object_get(player, "spectator")) == spectator;
    outcome_destroy(&players);
    return is;
}

static void await_room(const char *room, bool spectator)
{
    for (const double since = clock_seconds(); !is_in_room(room, spectator);)
        keep_awaiting(since, "the player to enter the room");
}

static bool server_answers(void)
{
    Outcome status = process_run(ARGV("hawser-cli", "admin", "status"));
    const bool answers = status.status == 0;
    outcome_destroy(&status);
    return answers;
}

/* 0 while the server has none. */
static json_int_t recorded_time(void)
{
    Outcome records = process_run(ARGV("hawser-cli", "records"));
    const json_int_t time =
        json_integer_value(json_object_get(named(records.json, PLAYER), "time_ms"));
    outcome_destroy(&records);
    return time;
}

static void await_movement(Colour colour, const char *what)
{
    const Vec2 first = desktop_patch(colour).centre;
    for (const double since = clock_seconds();
         vec_distance(desktop_patch(colour).centre, first) < 10;)
        keep_awaiting(since, what);
}

static void launch(Journey *journey)
{
    UserSettings settings;
    ck_assert(user_settings_load(&settings));
    settings.welcomed = true;
    settings.window_width = 800;
    settings.window_height = 600;
    ck_assert(user_settings_save(&settings));

    ck_assert_int_eq(mkfifo(PAD_PIPE, S_IRUSR | S_IWUSR), 0);
    journey->pad = open(PAD_PIPE, O_RDWR | O_CLOEXEC);
    journey->window = process_start(ARGV("hawser-with-pad", "--name", PLAYER));
    desktop_await(palette.ink, 2000, "the main menu");
    desktop_focus();
}

static void host(void)
{
    ck_assert(!server_answers());
    XDOTOOL("key", "Down", "Down", "Return");
    desktop_await(palette.good, 500, "the switches of the courses to host");
    XDOTOOL("key", "Down", "Down", "Down", "Down", "Down", "Return");
    desktop_await_gone(palette.good, 100, "the host's lobby");
    for (const double since = clock_seconds(); !server_answers();)
        keep_awaiting(since, "the server");
}

static void enter_the_race(Journey *journey)
{
    XDOTOOL("key", "Return");
    desktop_await(palette.concrete, 5000, "the quay");
    await_room("race", false);

    Error error;
    const SessionConfig config = {"127.0.0.1", "race", "Grace", .spectator = true};
    journey->guest = session_create(&config, clock_seconds(), &error);
    ck_assert_msg(journey->guest, "%s", error.text);
    session_follow(journey->guest, PLAYER);
    for (const double since = clock_seconds(); !journey->scene.has_focus;)
        listen_as_guest(journey, since, "the guest to see the player");
    ck_assert_str_eq(session_status(journey->guest)->round.course, "girders");

    order(journey, (PadOrder){.kind = PAD_PLUG});
}

static void race(Journey *journey)
{
    order(journey, (PadOrder){.kind = PAD_RACE});
    TAP(journey, READY);
    for (const double since = clock_seconds(); journey->result.time_ms == 0;)
        listen_as_guest(journey, since, "the finish");
    ck_assert_str_eq(journey->result.who.name, PLAYER);
    ck_assert(journey->result.in_heat);
}

static void find_the_finish_saved(Journey *journey)
{
    for (const double since = clock_seconds(); recorded_time() == 0;)
        listen_as_guest(journey, since, "the server's record");
    ck_assert_int_eq(recorded_time(), journey->result.time_ms);
    ck_assert_uint_eq(await_best().time_ms, journey->result.time_ms);
}

static void chat(Journey *journey)
{
    XDOTOOL("key", "t");
    await_a_frame(journey); /* SDL makes no text of keys until the chat has opened */
    XDOTOOL("type", GREETING);
    XDOTOOL("key", "Return");
    for (const double since = clock_seconds(); !journey->heard.text[0];)
        listen_as_guest(journey, since, "the guest to hear the player");
    ck_assert_str_eq(journey->heard.name, PLAYER);
    ck_assert_str_eq(journey->heard.text, GREETING);
    session_destroy(journey->guest);
}

static void return_to_the_lobby(const Journey *journey, const char *room, bool spectator)
{
    TAP(journey, MENU, DOWN, DOWN, CHOOSE);
    for (const double since = clock_seconds(); is_in_room(room, spectator);)
        keep_awaiting(since, "the player to leave the room");
    desktop_await_gone(palette.concrete, 500, "the host's lobby");
    ck_assert(server_answers());
}

static void watch_a_crane(const Journey *journey)
{
    TAP(journey, DOWN, DOWN, LEFT, LEFT); /* Room: crane */
    TAP(journey, DOWN, RIGHT);            /* Bots: 1 */
    TAP(journey, UP, UP, CHOOSE);         /* Watch */
    desktop_await(palette.steel_dark, 5000, "the ship");
    await_room("crane", true);
    desktop_await(palette.accent, 400, "the bot's trolley and spreader");
    await_movement(palette.accent, "the crane to move");
}

static void stop_hosting(const Journey *journey)
{
    TAP(journey, BACK, CHOOSE);
    await_a_frame(journey);
    /* The lobby asks twice if its last count of clients still had the player. Only the main menu
     * has a racer on it. */
    for (const double since = clock_seconds(); desktop_patch(palette.rope).count == 0;
         keep_awaiting(since, "the main menu")) {
        if (server_answers())
            TAP(journey, CHOOSE);
        await_a_frame(journey);
    }
    ck_assert(!server_answers());
}

static void watch_the_replay(const Journey *journey)
{
    TAP(journey, DOWN, DOWN, DOWN, DOWN, DOWN, CHOOSE); /* Replays */
    TAP(journey, CHOOSE);                               /* the only best */
    desktop_await(palette.concrete, 5000, "the replay's quay");
    desktop_await(palette.rope, 50, "the replay's first swing");
}

static void quit(const Journey *journey)
{
    TAP(journey, MENU, BACK, BACK, CHOOSE);
    assert_exits(journey->window, 0);
    close(journey->pad);
}

START_TEST(a_player_hosts_races_chats_watches_a_crane_and_opens_the_replay)
{
    leave_the_network();
    Process *xvfb = desktop_start();
    Journey journey = {0};
    launch(&journey);
    host();
    enter_the_race(&journey);
    race(&journey);
    find_the_finish_saved(&journey);
    chat(&journey);
    return_to_the_lobby(&journey, "race", false);
    watch_a_crane(&journey);
    return_to_the_lobby(&journey, "crane", true);
    stop_hosting(&journey);
    watch_the_replay(&journey);
    quit(&journey);
    assert_stops(xvfb, 0);
}
END_TEST

RUN_TESTS("journey", a_player_hosts_races_chats_watches_a_crane_and_opens_the_replay)
