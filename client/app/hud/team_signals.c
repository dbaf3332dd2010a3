#include "client/app/hud/team_signals.h"

#include "client/app/audio/audio_device.h"
#include "client/app/ui/widgets.h"
#include "shared/sim/game.h"

enum { PING_SECONDS = 4, PING_RADIUS = 17, EDGE_INSET = 44, BEATS = 3, COUNT_RADIUS = 40 };

/* The count is brisker than a heat's. */
static const double beat_seconds = 0.6;

void team_signals_ping(TeamSignals *signals, int seat, const char *sender, Colour colour, Vec2 pos,
                       double now)
{
    Ping *ping = &signals->pings[seat];
    *ping = (Ping){.colour = colour, .pos = pos, .until = now + PING_SECONDS};
    text_copy(ping->sender, sizeof ping->sender, sender);
}

void team_signals_count(TeamSignals *signals, const char *sender, double go_tick)
{
    text_copy(signals->counter, sizeof signals->counter, sender);
    signals->go_tick = go_tick;
    signals->number = BEATS + 1;
}

static void draw_arrow(const Frame *frame, Vec2 from, Vec2 way, Colour colour)
{
    const Vec2 base = vec_along(from, way, PING_RADIUS + 5);
    const Vec2 points[] = {vec_along(base, vec_left(way), 10), vec_along(base, way, 16),
                           vec_along(base, vec_left(way), -10)};
    canvas_polygon(frame->canvas, points, 3, colour);
}

/* A place that is out of view is marked at the window's edge, with an arrow. */
static void draw_ping(const Ping *ping, const Frame *frame, Transform world)
{
    const double left = ping->until - frame->now;
    const Colour colour = colour_fade(ping->colour, 2 * left);
    const Vec2 place =
        vec_scale(transform_to_pixels(world, ping->pos), 1 / canvas_layout_scale(frame->canvas));
    const bool in_view = bounds_cover((Bounds){{0, 0}, frame->size}, (Bounds){place, place});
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
    const double half = text_draw_width(frame, style, ping->sender) / 2 + 4;
    const double below = at.y < frame->size.y / 2 ? 1 : -1;
    text_draw(frame, (Vec2){clamp(at.x, half, frame->size.x - half), at.y + 32 * below}, style,
              ping->sender);
}

static void draw_count(TeamSignals *signals, const Frame *frame, double beats_left)
{
    const int number = (int)clamp(ceil(beats_left), 0, BEATS);
    if (number < signals->number) {
        audio_device_play(frame->audio, number > 0 ? GAME_EVENT_COUNTDOWN : GAME_EVENT_GO, 1);
        signals->number = number;
    }
    char text[16] = "GO";
    if (number > 0)
        text_format(text, sizeof text, "%d", number);
    const Vec2 centre = {frame->size.x / 2, frame->size.y * 0.3};
    widget_count(frame, centre, COUNT_RADIUS, text, number > 0 ? palette.accent : palette.good,
                 max_real(number - beats_left, 0));
    text_draw(frame, (Vec2){centre.x, centre.y + COUNT_RADIUS + 20},
              (TextStyle){14, palette.ink, ALIGN_CENTRE, .bold = true, .shadow = true},
              signals->counter);
}

void team_signals_draw(TeamSignals *signals, const Frame *frame, Transform world, double tick)
{
    for (Ping *ping = signals->pings; ping < signals->pings + SEATS_MAX; ping++) {
        if (frame->now >= ping->until)
            continue;
        if (!ping->heard)
            audio_device_play(frame->audio, GAME_EVENT_PING, 1);
        ping->heard = true;
        draw_ping(ping, frame, world);
    }
    const double beats_left = (signals->go_tick - tick) * TICK_SECONDS / beat_seconds;
    if (signals->counter[0] && beats_left > -1)
        draw_count(signals, frame, beats_left);
}
