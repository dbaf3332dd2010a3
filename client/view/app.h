/* The program's loop, which runs one screen at a time. */
#pragma once

#include "client/view/gfx/frame.h"
#include "shared/base/error.h"

#include <SDL_events.h>

typedef struct App App;
typedef struct Screen Screen;

/* The first member of each screen's own struct. */
struct Screen {
    void (*event)(Screen *screen, App *app, const SDL_Event *event);
    /* Called before each frame, and at least 60 times a second while the window is hidden. */
    void (*update)(Screen *screen, App *app, double now);
    void (*draw)(Screen *screen, const Frame *frame);
    void (*destroy)(Screen *screen);
};

/* Opens the window. */
App *app_create(Error *error);
void app_destroy(App *app);

/* Takes over `first`. Returns the program's exit status. */
int app_run(App *app, Screen *first);

/* Takes over `next`, which replaces the calling screen once that has returned. */
void app_show(App *app, Screen *next);
void app_quit(App *app);
/* Prints the cause, and makes the exit status say so. */
void app_report(App *app, const Error *error);

/* In pixels. */
Vec2 app_pointer(const App *app);

/* The `event` of a screen that has no keys of its own. */
void screen_quit_on_leave(Screen *screen, App *app, const SDL_Event *event);
