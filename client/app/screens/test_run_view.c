#include "client/app/screens/test_run_view.h"

#include "client/app/hud/hint.h"
#include "client/app/ui/widgets.h"

bool test_run_view_suits(const Course *course)
{
    return kit_game(course->level.kit) == GAME_RACE && level_seats(&course->level) == 1;
}

static bool is_press_of(const SDL_Event *event, uint8_t button)
{
    return event->type == SDL_MOUSEBUTTONDOWN && event->button.button == button;
}

bool test_run_view_is_click(const Controls *controls, const SDL_Event *event)
{
    return is_press_of(event, SDL_BUTTON_MIDDLE) ||
           (is_press_of(event, SDL_BUTTON_LEFT) && controls_is_held(controls, ACTION_DRAG));
}

void test_run_view_start(TestRunView *test, const Course *course, TestPlace place)
{
    Course *before = test->course;
    test->course = course_retain(course);
    course_release(before);
    test_run_start(&test->run, course, place);
    test->waiting = true;
    scene_renderer_reset(&test->renderer);
}

void test_run_view_stop(TestRunView *test)
{
    course_release(test->course);
    test->course = NULL;
    controls_release(&test->controls);
}

/* Returns whether the event chose a point, on the map or in the world. */
static bool handle_click(TestRunView *test, const App *app, const SDL_Event *event)
{
    const Vec2 at = vec_scale(app_pointer(app), test->layout_scale);
    const bool on_map = is_press_of(event, SDL_BUTTON_LEFT) && bounds_contain(test->map.panel, at);
    if (!on_map && !test_run_view_is_click(&test->controls, event))
        return false;
    const Vec2 point = on_map ? transform_from_pixels(test->map.space, at)
                              : scene_renderer_point(&test->renderer, app_pointer(app));
    test_run_view_start(test, test->course, test_place_at(&test->course->level, point));
    return true;
}

bool test_run_view_event(TestRunView *test, App *app, const SDL_Event *event)
{
    test->controls.keymap = app_keymap(app);
    if (handle_click(test, app, event))
        return false;
    const Action action = controls_event(&test->controls, event);
    scene_renderer_act(&test->renderer, action);
    return action == ACTION_RESTART || action == ACTION_LEAVE;
}

void test_run_view_update(TestRunView *test, const App *app, double now)
{
    test->run.outfit = app_profile(app)->settings.outfit;
    LocalRun *run = &test->run;
    test->pointer = scene_renderer_point(&test->renderer, app_pointer(app));
    if (test->waiting) {
        const Input input =
            controls_take(&test->controls, local_run_aim(&test->run, 0, test->pointer));
        test->waiting = input.buttons == 0 && input.move == 0;
        if (!test->waiting)
            local_run_step(run, input_alone(input));
    } else {
        local_run_elapse(run, now - test->now);
    }
    test->now = now;
    while (local_run_is_due(run))
        local_run_step(run, input_alone(controls_take(
                                &test->controls, local_run_aim(&test->run, 0, test->pointer))));
}

static void draw_status(const TestRunView *test, const Frame *frame)
{
    const Progress *progress = &test->run.state.progress;
    char line[64];
    text_format(line, sizeof line, "Checkpoint %u of %u", progress->stage,
                game_stage_count(&test->course->level));
    const Bounds box = widget_panel(frame, (Vec2){MARGIN + 150, MARGIN}, (Vec2){300, 128});
    const TextStyle body = {17, palette.ink, .align = ALIGN_LEFT};
    text_draw(frame, vec_add(box.min, (Vec2){14, 23}),
              (TextStyle){19, palette.accent, .bold = true}, "Test run: it sets no time");
    text_draw(frame, vec_add(box.min, (Vec2){14, 49}), body,
              progress->finished ? "Finished" : line);
    text_draw(frame, vec_add(box.min, (Vec2){14, 73}), body,
              test->waiting ? "Move to go on, or click the map" : "Click the map to go anywhere");
    widget_reminder(frame, vec_add(box.min, (Vec2){14, 104}), ACTION_RESTART, "timed run");
}

void test_run_view_draw(TestRunView *test, const Frame *frame)
{
    Scene *scene = &test->scene;
    const Level *level = &test->course->level;
    const Vec2 pixels = frame->canvas->size;
    local_run_scene(&test->run, scene);
    controls_preview_aim(&test->controls, local_run_aim(&test->run, 0, test->pointer),
                         &scene->focus_input.seats[0]);
    scene_renderer_draw(&test->renderer, frame, scene);
    draw_status(test, frame);
    test->layout_scale = frame->size.x / pixels.x;
    test->map = minimap_place(&level->geometry, (Vec2){frame->size.x - MARGIN, MARGIN},
                              (Vec2){frame->size.x / 2, 130});
    minimap_draw(&test->map, frame, scene,
                 (Bounds){scene_renderer_point(&test->renderer, (Vec2){0, pixels.y}),
                          scene_renderer_point(&test->renderer, (Vec2){pixels.x, 0})});
    const Help help = game_renderer_for(test->course)->help(level, 0);
    const Bounds foot = widget_controls(frame, layout_foot(frame, false), help.items);
    if (hint_for(scene)[0])
        hint_draw(frame, foot, hint_for(scene), false);
}
