#include "client/view/screens/theatre.h"

#include "client/view/hud/transport.h"
#include "client/view/stage.h"
#include "shared/base/memory.h"

#include <stdlib.h>

enum {
    SCRUB_SPEED = 8,
    SEEK_TICKS = 2 * TICK_HZ,
    MEMORY_TICKS = TRAIL_POINTS * TICK_HZ / TRAIL_HZ,
    MEMORY_STEP = TICK_HZ / TRAIL_HZ,
};

typedef struct {
    Screen screen;
    Replay replay;
    Playback playback;
    Error doubt;
    double now; /* of the latest update; 0 before the first */
    Controls controls;
    bool dragging;
    Vec2 size;         /* of the window as last drawn, in layout units */
    double scale;      /* pixels a layout unit; 0 before the first frame */
    double remembered; /* the tick that the stage's memory has reached */
    Stage stage;
    Scene scene;
} Theatre;

static Vec2 pointer_of(const Theatre *theatre, const App *app)
{
    return vec_scale(app_pointer(app), 1 / theatre->scale);
}

static void follow_pointer(Theatre *theatre, const App *app)
{
    Playback *playback = &theatre->playback;
    const double share = transport_share(theatre->size, pointer_of(theatre, app).x);
    playback_seek(playback, round(share * playback->end.ticks));
}

static void take_click(Theatre *theatre, const App *app, const SDL_MouseButtonEvent *click)
{
    if (click->button != SDL_BUTTON_LEFT || theatre->scale == 0)
        return;
    const bool on_timeline =
        bounds_overlap(transport_bounds(theatre->size), bounds_around(pointer_of(theatre, app), 0));
    if (theatre->dragging)
        follow_pointer(theatre, app);
    theatre->dragging = click->state == SDL_PRESSED && on_timeline;
}

static void take_event(Screen *screen, App *app, const SDL_Event *event)
{
    Theatre *theatre = (Theatre *)screen;
    Playback *playback = &theatre->playback;
    if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP)
        take_click(theatre, app, &event->button);
    theatre->controls.keymap = app_keymap(app);
    const bool repeat = event->type == SDL_KEYDOWN && event->key.repeat;
    const Action action = repeat ? keymap_action(app_keymap(app), (Key)event->key.keysym.scancode)
                                 : controls_event(&theatre->controls, event);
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
        stage_act(&theatre->stage, action);
}

static void update(Screen *screen, App *app, double now)
{
    Theatre *theatre = (Theatre *)screen;
    Playback *playback = &theatre->playback;
    const double seconds = theatre->now > 0 ? lesser(now - theatre->now, 0.25) : 0;
    const double scrub = pad_aim(&theatre->controls.pad).x;
    if (theatre->dragging)
        follow_pointer(theatre, app);
    else if (scrub != 0)
        playback_seek(playback, playback->tick + scrub * SCRUB_SPEED * seconds * TICK_HZ);
    else
        playback_elapse(playback, seconds);
    theatre->now = now;
}

/* Trails and ropes live by the run's time, so they hold still in a pause and are right after a
 * seek. Leaves the scene at the playhead. */
static void catch_up(Theatre *theatre)
{
    const double tick = theatre->playback.tick;
    if (tick < theatre->remembered || tick > theatre->remembered + MEMORY_TICKS) {
        stage_forget(&theatre->stage);
        theatre->remembered = greater(tick - MEMORY_TICKS, 0);
    }
    do {
        const double next = lesser(theatre->remembered + MEMORY_STEP, tick);
        playback_scene(&theatre->playback, next, &theatre->scene);
        stage_remember(&theatre->stage, &theatre->scene,
                       (next - theatre->remembered) * TICK_SECONDS);
        theatre->remembered = next;
    } while (theatre->remembered < tick);
}

static void draw(Screen *screen, const Frame *frame)
{
    Theatre *theatre = (Theatre *)screen;
    theatre->size = frame->size;
    theatre->scale = canvas_layout_scale(frame->canvas);
    catch_up(theatre);
    stage_show(&theatre->stage, frame, &theatre->scene);
    transport_draw(frame, &theatre->playback, &theatre->scene, theatre->doubt.text);
}

static void destroy(Screen *screen)
{
    playback_destroy(&((Theatre *)screen)->playback);
    replay_destroy(&((Theatre *)screen)->replay);
    free(screen);
}

Screen *theatre_screen(Replay *replay)
{
    Theatre *theatre = allocate(1, sizeof *theatre);
    theatre->screen = (Screen){take_event, update, draw, destroy};
    theatre->replay = *replay;
    *replay = (Replay){0};
    theatre->playback = playback_create(&theatre->replay);
    RunState end;
    replay_verify(&theatre->replay, &end, &theatre->doubt);
    return &theatre->screen;
}
