/* No panel covers another, or leaves the window: the real game screen, against a real server on the
 * in-memory network, at each size in each situation. */
#include "client/app/gfx/glyph_atlas.h"
#include "client/app/hud/chat/chat.h"
#include "client/app/hud/cup/ceremony.h"
#include "client/app/hud/cup/vote_strip.h"
#include "client/app/render/course_picture.h"
#include "client/app/screens/in_game.h"
#include "client/app/screens/offline_game.h"
#include "client/app/screens/replay_viewer.h"
#include "client/app/ui/layout.h"
#include "client/net/session_requests.h"
#include "shared/base/memory.h"
#include "tests/support/suite.h"
#include "tests/virtual/team_trials.h"

static const struct {
    Vec2 pixels;
    bool touch;
} windows[] = {
    {{640, 360}, false},  {{800, 600}, false},   {{1024, 600}, false},  {{1280, 720}, false},
    {{720, 1280}, false}, {{1920, 1080}, false}, {{3840, 2160}, false}, {{360, 640}, true},
    {{390, 844}, true},   {{640, 360}, true},    {{844, 390}, true},    {{1024, 768}, true},
};

static World *world;
static Profile profile;
static App *app;
static Screen *screen;
static Guest *own, *other;
static bool adopting;
static GlyphAtlas *glyphs;
static Canvas canvas;
static int faults;
static size_t chat_first, chat_end; /* the chat's among the latest frame's panels */

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
Session *__real_session_create(const SessionConfig *config, double now, Error *error);
Session *__wrap_session_create(const SessionConfig *config, double now, Error *error);

/* The screen's session is one of the world's guests, so that it can play a route. */
Session *__wrap_session_create(const SessionConfig *config, double now, Error *error)
{
    if (!adopting)
        return __real_session_create(config, now, error);
    adopting = false;
    SessionConfig scripted = *config;
    scripted.input = NULL;
    scripted.context = NULL;
    own = world_join(world, scripted, "");
    own->frozen = true; /* the screen updates it */
    return own->session;
}

void __real_chat_draw(Chat *chat, const Frame *frame, Vec2 inset, Bounds foot, ChatFocus focus);
void __wrap_chat_draw(Chat *chat, const Frame *frame, Vec2 inset, Bounds foot, ChatFocus focus);

void __wrap_chat_draw(Chat *chat, const Frame *frame, Vec2 inset, Bounds foot, ChatFocus focus)
{
    chat_first = canvas.panel_count;
    __real_chat_draw(chat, frame, inset, foot, focus);
    chat_end = canvas.panel_count;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Jobs get no threads here: the world's clock would run on while one waited for the disk. */
static void open_world_with(ServerSettings settings)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 0);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    profile_load(&profile);
    Error error;
    app = app_create(&profile, &error);
    glyphs = glyph_atlas_create(&error);
    ck_assert_msg(app && glyphs, "%s", error.text);
    world = world_create(settings);
    world_find_routes(world->hosted);
}

static void open_world(const char *course)
{
    open_world_with(world_settings(course));
}

static void step(void)
{
    for (int i = 0; i < WORLD_HZ / 60; i++)
        world_step(world);
    network_select(own->machine);
    screen->update(screen, app, world->now);
    ck_assert_int_ne(own->status->state, SESSION_FAILED);
}

static void open_screen(SessionConfig config)
{
    config.address = world->address;
    config.name = "Wilhelmina Wren";
    adopting = true;
    screen = in_game_screen(app, &(JoinRequest){.session = config}, NULL, world->now);
}

static void close_all(void)
{
    if (own) {
        network_select(own->machine);
        own->session = NULL; /* the screen destroys it */
    }
    screen->destroy(screen);
    own = NULL;
    screen = NULL;
    world_destroy(world);
    app_destroy(app);
    glyph_atlas_destroy(glyphs);
    canvas_release(&canvas);
    ck_assert_int_eq(faults, 0);
}

static void press(SDL_Scancode code)
{
    const SDL_Keysym key = {.scancode = code, .sym = SDL_GetKeyFromScancode(code)};
    screen->event(screen, app, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = key}});
    screen->event(screen, app, &(SDL_Event){.key = {SDL_KEYUP, .keysym = key}});
}

static void report(const char *situation, const Frame *frame, Bounds a, Bounds b)
{
    if (faults++ < 40)
        fprintf(stderr, "%s, %.0fx%.0f%s: (%.0f %.0f %.0f %.0f) and (%.0f %.0f %.0f %.0f)\n",
                situation, canvas.size.x, canvas.size.y, frame->touch ? " touch" : "", a.min.x,
                a.min.y, a.max.x, a.max.y, b.min.x, b.min.y, b.max.x, b.max.y);
}

/* `touch` is NULL without a touch screen. */
static Frame draw_window(Vec2 pixels, Touch *touch)
{
    app_keymap(app)->touch = touch;
    glyph_atlas_begin(glyphs);
    canvas_begin(&canvas, pixels);
    const Frame frame = {&canvas,    glyphs,          canvas_use_layout(&canvas),
                         world->now, app_keymap(app), .touch = touch};
    screen->draw(screen, &frame);
    app_keymap(app)->touch = false;
    return frame;
}

static void check_windows(const char *situation)
{
    for (size_t w = 0; w < COUNT_OF(windows); w++) {
        Touch touch = {0};
        const Frame frame = draw_window(windows[w].pixels, windows[w].touch ? &touch : NULL);
        ck_assert_uint_gt(canvas.panel_count, 0);
        const Bounds window = {{-1, -1}, vec_add(frame.size, (Vec2){1, 1})};
        for (size_t i = 0; i < canvas.panel_count; i++) {
            if (!bounds_cover(window, canvas.panels[i]))
                report(situation, &frame, canvas.panels[i], window);
            for (size_t k = 0; k < i; k++)
                if (layout_overlap(canvas.panels[k], canvas.panels[i]))
                    report(situation, &frame, canvas.panels[k], canvas.panels[i]);
        }
    }
}

/* With fresh chat and the net graph, and then while typing. */
static void check(const char *situation)
{
    network_select(other->machine);
    session_say(other->session, "Mind the third girder, it is a good deal farther than it looks",
                &(Error){0});
    for (int i = 0; i < 6; i++)
        step();
    press(SDL_SCANCODE_F4);
    check_windows(situation);
    press(SDL_SCANCODE_F4);
    press(SDL_SCANCODE_T);
    check_windows("typing");
    press(SDL_SCANCODE_ESCAPE);
}

static Progress progress(void)
{
    static Scene scene;
    session_scene(own->session, &scene);
    return scene.has_focus ? scene.focus.progress : (Progress){0};
}

#define STEP_UNTIL(condition)                                         \
    for (const double until = world->now + 240; !(condition); step()) \
        if (world->now > until)                                       \
    ck_abort_msg("never happened: %s", #condition)

static void add_rivals(const char *room)
{
    for (int i = 0; i < 9; i++)
        other = world_play(world, room, world_route(world, i % 2 ? SKILL_ACE : SKILL_NOVICE), "");
}

static void check_a_run(void)
{
    STEP_UNTIL(progress().ticks > 0);
    check("the start");
    STEP_UNTIL(progress().stage > 0);
    check("a split");
    STEP_UNTIL(progress().finished);
    check("the finish");
}

START_TEST(in_practice)
{
    open_world("girders");
    add_rivals("practice");
    open_screen((SessionConfig){.room = "practice"});
    own->track = world_route(world, SKILL_GOOD);
    check_a_run();
    press(SDL_SCANCODE_B);
    check_windows("the leaderboards");
    close_all();
}
END_TEST

START_TEST(through_a_heat)
{
    open_world("girders");
    add_rivals(NULL);
    open_screen((SessionConfig){0});
    own->track = world_route(world, SKILL_ACE);
    STEP_UNTIL(progress().ticks > 0);
    check("the warm-up");
    STEP_UNTIL(own->status->round.phase == PHASE_COUNTDOWN);
    check("the countdown");
    STEP_UNTIL(own->status->round.phase == PHASE_HEAT);
    check_a_run();
    STEP_UNTIL(own->status->round.phase == PHASE_PODIUM);
    check("the podium");
    close_all();
}
END_TEST

/* What a finger does by the action's button, in an upright phone's window. */
static void tap(Action action)
{
    Touch touch = {0};
    draw_window((Vec2){390, 844}, &touch);
    int found = 0;
    while (found < touch.target_count && touch.targets[found].action != action)
        found++;
    ck_assert_int_lt(found, touch.target_count);
    const Vec2 at = bounds_centre(touch.targets[found].area);
    for (int lifts = 0; lifts < 2; lifts++) {
        SDL_Event event = {
            .tfinger = {lifts ? SDL_FINGERUP : SDL_FINGERDOWN, .x = (float)at.x, .y = (float)at.y}};
        touch_translate(&touch, &event);
        screen->event(screen, app, &event);
    }
}

static void press_pad(SDL_GameControllerButton button)
{
    screen->event(screen, app,
                  &(SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = (Uint8)button}});
    screen->event(screen, app,
                  &(SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONUP, .button = (Uint8)button}});
}

/* The others ask for this course again, since their routes are for it. */
static void ready_others(void)
{
    for (Guest *guest = world->guests; guest < own; guest++) {
        network_select(guest->machine);
        session_ready(guest->session);
        session_vote(guest->session, 0);
    }
}

static void check_the_lobby(void)
{
    const Gathering *gathering = &own->status->gathering;
    STEP_UNTIL(gathering->lobby && gathering->players == 3 && progress().ticks > 0);
    check("the lobby");
    press_pad(SDL_CONTROLLER_BUTTON_Y);
    STEP_UNTIL(gathering->ready == 1);
    check("ready");
    tap(ACTION_READY);
    STEP_UNTIL(gathering->ready == 0);
    press(SDL_SCANCODE_RETURN);
    ready_others();
}

static void check_the_ceremony(void)
{
    const SessionStatus *status = own->status;
    STEP_UNTIL(ceremony_is_on(status));
    check("the ceremony");
    tap(ACTION_SWITCH_RUN);
    check("the closest finish");
    tap(ACTION_SWITCH_RUN);
    tap(ACTION_READY);
    STEP_UNTIL(status->gathering.ready == 1);
    check("the rematch");
}

START_TEST(through_a_knockout_from_lobby_to_rematch)
{
    ServerSettings settings = world_settings("girders");
    settings.courses.items[settings.courses.count++] = "ropeway";
    settings.lobby = settings.announce_joins = settings.knockout = true;
    settings.flight_seconds = 2;
    settings.ceremony_seconds = 20;
    open_world_with(settings);
    text_copy(world->server->link, LINK_SIZE, "https://hawser.example.org:8443/");
    world_play(world, NULL, world_route(world, SKILL_ACE), "");
    other = world_play(world, NULL, world_route(world, SKILL_GOOD), "");
    open_screen((SessionConfig){0});
    own->track = world_route(world, SKILL_NOVICE);
    const SessionStatus *status = own->status;
    check_the_lobby();
    STEP_UNTIL(status->round.phase == PHASE_COUNTDOWN && status->gathering.flight_end > 0);
    check("the flight");
    STEP_UNTIL(status->tick > status->gathering.flight_end);
    check("the start line");
    STEP_UNTIL(status->cup.own.out_in == 1);
    check("the vote");
    ck_assert_ptr_nonnull(course_picture(vote_option_builtin(&status->lobby.choices[1])));
    press(SDL_SCANCODE_RETURN);
    STEP_UNTIL(status->lobby.vote_status.votes[1] == 1);
    check("the vote, cast");
    STEP_UNTIL(status->round.phase == PHASE_WARMUP);
    check("out, in the warm-up");
    ready_others();
    STEP_UNTIL(status->round.phase == PHASE_HEAT && status->gathering.watching);
    check("out, in the heat");
    check_the_ceremony();
    close_all();
}
END_TEST

START_TEST(while_watching)
{
    open_world("girders");
    add_rivals("practice");
    open_screen((SessionConfig){.room = "practice", .spectator = true});
    check_a_run();
    close_all();
}
END_TEST

START_TEST(in_a_team)
{
    open_world("leg-up");
    const InputTrack *route = world_route(world, SKILL_ACE);
    other = world_take_seat(world, "Riggers", 1, route, "");
    open_screen((SessionConfig){.room = "team", .team = "Riggers", .has_seat = true});
    own->track = route;
    check_a_run();
    close_all();
}
END_TEST

START_TEST(at_the_crane)
{
    open_world("quay");
    other = world_watch(world, "crane", "");
    open_screen((SessionConfig){.room = "crane"});
    own->track = world_route(world, SKILL_ACE);
    check_a_run();
    close_all();
}
END_TEST

static void check_chat_is_clear_of_the_crane(Vec2 pixels, bool touched)
{
    Touch touch = {0};
    const Frame frame = draw_window(pixels, touched ? &touch : NULL);
    const InGameView view = in_game_view(screen);
    const Bounds work = scene_renderer_focus_area(view.renderer, &frame, view.scene);
    if (chat_end == chat_first)
        report("no chat", &frame, work, work);
    for (size_t i = chat_first; i < chat_end; i++)
        if (layout_overlap(canvas.panels[i], work))
            report("chat over the load or its cell", &frame, canvas.panels[i], work);
}

START_TEST(chat_shows_clear_of_the_cranes_load_and_cell)
{
    open_world("quay");
    other = world_watch(world, "crane", "");
    open_screen((SessionConfig){.room = "crane"});
    own->track = world_route(world, SKILL_ACE);
    for (uint32_t tick = TICK_HZ; progress().stage < 3; tick += 2 * TICK_HZ) {
        network_select(other->machine);
        session_say(other->session,
                    "Mind the third cell, it is a good deal narrower than it looks from the cab",
                    &(Error){0});
        STEP_UNTIL(progress().ticks >= tick);
        for (size_t w = 0; tick > TICK_HZ && w < COUNT_OF(windows); w++)
            if (windows[w].pixels.x < 1280)
                check_chat_is_clear_of_the_crane(windows[w].pixels, windows[w].touch);
    }
    close_all();
}
END_TEST

static bool is_followed(const char *name)
{
    static Scene scene;
    session_scene(own->session, &scene);
    return scene.has_focus && strcmp(scene.focus_who.name, name) == 0;
}

/* The class view declares its tiles first, then a heading and a foot. */
static size_t count_tiles(Vec2 pixels)
{
    draw_window(pixels, NULL);
    return canvas.panel_count - 2;
}

static void click_tile(size_t index)
{
    const Vec2 at = vec_scale(bounds_centre(canvas.panels[index]), canvas_layout_scale(&canvas));
    for (int lifts = 0; lifts < 2; lifts++)
        screen->event(
            screen, app,
            &(SDL_Event){.button = {lifts ? SDL_MOUSEBUTTONUP : SDL_MOUSEBUTTONDOWN,
                                    .button = SDL_BUTTON_LEFT, .x = (int)at.x, .y = (int)at.y}});
}

START_TEST(while_watching_a_class)
{
    enum { STUDENTS = 30 };
    const Vec2 desktop = {1280, 720}, small = {640, 360};
    open_world("quay");
    for (int desk = STUDENTS; desk > 0; desk--) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "Desk %d", desk);
        other = world_join(world, (SessionConfig){.room = "crane", .name = name}, "");
    }
    open_screen((SessionConfig){.room = "crane", .spectator = true});
    STEP_UNTIL(progress().ticks > 0);
    press(SDL_SCANCODE_O);
    static ClassReport cranes;
    STEP_UNTIL(session_class(own->session, &cranes) && cranes.count == STUDENTS);
    check("the class");
    ck_assert_uint_eq(count_tiles((Vec2){800, 600}), STUDENTS);
    ck_assert_uint_eq(count_tiles(desktop), STUDENTS);
    click_tile(9);
    STEP_UNTIL(is_followed("Desk 10"));
    check("one of the class");
    press(SDL_SCANCODE_ESCAPE);
    ck_assert_uint_eq(count_tiles(desktop), STUDENTS);
    press(SDL_SCANCODE_LEFT);
    press(SDL_SCANCODE_RETURN);
    STEP_UNTIL(is_followed("Desk 9"));

    tap(ACTION_CLASS);
    const size_t page = count_tiles(small);
    ck_assert(page > 9 && page < STUDENTS);
    press(SDL_SCANCODE_TAB);
    count_tiles(small);
    click_tile(0);
    char first_of_next_page[NAME_SIZE];
    text_format(first_of_next_page, sizeof first_of_next_page, "Desk %zu", page + 1);
    STEP_UNTIL(is_followed(first_of_next_page));
    close_all();
}
END_TEST

START_TEST(while_watching_a_team)
{
    open_world("leg-up");
    for (int seat = 0; seat < 2; seat++)
        other = world_take_seat(world, "Riggers", seat, world_route(world, SKILL_ACE), "");
    open_screen((SessionConfig){.room = "team", .spectator = true});
    check_a_run();
    close_all();
}
END_TEST

START_TEST(in_replays)
{
    static const char *const courses[] = {"girders", "leg-up", "quay"};
    for (size_t i = 0; i < COUNT_OF(courses); i++) {
        open_world(courses[i]);
        const InputTrack *route = world_route(world, SKILL_ACE);
        Replay replay =
            replay_create(world->hosted->course, route, 20 * TICK_HZ, &(Author){.name = "Ada"});
        screen = replay_viewer_screen(&replay);
        screen->update(screen, app, world->now);
        press(SDL_SCANCODE_RIGHT);
        check_windows("a replay");
        close_all();
    }
}
END_TEST

START_TEST(in_time_trials)
{
    open_world("girders");
    bool seen[KIT_COUNT] = {0};
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        if (seen[entry->kit] || level_seats(&catalogue_course(entry)->level) > 1)
            continue;
        seen[entry->kit] = true;
        if (screen)
            screen->destroy(screen);
        screen = offline_game_solo_screen(app, entry);
        screen->update(screen, app, world->now);
        check_windows(entry->name);
    }
    close_all();
}
END_TEST

RUN_TESTS("overlap", in_practice, through_a_heat, through_a_knockout_from_lobby_to_rematch,
          while_watching, in_a_team, at_the_crane, chat_shows_clear_of_the_cranes_load_and_cell,
          while_watching_a_class, while_watching_a_team, in_replays, in_time_trials)
