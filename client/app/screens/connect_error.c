#include "client/app/screens/connect_error.h"

#include "client/app/screens/local_game.h"
#include "client/app/ui/menu.h"
#include "shared/base/memory.h"
#include "shared/platform/clock.h"

#include <stdlib.h>

/* With no home screen and no input, the screen closes itself, so that a script does not hang. */
static const double seconds_to_read = 8;
static const double seconds_to_answer = 30;

enum { PICK_ANSWER = 1, PICK_RETRY, PICK_LEAVE };

typedef struct {
    Screen screen;
    OwnedJoinRequest request;
    DisconnectCause cause;
    TextField answer; /* of size 0 if nothing is asked */
    double closes_at;
    Menu menu;
} ConnectError;

static bool apply_answer(ConnectError *dialog, Error *error)
{
    SessionConfig *session = &dialog->request.join_request.session;
    if (dialog->cause == DISCONNECT_PASSWORD)
        return password_parse(&session->password, dialog->answer.text, error);
    if (dialog->cause != DISCONNECT_NAME)
        return true;
    session->name = text_field_trim(&dialog->answer);
    return name_check(session->name, error);
}

static void retry(ConnectError *dialog, App *app)
{
    const JoinRequest *join_request = &dialog->request.join_request;
    Error error;
    if (!apply_answer(dialog, &error)) {
        menu_complain(&dialog->menu, &error);
        return;
    }
    app_clear_error(app);
    app_show(app, join_request->session.own_server
                      ? local_game_screen(join_request, join_request->course)
                      : in_game_screen(app, join_request, NULL, clock_seconds()));
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    ConnectError *dialog = (ConnectError *)screen;
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
        event->type == SDL_CONTROLLERBUTTONDOWN)
        dialog->closes_at = INFINITY;
    const int id = menu_event(&dialog->menu, event).id;
    if (id == PICK_ANSWER || id == PICK_RETRY)
        retry(dialog, app);
    else if (id == PICK_LEAVE || id == MENU_BACK)
        app_leave(app);
}

static void update(Screen *screen, App *app, double now)
{
    ConnectError *dialog = (ConnectError *)screen;
    Menu *menu = &dialog->menu;
    menu_repeat(menu, now);
    menu_begin(menu);
    if (dialog->answer.size > 0)
        menu_add(menu, (Row){PICK_ANSWER, .field = &dialog->answer},
                 dialog->answer.masked ? "Password" : "Name");
    Row *row = menu_add(menu, (Row){.id = PICK_RETRY}, dialog->answer.size ? "Join" : "Try again");
    if (!dialog->request.join_request.session.own_server)
        text_copy(row->detail, sizeof row->detail, dialog->request.address);
    row = menu_add(menu, (Row){.id = PICK_LEAVE}, app_has_home(app) ? "Back to the menu" : "Quit");
    if (isfinite(dialog->closes_at))
        text_format(row->detail, sizeof row->detail, "in %.0f s",
                    ceil(max_real(dialog->closes_at - now, 1)));
    menu_end(menu);
    menu_allow_typing(menu, app_keymap(app)->touch);
    if (now >= dialog->closes_at)
        app_leave(app);
}

static void draw(Screen *screen, const Frame *frame)
{
    menu_draw_screen(&((ConnectError *)screen)->menu, frame);
}

static void destroy(Screen *screen)
{
    free(screen);
}

Screen *connect_error_screen(App *app, const JoinRequest *join_request, DisconnectCause cause,
                             const Error *reason)
{
    app_report(app, reason);
    ConnectError *dialog = allocate(1, sizeof *dialog);
    dialog->screen = (Screen){handle_event, update, draw, destroy};
    dialog->cause = cause;
    join_request_copy(&dialog->request, join_request);
    menu_complain(&dialog->menu, reason);
    dialog->menu.title = "Cannot play";
    if (cause == DISCONNECT_PASSWORD) {
        dialog->menu.title = "Password needed";
        dialog->menu.alarming = join_request->session.password.set;
        dialog->answer = (TextField){PASSWORD_BYTES_MAX + 1, .masked = true};
    } else if (cause == DISCONNECT_NAME) {
        dialog->menu.title = "Choose another name";
        dialog->answer.size = NAME_SIZE;
        text_field_set(&dialog->answer, dialog->request.name);
    }
    const double timeout = dialog->answer.size > 0 ? seconds_to_answer : seconds_to_read;
    dialog->closes_at = app_has_home(app) ? (double)INFINITY : clock_seconds() + timeout;
    return &dialog->screen;
}
