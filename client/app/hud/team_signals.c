#include "client/app/hud/team_signals.h"

#include "client/app/audio/audio_device.h"
#include "client/app/hud/team_roster.h"
#include "client/app/ui/widgets.h"
#include "client/net/session_requests.h"

enum { PING_RADIUS = 17, EDGE_INSET = 44, COUNT_RADIUS = 40, BUTTON_WIDTH = 76 };

static const double aim_metres = 9;

static Vec2 place_of_ping(const SignalSource *source)
{
    const Scene *scene = source->scene;
    if (source->controls->pointing || !scene->has_focus)
        return source->pointer;
    const Vec2 own = game_pose(&scene->focus, scene->focus_seat, &scene->course->level).pos;
    const Vec2 aim = gamepad_aim(&source->controls->pad);
    return vec_length(aim) > 0 ? vec_along(own, vec_unit(aim), aim_metres) : own;
}

void team_signals_event(TeamSignals *signals, const SignalSource *source, const SDL_Event *event,
                        Action action)
{
    const Gesture gesture = touch_gesture_of(event);
    if (signals->placing && gesture.kind == GESTURE_PRESS) {
        session_signal(
            source->session, SIGNAL_LOOK,
            scene_renderer_point(source->renderer, vec_scale(gesture.at, signals->scale)));
        signals->placing = false;
    } else if (action == ACTION_PING && touch_event_of(event)) {
        signals->placing = true;
    } else if (action == ACTION_PING) {
        session_signal(source->session, SIGNAL_LOOK, place_of_ping(source));
    } else if (action == ACTION_COUNT_IN) {
        session_signal(source->session, SIGNAL_COUNT_IN, (Vec2){0, 0});
    }
}

static void draw_arrow(const Frame *frame, Vec2 from, Vec2 way, Colour colour)
{
    const Vec2 base = vec_along(from, way, PING_RADIUS + 5);
    const Vec2 points[] = {vec_along(base, vec_left(way), 10), vec_along(base, way, 16),
                           vec_along(base, vec_left(way), -10)};
    canvas_polygon(frame->canvas, points, 3, colour);
}

/* A place that is out of view is marked at the window's edge, with an arrow. */
static void draw_ping(const Frame *frame, Transform world, const SessionStatus *status, int seat)
{
    const double left =
        team_client_look_left(&status->teams, seat, status->tick) * LOOK_TICKS * TICK_SECONDS;
    const Colour colour = colour_fade(team_roster_colour(status, seat), 2 * left);
    const char *sender = status->teams.own.seats[seat].who.name;
    const Vec2 place = vec_scale(transform_to_pixels(world, status->teams.looks[seat].point),
                                 1 / canvas_layout_scale(frame->canvas));
    const bool in_view = bounds_contain((Bounds){{0, 0}, frame->size}, place);
    const Vec2 at = in_view ? place
                            : (Vec2){clamp(place.x, EDGE_INSET, frame->size.x - EDGE_INSET),
                                     clamp(place.y, EDGE_INSET, frame->size.y - EDGE_INSET)};
    if (!in_view)
        draw_arrow(frame, at, vec_unit(vec_sub(place, at)), colour);
    const double ripple = frame->reduced_motion ? 0.3 : ceil(left) - left;
    canvas_ring(frame->canvas, at, PING_RADIUS + 30 * ripple, 3, colour_fade(colour, 1 - ripple));
    canvas_circle(frame->canvas, at, PING_RADIUS, colour_fade(palette.panel, 2 * left));
    canvas_ring(frame->canvas, at, PING_RADIUS, 4, colour);
    text_draw(frame, at, (TextStyle){22, colour, ALIGN_CENTRE, .bold = true}, "!");
    const TextStyle style = {14, colour, ALIGN_CENTRE, .bold = true, .shadow = true};
    const double half = text_draw_width(frame, style, sender) / 2 + 4;
    const double below = at.y < frame->size.y / 2 ? 1 : -1;
    text_draw(frame, (Vec2){clamp(at.x, half, frame->size.x - half), at.y + 32 * below}, style,
              sender);
}

static void draw_count(TeamSignals *signals, const Frame *frame, const SessionStatus *status)
{
    const int number = team_client_count(&status->teams, status->tick);
    if (number == NO_COUNT)
        return;
    const TeamSignal *count = &status->teams.count;
    const uint32_t beat = count->tick - (uint32_t)number * COUNT_BEAT_TICKS;
    if (beat != signals->beat_heard)
        audio_device_play(frame->audio, number > 0 ? GAME_EVENT_COUNTDOWN : GAME_EVENT_GO, 1);
    signals->beat_heard = beat;
    char text[16] = "GO";
    if (number > 0)
        text_format(text, sizeof text, "%d", number);
    const Vec2 centre = {frame->size.x / 2, frame->size.y * 0.3};
    widget_count(frame, centre, COUNT_RADIUS, text, number > 0 ? palette.accent : palette.good,
                 clamp((status->tick - beat) / COUNT_BEAT_TICKS, 0, 1));
    text_draw(frame, (Vec2){centre.x, centre.y + COUNT_RADIUS + 20},
              (TextStyle){14, palette.ink, ALIGN_CENTRE, .bold = true, .shadow = true},
              status->teams.own.seats[count->seat].who.name);
}

void team_signals_draw(TeamSignals *signals, const Frame *frame, Transform world,
                       const SessionStatus *status)
{
    const TeamClient *teams = &status->teams;
    for (int seat = 0; seat < teams->own.seat_count; seat++) {
        if (team_client_look_left(teams, seat, status->tick) <= 0)
            continue;
        if (signals->looks_heard[seat] != teams->looks[seat].tick)
            audio_device_play(frame->audio, GAME_EVENT_PING, 1);
        signals->looks_heard[seat] = teams->looks[seat].tick;
        draw_ping(frame, world, status, seat);
    }
    draw_count(signals, frame, status);

    signals->scale = canvas_layout_scale(frame->canvas);
    signals->placing &= frame->touch != NULL;
    if (signals->placing) {
        /* The thumbs' targets cover the course. A thumb that is down keeps its own. */
        touch_clear_targets(frame->touch);
        widget_prompt(frame, vec_scale(frame->size, 0.5), ACTION_NONE, "Tap the place to show");
    }
}

double team_signals_draw_buttons(const Frame *frame, double top, const SessionStatus *status)
{
    static const Action actions[] = {ACTION_PING, ACTION_COUNT_IN};
    if (!frame->touch || !team_client_is_full(&status->teams))
        return top;
    for (int i = 0; i < 2; i++) {
        const double right = frame->size.x - COMPACT_MARGIN - i * (BUTTON_WIDTH + 6);
        widget_button(frame, (Bounds){{right - BUTTON_WIDTH, top}, {right, top + BUTTON_HEIGHT}},
                      actions[i], touch_label(actions[i]).text);
    }
    return top + BUTTON_HEIGHT + 8;
}
