#include "client/app/gfx/text_draw.h"
#include "client/app/render/art/art_draw.h"
#include "client/app/render/art/art_marks.h"
#include "client/app/render/crane/box_draw.h"
#include "client/app/render/crane/crane_camera.h"
#include "client/app/render/crane/crane_hud.h"
#include "client/app/render/crane/gantry_draw.h"
#include "client/app/render/crane/load_gauges.h"
#include "client/app/render/crane/quay_draw.h"
#include "client/app/render/crane/site_draw.h"
#include "client/app/render/race/racer_draw.h"
#include "client/game/crane_hint.h"
#include "shared/sim/crane/overlap.h"

typedef struct {
    const Frame *frame;
    const Level *level;
    double scale; /* the site's, by which the rig grows */
} CranePen;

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
    if (render_state->strikes_slot != scene->focus_who.slot)
        render_state->strikes = (StrikeWatch){0};
    render_state->strikes_slot = scene->focus_who.slot;
    strike_watch_update(&render_state->strikes, crane, levers, level);
}

/* The box that hangs at `load`, or else the empty spreader. */
static Bounds load_bounds(const CranePen *pen, const Crane *crane, Vec2 load)
{
    const double depth = crane_depth(crane, pen->level);
    return box_bounds(
        (Vec2){load.x, load.y - depth},
        (Vec2){crane_width(crane, pen->level), crane->carrying ? depth : SPREADER_HEIGHT});
}

static void draw_envelope(const CranePen *pen, const Crane *crane)
{
    const Instruments dial = instruments_read(crane, pen->level);
    const Vec2 trolley = {crane->trolley_x, pen->level->task.boom.y};
    for (int side = -1; side <= 1; side += 2) {
        const double theta = dial.rest + side * dial.amplitude;
        const Vec2 load = vec_along(trolley, (Vec2){sin(theta), -cos(theta)}, crane->swing.length);
        box_draw_outline(pen->frame, load_bounds(pen, crane, load), pen->scale,
                         crane_hud_swing_colour(&dial));
    }
    /* It reaches past the load, even where that hangs below an edge beside it. */
    const double floor = min_real(crane_surface(crane, pen->level, trolley.x, trolley.x),
                                  crane_load(crane, pen->level).y - crane_depth(crane, pen->level));
    canvas_dashes(pen->frame->canvas, trolley,
                  (Vec2){trolley.x + (trolley.y - floor) * tan(dial.rest), floor}, 0.1 * pen->scale,
                  0.14 * pen->scale, colour_fade(palette.ink, 0.75));
}

/* The trolley, the ropes, and a spreader that is `width` across. */
static void draw_rig(const CranePen *pen, Pose pose, double width, Colour colour, double opacity)
{
    Canvas *canvas = pen->frame->canvas;
    const Colour paint = colour_fade(colour, opacity);
    const Vec2 trolley = pose.anchor, load = pose.pos;
    const double scale = pen->scale, height = SPREADER_HEIGHT;
    const double block = min_real(3 * scale, 0.7 * width);
    for (int side = -1; side <= 1; side += 2) {
        const double aside = side * 0.37 * block;
        canvas_line(canvas, (Vec2){trolley.x + aside, trolley.y},
                    (Vec2){load.x + aside, load.y + height}, 0.09 * scale,
                    colour_fade(palette.rope, opacity));
    }
    canvas_panel(canvas, box_bounds(load, (Vec2){width, height}), 0.1 * scale, paint);
    canvas_panel(canvas, box_bounds((Vec2){load.x, load.y + height}, (Vec2){block, height * scale}),
                 0.15 * scale, paint);
    canvas_panel(
        canvas,
        box_bounds((Vec2){trolley.x, trolley.y - 0.3 * scale}, (Vec2){3.6 * scale, 0.8 * scale}),
        0.2 * scale, paint);
}

static void draw_cab(const CranePen *pen, const Scene *scene, const Emotes *emotes)
{
    Canvas *canvas = pen->frame->canvas;
    const Transform world = canvas->space;
    const Vec2 trolley = {scene->focus.crane.trolley_x, pen->level->task.boom.y};
    canvas->space =
        (Transform){transform_to_pixels(world, trolley), world.scale * pen->scale, true};
    canvas_panel(canvas, (Bounds){{-3.9, -1.8}, {-1.7, 0.3}}, 0.3, palette.ink);
    canvas_panel(canvas, (Bounds){{-3.7, -1.6}, {-1.9, 0.1}}, 0.15, palette.lamp);
    racer_draw_standing(pen->frame, (Vec2){-2.7, -1.6}, 1.7,
                        (Portrait){&scene->focus_who, scene->focus_is_own,
                                   .emote = emotes_of(emotes, scene->focus_who.slot),
                                   .kit = KIT_CRANE});
    canvas->space = world;
}

/* Each ghost has its own `row` for its label. */
static void draw_ghost(const CranePen *pen, const Rival *ghost, const Crane *crane, int row)
{
    const Vec2 trolley = ghost->pose.anchor;
    if (crane->carrying)
        canvas_panel(pen->frame->canvas, load_bounds(pen, crane, ghost->pose.pos), 0.1 * pen->scale,
                     colour_fade(palette.ink, 0.2));
    draw_rig(pen, ghost->pose, crane_width(crane, pen->level), palette.ink, 0.4);
    text_draw_tag(pen->frame, (Vec2){trolley.x, trolley.y - (3 + 1.5 * row) * pen->scale},
                  (TextStyle){.size = 13, .colour = palette.ink}, colour_fade(palette.panel, 0.7),
                  ghost->who.name);
}

static void draw_site(const Frame *frame, const Crane *crane, const Level *level,
                      const SiteLayout *layout)
{
    Canvas *canvas = frame->canvas;
    const Weather weather = weather_of(crane->wind, level);
    const Transform world = weather_use_space(canvas, layout);
    weather_draw_sky(frame, weather);
    canvas->space = world;
    if (frame->art)
        art_draw_back(frame, frame->art);
    gantry_draw(frame, &level->task.boom, layout, weather.wind);
    if (level->task.drawn)
        site_draw(frame, crane, level, layout, weather);
    else
        quay_draw(frame, crane, level, weather);
    if (frame->art)
        art_marks_draw_back(frame, frame->art);
    box_draw_goal(frame, crane, level, layout->scale);
    weather_use_space(canvas, layout);
    weather_draw_air(frame, weather);
    canvas->space = world;
}

static void draw_focus(const CranePen *pen, const Scene *scene, const RenderState *render_state)
{
    const Crane *crane = &scene->focus.crane;
    Pose pose = game_pose(&scene->focus, 0, pen->level);
    pose.pos = vec_add(pose.pos, scene->focus_offsets[scene->focus_seat]);
    if (crane->carrying)
        box_draw(pen->frame, load_bounds(pen, crane, pose.pos), crane->progress.stage);
    draw_rig(pen, pose, crane_width(crane, pen->level), palette.accent, 1);
    draw_cab(pen, scene, &render_state->emotes);
    if (pen->frame->art)
        art_draw_front(pen->frame, pen->frame->art);
    if (pen->level->tuning.crane.instruments != 0)
        draw_envelope(pen, crane);
    effects_draw(pen->frame, &render_state->effects, pen->scale);
    load_gauges_draw(pen->frame, scene, (Vec2){pose.pos.x, pose.pos.y + 1.3 * pen->scale},
                     render_state->coach && crane_has_coach(pen->level));
}

static void draw_world(const Frame *frame, const Scene *scene, const RenderState *render_state)
{
    const Level *level = &scene->course->level;
    const SiteLayout layout = site_layout(level, frame->look);
    const CranePen pen = {frame, level, layout.scale};
    draw_site(frame, scene->has_focus ? &scene->focus.crane : &(const Crane){0}, level, &layout);
    for (int i = 0; i < scene->rival_count; i++) {
        const Rival *rival = &scene->rivals[i];
        draw_rig(&pen, rival->pose, level->task.spreader_width, racer_colour(&rival->who, false),
                 0.3 / (1 + scene->rival_count / 8.0));
    }
    for (int i = 0; i < render_state->ghosts.count; i++)
        draw_ghost(&pen, &render_state->ghosts.items[i], &render_state->ghosts.states[i].crane, i);
    if (scene->has_focus)
        draw_focus(&pen, scene, render_state);
}

static Help help(const Level *level, int seat)
{
    Help list = {0};
    ControlHelp *out = list.items;
    if (seat == TROLLEY_SEAT)
        *out++ = (ControlHelp){{ACTION_LEFT, ACTION_RIGHT}, "trolley"};
    if (seat == crane_hoist_seat(level))
        *out++ = (ControlHelp){{ACTION_REEL_IN, ACTION_REEL_OUT}, "hoist, lower"};
    if (crane_has_coach(level))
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

/* The load, and the box or the cell that it is making for. */
static Bounds focus_bounds(const Scene *scene)
{
    const Level *level = &scene->course->level;
    const Crane *crane = &scene->focus.crane;
    const Vec2 size = crane_box(crane, level)->size, down = {0, size.y};
    const Vec2 load = game_pose(&scene->focus, 0, level).pos;
    return bounds_union(box_bounds(vec_sub(load, down), size),
                        box_bounds(vec_sub(crane_goal(crane, level), down), size));
}

const GameRenderer crane_renderer = {crane_camera_framing,
                                     animate,
                                     draw_world,
                                     crane_hud_draw,
                                     help,
                                     ambience,
                                     focus_bounds,
                                     .upright_framing = crane_camera_upright_framing,
                                     .chat_inset = {168, 0},
                                     .short_inset = 80,
                                     .works_at_left = true};
