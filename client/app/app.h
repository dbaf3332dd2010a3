/* The main loop: it owns the window, and runs one screen at a time. */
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
    /* Mouse positions are in pixels. Fingers come as events for touch_event_of. */
    void (*event)(Screen *screen, App *app, const SDL_Event *event);
    /* Called before each frame, and at least 60 times a second while the window is hidden. */
    void (*update)(Screen *screen, App *app, double now);
    void (*draw)(Screen *screen, const Frame *frame);
    void (*destroy)(Screen *screen);
};

/* Opens the window. The profile must outlive it. */
App *app_create(Profile *profile, Error *error);
void app_destroy(App *app);

/* Takes ownership of `first`. Call it once, before the first app_frame. */
void app_start(App *app, Screen *first);
/* One turn of the loop: handles the waiting events, updates the screen, and draws it if `draw` is
 * set and the window is visible. `now` is from clock_seconds. It never sleeps, though drawing keeps
 * step with vsync. Returns false once the program should end. */
bool app_frame(App *app, double now, bool draw);
/* Closes the last screen. Returns the program's exit status. */
int app_stop(App *app);
/* The desktop's loop round those three, paced to the monitor. Returns the exit status. */
int app_run(App *app, Screen *first);

/* Takes ownership of `next`, which replaces the calling screen once that has returned. */
void app_show(App *app, Screen *next);
void app_quit(App *app);

/* Sets the screen that app_leave returns to. There is none if the command line named a game. */
void app_set_home(App *app, Screen *(*home)(App *app));
bool app_has_home(const App *app);
/* Returns to the home screen, or quits if there is none. */
void app_leave(App *app);

/* Prints the error. With no home screen it also sets the exit status, until app_clear_error. */
void app_report(App *app, const Error *error);
void app_clear_error(App *app);

Profile *app_profile(const App *app);
Keymap *app_keymap(App *app);

/* Acts as if a finger had been used, for a device that is known to have nothing else. */
void app_expect_touch(App *app);

/* The mouse's position, in pixels. */
Vec2 app_pointer(const App *app);

/* The event handler for a screen whose only action is to leave. */
void screen_await_leave(Screen *screen, App *app, const SDL_Event *event);
