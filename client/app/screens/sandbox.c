#include "client/app/screens/sandbox.h"

#include "client/app/hud/thumb_controls.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/screens/connect_error.h"
#include "client/app/ui/widgets.h"
#include "client/game/local_run.h"
#include "client/game/sandbox_tools.h"
#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"

#include <stdlib.h>

typedef struct {
    Screen screen;
    Course *course;
    LocalRun run;
    Controls controls;
    Drag drag;
    uint8_t drag_button; /* the mouse button that holds it */
    Vec2 pointer;        /* in the world */
    double now;          /* of the latest update */
    SceneRenderer renderer;
    Scene scene;
} Sandbox;

/* A course never changes once it is in use, so the next kit gets a new one. */
static void change_kit(Sandbox *sandbox, App *app)
{
    Course *course = catalogue_builtin(SANDBOX_NAME);
    course->level.kit = sandbox->course->level.kit;
    Error error;
    if (!sandbox_next_kit(course, &sandbox->run, &error))
        app_show(app, connect_error_screen(
                          app, &(JoinRequest){.session.own_server = true, .course = SANDBOX_NAME},
                          DISCONNECT_OTHER, &error));
    course_release(sandbox->course);
    sandbox->run.course = sandbox->course = course;
    sandbox->renderer.course = course->hash; /* so that the camera and ropes carry on */
}

/* Returns whether the event begins a drag, which must then not fire the hook too. */
static bool handle_drag(Sandbox *sandbox, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEBUTTONUP && event->button.button == sandbox->drag_button)
        sandbox->drag = (Drag){0};
    if (event->type != SDL_MOUSEBUTTONDOWN)
        return false;
    const uint8_t button = event->button.button;
    if (button != SDL_BUTTON_MIDDLE &&
        !(button == SDL_BUTTON_LEFT && controls_is_held(&sandbox->controls, ACTION_DRAG)))
        return false;
    sandbox->drag = drag_at(&sandbox->run.state.race, &sandbox->course->level, sandbox->pointer);
    sandbox->drag_button = button;
    return true;
}

/* A pad has no pointer, so it always drags the race, with the right stick. */
static void drag_by_pad(Sandbox *sandbox)
{
    const Gamepad *pad = &sandbox->controls.pad;
    const Race *race = &sandbox->run.state.race;
    if (gamepad_holds(pad, ACTION_DRAG)) {
        sandbox->drag = drag_at(race, &sandbox->course->level, race->racers[0].body.pos);
        sandbox->drag_button = 0;
        sandbox->pointer = vec_along(race->racers[0].body.pos, gamepad_aim(pad), 3);
    } else if (sandbox->drag_button == 0) {
        sandbox->drag = (Drag){0};
    }
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    Sandbox *sandbox = (Sandbox *)screen;
    sandbox->controls.keymap = app_keymap(app);
    if (event->type == SDL_MOUSEMOTION)
        sandbox->pointer = scene_renderer_point(&sandbox->renderer, app_pointer(app));
    if (handle_drag(sandbox, event))
        return;
    const Action action = controls_event(&sandbox->controls, event);
    scene_renderer_act(&sandbox->renderer, action);
    if (action == ACTION_LEAVE) {
        app_leave(app);
    } else if (action == ACTION_NEXT_KIT) {
        change_kit(sandbox, app);
    } else if (action == ACTION_RESTART) {
        local_run_start(&sandbox->run, sandbox->course);
        sandbox->drag = (Drag){0};
    }
}

static void update(Screen *screen, App *app, double now)
{
    Sandbox *sandbox = (Sandbox *)screen;
    LocalRun *run = &sandbox->run;
    sandbox->pointer = scene_renderer_point(&sandbox->renderer, app_pointer(app));
    run->outfit = app_profile(app)->settings.outfit;
    drag_by_pad(sandbox);
    /* Hold the camera during a mouse drag: following the dragged racer would move the pointer
     * too. */
    sandbox->renderer.still = sandbox->drag.kind != DRAG_NOTHING && sandbox->drag_button != 0;
    local_run_elapse(run, now - sandbox->now);
    sandbox->now = now;
    while (local_run_is_due(run)) {
        drag_pull(sandbox->drag, &run->state.race, &sandbox->course->level, sandbox->pointer);
        local_run_step(
            run, input_alone(controls_take(&sandbox->controls,
                                           local_run_aim(&sandbox->run, 0, sandbox->pointer))));
    }
}

/* Draws a ring round what is being dragged, or what a drag would pick up. */
static void draw_drag_ring(const Sandbox *sandbox, const Frame *frame)
{
    const Race *race = &sandbox->scene.focus.race;
    const Level *level = &sandbox->course->level;
    const bool holding = sandbox->drag.kind != DRAG_NOTHING;
    const Drag drag = holding ? sandbox->drag : drag_at(race, level, sandbox->pointer);
    const DragOutline outline = drag_outline(drag, race, level);
    if (outline.radius == 0 || !(holding || controls_is_held(&sandbox->controls, ACTION_DRAG)))
        return;
    frame->canvas->space = sandbox->renderer.world;
    canvas_ring(frame->canvas, outline.centre, outline.radius + 0.3, holding ? 0.14 : 0.06,
                palette.ink);
    if (holding)
        canvas_dashes(frame->canvas, outline.centre, sandbox->pointer, 0.07, 0.2, palette.ink);
    canvas_use_layout(frame->canvas);
}

static void draw_hud(const Sandbox *sandbox, const Frame *frame)
{
    static const ControlHelp tools[] = {
        {{ACTION_NEXT_KIT}, "next kit"}, {{ACTION_DRAG}, "hold to drag things"},
        {{ACTION_WORKINGS}, "workings"}, {{ACTION_RESTART}, "reset"},
        {{ACTION_NONE}, NULL},
    };
    const Course *course = sandbox->course;
    char kit[32];
    text_format(kit, sizeof kit, "%s kit", kit_name(course->level.kit));
    const bool compact = layout_is_compact(frame);
    const Vec2 top =
        compact ? (Vec2){COMPACT_MARGIN + 80, BELOW_BUTTONS} : (Vec2){MARGIN + 80, MARGIN};
    thumb_controls_draw(frame, course, 0);
    const Bounds box = widget_panel(frame, top, (Vec2){160, 72});
    text_draw(frame, vec_add(box.min, (Vec2){14, 23}), (TextStyle){19, palette.ink, .bold = true},
              course->title);
    text_draw(frame, vec_add(box.min, (Vec2){14, 50}),
              (TextStyle){19, palette.accent, .bold = true}, kit);
    static const Tool buttons[] = {{ACTION_LEAVE, "Leave"},
                                   {ACTION_NEXT_KIT, "Next kit"},
                                   {.action = ACTION_RESPAWN},
                                   {.action = ACTION_RESTART},
                                   {0}};
    if (compact)
        widget_toolbar(frame, buttons);
    else
        widget_controls_at(frame, (Vec2){frame->size.x / 2, MARGIN}, tools);
    const Help help = game_renderer_for(course)->help(&course->level, 0);
    widget_controls(frame, layout_foot(frame, false), help.items);
    if (sandbox->scene.focus.progress.finished)
        widget_prompt(frame, (Vec2){frame->size.x / 2, compact ? 144 : 112}, ACTION_RESTART,
                      "to go again");
}

static void draw(Screen *screen, const Frame *frame)
{
    Sandbox *sandbox = (Sandbox *)screen;
    local_run_scene(&sandbox->run, &sandbox->scene);
    controls_preview_aim(&sandbox->controls, local_run_aim(&sandbox->run, 0, sandbox->pointer),
                         &sandbox->scene.focus_input.seats[0]);
    scene_renderer_draw(&sandbox->renderer, frame, &sandbox->scene);
    draw_drag_ring(sandbox, frame);
    draw_hud(sandbox, frame);
}

static void destroy(Screen *screen)
{
    Sandbox *sandbox = (Sandbox *)screen;
    course_release(sandbox->course);
    free(sandbox);
}

Screen *sandbox_screen(double now)
{
    Sandbox *sandbox = allocate(1, sizeof *sandbox);
    sandbox->screen = (Screen){handle_event, update, draw, destroy};
    sandbox->course = catalogue_builtin(SANDBOX_NAME);
    sandbox->now = now;
    local_run_start(&sandbox->run, sandbox->course);
    return &sandbox->screen;
}
