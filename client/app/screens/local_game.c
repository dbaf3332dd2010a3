#include "client/app/screens/local_game.h"

#include "client/app/screens/connect_error.h"
#include "client/app/screens/menus/seat_menu.h"
#include "client/app/screens/offline_game.h"
#include "client/app/screens/test_run_view.h"
#include "client/app/shell.h"
#include "client/app/ui/widgets.h"
#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/course/daily.h"
#include "shared/course/tiled/map_watch.h"
#include "shared/platform/file_watch.h"
#include "shared/platform/job.h"

#include <stdlib.h>

enum { BOTS = 4 };

static const double reloaded_seconds = 2;
static const double warning_seconds = 12;

/* Shows the outcome of the latest save. */
typedef struct {
    const char *heading;
    Error detail;
    Colour colour;
    double until;
} Banner;

/* The session gets its own copy of the course, since a download may not be a heavy course. */
typedef struct {
    char name[PATH_SIZE];
    Course *course;
    MapWatch map_files;
    Error error;
} CourseLoad;

/* After a save, play goes on until the server has the new course. Then the player joins again,
 * or if they were out on the course, goes on from there in a test run. */
typedef struct {
    Screen screen;
    OwnedJoinRequest request;
    FileWatch watch;     /* its path is NULL unless the course is a file */
    MapWatch map_files;  /* its tilesets and templates */
    Job *loading;        /* a CourseLoad */
    Course *next_course; /* loaded, and not yet played */
    LocalServer *server; /* NULL until the course has loaded; the panel's, once there is one */
    HostPanel *panel;    /* NULL until the server has started */
    Screen *playing;     /* NULL until then, and during a test run */
    Course *course;      /* the latest that was played, if one was named */
    TestRunView test;
    Banner banner;
} LocalGame;

static void load_course(void *data)
{
    CourseLoad *load = data;
    load->map_files = map_watch_start(load->name);
    load->course = catalogue_open(load->name, &load->error);
}

static void clear_load(void *data)
{
    course_release(((CourseLoad *)data)->course);
    map_watch_clear(&((CourseLoad *)data)->map_files);
}

static void start_loading(LocalGame *game)
{
    static const JobKind kind = {.work = load_course, .clear = clear_load};
    CourseLoad *load = allocate(1, sizeof *load);
    text_format(load->name, sizeof load->name, "%s", game->request.join_request.course);
    job_release(&game->loading);
    game->loading = job_start(&kind, load);
}

/* If the first load fails, so does the server, which says why. */
static void finish_loading(LocalGame *game, CourseLoad *load)
{
    course_release(game->next_course);
    game->next_course = load->course;
    load->course = NULL;
    map_watch_clear(&game->map_files);
    game->map_files = load->map_files;
    load->map_files = (MapWatch){0};
    if (game->panel && game->next_course) {
        local_server_send(game->server, (HostCommand){.kind = HOST_RELOAD});
    } else if (game->panel) {
        error_report("hawser", &load->error);
        game->banner = (Banner){"Not reloaded: this is the last good save", load->error,
                                palette.danger, INFINITY};
    }
    job_release(&game->loading);
}

static void announce(LocalGame *game, const Course *course, double now)
{
    warnings_print(&course->warnings);
    if (course->warnings.count > 0)
        game->banner = (Banner){"Loaded, with a warning", course->warnings.items[0], palette.accent,
                                now + warning_seconds};
    else if (game->panel)
        game->banner =
            (Banner){"Reloaded", .colour = palette.good, .until = now + reloaded_seconds};
}

/* A room that has the course: if there is a choice, one with heats. NULL if there is none. */
static const char *find_room(const LocalGame *game, const Course *course)
{
    if (!course)
        return NULL;
    const LocalServerStatus *status = local_server_status(game->server);
    const char *found = NULL;
    for (const LocalRoom *room = status->rooms; room < status->rooms + status->room_count; room++)
        if (course_hash_equal(room->rotation[0].hash, course->hash) && (!found || room->heats))
            found = room->name;
    return found;
}

static void leave_room(LocalGame *game)
{
    if (game->playing)
        game->playing->destroy(game->playing);
    game->playing = NULL;
}

static void join(LocalGame *game, App *app, double now)
{
    leave_room(game);
    test_run_view_stop(&game->test);
    if (!game->panel)
        game->panel = host_panel_create(game->server, false);
    JoinRequest join_request = game->request.join_request;
    join_request.session.address = local_server_status(game->server)->address;
    join_request.session.opener = local_server_status(game->server)->opener;
    join_request.session.room = find_room(game, game->course);
    join_request.session.course = game->course;
    game->playing = in_game_screen(app, &join_request, host_panel_retain(game->panel), now);
}

static void start_test(LocalGame *game, TestPlace place)
{
    leave_room(game);
    test_run_view_start(&game->test, game->course, place);
}

static InGameView view_of(const LocalGame *game)
{
    return game->playing ? in_game_view(game->playing) : (InGameView){0};
}

/* False if the player has no place on the present course that is worth keeping. */
static bool find_place(const LocalGame *game, TestPlace *place)
{
    const Scene *scene = view_of(game).scene;
    if (game->test.course)
        return test_place_of(&game->test.run.state.race, &game->test.course->level, place);
    return scene && test_run_view_suits(scene->course) &&
           test_place_of(&scene->focus.race, &scene->course->level, place);
}

static void play_next_course(LocalGame *game, App *app, double now)
{
    TestPlace place;
    const bool has_place = find_place(game, &place);
    if (game->next_course)
        announce(game, game->next_course, now);
    course_release(game->course);
    game->course = game->next_course;
    game->next_course = NULL;
    if (has_place && test_run_view_suits(game->course))
        start_test(game, place);
    else
        join(game, app, now);
}

static void await_server(LocalGame *game, App *app, double now)
{
    Error error;
    if (!local_server_update(game->server, &error))
        app_show(app,
                 connect_error_screen(app, &game->request.join_request, DISCONNECT_OTHER, &error));
    else if (local_server_status(game->server))
        play_next_course(game, app, now);
}

/* Once the course has loaded. Neither a team nor a workshop needs a server. */
static void begin(LocalGame *game, App *app)
{
    const char *course = game->request.join_request.course;
    if (game->next_course && level_seats(&game->next_course->level) > 1) {
        warnings_print(&game->next_course->warnings);
        app_show(app, seat_menu_screen(game->next_course, NULL));
        return;
    }
    if (game->next_course && catalogue_is_workshop(course)) {
        app_show(app, offline_game_solo_screen(app, catalogue_find(game->next_course)));
        return;
    }
    /* A browser has no thread on which to search for the bots' routes. */
    const bool alone =
        !shell_is_desktop && game->next_course && daily_date_in(game->next_course->name);
    game->server = local_server_create(
        &(LocalServerOptions){.bots = alone ? 0 : BOTS,
                              .bot_level = (BotLevel)app_profile(app)->settings.bot_level,
                              .courses = {course},
                              .course_count = course != NULL});
}

/* Returns whether the event was a click that began a test run. */
static bool handle_test_click(LocalGame *game, const App *app, const SDL_Event *event)
{
    const InGameView view = view_of(game);
    if (!game->watch.path || !game->course || !test_run_view_suits(game->course) || !view.scene ||
        view.covered || !test_run_view_is_click(view.controls, event))
        return false;
    const Vec2 point = scene_renderer_point(view.renderer, app_pointer(app));
    game->test.controls = *view.controls;
    start_test(game, test_place_at(&game->course->level, point));
    return true;
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    LocalGame *game = (LocalGame *)screen;
    if (game->test.course) {
        if (test_run_view_event(&game->test, app, event))
            join(game, app, game->test.now);
    } else if (!game->playing) {
        screen_await_leave(screen, app, event);
    } else if (!handle_test_click(game, app, event)) {
        game->playing->event(game->playing, app, event);
    }
}

static void update(Screen *screen, App *app, double now)
{
    LocalGame *game = (LocalGame *)screen;
    if (game->panel && game->watch.path &&
        (file_watch_poll(&game->watch, now) || map_watch_poll(&game->map_files, now)))
        start_loading(game);
    CourseLoad *load = job_result(game->loading);
    if (load)
        finish_loading(game, load);
    if (!game->server && !game->loading)
        begin(game, app);
    if (!game->server)
        return;
    if (!game->panel)
        await_server(game, app, now);
    else if (local_server_is_settled(game->server) && find_room(game, game->next_course))
        play_next_course(game, app, now);
    /* During the server's reload the old session would start to download the new course. */
    if (game->playing && (!game->next_course || local_server_is_settled(game->server)))
        game->playing->update(game->playing, app, now);
    else if (game->panel)
        host_panel_update(game->panel, false);
    if (game->test.course)
        test_run_view_update(&game->test, app, now);
}

static void draw_banner(const Frame *frame, const Banner *banner)
{
    enum { ABOVE_CONTROLS = 104 };
    const TextStyle body = {17, palette.ink, ALIGN_CENTRE, .max_width = 700};
    const char *detail = banner->detail.text;
    const Vec2 size =
        detail[0] ? (Vec2){740, 58 + text_paragraph_height(frame, body, detail)} : (Vec2){180, 52};
    const Vec2 top = {frame->size.x / 2, frame->size.y - ABOVE_CONTROLS - size.y};
    widget_panel(frame, top, size);
    text_draw(frame, (Vec2){top.x, top.y + 26},
              (TextStyle){21, banner->colour, ALIGN_CENTRE, .bold = true}, banner->heading);
    text_draw_paragraph(frame, (Vec2){top.x, top.y + 58}, body, detail);
}

static void draw(Screen *screen, const Frame *frame)
{
    LocalGame *game = (LocalGame *)screen;
    if (game->playing)
        game->playing->draw(game->playing, frame);
    else if (game->test.course)
        test_run_view_draw(&game->test, frame);
    else
        widget_notice(frame, palette.accent, "Casting off", "Starting a server of your own",
                      "cancel");
    if (frame->now < game->banner.until)
        draw_banner(frame, &game->banner);
}

static void destroy(Screen *screen)
{
    LocalGame *game = (LocalGame *)screen;
    leave_room(game);
    test_run_view_stop(&game->test);
    course_release(game->course);
    if (game->server && !game->panel)
        local_server_destroy(game->server);
    host_panel_release(game->panel);
    job_release(&game->loading);
    course_release(game->next_course);
    map_watch_clear(&game->map_files);
    free(game);
}

Screen *local_game_screen(const JoinRequest *join_request, const char *course)
{
    LocalGame *game = allocate(1, sizeof *game);
    game->screen = (Screen){handle_event, update, draw, destroy};
    JoinRequest own = *join_request;
    own.session.own_server = true;
    own.course = course;
    join_request_copy(&game->request, &own);
    game->next_course = course ? catalogue_builtin(course) : NULL;
    if (course && !game->next_course) {
        game->watch = file_watch_start(game->request.join_request.course);
        start_loading(game);
    }
    return &game->screen;
}
