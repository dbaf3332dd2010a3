/* The whole window at a phone's size, worked through SDL's own queue of events. */
#include "client/app/app.h"
#include "client/app/screens/in_game.h"
#include "client/app/screens/menus/player_key.h"
#include "client/app/ui/page.h"
#include "client/net/session_requests.h"
#include "shared/crypto/identity.h"
#include "shared/platform/clock.h"
#include "tests/support/hosting.h"
#include "tests/support/suite.h"
#include "tests/window/headless.h"

#include <SDL.h>

enum { WIDTH = 360, HEIGHT = 640 };

static Profile profile;
static App *app;
static Session *watcher;

static void open_app(void)
{
    profile_load(&profile);
    profile.settings.window_width = WIDTH;
    profile.settings.window_height = HEIGHT;
    app = headless_app_create(&profile);
}

static void send_event(SDL_Event event)
{
    SDL_PushEvent(&event);
    ck_assert(app_frame(app, clock_seconds(), true));
}

/* The position is in points. */
static void finger(uint32_t type, float x, float y)
{
    send_event((SDL_Event){.tfinger = {type, .touchId = 1, .x = x / WIDTH, .y = y / HEIGHT}});
}

static void tap(float x, float y)
{
    finger(SDL_FINGERDOWN, x, y);
    finger(SDL_FINGERUP, x, y);
}

static void press(SDL_Scancode key)
{
    send_event((SDL_Event){.key = {SDL_KEYDOWN, .keysym = {key, SDL_GetKeyFromScancode(key)}}});
    send_event((SDL_Event){.key = {SDL_KEYUP, .keysym = {key, SDL_GetKeyFromScancode(key)}}});
}

static void run_both(void)
{
    ck_assert(app_frame(app, clock_seconds(), true));
    session_update(watcher, clock_seconds());
}

static void await_move(int move)
{
    Scene scene = {0};
    for (const double since = clock_seconds(); !scene.has_focus || scene_input(&scene).move != move;
         keep_awaiting(since, "the watcher to see the trolley's input")) {
        run_both();
        session_scene(watcher, &scene);
    }
}

static void await_chat(const char *text)
{
    for (const double since = clock_seconds();; keep_awaiting(since, text)) {
        run_both();
        for (SessionEvent event; session_poll(watcher, &event);)
            if (event.kind == EVENT_CHAT && SDL_strcmp(event.chat.text, text) == 0)
                return;
    }
}

/* The chat's button is there only once the course has come. */
static void await_open_chat(void)
{
    for (const double since = clock_seconds(); !text_field_being_edited();
         keep_awaiting(since, "the chat to open"))
        tap(80, 26);
}

START_TEST(a_player_chats_and_drives_by_touch_until_a_key_is_pressed)
{
    Host host = host_start(ARGV("--course", "quay"));
    open_app();
    JoinRequest request = {.session = {.address = host.address, .room = "crane", .name = "Ada"}};
    app_start(app, in_game_screen(app, &request, NULL, clock_seconds()));
    request.session.spectator = true;
    watcher = session_create(&request.session, clock_seconds(), &(Error){0});
    await_move(0);
    ck_assert(!app_keymap(app)->touch);

    await_open_chat();
    ck_assert(SDL_IsTextInputActive());
    send_event((SDL_Event){.text = {SDL_TEXTINPUT, .text = "ahoy!"}});
    press(SDL_SCANCODE_BACKSPACE);
    ck_assert_str_eq(text_field_being_edited()->text, "ahoy");
    press(SDL_SCANCODE_RETURN);
    await_chat("ahoy");
    ck_assert(!SDL_IsTextInputActive());
    send_event((SDL_Event){
        .button = {SDL_MOUSEBUTTONDOWN, .which = SDL_TOUCH_MOUSEID, .button = SDL_BUTTON_LEFT}});
    ck_assert_str_eq(keymap_label(app_keymap(app), ACTION_HOOK).text, "Hook");

    finger(SDL_FINGERDOWN, 60, 560);
    finger(SDL_FINGERMOTION, 160, 560);
    await_move(AXIS_MAX);
    finger(SDL_FINGERUP, 160, 560);
    await_move(0);
    press(SDL_SCANCODE_Z);
    ck_assert_str_eq(keymap_label(app_keymap(app), ACTION_HOOK).text, "J");

    session_destroy(watcher);
    app_stop(app);
    app_destroy(app);
    host_stop(&host);
}
END_TEST

static Input stand(void *context, const RunState *state, const Course *course)
{
    (void)context, (void)state, (void)course;
    return (Input){0};
}

static uint16_t await_waiting_player(const TeamList *list, const char *name)
{
    for (const double since = clock_seconds();; keep_awaiting(since, name)) {
        run_both();
        for (int i = 0; i < list->player_count; i++)
            if (SDL_strcmp(list->players[i].name, name) == 0)
                return list->players[i].slot;
    }
}

/* The team's page lists an invitation's answers first, and moves the focus to them. */
static void accept_invitation(const TeamClient *partner)
{
    session_team_invite(watcher, await_waiting_player(&partner->list, "Ada"));
    /* The server sends the invitation before it passes this on. */
    ck_assert(session_say(watcher, "come along", &(Error){0}));
    await_chat("come along");
    for (const double since = clock_seconds(); !team_client_is_full(partner);
         keep_awaiting(since, "a full team")) {
        run_both();
        press(SDL_SCANCODE_RETURN);
    }
}

START_TEST(an_invited_player_joins_the_team_and_signals_by_touch)
{
    Host host = host_start(ARGV("--course", "leg-up"));
    open_app();
    const JoinRequest request = {.session = {host.address, "team", "Ada"}};
    app_start(app, in_game_screen(app, &request, NULL, clock_seconds()));
    const SessionConfig config = {host.address, "team", "Bo", .input = stand};
    watcher = session_create(&config, clock_seconds(), &(Error){0});
    const TeamClient *partner = &session_status(watcher)->teams;
    accept_invitation(partner);
    ck_assert_str_eq(partner->own.seats[1].who.name, "Ada");

    for (const double since = clock_seconds(); partner->count.tick == 0;
         keep_awaiting(since, "the count")) {
        tap(253, 125);
        run_both();
    }
    ck_assert_int_eq(partner->count.seat, 1);
    ck_assert(!SDL_IsTextInputActive());

    /* The racer is near the middle of the window, so this is above it and to its right. */
    tap(322, 125);
    tap(340, 220);
    for (const double since = clock_seconds(); partner->looks[1].tick == 0;
         keep_awaiting(since, "the ping"))
        run_both();
    Scene scene;
    session_scene(watcher, &scene);
    const Vec2 start = scene.course->level.geometry.start;
    ck_assert_double_gt(partner->looks[1].point.x, start.x + 4);
    ck_assert_double_gt(partner->looks[1].point.y, start.y + 2);

    session_destroy(watcher);
    app_stop(app);
    app_destroy(app);
    host_stop(&host);
}
END_TEST

static PublicKey own_key(void)
{
    jobs_finish();
    Identity identity;
    ck_assert(identity_of_user(&identity, &(Error){0}));
    return identity.key;
}

static void tap_row(const Menu *menu, int index)
{
    const Vec2 at = vec_scale(bounds_centre(menu_row_bounds(menu, index)), menu->scale);
    tap((float)at.x, (float)at.y);
}

START_TEST(a_dropped_key_is_imported_only_once_that_is_confirmed)
{
    Identity other;
    ck_assert(identity_open(&other, "other.key", &(Error){0}));
    open_app();
    const PublicKey first = own_key();
    Screen *screen = player_key_screen("other.key");
    const Menu *menu = &((Page *)screen)->menu;
    app_start(app, screen);
    app_frame(app, 0, true);
    press(SDL_SCANCODE_RETURN);
    ck_assert(key_equal(own_key(), first));

    tap_row(menu, 0);
    send_event((SDL_Event){.text = {SDL_TEXTINPUT, .text = "first.key"}});
    tap_row(menu, 1);
    send_event((SDL_Event){.drop = {SDL_DROPFILE, .file = SDL_strdup("other.key")}});
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the app frees a dropped path */
    tap_row(menu, 1);
    ck_assert(key_equal(own_key(), other.key));
    Identity exported;
    ck_assert(identity_open(&exported, "first.key", &(Error){0}));
    ck_assert(key_equal(exported.key, first));
    app_stop(app);
    app_destroy(app);
}
END_TEST

RUN_TESTS("phone", a_player_chats_and_drives_by_touch_until_a_key_is_pressed,
          an_invited_player_joins_the_team_and_signals_by_touch,
          a_dropped_key_is_imported_only_once_that_is_confirmed)
