#include "client/app/spectate/spectator.h"

#include "client/app/gfx/camera.h"
#include "client/app/hud/standings.h"

enum { HELP_SECONDS = 10, CLICK_SLOP = 6, PICK_REACH = 36 };

/* Seconds to stay on a leader, so that a close race does not throw the camera back and forth. */
static const double leader_hold_seconds = 2;
static const double heights_a_second = 1.2, doublings_a_second = 1.5, wheel_factor = 1.2;

bool spectator_is_watching(const Spectator *spectator)
{
    const Scene *scene = spectator->scene;
    return scene->course && !scene->focus_is_own;
}

uint16_t spectator_leader(const Standings *standings, Phase phase, uint16_t own)
{
    uint16_t winner = NO_SLOT;
    for (int i = 0; i < standings->count; i++) {
        const Standing *row = &standings->leaders[i];
        if (row->slot != own && !(row->finished && phase == PHASE_HEAT))
            return row->slot;
        if (row->slot != own && winner == NO_SLOT)
            winner = row->slot;
    }
    return winner;
}

static Bounds course_bounds(const Spectator *spectator)
{
    return spectator->scene->course->level.geometry.bounds;
}

/* The crane is always fully in view, so it has no free camera. */
static bool can_roam(const Spectator *spectator)
{
    return kit_game(spectator->scene->course->level.kit) == GAME_RACE &&
           spectator->renderer->camera.placed;
}

static Framing *detach_camera(Spectator *spectator)
{
    spectator->roaming = true;
    return &spectator->renderer->camera.shown;
}

static void follow(Spectator *spectator, uint16_t slot)
{
    if (slot == NO_SLOT || slot == *spectator->room.own_slot)
        return;
    spectator->chooser.follow_slot(spectator->chooser.source, slot);
    spectator->roaming = spectator->on_leader = false;
}

static void follow_next(Spectator *spectator, int step)
{
    spectator->chooser.follow_next(spectator->chooser.source, step);
    spectator->roaming = spectator->on_leader = false;
}

static uint16_t racer_at(const Spectator *spectator, Vec2 pixels)
{
    const Scene *scene = spectator->scene;
    uint16_t picked = NO_SLOT;
    double least = PICK_REACH * spectator->scale;
    /* The followed seats come first, as negative numbers. */
    for (int i = -scene_seats(scene); i < scene->rival_count; i++) {
        const Pose pose =
            i < 0 ? game_pose(&scene->focus, -1 - i, &scene->course->level) : scene->rivals[i].pose;
        const double distance =
            vec_distance(transform_to_pixels(spectator->renderer->world, pose.pos), pixels);
        if (distance < least) {
            least = distance;
            picked = i < 0 ? scene_player(scene, -1 - i)->slot : scene->rivals[i].who.slot;
        }
    }
    return picked;
}

static void move_pointer(Spectator *spectator, Vec2 to)
{
    const SceneRenderer *renderer = spectator->renderer;
    const Vec2 from = spectator->pointer;
    spectator->pointer = to;
    if (spectator->grip == GRIP_CLICK &&
        vec_distance(to, spectator->gripped_at) > CLICK_SLOP * spectator->scale)
        spectator->grip = GRIP_WORLD;
    if (spectator->grip == GRIP_WORLD)
        camera_pan(
            detach_camera(spectator),
            vec_sub(scene_renderer_point(renderer, from), scene_renderer_point(renderer, to)),
            course_bounds(spectator));
    if (spectator->grip == GRIP_MAP) {
        const Vec2 place =
            transform_from_pixels(spectator->map.space, vec_scale(to, 1 / spectator->scale));
        camera_pan(detach_camera(spectator), vec_sub(place, renderer->camera.shown.centre),
                   course_bounds(spectator));
    }
}

static void press(Spectator *spectator, Vec2 pixels)
{
    const Vec2 at = vec_scale(pixels, 1 / spectator->scale);
    const uint16_t row = standings_slot_at(spectator->room.standings, spectator->standings, at);
    spectator->gripped_at = spectator->pointer = pixels;
    if (row != NO_SLOT)
        follow(spectator, row);
    else if (can_roam(spectator))
        spectator->grip = bounds_contain(spectator->map.panel, at) ? GRIP_MAP : GRIP_CLICK;
    move_pointer(spectator, pixels);
}

static void handle_mouse(Spectator *spectator, const SDL_Event *event)
{
    const bool left = key_of(event) == KEY_MOUSE + SDL_BUTTON_LEFT;
    if (event->type == SDL_MOUSEMOTION) {
        /* The release may have gone to a menu. */
        if (!(event->motion.state & SDL_BUTTON_LMASK))
            spectator->grip = GRIP_NONE;
        move_pointer(spectator, (Vec2){event->motion.x, event->motion.y});
    } else if (left && key_is_press(event)) {
        press(spectator, (Vec2){event->button.x, event->button.y});
    } else if (left) {
        if (spectator->grip == GRIP_CLICK)
            follow(spectator, racer_at(spectator, spectator->gripped_at));
        spectator->grip = GRIP_NONE;
    } else if (event->type == SDL_MOUSEWHEEL && can_roam(spectator)) {
        camera_zoom(detach_camera(spectator), pow(wheel_factor, event->wheel.y),
                    scene_renderer_point(spectator->renderer, spectator->pointer),
                    course_bounds(spectator));
    }
}

/* A tap on nobody goes on to the next run. */
static void tap(Spectator *spectator, Vec2 pixels)
{
    const uint16_t slot = racer_at(spectator, pixels);
    if (slot != NO_SLOT)
        follow(spectator, slot);
    else
        follow_next(spectator, 1);
}

static void handle_gesture(Spectator *spectator, Gesture gesture)
{
    const Vec2 at = vec_scale(gesture.at, spectator->scale);
    if (gesture.kind == GESTURE_PRESS) {
        press(spectator, at);
    } else if (gesture.kind == GESTURE_DRAG || gesture.kind == GESTURE_PINCH) {
        if (gesture.kind == GESTURE_PINCH && can_roam(spectator)) {
            spectator->grip = GRIP_WORLD;
            camera_zoom(detach_camera(spectator), gesture.zoom,
                        scene_renderer_point(spectator->renderer, at), course_bounds(spectator));
        }
        spectator->pointer = vec_scale(gesture.from, spectator->scale);
        move_pointer(spectator, at);
    } else if (gesture.kind != GESTURE_NONE) {
        if (gesture.kind == GESTURE_TAP && spectator->grip != GRIP_MAP &&
            !bounds_contain(spectator->standings, gesture.start))
            tap(spectator, at);
        spectator->grip = GRIP_NONE;
    }
}

static int step_of(const SDL_Event *event, Action action)
{
    if (action == ACTION_SWITCH_RUN)
        return event->type == SDL_KEYDOWN && (event->key.keysym.mod & KMOD_SHIFT) ? -1 : 1;
    return (action == ACTION_STEP_ON) - (action == ACTION_STEP_BACK);
}

void spectator_event(Spectator *spectator, const SDL_Event *event, Action action)
{
    if (!spectator_is_watching(spectator) || spectator->scale == 0)
        return;
    handle_mouse(spectator, event);
    handle_gesture(spectator, touch_gesture_of(event));
    if (action != ACTION_NONE)
        spectator->help_until = spectator->now + HELP_SECONDS;
    /* Only a new press frees the camera, since a player who has just finished is still holding
     * keys. */
    const bool moves = (action >= ACTION_LEFT && action <= ACTION_REEL_OUT) ||
                       action == ACTION_ZOOM_IN || action == ACTION_ZOOM_OUT;
    const int step = step_of(event, action);
    if (moves && can_roam(spectator)) {
        spectator->roaming = true;
    } else if (step != 0) {
        follow_next(spectator, step);
    } else if (action == ACTION_LEADER) {
        spectator->roaming = false;
        spectator->on_leader = true;
        spectator->chosen_at = spectator->now - leader_hold_seconds;
    }
}

static void follow_leader(Spectator *spectator)
{
    const RoomView *room = &spectator->room;
    const uint16_t slot = spectator_leader(room->standings, room->round->phase, *room->own_slot);
    const Scene *scene = spectator->scene;
    if (slot == NO_SLOT || (scene->has_focus && slot == scene->focus_who.slot) ||
        spectator->now < spectator->chosen_at + leader_hold_seconds)
        return;
    spectator->chooser.follow_slot(spectator->chooser.source, slot);
    spectator->chosen_at = spectator->now;
}

static void move_free_camera(Spectator *spectator, const Controls *controls, double seconds)
{
    Framing *framing = detach_camera(spectator);
    const double zoom = controls_is_held(controls, ACTION_ZOOM_IN) -
                        controls_is_held(controls, ACTION_ZOOM_OUT) + gamepad_aim(&controls->pad).y;
    camera_zoom(framing, exp2(zoom * doublings_a_second * seconds), framing->centre,
                course_bounds(spectator));
    camera_pan(
        framing,
        vec_scale(controls_direction(controls), heights_a_second * framing->span.y * seconds),
        course_bounds(spectator));
}

void spectator_update(Spectator *spectator, const Controls *controls, double now)
{
    const bool watching = spectator_is_watching(spectator);
    const double seconds = min_real(now - spectator->now, 0.1);
    spectator->now = now;
    if (!watching || !course_hash_equal(spectator->course, spectator->scene->course->hash)) {
        spectator->roaming = false;
        spectator->grip = GRIP_NONE;
        spectator->help_until = now + HELP_SECONDS;
    }
    if (watching)
        spectator->course = spectator->scene->course->hash;
    if (watching && spectator->on_leader)
        follow_leader(spectator);
    if (spectator->roaming)
        move_free_camera(spectator, controls, seconds);
    spectator->renderer->still = spectator->roaming;
}
