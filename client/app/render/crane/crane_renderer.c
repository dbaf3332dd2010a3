#include "client/app/gfx/text_draw.h"
#include "client/app/render/crane/crane_hud.h"
#include "client/app/render/crane/load_gauges.h"
#include "client/app/render/crane/quay_draw.h"
#include "client/app/render/crane/quay_weather.h"
#include "client/app/render/race/racer_draw.h"
#include "client/game/crane_hint.h"

static const double spreader_height = 0.45;

/* Where the load last latched or seated. */
static Vec2 last_goal(const Crane *crane)
{
    const uint32_t seated = crane->progress.stage;
    const Vec2 base = crane->carrying || seated == 0 ? (Vec2){0, 0} : quay_cell(seated - 1);
    return (Vec2){base.x, base.y + BOX_HEIGHT};
}

/* The view is close at both ends of a move, so that it does not leap when the goal changes. */
static Framing drawn_closer(Framing far, const Scene *scene, Vec2 close_span)
{
    const Crane *crane = &scene->focus.crane;
    const Level *level = &scene->course->level;
    const Vec2 close_centre = {crane->trolley_x, BOOM_Y - crane->swing.length};
    const double share = max_real(grading_nearness(crane, level, crane_goal(crane, level)),
                                  grading_nearness(crane, level, last_goal(crane)));
    return (Framing){vec_along(far.centre, vec_sub(close_centre, far.centre), share),
                     vec_along(far.span, vec_sub(close_span, far.span), share)};
}

static Framing framing(const Scene *scene)
{
    const Framing whole = {{23, 9.5}, {70, 40}};
    return scene->has_focus ? drawn_closer(whole, scene, (Vec2){24, 24}) : whole;
}

/* The whole quay would be tiny, so the view follows the trolley and leans towards its goal. */
static Framing upright_framing(const Scene *scene)
{
    if (!scene->has_focus)
        return framing(scene);
    const Crane *crane = &scene->focus.crane;
    const double lead =
        clamp((crane_goal(crane, &scene->course->level).x - crane->trolley_x) / 2, -6, 6);
    return drawn_closer((Framing){{crane->trolley_x + lead, 9.5}, {34, 40}}, scene, (Vec2){20, 26});
}

static void animate(RenderState *render_state, const Scene *scene, double seconds)
{
    if (!scene->has_focus)
        return;
    const Crane *crane = &scene->focus.crane;
    const Level *level = &scene->course->level;
    const Input *seats = scene->focus_input.seats;
    const Input levers = {.move = seats[TROLLEY_SEAT].move,
                          .reel = seats[crane_hoist_seat(level)].reel};
    trail_add(&render_state->trails[0], instruments_read(crane, level).phase, seconds);
    strike_watch_update(&render_state->strikes, crane, levers, level);
}

static Vec2 hanging_at(const Crane *crane, double theta)
{
    return (Vec2){crane->trolley_x + crane->swing.length * sin(theta),
                  BOOM_Y - crane->swing.length * cos(theta)};
}

static void draw_envelope(const Frame *frame, const Crane *crane, const Level *level,
                          const Instruments *dial)
{
    const double height = crane->carrying ? BOX_HEIGHT : -spreader_height;
    for (int side = -1; side <= 1; side += 2)
        quay_draw_outline(frame, hanging_at(crane, dial->rest + side * dial->amplitude), height,
                          crane_hud_swing_colour(dial));
    const double floor = crane_surface(crane, level, crane->trolley_x, crane->trolley_x);
    canvas_dashes(frame->canvas, (Vec2){crane->trolley_x, BOOM_Y},
                  (Vec2){crane->trolley_x + (BOOM_Y - floor) * tan(dial->rest), floor}, 0.1, 0.14,
                  colour_fade(palette.ink, 0.75));
}

static void draw_rig(const Frame *frame, Vec2 trolley, Vec2 load, Colour colour, double opacity)
{
    Canvas *canvas = frame->canvas;
    const Colour paint = colour_fade(colour, opacity);
    for (int side = -1; side <= 1; side += 2)
        canvas_line(canvas, (Vec2){trolley.x + side * 1.1, trolley.y},
                    (Vec2){load.x + side * 1.1, load.y + spreader_height}, 0.09,
                    colour_fade(palette.rope, opacity));
    canvas_panel(canvas,
                 (Bounds){{load.x - BOX_LENGTH / 2, load.y},
                          {load.x + BOX_LENGTH / 2, load.y + spreader_height}},
                 0.1, paint);
    canvas_panel(canvas,
                 (Bounds){{load.x - 1.5, load.y + spreader_height}, {load.x + 1.5, load.y + 0.9}},
                 0.15, paint);
    canvas_panel(canvas,
                 (Bounds){{trolley.x - 1.8, trolley.y - 0.3}, {trolley.x + 1.8, trolley.y + 0.5}},
                 0.2, paint);
}

static void draw_cab(const Frame *frame, const Scene *scene, const Emotes *emotes)
{
    const double x = scene->focus.crane.trolley_x;
    canvas_panel(frame->canvas, (Bounds){{x - 3.9, BOOM_Y - 1.8}, {x - 1.7, BOOM_Y + 0.3}}, 0.3,
                 palette.ink);
    canvas_panel(frame->canvas, (Bounds){{x - 3.7, BOOM_Y - 1.6}, {x - 1.9, BOOM_Y + 0.1}}, 0.15,
                 palette.lamp);
    racer_draw_standing(frame, (Vec2){x - 2.7, BOOM_Y - 1.6}, 1.7,
                        (Portrait){&scene->focus_who, scene->focus_is_own,
                                   .emote = emotes_of(emotes, scene->focus_who.slot),
                                   .kit = KIT_CRANE});
}

/* Each ghost has its own `row` for its label. */
static void draw_ghost(const Frame *frame, const Rival *ghost, const Crane *crane, int row)
{
    const Vec2 load = ghost->pose.pos;
    if (crane->carrying)
        canvas_panel(frame->canvas,
                     (Bounds){{load.x - BOX_LENGTH / 2, load.y - BOX_HEIGHT},
                              {load.x + BOX_LENGTH / 2, load.y}},
                     0.1, colour_fade(palette.ink, 0.2));
    draw_rig(frame, ghost->pose.anchor, load, palette.ink, 0.4);
    text_draw_tag(frame, (Vec2){ghost->pose.anchor.x, BOOM_Y - 3 - 1.5 * row},
                  (TextStyle){.size = 13, .colour = palette.ink}, colour_fade(palette.panel, 0.7),
                  ghost->who.name);
}

static void draw_world(const Frame *frame, const Scene *scene, const RenderState *render_state)
{
    const Crane *crane = scene->has_focus ? &scene->focus.crane : &(const Crane){0};
    const Level *level = &scene->course->level;
    const Weather weather = quay_weather(crane->wind, &scene->course->level.tuning.crane);
    quay_weather_draw_behind(frame, weather);
    quay_draw(frame, crane, level);
    quay_weather_draw_in_front(frame, weather);
    for (int i = 0; i < scene->rival_count; i++) {
        const Rival *rival = &scene->rivals[i];
        draw_rig(frame, rival->pose.anchor, rival->pose.pos, racer_colour(&rival->who, false),
                 0.3 / (1 + scene->rival_count / 8.0));
    }
    for (int i = 0; i < render_state->ghosts.count; i++)
        draw_ghost(frame, &render_state->ghosts.items[i], &render_state->ghosts.states[i].crane, i);
    if (!scene->has_focus)
        return;
    const Vec2 load = vec_add(crane_load(crane, level), scene->focus_offsets[scene->focus_seat]);
    if (crane->carrying)
        quay_draw_box(frame, load, crane->progress.stage);
    draw_rig(frame, (Vec2){crane->trolley_x, BOOM_Y}, load, palette.accent, 1);
    draw_cab(frame, scene, &render_state->emotes);
    const Instruments dial = instruments_read(crane, &scene->course->level);
    draw_envelope(frame, crane, level, &dial);
    effects_draw(frame, &render_state->effects);
    load_gauges_draw(frame, scene, load, render_state->coach);
}

static Help help(const Level *level, int seat)
{
    Help list = {0};
    ControlHelp *out = list.items;
    if (seat == TROLLEY_SEAT)
        *out++ = (ControlHelp){{ACTION_LEFT, ACTION_RIGHT}, "trolley"};
    if (seat == crane_hoist_seat(level))
        *out++ = (ControlHelp){{ACTION_REEL_IN, ACTION_REEL_OUT}, "hoist, lower"};
    *out++ = (ControlHelp){{ACTION_COACH}, "coach"};
    *out = (ControlHelp){{ACTION_RESTART}, "restart"};
    return list;
}

static Ambience ambience(const Scene *scene)
{
    const Crane *crane = &scene->focus.crane;
    const CraneTuning *tuning = &scene->course->level.tuning.crane;
    return (Ambience){min_real(0.7 * sqrt(fabs(crane->wind)), 1),
                      min_real(fabs(crane->trolley_v) / tuning->trolley_speed, 1),
                      min_real(fabs(crane->hoist_v) / tuning->hoist_speed, 1)};
}

const GameRenderer crane_renderer = {framing,
                                     animate,
                                     draw_world,
                                     crane_hud_draw,
                                     help,
                                     ambience,
                                     .upright_framing = upright_framing,
                                     .chat_inset = {184, 84},
                                     .works_at_left = true};
