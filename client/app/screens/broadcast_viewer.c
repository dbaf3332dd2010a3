#include "client/app/screens/broadcast_viewer.h"

#include "client/app/hud/playback/broadcast_hud.h"
#include "client/app/hud/playback/timeline.h"
#include "client/game/rival_teams.h"
#include "client/game/start_line.h"

#include <stdlib.h>

enum { HELP_SECONDS = 4 };

typedef struct {
    Screen screen;
    BroadcastClient client;
    const FollowerStatus *status;
    double now;
    Controls controls;
    bool scrubbing; /* the mouse or a finger holds the timeline */

    Scene scene;
    uint32_t jumps;  /* the status's, as of the last frame */
    double animated; /* the room's tick that trails and ropes have reached */
    SceneRenderer renderer;
    Spectator spectator;
    BroadcastHud hud;
} BroadcastViewer;

static void hear(void *context, const AiredEvent *event)
{
    BroadcastViewer *viewer = context;
    if (event->kind == AIRED_NOTICE || event->kind == AIRED_MISMATCH)
        broadcast_hud_notify(&viewer->hud, event->text, viewer->now);
}

/* Returns whether the event was the timeline's. */
static bool scrub(BroadcastViewer *viewer, const App *app, const SDL_Event *event)
{
    const Gesture gesture = touch_gesture_of(event);
    const bool button = key_of(event) == KEY_MOUSE + SDL_BUTTON_LEFT;
    const bool finger = gesture.kind != GESTURE_NONE;
    if (key_focus_lost(event))
        viewer->scrubbing = false;
    if (viewer->spectator.scale == 0 || !(finger || button || event->type == SDL_MOUSEMOTION))
        return false;
    const Vec2 pixels = button ? (Vec2){event->button.x, event->button.y} : app_pointer(app);
    const Vec2 at = finger ? gesture.at : vec_scale(pixels, 1 / viewer->spectator.scale);
    const bool press = gesture.kind == GESTURE_PRESS || (button && key_is_press(event));
    if (press)
        viewer->scrubbing = bounds_contain(viewer->hud.timeline, at);
    if (!viewer->scrubbing)
        return false;
    follower_seek(viewer->client.follower, lerp(viewer->status->oldest, viewer->status->newest,
                                                timeline_share(viewer->hud.timeline, at.x)));
    viewer->scrubbing = press || gesture.kind == GESTURE_DRAG || event->type == SDL_MOUSEMOTION;
    return true;
}

/* Returns whether it was one of the timeline's actions. */
static bool act(BroadcastViewer *viewer, Action action, bool may_seek)
{
    Follower *follower = viewer->client.follower;
    const FollowerStatus *status = viewer->status;
    if (may_seek && (action == ACTION_LEFT || action == ACTION_RIGHT))
        follower_seek(follower,
                      status->position + (action == ACTION_LEFT ? -1 : 1) * BROADCAST_SEEK_SECONDS);
    else if (action == ACTION_JUMP)
        follower_pause(follower, !status->paused);
    else if (action == ACTION_RESPAWN)
        follower_rewind_to_mishap(follower);
    else if (action == ACTION_READY)
        follower_catch_up(follower);
    else
        return false;
    /* Whoever goes back wants to see the same run again. */
    if (action == ACTION_RESPAWN)
        viewer->spectator.on_leader = viewer->spectator.roaming = false;
    return true;
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    BroadcastViewer *viewer = (BroadcastViewer *)screen;
    if (event->type == SDL_MOUSEMOTION || key_is_press(event))
        viewer->spectator.help_until =
            max_real(viewer->spectator.help_until, viewer->now + HELP_SECONDS);
    if (scrub(viewer, app, event))
        return;
    viewer->controls.keymap = app_keymap(app);
    const Action action = controls_event(&viewer->controls, event);
    /* Once the camera roams, the keys for left and right move it. */
    const bool may_seek = !viewer->spectator.roaming || touch_event_of(event);
    if (action == ACTION_LEAVE) {
        app_leave(app);
    } else if (!act(viewer, action, may_seek)) {
        scene_renderer_act(&viewer->renderer, action);
        spectator_event(&viewer->spectator, event, action);
    }
}

static void update(Screen *screen, App *app, double now)
{
    (void)app;
    BroadcastViewer *viewer = (BroadcastViewer *)screen;
    viewer->now = now;
    broadcast_client_update(&viewer->client, now);
    follower_scene(viewer->client.follower, &viewer->scene);
    if (viewer->jumps != viewer->status->jumps) {
        if (viewer->jumps == 0)
            viewer->spectator.on_leader =
                viewer->status->round.cup_size > 0 && !viewer->spectator.room.wanted[0];
        viewer->jumps = viewer->status->jumps;
        viewer->animated = viewer->scene.tick;
        viewer->hud.gaps.count = 0;
        if (!viewer->spectator.roaming)
            scene_renderer_reset(&viewer->renderer);
    }
    spectator_update(&viewer->spectator, &viewer->controls, now);
    time_gaps_record(&viewer->hud.gaps, &viewer->scene, &viewer->status->round);
    if (viewer->scene.course) {
        start_line_arrange(&viewer->scene, &viewer->status->round);
        rival_teams_link(&viewer->scene, &viewer->status->standings);
    }
}

static void draw(Screen *screen, const Frame *frame)
{
    BroadcastViewer *viewer = (BroadcastViewer *)screen;
    const Scene *scene = &viewer->scene;
    if (!scene->course) {
        broadcast_hud_draw_wait(frame, viewer->status, viewer->client.site);
        return;
    }
    /* By the broadcast's time, so that trails and ropes stop in a pause. */
    scene_renderer_update(&viewer->renderer, scene,
                          clamp((scene->tick - viewer->animated) * TICK_SECONDS, 0, 0.1));
    viewer->animated = scene->tick;
    scene_renderer_show(&viewer->renderer, frame, scene);
    const Round *round = &viewer->status->round;
    if (round->phase == PHASE_COUNTDOWN || round->phase == PHASE_HEAT)
        scene_renderer_count_down(&viewer->renderer, frame,
                                  (round->heat_start - scene->tick) * TICK_SECONDS);
    broadcast_hud_draw(&viewer->hud, frame, viewer->status, &viewer->spectator);
}

static void destroy(Screen *screen)
{
    broadcast_client_destroy(&((BroadcastViewer *)screen)->client);
    free(screen);
}

Screen *broadcast_viewer_screen(const BroadcastLink *link)
{
    BroadcastViewer *viewer = allocate(1, sizeof *viewer);
    viewer->screen = (Screen){handle_event, update, draw, destroy};
    viewer->client =
        broadcast_client_create(link, (FollowerDef){.listener = hear, .context = viewer});
    Follower *follower = viewer->client.follower;
    viewer->status = follower_status(follower);
    viewer->spectator = (Spectator){.room = follower_room_view(follower),
                                    .chooser = follower_run_chooser(follower),
                                    .renderer = &viewer->renderer,
                                    .scene = &viewer->scene};
    return &viewer->screen;
}
