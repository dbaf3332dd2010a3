#include "client/view/screens/failure.h"

#include "client/view/menu/menu.h"
#include "client/view/screens/hosting.h"
#include "shared/base/clock.h"
#include "shared/base/memory.h"

#include <stdlib.h>

/* With no menu behind it and nobody at the keys it closes, so that a script is not left waiting. */
static const double seconds_to_read = 8;
static const double seconds_to_answer = 30;

enum { PICK_ANSWER = 1, PICK_RETRY, PICK_LEAVE };

typedef struct {
    Screen screen;
    KeptVisit kept;
    FarewellCause cause;
    Field answer; /* of size 0 if nothing is asked */
    double closes_at;
    Menu menu;
} Failure;

static bool take_answer(Failure *failure, Error *error)
{
    SessionConfig *session = &failure->kept.visit.session;
    if (failure->cause == FAREWELL_PASSWORD)
        return password_parse(&session->password, failure->answer.text, error);
    if (failure->cause != FAREWELL_NAME)
        return true;
    session->name = field_trim(&failure->answer);
    return name_check(session->name, error);
}

static void retry(Failure *failure, App *app)
{
    const Visit *visit = &failure->kept.visit;
    Error error;
    if (!take_answer(failure, &error)) {
        menu_complain(&failure->menu, &error);
        return;
    }
    app_forgive(app);
    app_show(app, visit->session.own_server ? hosting_screen(visit, visit->course)
                                            : online_screen(app, visit, NULL, clock_seconds()));
}

static void take_event(Screen *screen, App *app, const SDL_Event *event)
{
    Failure *failure = (Failure *)screen;
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
        event->type == SDL_CONTROLLERBUTTONDOWN)
        failure->closes_at = INFINITY;
    const int id = menu_event(&failure->menu, event).id;
    if (id == PICK_ANSWER || id == PICK_RETRY)
        retry(failure, app);
    else if (id == PICK_LEAVE || id == MENU_BACK)
        app_leave(app);
}

static void update(Screen *screen, App *app, double now)
{
    Failure *failure = (Failure *)screen;
    Menu *menu = &failure->menu;
    menu_repeat(menu, now);
    menu_begin(menu);
    if (failure->answer.size > 0)
        menu_add(menu, (Row){PICK_ANSWER, .field = &failure->answer},
                 failure->answer.masked ? "Password" : "Name");
    Row *row = menu_add(menu, (Row){.id = PICK_RETRY}, failure->answer.size ? "Join" : "Try again");
    if (!failure->kept.visit.session.own_server)
        text_copy(row->detail, sizeof row->detail, failure->kept.address);
    row = menu_add(menu, (Row){.id = PICK_LEAVE}, app_has_home(app) ? "Back to the menu" : "Quit");
    if (isfinite(failure->closes_at))
        text_format(row->detail, sizeof row->detail, "in %.0f s",
                    ceil(greater(failure->closes_at - now, 1)));
    menu_end(menu);
    field_allow_typing(menu_has_field(menu));
    if (now >= failure->closes_at)
        app_leave(app);
}

static void draw(Screen *screen, const Frame *frame)
{
    menu_draw_screen(&((Failure *)screen)->menu, frame);
}

static void destroy(Screen *screen)
{
    free(screen);
}

Screen *failure_screen(App *app, const Visit *visit, FarewellCause cause, const Error *reason)
{
    app_report(app, reason);
    Failure *failure = allocate(1, sizeof *failure);
    failure->screen = (Screen){take_event, update, draw, destroy};
    failure->cause = cause;
    visit_keep(&failure->kept, visit);
    menu_complain(&failure->menu, reason);
    failure->menu.title = "Cannot play";
    if (cause == FAREWELL_PASSWORD) {
        failure->menu.title = "A private server";
        failure->menu.alarming = visit->session.password.set;
        failure->answer = (Field){PASSWORD_BYTES_MAX + 1, .masked = true};
    } else if (cause == FAREWELL_NAME) {
        failure->menu.title = "Choose another name";
        failure->answer.size = NAME_SIZE;
        field_set(&failure->answer, failure->kept.name);
    }
    const double patience = failure->answer.size > 0 ? seconds_to_answer : seconds_to_read;
    failure->closes_at = app_has_home(app) ? (double)INFINITY : clock_seconds() + patience;
    return &failure->screen;
}
