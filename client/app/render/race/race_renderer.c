#include "client/app/render/art/art_draw.h"
#include "client/app/render/art/art_marks.h"
#include "client/app/render/game_renderer.h"

#include "client/app/gfx/text_draw.h"
#include "client/app/render/race/ability_draw.h"
#include "client/app/render/race/course/course_decor.h"
#include "client/app/render/race/course/course_draw.h"
#include "client/app/render/race/course/moving_draw.h"
#include "client/app/render/race/course/prop_draw.h"
#include "client/app/render/race/debug_draw.h"
#include "client/app/render/race/ghost_draw.h"
#include "client/app/render/race/name_tags.h"
#include "client/app/render/race/race_camera.h"
#include "client/app/render/race/racer_draw.h"
#include "client/app/render/race/rival_draw.h"
#include "client/app/render/race/rope_draw.h"
#include "client/app/render/race/speed_streaks.h"
#include "client/app/render/race/team_draw.h"
#include "client/app/render/race/wake_draw.h"
#include "client/app/render/seat_style.h"
#include "client/app/ui/widgets.h"
#include "shared/sim/race/team_rope.h"

static Figure seat_figure(const Scene *scene, const RenderState *render_state, int seat)
{
    const Level *level = &scene->course->level;
    const Racer *racer = &scene->focus.race.racers[seat];
    const bool braced = racer_is_braced(racer, level);
    Figure figure = {
        .pose = game_pose(&scene->focus, seat, level),
        .vel = scene->focus.progress.finished ? (Vec2){0, 0} : racer->body.vel,
        .up = vec_unit(render_state->ups[seat]),
        .colour = seat_style(scene, seat).colour,
        .opacity = 1,
        .squash = effects_squash(&render_state->effects, seat) + (braced ? 0.12 : 0),
        .bot = scene_player(scene, seat)->bot,
        .braced = braced,
        .down = racer->down,
        .hat = scene_player(scene, seat)->outfit.hat,
        .kit = level->kit,
        .emote = emotes_of(&render_state->emotes, scene_player(scene, seat)->slot),
        .pips = scene_seats(scene) > 1 ? seat + 1 : 0,
    };
    /* A team's colours move to the scarves of those who have chosen their own. */
    if (figure.pips > 0 && scene_player(scene, seat)->outfit.dye != DYE_AUTOMATIC) {
        figure.scarf = figure.colour;
        figure.colour = racer_colour(scene_player(scene, seat), false);
    }
    figure.pose.pos = scene_racer_pos(scene, seat);
    racer_draw_face_travel(&figure, &level->tuning);
    return figure;
}

/* A racer leans back against the team's rope when braced, and hangs from it in the air. */
static Vec2 seat_up(const Scene *scene, const Figure *figure, int seat)
{
    const Racer *racer = &scene->focus.race.racers[seat];
    const Vec2 up = racer_draw_up(figure, &scene->course->level.tuning, racer->grip.side);
    const Vec2 pull = team_draw_pull(scene, seat);
    if (figure->down)
        return vec_unit((Vec2){figure->pose.facing_left ? -1 : 1, 0.4});
    if (figure->braced)
        return vec_unit((Vec2){up.x - 0.45 * pull.x, up.y});
    if (!racer_is_grounded(racer) && !figure->pose.attached && pull.y > 0)
        return vec_unit(vec_along(up, pull, 0.9));
    return up;
}

/* A ring marks the followed racer among rivals, whatever its colour. */
static void draw_halo(const Frame *frame, const Scene *scene, const Figure *figure)
{
    double nearest = INFINITY;
    for (int i = 0; i < scene->rival_count; i++)
        nearest = min_real(nearest, vec_distance(scene->rivals[i].pose.pos, figure->pose.pos));
    const double crowding = clamp(2 - nearest / 3, 0, 1);
    canvas_glow(frame->canvas, figure->pose.pos, 1.6, colour_fade(figure->colour, 0.3));
    if (crowding == 0)
        return;
    const Vec2 middle = vec_along(figure->pose.pos, figure->up, 0.35);
    canvas_circle(frame->canvas, middle, 1.2, colour_fade(palette.shade, 0.55 * crowding));
    canvas_ring(frame->canvas, middle, 1.2, 0.09, colour_fade(figure->colour, crowding));
}

/* The followed seat comes last, so that no partner hides it. */
static void draw_focus(const Frame *frame, const Scene *scene, const RenderState *render_state)
{
    const Level *level = &scene->course->level;
    const Race *race = &scene->focus.race;
    const int seats = level_seats(level);
    const Figure followed = seat_figure(scene, render_state, scene->focus_seat);
    ability_draw_marker(frame, scene, scene->focus_seat);
    draw_halo(frame, scene, &followed);
    for (int i = 0; i < team_rope_count(level); i++)
        rope_draw_team(frame, &render_state->ropes.team[i], &race->team_ropes[i]);
    for (int seat = 0; seat < seats; seat++) {
        rope_draw(frame, &render_state->ropes.hooks[seat], &race->racers[seat].rope, level->kit, 1);
        ability_draw_effects(frame, scene, seat);
        team_draw_stance(frame, scene, seat);
    }
    for (int i = 1; i <= seats; i++) {
        const int seat = (scene->focus_seat + i) % seats;
        Figure figure = seat_figure(scene, render_state, seat);
        racer_draw_duck(&figure, &level->geometry);
        racer_draw(frame, &figure);
        ability_draw_meters(frame, scene, seat);
    }
}

static void draw_props(const Frame *frame, const Scene *scene, const RopeAnimations *ropes)
{
    const Props *props = &scene->focus.race.props;
    for (int i = 0; i < props->tie_count; i++)
        rope_draw_tie(frame, &ropes->ties[i], props->ties[i].to == NO_PROP);
    prop_draw_all(frame, &scene->course->level.layout, props);
}

static void animate(RenderState *render_state, const Scene *scene, double seconds)
{
    rope_animations_update(&render_state->ropes, scene, seconds);
    rival_trails_update(&render_state->rival_trails, scene, seconds);
    device_animations_update(&render_state->devices, scene, seconds);
    for (int seat = 0; seat < scene_seats(scene); seat++) {
        trail_add(&render_state->trails[seat], scene_racer_pos(scene, seat), seconds);
        const Figure figure = seat_figure(scene, render_state, seat);
        Vec2 *up = &render_state->ups[seat];
        *up = vec_lerp(seat_up(scene, &figure, seat), *up, exp(-seconds / 0.06));
    }
}

static void draw_world(const Frame *frame, const Scene *scene, const RenderState *render_state)
{
    const Progress *progress = &scene->focus.progress;
    if (frame->art) {
        art_draw_back(frame, frame->art);
        art_marks_draw_back(frame, frame->art);
    } else {
        course_decor_draw(frame, &scene->course->level.geometry);
    }
    speed_streaks_draw(frame, scene);
    moving_draw_tracks(frame, scene);
    rival_draw_team_ropes(frame, scene);
    course_draw(frame, &scene->course->level.geometry, scene->has_focus ? progress->stage : 0);
    moving_draw_parts(frame, scene);
    device_draw_all(frame, scene, &render_state->devices);
    if (scene->has_focus)
        draw_props(frame, scene, &render_state->ropes);
    rival_draw_all(frame, scene, render_state);
    ghost_draw_all(frame, &render_state->ghosts, &scene->course->level);
    effects_draw(frame, &render_state->effects, 1);
    /* A team's names carry its cues, so no rope may cross them. */
    const bool team = scene_seats(scene) > 1;
    if (!team)
        name_tags_draw(frame, scene, &render_state->ghosts);
    for (int seat = 0; seat < scene_seats(scene); seat++)
        wake_draw(frame, &render_state->trails[seat], scene_racer_pos(scene, seat),
                  scene_player(scene, seat)->outfit.wake, seat_style(scene, seat).colour);
    if (scene->has_focus)
        draw_focus(frame, scene, render_state);
    if (frame->art && art_draw_front(frame, frame->art))
        art_marks_draw_front(frame, frame->art);
    if (team)
        name_tags_draw(frame, scene, &render_state->ghosts);
    if (render_state->workings)
        debug_draw(frame, scene, &render_state->ropes);
}

static void draw_instruments(const Frame *frame, const Scene *scene,
                             const RenderState *render_state)
{
    (void)render_state;
    const Racer *racer = scene_racer(scene);
    const double speed = scene->focus.progress.finished ? 0 : vec_length(racer->body.vel);
    const double share = min_real(speed / scene->course->level.tuning.speed_cap, 1);
    char text[16];
    if (layout_is_compact(frame)) {
        text_format(text, sizeof text, "%.0f m/s", speed);
        if (speed >= 1 && !layout_is_narrow(frame))
            text_draw(frame, (Vec2){frame->size.x / 2 + 76, COMPACT_MARGIN + BUTTON_HEIGHT / 2.0},
                      (TextStyle){15, palette.ink, .shadow = true}, text);
        return;
    }
    const Vec2 corner = {16, frame->size.y - 76};
    const Vec2 bar = vec_add(corner, (Vec2){14, 46});
    widget_panel(frame, (Vec2){corner.x + 64, corner.y}, (Vec2){128, 60});
    canvas_line(frame->canvas, bar, (Vec2){bar.x + 100, bar.y}, 5, colour_fade(palette.muted, 0.3));
    if (share > 0.01)
        canvas_line(frame->canvas, bar, (Vec2){bar.x + 100 * share, bar.y}, 5,
                    colour_mix(palette.good, palette.accent, share));
    text_format(text, sizeof text, "%.0f", speed);
    text_draw(frame, vec_add(corner, (Vec2){66, 22}),
              (TextStyle){26, palette.ink, ALIGN_RIGHT, .bold = true}, text);
    text_draw(frame, vec_add(corner, (Vec2){73, 26}),
              (TextStyle){.size = 15, .colour = palette.muted}, "m/s");
}

static Help help(const Level *level, int seat)
{
    (void)seat;
    Help list = {0};
    ControlHelp *out = list.items;
    *out++ = (ControlHelp){{ACTION_LEFT, ACTION_RIGHT}, "steer"};
    *out++ = (ControlHelp){{ACTION_JUMP}, "jump"};
    *out++ = (ControlHelp){{ACTION_HOOK, ACTION_AIM}, "hold to swing"};
    *out++ = (ControlHelp){{ACTION_REEL_IN, ACTION_REEL_OUT}, "reel"};
    if (level->tuning.shotgun > 0)
        *out++ = (ControlHelp){{ACTION_SHOOT}, "shoot"};
    if (level_seats(level) > 1)
        *out++ =
            (ControlHelp){{ACTION_CLIMB}, level->tuning.wall_grip > 0 ? "brace, climb" : "brace"};
    else if (level->tuning.wall_grip > 0)
        *out++ = (ControlHelp){{ACTION_CLIMB}, "climb"};
    if (level->layout.prop_count > 0)
        *out++ = (ControlHelp){{ACTION_TIE}, "tie"};
    *out = (ControlHelp){{ACTION_RESPAWN}, "respawn"};
    return list;
}

static Ambience ambience(const Scene *scene)
{
    const double speed = vec_length(scene_racer(scene)->body.vel);
    return (Ambience){.wind = min_real(speed / scene->course->level.tuning.speed_cap, 1),
                      .trolley = 0.6 * moving_loudness(scene)};
}

static Bounds focus_bounds(const Scene *scene)
{
    return bounds_around(scene_racer_pos(scene, scene->focus_seat), RACER_RADIUS);
}

const GameRenderer race_renderer = {race_camera_framing,
                                    animate,
                                    draw_world,
                                    draw_instruments,
                                    help,
                                    ambience,
                                    focus_bounds,
                                    .chat_inset = {0, 84},
                                    .works_at_left = false};
