#include "client/view/screens/failure.h"

#include "client/view/hud/widgets.h"
#include "shared/base/memory.h"

#include <stdlib.h>

/* It closes by itself, so that a script is not left waiting for a key. */
static const double seconds_shown = 8;

typedef struct {
    Screen screen;
    Error cause;
    double closes_at; /* 0 until it is first updated */
} Failure;

static void update(Screen *screen, App *app, double now)
{
    Failure *failure = (Failure *)screen;
    if (failure->closes_at == 0)
        failure->closes_at = now + seconds_shown;
    if (now >= failure->closes_at)
        app_quit(app);
}

static void draw(Screen *screen, const Frame *frame)
{
    const Failure *failure = (Failure *)screen;
    char leave[32];
    text_format(leave, sizeof leave, "quit (%.0f)",
                ceil(greater(failure->closes_at - frame->now, 1)));
    widget_notice(frame, palette.danger, "Cannot play", failure->cause.text, leave);
}

static void destroy(Screen *screen)
{
    free(screen);
}

Screen *failure_screen(App *app, const Error *cause)
{
    app_report(app, cause);
    Failure *failure = allocate(1, sizeof *failure);
    *failure = (Failure){{screen_quit_on_leave, update, draw, destroy}, *cause, 0};
    return &failure->screen;
}
