/* What "hawser play FILE" shows instead of the timed game during a test run. */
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
} CourseTest;

/* Whether the course has test runs: it must be a race for one. */
bool course_test_suits(const Course *course);
/* Whether the event is a click that starts one: with the middle button, or with the left while the
 * drag key is held. */
bool course_test_is_click(const Controls *controls, const SDL_Event *event);

/* Starts, or starts again. It takes a reference to the course. */
void course_test_start(CourseTest *test, const Course *course, TestPlace place);
void course_test_stop(CourseTest *test);

/* Returns whether the player wants to go back to the timed game. */
bool course_test_event(CourseTest *test, App *app, const SDL_Event *event);
void course_test_update(CourseTest *test, const App *app, double now);
void course_test_draw(CourseTest *test, const Frame *frame);
