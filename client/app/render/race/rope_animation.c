#include "client/app/render/race/rope_animation.h"

#include "client/game/team_rope_view.h"

#include <string.h>

static void follow_hook(RopeCurve *curve, const Scene *scene, int seat, double seconds)
{
    const Racer *racer = &scene->focus.race.racers[seat];
    const Grappler *body = &racer->body;
    if (seat >= scene_seats(scene) || !body->attached) {
        curve->live = false;
        return;
    }
    /* Slack comes from the simulated position, so a fading prediction correction adds none. */
    const Vec2 pos = scene_racer_pos(scene, seat);
    const Vec2 anchor = racer->rope.held >= FIRST_RACER_BODY
                            ? scene_racer_pos(scene, racer->rope.held - FIRST_RACER_BODY)
                            : body->anchor;
    const double slack = body->rope_length - vec_distance(body->pos, body->anchor);
    const RopeSpan span = {{anchor, pos}, vec_distance(pos, anchor) + slack};
    rope_curve_follow(curve, span, &scene->course->level, seconds);
}

/* The slack is shared between the two parts by their lengths. */
static void follow_team_rope(TeamRopeCurves *curves, const Scene *scene, int index, double seconds)
{
    const Level *level = &scene->course->level;
    if (!scene->has_focus || index >= team_rope_count(level)) {
        *curves = (TeamRopeCurves){0};
        return;
    }
    const Race *race = &scene->focus.race;
    const TeamRope *rope = &race->team_ropes[index];
    const bool taut = team_rope_is_taut(race, index);
    curves->taut_for = taut ? curves->taut_for + seconds : 0;
    curves->strain = lerp(taut, curves->strain, exp(-seconds / 0.08));

    const Vec2 from = scene_racer_pos(scene, index), to = scene_racer_pos(scene, index + 1);
    const bool bent = rope->wrap_count > 0;
    RopeSpan spans[2] = {{.ends = {from, bent ? rope->wraps[0].pivot : to}},
                         {.ends = {bent ? rope->wraps[rope->wrap_count - 1].pivot : to, to}}};
    for (int part = 0; part < 2; part++)
        spans[part].length = vec_distance(spans[part].ends[0], spans[part].ends[1]);
    const double slack = taut ? 0 : max_real(rope->length - team_rope_span(race, index), 0);
    const double stretch = 1 + slack / max_real(spans[0].length + spans[1].length, 0.1);
    for (int part = 0; part < 2; part++) {
        spans[part].length *= stretch;
        if (part == 0 || bent)
            rope_curve_follow(&curves->parts[part], spans[part], level, seconds);
        else
            curves->parts[part].live = false;
    }
}

static void follow_ties(RopeCurve curves[TIES_MAX], const Scene *scene, double seconds)
{
    const Props *props = &scene->focus.race.props;
    for (int i = 0; i < TIES_MAX; i++) {
        if (!scene->has_focus || i >= props->tie_count) {
            curves[i].live = false;
            continue;
        }
        const Tie *tie = &props->ties[i];
        const Vec2 end = tie->to == NO_PROP ? (Vec2){tie->x, tie->y} : props->bodies[tie->to].pos;
        const RopeSpan span = {{props->bodies[tie->from].pos, end}, tie->length};
        rope_curve_follow(&curves[i], span, &scene->course->level, seconds);
    }
}

/* A Pose has no rope length. Assume slack if the rival nears its anchor faster than a winch could
 * reel the rope in. */
static void follow_rival(RopeCurve *curve, const Pose *pose, const Level *level, double seconds)
{
    if (!pose->attached) {
        curve->live = false;
        return;
    }
    RopeSpan span = {{pose->anchor, pose->pos}, vec_distance(pose->anchor, pose->pos)};
    if (curve->live && level->tuning.retract == 0 &&
        vec_distance(curve->span.ends[0], pose->anchor) < 0.5)
        span.length =
            max_real(span.length, curve->span.length - level->tuning.grappler.reel_speed * seconds);
    rope_curve_follow(curve, span, level, seconds);
}

static void follow_rivals(RopeAnimations *ropes, const Scene *scene, double seconds)
{
    RivalRope before[OTHERS_MAX];
    memcpy(before, ropes->rivals, sizeof before);
    for (int i = 0; i < scene->rival_count; i++) {
        RivalRope *rope = &ropes->rivals[i];
        *rope = (RivalRope){.slot = scene->rivals[i].who.slot};
        for (int old = 0; old < ropes->rival_count; old++)
            if (before[old].slot == rope->slot)
                *rope = before[old];
        follow_rival(&rope->curve, &scene->rivals[i].pose, &scene->course->level, seconds);
    }
    ropes->rival_count = scene->rival_count;
}

void rope_animations_update(RopeAnimations *ropes, const Scene *scene, double seconds)
{
    for (int seat = 0; seat < SEATS_MAX; seat++)
        follow_hook(&ropes->hooks[seat], scene, seat, seconds);
    for (int i = 0; i < SEATS_MAX - 1; i++)
        follow_team_rope(&ropes->team[i], scene, i, seconds);
    follow_ties(ropes->ties, scene, seconds);
    follow_rivals(ropes, scene, seconds);
}
