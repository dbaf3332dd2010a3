/* The program's loop, which runs one screen at a time. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/app/input/keymap.h"
#include "client/app/profile.h"
#include "shared/base/error.h"

#include <SDL_events.h>

typedef struct App App;
typedef struct Screen Screen;

/* The first member of each screen's own struct. */
struct Screen {
    /* Mouse positions are in pixels. */
    void (*event)(Screen *screen, App *app, const SDL_Event *event);
    /* Called before each frame, and at least 60 times a second while the window is hidden. */
    void (*update)(Screen *screen, App *app, double now);
    void (*draw)(Screen *screen, const Frame *frame);
    void (*destroy)(Screen *screen);
};

/* Opens the window. The profile must outlive it. */
App *app_create(Profile *profile, Error *error);
void app_destroy(App *app);

/* Takes over `first`. Returns the program's exit status. */
int app_run(App *app, Screen *first);

/* Takes over `next`, which replaces the calling screen once that has returned. */
void app_show(App *app, Screen *next);
void app_quit(App *app);

/* Where app_leave goes. A program that the command line sent straight to a game has no home. */
void app_set_home(App *app, Screen *(*home)(App *app));
bool app_has_home(const App *app);
/* Goes home, or else quits. */
void app_leave(App *app);

/* Prints the cause. Without a home, the exit status says so too, until app_forgive. */
void app_report(App *app, const Error *error);
void app_forgive(App *app);

Profile *app_profile(const App *app);
Keymap *app_keymap(App *app);

/* In pixels. */
Vec2 app_pointer(const App *app);

/* The `event` of a screen that has no keys of its own. */
void screen_await_leave(Screen *screen, App *app, const SDL_Event *event);
