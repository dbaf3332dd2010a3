#include "client/app/screens/local_game.h"

#include "client/app/screens/connect_error.h"
#include "client/app/ui/widgets.h"
#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/platform/file_watch.h"

#include <stdlib.h>

enum { RIVALS = 4 };

static const double reloaded_seconds = 2;
static const double warning_seconds = 12;

/* What came of the latest save. */
typedef struct {
    const char *heading;
    Error detail;
    Colour colour;
    double until;
} Banner;

/* Each save of the course gets a new server, and play goes on in the old one until that is up. */
typedef struct {
    Screen screen;
    OwnedJoinRequest kept;
    const char *course_name; /* or path; may be NULL */
    FileWatch watch;         /* its path is NULL unless the course is a file */
    Screen *playing;         /* NULL until the first server is up */

    LocalServerOptions plan;
    LocalServer *next_server;
    Course *next_course;
    Banner banner;
} LocalGame;

static void abandon_next(LocalGame *hosting)
{
    local_server_destroy(hosting->next_server);
    course_release(hosting->next_course);
    hosting->next_server = NULL;
    hosting->next_course = NULL;
}

static void refuse_save(LocalGame *hosting, const Error *error)
{
    error_report("hawser", error);
    hosting->banner =
        (Banner){"Not reloaded: this is the last good save", *error, palette.danger, INFINITY};
}

static void reload(LocalGame *hosting)
{
    abandon_next(hosting);
    Error error;
    hosting->next_course = catalogue_open(hosting->course_name, &error);
    if (hosting->next_course)
        hosting->next_server = local_server_create(&hosting->plan);
    else
        refuse_save(hosting, &error);
}

static void announce(LocalGame *hosting, const Course *course, double now)
{
    warnings_print(&course->warnings);
    if (course->warnings.count > 0)
        hosting->banner = (Banner){"Loaded, with a warning", course->warnings.items[0],
                                   palette.accent, now + warning_seconds};
    else if (hosting->playing)
        hosting->banner =
            (Banner){"Reloaded", .colour = palette.good, .until = now + reloaded_seconds};
}

static void stop_playing(LocalGame *hosting)
{
    if (hosting->playing)
        hosting->playing->destroy(hosting->playing);
}

static void enter_next(LocalGame *hosting, App *app, double now)
{
    Course *course = hosting->next_course;
    if (course)
        announce(hosting, course, now);
    stop_playing(hosting);
    SessionConfig *session = &hosting->kept.join_request.session;
    session->address = local_server_address(hosting->next_server);
    const char *racing =
        hosting->course_name && catalogue_is_workshop(hosting->course_name) ? "practice" : "race";
    session->room = course && kit_game(course->level.kit) == GAME_CRANE ? "crane" : racing;

    session->course = course;
    hosting->playing = in_game_screen(app, &hosting->kept.join_request,
                                      host_panel_create(hosting->next_server, &hosting->plan), now);
    course_release(course);
    hosting->next_server = NULL;
    hosting->next_course = NULL;
}

static void await_next(LocalGame *hosting, App *app, double now)
{
    Error error;
    if (local_server_poll(hosting->next_server, &error)) {
        if (local_server_address(hosting->next_server))
            enter_next(hosting, app, now);
        return;
    }
    abandon_next(hosting);
    if (hosting->playing)
        refuse_save(hosting, &error);
    else
        app_show(app,
                 connect_error_screen(app, &hosting->kept.join_request, DISCONNECT_OTHER, &error));
}

static void take_event(Screen *screen, App *app, const SDL_Event *event)
{
    Screen *playing = ((LocalGame *)screen)->playing;
    if (playing)
        playing->event(playing, app, event);
    else
        screen_await_leave(screen, app, event);
}

static void update(Screen *screen, App *app, double now)
{
    LocalGame *hosting = (LocalGame *)screen;
    if (hosting->playing && hosting->watch.path && file_watch_poll(&hosting->watch, now))
        reload(hosting);
    if (hosting->next_server)
        await_next(hosting, app, now);
    if (hosting->playing)
        hosting->playing->update(hosting->playing, app, now);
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
    const LocalGame *hosting = (LocalGame *)screen;
    if (hosting->playing)
        hosting->playing->draw(hosting->playing, frame);
    else
        widget_notice(frame, palette.accent, "Casting off", "Starting a server of your own",
                      "cancel");
    if (frame->now < hosting->banner.until)
        draw_banner(frame, &hosting->banner);
}

static void destroy(Screen *screen)
{
    abandon_next((LocalGame *)screen);
    stop_playing((LocalGame *)screen);
    free(screen);
}

Screen *local_game_screen(const JoinRequest *join_request, const char *course)
{
    LocalGame *hosting = allocate(1, sizeof *hosting);
    hosting->screen = (Screen){take_event, update, draw, destroy};
    JoinRequest own = *join_request;
    own.session.own_server = true;
    own.course = course;
    join_request_copy(&hosting->kept, &own);
    hosting->course_name = hosting->kept.join_request.course;
    hosting->plan =
        (LocalServerOptions){.bots = course && catalogue_is_workshop(course) ? 0 : RIVALS,
                             .courses = {hosting->course_name},
                             .course_count = course != NULL};
    hosting->next_course = course ? catalogue_builtin(course) : NULL;
    if (course && !hosting->next_course) {
        hosting->watch = file_watch_start(hosting->course_name);
        /* If it cannot be opened, the server will say why. */
        hosting->next_course = catalogue_open(course, &(Error){0});
    }
    hosting->next_server = local_server_create(&hosting->plan);
    return &hosting->screen;
}
