#include "client/app/screens/local_game.h"

#include "client/app/screens/connect_error.h"
#include "client/app/screens/together_menu.h"
#include "client/app/ui/widgets.h"
#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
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

/* After a save, play goes on until the server has the new course. Then the player joins again. */
typedef struct {
    Screen screen;
    OwnedJoinRequest request;
    FileWatch watch;     /* its path is NULL unless the course is a file */
    MapWatch map_files;  /* its tilesets and templates */
    Job *loading;        /* a CourseLoad */
    Course *next_course; /* loaded, and not yet played */
    LocalServer *server; /* NULL until the course has loaded; the panel's, once there is one */
    HostPanel *panel;    /* these two are NULL until the server has started */
    Screen *playing;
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
    if (game->playing && game->next_course) {
        local_server_send(game->server, (HostCommand){.kind = HOST_RELOAD});
    } else if (game->playing) {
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
    else if (game->playing)
        game->banner =
            (Banner){"Reloaded", .colour = palette.good, .until = now + reloaded_seconds};
}

/* A room that has the next course: if there is a choice, one with heats, except for a workshop.
 * NULL if there is none. */
static const char *find_room(const LocalGame *game)
{
    if (!game->next_course)
        return NULL;
    const LocalServerStatus *status = local_server_status(game->server);
    const bool wants_heats = !catalogue_is_workshop(game->request.join_request.course);
    const char *found = NULL;
    for (const LocalRoom *room = status->rooms; room < status->rooms + status->room_count; room++)
        if (course_hash_equal(room->rotation[0].hash, game->next_course->hash) &&
            (!found || room->heats == wants_heats))
            found = room->name;
    return found;
}

static void join(LocalGame *game, App *app, double now)
{
    if (game->next_course)
        announce(game, game->next_course, now);
    if (game->playing)
        game->playing->destroy(game->playing);
    else
        game->panel = host_panel_create(game->server, false);
    JoinRequest join_request = game->request.join_request;
    join_request.session.address = local_server_status(game->server)->address;
    join_request.session.opener = local_server_status(game->server)->opener;
    join_request.session.room = find_room(game);
    join_request.session.course = game->next_course;
    game->playing = in_game_screen(app, &join_request, host_panel_retain(game->panel), now);
    course_release(game->next_course);
    game->next_course = NULL;
}

static void await_server(LocalGame *game, App *app, double now)
{
    Error error;
    if (!local_server_update(game->server, &error))
        app_show(app,
                 connect_error_screen(app, &game->request.join_request, DISCONNECT_OTHER, &error));
    else if (local_server_status(game->server))
        join(game, app, now);
}

/* Once the course has loaded. A team needs no server. */
static void begin(LocalGame *game, App *app)
{
    const char *course = game->request.join_request.course;
    if (game->next_course && level_seats(&game->next_course->level) > 1) {
        warnings_print(&game->next_course->warnings);
        app_show(app, seat_menu_screen(game->next_course, NULL));
        return;
    }
    game->server = local_server_create(
        &(LocalServerOptions){.bots = course && catalogue_is_workshop(course) ? 0 : BOTS,
                              .courses = {course},
                              .course_count = course != NULL});
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    Screen *playing = ((LocalGame *)screen)->playing;
    if (playing)
        playing->event(playing, app, event);
    else
        screen_await_leave(screen, app, event);
}

static void update(Screen *screen, App *app, double now)
{
    LocalGame *game = (LocalGame *)screen;
    if (game->playing && game->watch.path &&
        (file_watch_poll(&game->watch, now) || map_watch_poll(&game->map_files, now)))
        start_loading(game);
    CourseLoad *load = job_result(game->loading);
    if (load)
        finish_loading(game, load);
    if (!game->server && !game->loading)
        begin(game, app);
    if (!game->server)
        return;
    if (!game->playing)
        await_server(game, app, now);
    else if (local_server_is_settled(game->server) && find_room(game))
        join(game, app, now);
    /* During the server's reload the old session would start to download the new course. */
    if (game->playing && game->next_course && !local_server_is_settled(game->server))
        host_panel_update(game->panel, false);
    else if (game->playing)
        game->playing->update(game->playing, app, now);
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
    const LocalGame *game = (LocalGame *)screen;
    if (game->playing)
        game->playing->draw(game->playing, frame);
    else
        widget_notice(frame, palette.accent, "Casting off", "Starting a server of your own",
                      "cancel");
    if (frame->now < game->banner.until)
        draw_banner(frame, &game->banner);
}

static void destroy(Screen *screen)
{
    LocalGame *game = (LocalGame *)screen;
    if (game->playing)
        game->playing->destroy(game->playing);
    else if (game->server)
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
