#include "client/app/app.h"
#include "client/app/screens/in_game.h"
#include "client/app/screens/menus/key_bindings.h"
#include "client/app/screens/menus/server_browser.h"
#include "client/app/ui/text_field.h"
#include "shared/platform/clock.h"
#include "tests/support/hosting.h"
#include "tests/support/suite.h"
#include "tests/window/headless.h"

#include <SDL.h>

static Profile profile;

static App *open_app(void)
{
    profile_load(&profile);
    return headless_app_create(&profile);
}

static SDL_Event key(Uint32 type, SDL_Scancode scancode, Uint16 mod)
{
    return (SDL_Event){.key = {type, .keysym = {scancode, SDL_GetKeyFromScancode(scancode), mod}}};
}

static void press(SDL_Scancode scancode, Uint16 mod)
{
    SDL_Event event = key(SDL_KEYDOWN, scancode, mod);
    SDL_PushEvent(&event);
}

static Screen *no_screen(App *app)
{
    (void)app;
    ck_abort_msg("the screen was left");
    return NULL;
}

/* Takes the events that are queued, and closes the window. */
static void run_key_bindings(App *app)
{
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    app_set_home(app, no_screen);
    app_run(app, key_bindings_screen(app));
}

START_TEST(a_rebound_key_is_remembered_and_escape_only_cancels)
{
    App *app = open_app();
    press(SDL_SCANCODE_RETURN, 0);
    press(SDL_SCANCODE_ESCAPE, 0);
    press(SDL_SCANCODE_RETURN, 0);
    press(SDL_SCANCODE_E, 0);
    press(SDL_SCANCODE_RETURN, 0);
    press(SDL_SCANCODE_A, 0);
    run_key_bindings(app);
    app_destroy(app);

    app = open_app();
    const Key left[KEYS_PER_ACTION] = {SDL_SCANCODE_E, SDL_SCANCODE_LEFT};
    ck_assert_mem_eq(app_keymap(app)->keys[ACTION_LEFT], left, sizeof left);
    ck_assert_int_eq(app_keymap(app)->keys[ACTION_TIE][0], NO_KEY);
    press(SDL_SCANCODE_UP, 0);
    press(SDL_SCANCODE_UP, 0);
    press(SDL_SCANCODE_RETURN, 0);
    run_key_bindings(app);
    app_destroy(app);

    app = open_app();
    ck_assert_mem_eq(app_keymap(app)->keys, keymap_default.keys, sizeof keymap_default.keys);
    app_destroy(app);
}
END_TEST

static void pad_button(SDL_GameControllerButton button, bool down)
{
    const Uint32 type = down ? SDL_CONTROLLERBUTTONDOWN : SDL_CONTROLLERBUTTONUP;
    SDL_PushEvent(&(SDL_Event){.cbutton = {type, .button = (Uint8)button}});
}

static void tap(SDL_GameControllerButton button)
{
    pad_button(button, true);
    pad_button(button, false);
}

START_TEST(a_pad_alone_rebinds_its_buttons_and_they_can_be_reset)
{
    App *app = open_app();
    tap(SDL_CONTROLLER_BUTTON_A);
    tap(SDL_CONTROLLER_BUTTON_START);
    tap(SDL_CONTROLLER_BUTTON_A);
    tap(SDL_CONTROLLER_BUTTON_X);
    tap(SDL_CONTROLLER_BUTTON_A);
    pad_button(SDL_CONTROLLER_BUTTON_BACK, true);
    tap(SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    run_key_bindings(app);
    app_destroy(app);

    app = open_app();
    ck_assert_pstr_eq(user_settings_get(&profile.settings, "pad", "left"), "X, Back+Left");
    ck_assert_pstr_eq(user_settings_get(&profile.settings, "pad", "tie"), "none");
    const PadButton x = {SDL_CONTROLLER_BUTTON_X, false};
    ck_assert_int_eq(gamepad_action(&app_keymap(app)->buttons, x), ACTION_LEFT);
    for (int i = 0; i < 3; i++)
        press(SDL_SCANCODE_UP, 0);
    press(SDL_SCANCODE_RETURN, 0);
    run_key_bindings(app);
    app_destroy(app);

    app = open_app();
    ck_assert_int_eq(gamepad_action(&app_keymap(app)->buttons, x), ACTION_TIE);
    ck_assert_ptr_null(user_settings_get(&profile.settings, "pad", "left"));
    app_destroy(app);
}
END_TEST

typedef struct {
    Screen screen;
    int updates, draws;
    double now;
    bool destroyed;
} CountingScreen;

static void count_update(Screen *screen, App *app, double now)
{
    (void)app;
    ((CountingScreen *)screen)->updates++;
    ((CountingScreen *)screen)->now = now;
}

static void count_draw(Screen *screen, const Frame *frame)
{
    (void)frame;
    ((CountingScreen *)screen)->draws++;
}

static void note_destroyed(Screen *screen)
{
    ((CountingScreen *)screen)->destroyed = true;
}

START_TEST(a_frame_updates_once_and_draws_only_when_asked)
{
    App *app = open_app();
    CountingScreen counts = {
        .screen = {screen_await_leave, count_update, count_draw, note_destroyed}};
    app_start(app, &counts.screen);
    ck_assert(app_frame(app, 5, false));
    ck_assert(counts.updates == 1 && counts.draws == 0 && counts.now == 5);
    ck_assert(app_frame(app, 6, true));
    ck_assert(counts.updates == 2 && counts.draws == 1 && counts.now == 6);

    press(SDL_SCANCODE_ESCAPE, 0);
    ck_assert(!app_frame(app, 7, true));
    ck_assert_int_eq(app_stop(app), 0);
    ck_assert(counts.destroyed);
    app_destroy(app);
}
END_TEST

static SDL_Window *the_window(void)
{
    for (Uint32 id = 1; id < 16; id++)
        if (SDL_GetWindowFromID(id))
            return SDL_GetWindowFromID(id);
    return NULL;
}

START_TEST(fullscreen_and_the_size_of_the_window_are_remembered_apart)
{
    App *app = open_app();
    SDL_Event resized = {
        .window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_RESIZED, .data1 = 800, .data2 = 600}};
    SDL_PushEvent(&resized);
    press(SDL_SCANCODE_RETURN, KMOD_LALT);
    run_key_bindings(app);
    ck_assert(SDL_GetWindowFlags(the_window()) & SDL_WINDOW_FULLSCREEN);
    app_destroy(app);

    app = open_app();
    ck_assert(profile.settings.fullscreen);
    press(SDL_SCANCODE_F11, 0);
    run_key_bindings(app);
    SDL_Point size;
    SDL_GetWindowSize(the_window(), &size.x, &size.y);
    ck_assert(!(SDL_GetWindowFlags(the_window()) & SDL_WINDOW_FULLSCREEN));
    ck_assert(size.x == 800 && size.y == 600);
    app_destroy(app);
}
END_TEST

/* A player at the window, whose inputs a spectator sees through a real server. */
typedef struct {
    App *app;
    Screen *screen;
    Session *watcher;
} WatchedPlayer;

static void send_event(const WatchedPlayer *player, SDL_Event event)
{
    player->screen->event(player->screen, player->app, &event);
}

static void await_move(const WatchedPlayer *player, int move)
{
    Scene scene = {0};
    for (const double since = clock_seconds(); !scene.has_focus || scene_input(&scene).move != move;
         keep_awaiting(since, move ? "the key to act" : "the key to be let go")) {
        player->screen->update(player->screen, player->app, clock_seconds());
        session_update(player->watcher, clock_seconds());
        session_scene(player->watcher, &scene);
    }
}

START_TEST(chat_the_menu_and_a_loss_of_focus_each_let_go_of_a_held_key)
{
    Host host = host_start((const char *[]){"--course", "quay", NULL});
    WatchedPlayer player = {.app = open_app()};
    keymap_bind(app_keymap(player.app), ACTION_RIGHT, SDL_SCANCODE_P);
    JoinRequest join_request = {
        .session = {.address = host.address, .room = "crane", .name = "Ada"}};
    player.screen = in_game_screen(player.app, &join_request, NULL, clock_seconds());
    join_request.session.spectator = true;
    player.watcher = session_create(&join_request.session, clock_seconds(), &(Error){0});
    await_move(&player, 0);

    const SDL_Event interruptions[] = {
        key(SDL_KEYDOWN, SDL_SCANCODE_T, 0),
        key(SDL_KEYDOWN, SDL_SCANCODE_ESCAPE, 0),
        {.window = {SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}},
    };
    for (int i = 0; i < 3; i++) {
        send_event(&player, key(SDL_KEYDOWN, SDL_SCANCODE_P, 0));
        await_move(&player, AXIS_MAX);
        send_event(&player, interruptions[i]);
        await_move(&player, 0);
        send_event(&player, key(SDL_KEYDOWN, SDL_SCANCODE_ESCAPE, 0));
    }
    session_destroy(player.watcher);
    player.screen->destroy(player.screen);
    app_destroy(player.app);
    host_stop(&host);
}
END_TEST

START_TEST(a_held_direction_runs_down_the_controls_until_one_is_chosen)
{
    App *app = open_app();
    app_start(app, key_bindings_screen(app));
    pad_button(SDL_CONTROLLER_BUTTON_DPAD_DOWN, true);
    ck_assert(app_frame(app, 1, false) && app_frame(app, 2, false));
    press(SDL_SCANCODE_RETURN, 0);
    ck_assert(app_frame(app, 3, false));
    pad_button(SDL_CONTROLLER_BUTTON_DPAD_DOWN, false);
    press(SDL_SCANCODE_ESCAPE, 0);
    ck_assert(app_frame(app, 4, false));
    press(SDL_SCANCODE_RETURN, 0);
    press(SDL_SCANCODE_E, 0);
    ck_assert(app_frame(app, 5, false));
    /* It is the third row: one step for the press, and one for the repeat. */
    ck_assert_int_eq(keymap_action(app_keymap(app), SDL_SCANCODE_E), ACTION_REEL_IN);
    app_stop(app);
    app_destroy(app);
}
END_TEST

static void type(const char *text)
{
    SDL_Event event = {.type = SDL_TEXTINPUT};
    text_copy(event.text.text, sizeof event.text.text, text);
    SDL_PushEvent(&event);
}

static void run_frame(App *app)
{
    ck_assert(app_frame(app, clock_seconds(), false));
}

/* The server browser's field has a hint, and the error screen's has none. */
static bool is_correcting(void)
{
    const TextField *field = text_field_being_edited();
    return field && !field->hint;
}

START_TEST(a_mistyped_address_can_be_corrected_where_it_is_refused)
{
    Host host = host_start((const char *[]){"--course", "girders", NULL});
    App *app = open_app();
    app_set_home(app, no_screen);
    app_start(app, server_browser_screen(app, &(JoinRequest){.session = {.name = "Ada"}}));
    run_frame(app);
    type(host.address);
    type("x");
    press(SDL_SCANCODE_RETURN, 0);
    for (const double since = clock_seconds(); !is_correcting(); keep_awaiting(since, "the error"))
        run_frame(app);
    press(SDL_SCANCODE_BACKSPACE, 0);
    press(SDL_SCANCODE_RETURN, 0);
    for (const double since = clock_seconds(); profile.settings.recent_count == 0;
         keep_awaiting(since, "the join"))
        run_frame(app);
    ck_assert_str_eq(profile.settings.recent[0], host.address);
    app_stop(app);
    app_destroy(app);
    host_stop(&host);
}
END_TEST

RUN_TESTS("app", a_mistyped_address_can_be_corrected_where_it_is_refused,
          a_held_direction_runs_down_the_controls_until_one_is_chosen,
          a_frame_updates_once_and_draws_only_when_asked,
          a_rebound_key_is_remembered_and_escape_only_cancels,
          a_pad_alone_rebinds_its_buttons_and_they_can_be_reset,
          fullscreen_and_the_size_of_the_window_are_remembered_apart,
          chat_the_menu_and_a_loss_of_focus_each_let_go_of_a_held_key)
