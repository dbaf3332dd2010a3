#include "client/app/input/touch.h"

#include "shared/base/text.h"

/* It never enters SDL's queue, so it needs no registering. */
enum { EVENT_TOUCH = SDL_LASTEVENT - 1 };
enum { TAP_SLOP = 12, BUTTON_SLOP = 16, AIM_DISTANCE = 36, FLICK_MS = 250 };

/* Where an axis begins to act and where it is full, as fractions of the travel. A thumb sweeps an
 * arc as it steers, so reeling begins only 27 degrees from the level. A diagonal does both fully.
 */
typedef struct {
    double dead, full;
} Response;
static const Response steering = {0.12, 0.6}, reeling = {0.45, 0.7}, lever = {0.08, 1};

void touch_clear_targets(Touch *touch)
{
    touch->target_count = 0;
}

void touch_add_target(Touch *touch, TouchTarget target)
{
    if (touch->target_count < TOUCH_TARGETS_MAX)
        touch->targets[touch->target_count++] = target;
}

static TouchTarget target_at(const Touch *touch, Vec2 at)
{
    TouchTarget found = {0};
    double nearest = INFINITY;
    for (int i = 0; i < touch->target_count; i++) {
        const TouchTarget *target = &touch->targets[i];
        const double distance = vec_distance(bounds_centre(target->area), at);
        const double radius = (target->area.max.x - target->area.min.x) / 2;
        if (target->kind != TARGET_THUMB_BUTTON && bounds_contain(target->area, at)) {
            found = *target;
        } else if (target->kind == TARGET_THUMB_BUTTON && distance < min_real(radius, nearest)) {
            found = *target;
            nearest = distance;
        }
    }
    return found;
}

static bool hooks(TouchTargetKind kind)
{
    return kind == TARGET_HOOK || kind == TARGET_AIMED_HOOK;
}

/* A thumb rolls between the buttons and onto the hook, which it then keeps, so that it can shoot or
 * tie from the rope. The hook flies at once, so a flick throws it again, along the flick. */
static Action move_thumb(const Touch *touch, Finger *finger, uint32_t now_ms)
{
    const TouchTarget under = target_at(touch, finger->at);
    const Finger was = *finger;
    finger->button = under.kind == TARGET_THUMB_BUTTON ? under.action : ACTION_NONE;
    finger->hooking |= hooks(under.kind);
    finger->aiming = finger->target.kind == TARGET_AIMED_HOOK && finger->button == ACTION_NONE &&
                     vec_distance(finger->at, finger->origin) > AIM_DISTANCE;
    const bool flicked = finger->aiming && !was.dragged && now_ms - finger->landed_ms < FLICK_MS;
    finger->dragged |= finger->aiming || finger->button != ACTION_NONE;
    if (flicked || finger->hooking != was.hooking)
        return ACTION_HOOK;
    return finger->button != was.button ? finger->button : ACTION_NONE;
}

/* A control trails a thumb that goes past its travel, so that turning back acts at once. */
static void trail(Finger *finger)
{
    const Vec2 at = finger->at;
    const Vec2 offset = vec_sub(at, finger->origin);
    if (finger->target.kind != TARGET_STICK)
        finger->origin = vec_sub(at, (Vec2){clamp(offset.x, -LEVER_TRAVEL, LEVER_TRAVEL),
                                            clamp(offset.y, -LEVER_TRAVEL, LEVER_TRAVEL)});
    else if (vec_length(offset) > STICK_TRAVEL)
        finger->origin = vec_along(at, vec_unit(offset), -STICK_TRAVEL);
}

static Finger *other_free_finger(Touch *touch, const Finger *finger)
{
    for (Finger *other = touch->fingers; other < touch->fingers + FINGERS_MAX; other++)
        if (other != finger && other->down && other->target.kind == TARGET_NONE)
            return other;
    return NULL;
}

static Gesture make_gesture(Touch *touch, Finger *finger, uint32_t type, Vec2 from)
{
    Gesture gesture = {GESTURE_NONE, finger->origin, from, finger->at, 1};
    Finger *other = other_free_finger(touch, finger);
    finger->dragged |= other || vec_distance(finger->at, finger->origin) > TAP_SLOP;
    if (other) {
        other->dragged = true;
        gesture.kind = type == SDL_FINGERMOTION ? GESTURE_PINCH : GESTURE_NONE;
        gesture.from = vec_lerp(from, other->at, 0.5);
        gesture.at = vec_lerp(finger->at, other->at, 0.5);
        gesture.zoom = max_real(vec_distance(finger->at, other->at), TAP_SLOP) /
                       max_real(vec_distance(from, other->at), TAP_SLOP);
    } else if (type == SDL_FINGERDOWN) {
        gesture.kind = GESTURE_PRESS;
    } else if (type == SDL_FINGERUP) {
        gesture.kind = finger->dragged ? GESTURE_RELEASE : GESTURE_TAP;
    } else if (finger->dragged) {
        gesture.kind = GESTURE_DRAG;
    }
    return gesture;
}

static double respond(Response response, double travel)
{
    const double share = (fabs(travel) - response.dead) / (response.full - response.dead);
    return copysign(clamp(share, 0, 1), travel);
}

static void add_held(TouchHeld *held, const Finger *finger)
{
    const TouchTargetKind kind = finger->target.kind;
    const Vec2 offset = {finger->at.x - finger->origin.x, finger->origin.y - finger->at.y};
    if (kind == TARGET_STICK)
        held->drive = vec_add(held->drive, (Vec2){respond(steering, offset.x / STICK_TRAVEL),
                                                  respond(reeling, offset.y / STICK_TRAVEL)});
    else if (kind == TARGET_TROLLEY)
        held->drive.x += respond(lever, offset.x / LEVER_TRAVEL);
    else if (kind == TARGET_HOIST)
        held->drive.y += respond(lever, offset.y / LEVER_TRAVEL);
    else if (kind != TARGET_BUTTON && finger->button != ACTION_NONE)
        held->actions[finger->button] = true;
    held->actions[ACTION_HOOK] |= finger->hooking;
    if (finger->aiming)
        held->aim = vec_unit(offset);
}

/* A finger that lands takes a free place. NULL if there is none, or the finger was forgotten. */
static Finger *finger_of(Touch *touch, const SDL_TouchFingerEvent *event)
{
    Finger *found = NULL;
    for (Finger *finger = touch->fingers; finger < touch->fingers + FINGERS_MAX; finger++) {
        if (finger->down && finger->device == event->touchId && finger->id == event->fingerId)
            return finger;
        if (!finger->down && !found && event->type == SDL_FINGERDOWN)
            found = finger;
    }
    return found;
}

static void follow_finger(Touch *touch, Finger *finger, const SDL_TouchFingerEvent *event)
{
    const Vec2 at = {event->x, event->y};
    if (event->type == SDL_FINGERDOWN)
        *finger = (Finger){
            true,         event->touchId, event->fingerId, event->timestamp, target_at(touch, at),
            .origin = at, .at = at};
    const Vec2 from = finger->at;
    const TouchTarget *target = &finger->target;
    finger->at = at;
    finger->down = event->type != SDL_FINGERUP;
    if (target->kind == TARGET_NONE) {
        touch->latest.gesture = make_gesture(touch, finger, event->type, from);
    } else if (target->kind == TARGET_BUTTON) {
        const bool on = bounds_overlap(target->area, bounds_around(at, BUTTON_SLOP));
        finger->button = on ? target->action : ACTION_NONE;
        touch->latest.begun = finger->down ? ACTION_NONE : finger->button;
    } else if (target->kind != TARGET_THUMB_BUTTON && !hooks(target->kind)) {
        trail(finger);
    } else if (finger->down) {
        touch->latest.begun = move_thumb(touch, finger, event->timestamp);
    }
}

void touch_translate(Touch *touch, SDL_Event *event)
{
    if (key_focus_lost(event))
        SDL_zeroa(touch->fingers);
    if (event->type < SDL_FINGERDOWN || event->type > SDL_FINGERMOTION)
        return;
    touch->latest = (TouchEvent){0};
    Finger *finger = finger_of(touch, &event->tfinger);
    if (finger)
        follow_finger(touch, finger, &event->tfinger);
    for (int i = 0; i < FINGERS_MAX; i++)
        if (touch->fingers[i].down)
            add_held(&touch->latest.held, &touch->fingers[i]);
    *event = (SDL_Event){.user = {EVENT_TOUCH, .data1 = &touch->latest}};
}

const TouchEvent *touch_event_of(const SDL_Event *event)
{
    return event->type == EVENT_TOUCH ? event->user.data1 : NULL;
}

Gesture touch_gesture_of(const SDL_Event *event)
{
    const TouchEvent *touched = touch_event_of(event);
    return touched ? touched->gesture : (Gesture){0};
}

const Finger *touch_finger_on(const Touch *touch, TouchTargetKind kind)
{
    for (const Finger *finger = touch->fingers; finger < touch->fingers + FINGERS_MAX; finger++)
        if (finger->down && finger->target.kind == kind)
            return finger;
    return NULL;
}

bool touch_presses(const Touch *touch, Action action)
{
    for (const Finger *finger = touch->fingers; finger < touch->fingers + FINGERS_MAX; finger++)
        if (finger->down &&
            (finger->button == action || (finger->hooking && action == ACTION_HOOK)))
            return true;
    return false;
}

Label touch_label(Action action)
{
    static const char *const names[ACTION_COUNT] = {
        [ACTION_LEFT] = "◀",           [ACTION_RIGHT] = "▶",         [ACTION_REEL_IN] = "▲",
        [ACTION_REEL_OUT] = "▼",       [ACTION_JUMP] = "Jump",       [ACTION_HOOK] = "Hook",
        [ACTION_SHOOT] = "Shoot",      [ACTION_CLIMB] = "Climb",     [ACTION_TIE] = "Tie",
        [ACTION_RESPAWN] = "Respawn",  [ACTION_RESTART] = "Restart", [ACTION_READY] = "Ready",
        [ACTION_CHAT] = "Chat",        [ACTION_SWITCH_RUN] = "Next", [ACTION_LEADER] = "Leader",
        [ACTION_COACH] = "Coach",      [ACTION_NEXT_KIT] = "Kit",    [ACTION_LEAVE] = "Menu",
        [ACTION_COUNT_IN] = "3, 2, 1", [ACTION_PING] = "Look",       [ACTION_EMOTE] = "Emote",
        [ACTION_CLASS] = "Class",
    };
    Label label;
    text_copy(label.text, sizeof label.text, names[action] ? names[action] : "");
    return label;
}
