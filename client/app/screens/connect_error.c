#include "client/app/screens/connect_error.h"

#include "client/app/screens/local_game.h"
#include "client/app/ui/menu.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"

#include <stdlib.h>

/* With no menu behind it and nobody at the keys it closes, so that a script is not left waiting. */
static const double seconds_to_read = 8;
static const double seconds_to_answer = 30;

enum { PICK_ANSWER = 1, PICK_RETRY, PICK_LEAVE };

typedef struct {
    Screen screen;
    OwnedJoinRequest kept;
    DisconnectCause cause;
    TextField answer; /* of size 0 if nothing is asked */
    double closes_at;
    Menu menu;
} Failure;

static bool take_answer(Failure *failure, Error *error)
{
    SessionConfig *session = &failure->kept.join_request.session;
    if (failure->cause == DISCONNECT_PASSWORD)
        return password_parse(&session->password, failure->answer.text, error);
    if (failure->cause != DISCONNECT_NAME)
        return true;
    session->name = text_field_trim(&failure->answer);
    return name_check(session->name, error);
}

static void retry(Failure *failure, App *app)
{
    const JoinRequest *join_request = &failure->kept.join_request;
    Error error;
    if (!take_answer(failure, &error)) {
        menu_complain(&failure->menu, &error);
        return;
    }
    app_clear_error(app);
    app_show(app, join_request->session.own_server
                      ? local_game_screen(join_request, join_request->course)
                      : in_game_screen(app, join_request, NULL, clock_seconds()));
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
    if (!failure->kept.join_request.session.own_server)
        text_copy(row->detail, sizeof row->detail, failure->kept.address);
    row = menu_add(menu, (Row){.id = PICK_LEAVE}, app_has_home(app) ? "Back to the menu" : "Quit");
    if (isfinite(failure->closes_at))
        text_format(row->detail, sizeof row->detail, "in %.0f s",
                    ceil(max_real(failure->closes_at - now, 1)));
    menu_end(menu);
    text_field_allow_typing(menu_has_field(menu));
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

Screen *connect_error_screen(App *app, const JoinRequest *join_request, DisconnectCause cause,
                             const Error *reason)
{
    app_report(app, reason);
    Failure *failure = allocate(1, sizeof *failure);
    failure->screen = (Screen){take_event, update, draw, destroy};
    failure->cause = cause;
    join_request_copy(&failure->kept, join_request);
    menu_complain(&failure->menu, reason);
    failure->menu.title = "Cannot play";
    if (cause == DISCONNECT_PASSWORD) {
        failure->menu.title = "A private server";
        failure->menu.alarming = join_request->session.password.set;
        failure->answer = (TextField){PASSWORD_BYTES_MAX + 1, .masked = true};
    } else if (cause == DISCONNECT_NAME) {
        failure->menu.title = "Choose another name";
        failure->answer.size = NAME_SIZE;
        text_field_set(&failure->answer, failure->kept.name);
    }
    const double patience = failure->answer.size > 0 ? seconds_to_answer : seconds_to_read;
    failure->closes_at = app_has_home(app) ? (double)INFINITY : clock_seconds() + patience;
    return &failure->screen;
}
