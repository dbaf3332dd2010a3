/* What "hawser play FILE" shows in place of the timed game during a test run (game/test_run.h). */
#pragma once

#include "client/app/app.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/spectate/minimap.h"
#include "client/game/test_run.h"

/* All zero is not testing. */
typedef struct {
    Course *course; /* NULL unless it is testing */
    LocalRun run;
    bool waiting; /* time stands still until the player presses something */
    Controls controls;
    Vec2 pointer; /* in the world */
    double now;   /* of the latest update */
    SceneRenderer renderer;
    Scene scene;
    Minimap map;         /* as last drawn */
    double layout_scale; /* layout units to a pixel */
} TestRunView;

/* Whether the course has test runs: it must be a race for one. */
bool test_run_view_suits(const Course *course);
/* Whether the event is a click that starts one: with the middle button, or with the left while the
 * drag key is held. */
bool test_run_view_is_click(const Controls *controls, const SDL_Event *event);

/* Starts, or starts again. It takes a reference to the course. */
void test_run_view_start(TestRunView *test, const Course *course, TestPlace place);
void test_run_view_stop(TestRunView *test);

/* Returns whether the player wants to go back to the timed game. */
bool test_run_view_event(TestRunView *test, App *app, const SDL_Event *event);
void test_run_view_update(TestRunView *test, const App *app, double now);
void test_run_view_draw(TestRunView *test, const Frame *frame);
