#include "client/view/screens/hosting.h"

#include "client/view/file_watch.h"
#include "client/view/hud/widgets.h"
#include "client/view/screens/failure.h"
#include "shared/base/memory.h"
#include "shared/courses/catalogue.h"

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
    KeptVisit kept;
    const char *course_name; /* or path; may be NULL */
    FileWatch watch;         /* its path is NULL unless the course is a file */
    Screen *playing;         /* NULL until the first server is up */

    ServerPlan plan;
    LocalServer *next_server;
    Course *next_course;
    Banner banner;
} Hosting;

static void abandon_next(Hosting *hosting)
{
    local_server_destroy(hosting->next_server);
    course_destroy(hosting->next_course);
    hosting->next_server = NULL;
    hosting->next_course = NULL;
}

static void refuse_save(Hosting *hosting, const Error *error)
{
    error_report("hawser", error);
    hosting->banner =
        (Banner){"Not reloaded: this is the last good save", *error, palette.danger, INFINITY};
}

static void reload(Hosting *hosting)
{
    abandon_next(hosting);
    Error error;
    hosting->next_course = catalogue_open(hosting->course_name, &error);
    if (hosting->next_course)
        hosting->next_server = local_server_create(&hosting->plan);
    else
        refuse_save(hosting, &error);
}

static void announce(Hosting *hosting, const Course *course, double now)
{
    warnings_print(&course->warnings);
    if (course->warnings.count > 0)
        hosting->banner = (Banner){"Loaded, with a warning", course->warnings.items[0],
                                   palette.accent, now + warning_seconds};
    else if (hosting->playing)
        hosting->banner =
            (Banner){"Reloaded", .colour = palette.good, .until = now + reloaded_seconds};
}

static void stop_playing(Hosting *hosting)
{
    if (hosting->playing)
        hosting->playing->destroy(hosting->playing);
}

static void enter_next(Hosting *hosting, App *app, double now)
{
    Course *course = hosting->next_course;
    if (course)
        announce(hosting, course, now);
    stop_playing(hosting);
    SessionConfig *session = &hosting->kept.visit.session;
    session->address = local_server_address(hosting->next_server);
    const char *racing =
        hosting->course_name && catalogue_is_workshop(hosting->course_name) ? "practice" : "race";
    session->room = course && kit_game(course->level.kit) == GAME_CRANE ? "crane" : racing;

    session->course = course;
    hosting->playing = online_screen(app, &hosting->kept.visit,
                                     helm_create(hosting->next_server, &hosting->plan), now);
    course_destroy(course);
    hosting->next_server = NULL;
    hosting->next_course = NULL;
}

static void await_next(Hosting *hosting, App *app, double now)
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
        app_show(app, failure_screen(app, &hosting->kept.visit, FAREWELL_OTHER, &error));
}

static void take_event(Screen *screen, App *app, const SDL_Event *event)
{
    Screen *playing = ((Hosting *)screen)->playing;
    if (playing)
        playing->event(playing, app, event);
    else
        screen_await_leave(screen, app, event);
}

static void update(Screen *screen, App *app, double now)
{
    Hosting *hosting = (Hosting *)screen;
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
    const TypeStyle body = {17, palette.ink, ALIGN_CENTRE, .max_width = 700};
    const char *detail = banner->detail.text;
    const Vec2 size =
        detail[0] ? (Vec2){740, 58 + type_paragraph_height(frame, body, detail)} : (Vec2){180, 52};
    const Vec2 top = {frame->size.x / 2, frame->size.y - ABOVE_CONTROLS - size.y};
    widget_panel(frame, top, size);
    type_draw(frame, (Vec2){top.x, top.y + 26},
              (TypeStyle){21, banner->colour, ALIGN_CENTRE, .bold = true}, banner->heading);
    type_paragraph(frame, (Vec2){top.x, top.y + 58}, body, detail);
}

static void draw(Screen *screen, const Frame *frame)
{
    const Hosting *hosting = (Hosting *)screen;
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
    abandon_next((Hosting *)screen);
    stop_playing((Hosting *)screen);
    free(screen);
}

Screen *hosting_screen(const Visit *visit, const char *course)
{
    Hosting *hosting = allocate(1, sizeof *hosting);
    hosting->screen = (Screen){take_event, update, draw, destroy};
    Visit own = *visit;
    own.session.own_server = true;
    own.course = course;
    visit_keep(&hosting->kept, &own);
    hosting->course_name = hosting->kept.visit.course;
    hosting->plan = (ServerPlan){.bots = course && catalogue_is_workshop(course) ? 0 : RIVALS,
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
