#include "client/app/screens/replay_viewer.h"

#include "client/app/hud/playback/replay_controls.h"
#include "client/app/hud/playback/timeline.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/ui/widgets.h"
#include "shared/base/memory.h"
#include "shared/platform/job.h"

#include <stdlib.h>

enum {
    SCRUB_SPEED = 8,
    SEEK_TICKS = 2 * TICK_HZ,
    TRAIL_TICKS = TRAIL_POINTS * TICK_HZ / TRAIL_HZ,
    TRAIL_STEP = TICK_HZ / TRAIL_HZ,
};

/* A job's data. Making keyframes and verifying each simulate the whole run, which can take seconds.
 */
typedef struct {
    Replay replay;
    Playback playback;
    Error mismatch; /* why the replay does not verify; empty if it does */
} PreparedReplay;

typedef struct {
    Screen screen;
    Job *job;
    Playback *playback; /* in the job's data; NULL until that is done */
    const char *warning;
    double now; /* of the latest update; 0 before the first */
    Controls controls;
    bool dragging;
    bool scrubbing;  /* with a finger */
    Bounds timeline; /* as last drawn, in layout units */
    double scale;    /* pixels per layout unit; 0 before the first frame */
    double animated; /* the tick that trails and ropes have reached */
    SceneRenderer renderer;
    Scene scene;
} ReplayViewer;

static void prepare_replay(void *data)
{
    PreparedReplay *prepared = data;
    prepared->playback = playback_create(&prepared->replay);
    RunState end;
    replay_verify(&prepared->replay, &end, &prepared->mismatch);
}

static void clear_replay(void *data)
{
    PreparedReplay *prepared = data;
    playback_destroy(&prepared->playback);
    replay_destroy(&prepared->replay);
}

static bool is_ready(ReplayViewer *viewer)
{
    PreparedReplay *prepared = job_result(viewer->job);
    if (prepared) {
        viewer->playback = &prepared->playback;
        viewer->warning = prepared->mismatch.text;
    }
    return prepared != NULL;
}

static Vec2 pointer_of(const ReplayViewer *viewer, const App *app)
{
    return vec_scale(app_pointer(app), 1 / viewer->scale);
}

static void seek_to(ReplayViewer *viewer, double x)
{
    Playback *playback = viewer->playback;
    playback_seek(playback, round(timeline_share(viewer->timeline, x) * playback->end.ticks));
}

static void follow_pointer(ReplayViewer *viewer, const App *app)
{
    seek_to(viewer, pointer_of(viewer, app).x);
}

/* A finger scrubs on the timeline, and a tap anywhere else pauses. */
static void handle_gesture(ReplayViewer *viewer, Gesture gesture)
{
    if (gesture.kind == GESTURE_NONE || viewer->scale == 0)
        return;
    const bool on_timeline = bounds_contain(viewer->timeline, gesture.start);
    viewer->scrubbing =
        on_timeline && (gesture.kind == GESTURE_PRESS || gesture.kind == GESTURE_DRAG);
    if (viewer->scrubbing)
        seek_to(viewer, gesture.at.x);
    else if (gesture.kind == GESTURE_TAP && !on_timeline)
        playback_toggle(viewer->playback);
}

static void handle_click(ReplayViewer *viewer, const App *app, const SDL_MouseButtonEvent *click)
{
    if (click->button != SDL_BUTTON_LEFT || viewer->scale == 0)
        return;
    const bool on_timeline = bounds_contain(viewer->timeline, pointer_of(viewer, app));
    if (viewer->dragging)
        follow_pointer(viewer, app);
    viewer->dragging = click->state == SDL_PRESSED && on_timeline;
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    ReplayViewer *viewer = (ReplayViewer *)screen;
    if (!is_ready(viewer)) {
        screen_await_leave(screen, app, event);
        return;
    }
    Playback *playback = viewer->playback;
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        handle_click(viewer, app, &event->button);
    handle_gesture(viewer, touch_gesture_of(event));
    if (key_focus_lost(event))
        viewer->scrubbing = false;
    viewer->controls.keymap = app_keymap(app);
    const bool repeat = event->type == SDL_KEYDOWN && event->key.repeat;
    const Action action = repeat ? keymap_action(app_keymap(app), (Key)event->key.keysym.scancode)
                                 : controls_event(&viewer->controls, event);
    if (action == ACTION_LEFT || action == ACTION_RIGHT)
        playback_seek(playback, playback->tick + (action == ACTION_LEFT ? -1 : 1) * SEEK_TICKS);
    else if (action == ACTION_STEP_BACK || action == ACTION_STEP_ON)
        playback_step(playback, action == ACTION_STEP_BACK ? -1 : 1);
    else if (repeat)
        return;
    else if (action == ACTION_REEL_IN || action == ACTION_REEL_OUT)
        playback_shift(playback, action == ACTION_REEL_OUT ? -1 : 1);
    else if (action == ACTION_JUMP)
        playback_toggle(playback);
    else if (action == ACTION_RESTART)
        playback_seek(playback, 0);
    else if (action == ACTION_LEAVE)
        app_leave(app);
    else
        scene_renderer_act(&viewer->renderer, action);
}

static void update(Screen *screen, App *app, double now)
{
    ReplayViewer *viewer = (ReplayViewer *)screen;
    if (!is_ready(viewer))
        return;
    Playback *playback = viewer->playback;
    const double seconds = viewer->now > 0 ? min_real(now - viewer->now, 0.25) : 0;
    const double scrub = gamepad_aim(&viewer->controls.pad).x;
    if (viewer->dragging)
        follow_pointer(viewer, app);
    else if (scrub != 0)
        playback_seek(playback, playback->tick + scrub * SCRUB_SPEED * seconds * TICK_HZ);
    else if (!viewer->scrubbing)
        playback_elapse(playback, seconds);
    viewer->now = now;
}

/* Advances trails and ropes by the replay's time, so that they stop in a pause and are right after
 * a seek. Leaves the scene at the playhead. */
static void catch_up(ReplayViewer *viewer)
{
    const double tick = viewer->playback->tick;
    if (tick < viewer->animated || tick > viewer->animated + TRAIL_TICKS) {
        scene_renderer_reset(&viewer->renderer);
        viewer->animated = max_real(tick - TRAIL_TICKS, 0);
    }
    do {
        const double next = min_real(viewer->animated + TRAIL_STEP, tick);
        playback_scene(viewer->playback, next, &viewer->scene);
        scene_renderer_update(&viewer->renderer, &viewer->scene,
                              (next - viewer->animated) * TICK_SECONDS);
        viewer->animated = next;
    } while (viewer->animated < tick);
}

static void draw(Screen *screen, const Frame *frame)
{
    ReplayViewer *viewer = (ReplayViewer *)screen;
    if (!viewer->playback) {
        widget_notice(frame, palette.accent, "Checking the replay", "", "cancel");
        return;
    }
    viewer->scale = canvas_layout_scale(frame->canvas);
    catch_up(viewer);
    scene_renderer_show(&viewer->renderer, frame, &viewer->scene);
    viewer->timeline =
        replay_controls_draw(frame, viewer->playback, &viewer->scene, viewer->warning);
}

static void destroy(Screen *screen)
{
    job_release(&((ReplayViewer *)screen)->job);
    free(screen);
}

Screen *replay_viewer_screen(Replay *replay)
{
    ReplayViewer *viewer = allocate(1, sizeof *viewer);
    viewer->screen = (Screen){handle_event, update, draw, destroy};
    static const JobKind kind = {prepare_replay, .clear = clear_replay};
    PreparedReplay *prepared = allocate(1, sizeof *prepared);
    prepared->replay = *replay;
    *replay = (Replay){0};
    viewer->job = job_start(&kind, prepared);
    return &viewer->screen;
}
