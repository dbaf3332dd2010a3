#include "client/app/screens/connect_error.h"

#include "client/app/screens/local_game.h"
#include "client/app/ui/page.h"
#include "shared/platform/clock.h"

#include <string.h>

/* With no home screen and no input, the screen closes itself, so that a script does not hang. */
static const double seconds_to_read = 8;
static const double seconds_to_answer = 30;

enum { PICK_ANSWER = 1, PICK_RETRY, PICK_LEAVE };

typedef struct {
    Page page;
    OwnedJoinRequest request;
    DisconnectCause cause;
    TextField answer; /* of size 0 if nothing is asked */
    bool asks_address;
    double closes_at;
} ConnectError;

/* One server's password is not for another. */
static bool apply_address(ConnectError *dialog, Error *error)
{
    SessionConfig *session = &dialog->request.join_request.session;
    const char *address = text_field_trim(&dialog->answer);
    if (!address[0])
        return error_set(error, "type the address that the host gave you");
    if (strcmp(address, dialog->request.address) != 0)
        session->password = (Password){0};
    session->address = address;
    return true;
}

static const char *question(const ConnectError *dialog)
{
    if (dialog->asks_address)
        return "Address";
    return dialog->answer.masked ? "Password" : "Name";
}

static bool apply_answer(ConnectError *dialog, Error *error)
{
    SessionConfig *session = &dialog->request.join_request.session;
    if (dialog->cause == DISCONNECT_PASSWORD)
        return password_parse(&session->password, dialog->answer.text, error);
    if (dialog->asks_address)
        return apply_address(dialog, error);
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
        menu_complain(&dialog->page.menu, &error);
        return;
    }
    app_clear_error(app);
    app_show(app, join_request->session.own_server
                      ? local_game_screen(join_request, join_request->course)
                      : in_game_screen(app, join_request, NULL, clock_seconds()));
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    if (selection.id == PICK_ANSWER || selection.id == PICK_RETRY)
        retry((ConnectError *)page, app);
    else
        app_leave(app);
}

static void list(Page *page, App *app)
{
    ConnectError *dialog = (ConnectError *)page;
    Menu *menu = &page->menu;
    if (dialog->answer.size > 0)
        menu_add(menu, (Row){PICK_ANSWER, .field = &dialog->answer}, question(dialog));
    const bool was_refused = dialog->answer.size > 0 && !dialog->asks_address;
    Row *row = menu_add(menu, (Row){.id = PICK_RETRY}, was_refused ? "Join" : "Try again");
    if (!dialog->request.join_request.session.own_server && !dialog->asks_address)
        row_set_detail(row, "%s", dialog->request.address);
    row = menu_add(menu, (Row){.id = PICK_LEAVE}, app_has_home(app) ? "Back to the menu" : "Quit");
    if (app_has_home(app) || page->used)
        return;
    const double left = dialog->closes_at - clock_seconds();
    row_set_detail(row, "in %.0f s", ceil(max_real(left, 1)));
    if (left <= 0)
        app_leave(app);
}

Screen *connect_error_screen(App *app, const JoinRequest *join_request, DisconnectCause cause,
                             const Error *reason)
{
    app_report(app, reason);
    static const PageKind kind = {.list = list, .pick = pick};
    ConnectError *dialog = page_create(
        sizeof *dialog, &kind, join_request->session.spectator ? "Cannot watch" : "Cannot play");
    dialog->cause = cause;
    join_request_copy(&dialog->request, join_request);
    menu_complain(&dialog->page.menu, reason);
    if (cause == DISCONNECT_PASSWORD) {
        dialog->page.menu.title = "Password needed";
        dialog->page.menu.alarming = join_request->session.password.set;
        dialog->answer = (TextField){PASSWORD_BYTES_MAX + 1, .masked = true};
    } else if (cause == DISCONNECT_NAME) {
        dialog->page.menu.title = "Choose another name";
        dialog->answer.size = NAME_SIZE;
        text_field_set(&dialog->answer, dialog->request.name);
    } else if (cause == DISCONNECT_OTHER && join_request->typed) {
        dialog->asks_address = true;
        dialog->answer.size = sizeof dialog->request.address;
        text_field_set(&dialog->answer, dialog->request.address);
    }
    const double timeout = dialog->answer.size > 0 ? seconds_to_answer : seconds_to_read;
    dialog->closes_at = clock_seconds() + timeout;
    return &dialog->page.screen;
}
