#include "client/app/render/race/rope_animation.h"

#include <string.h>

Vec2 rope_animations_focus_pos(const Scene *scene)
{
    return vec_add(scene_racer(scene)->body.pos, scene->focus_offsets[scene->focus_seat]);
}

static void follow_focus(RopeCurve *curve, const Scene *scene, double seconds)
{
    const Grappler *body = &scene_racer(scene)->body;
    if (!scene->has_focus || !body->attached) {
        curve->live = false;
        return;
    }
    /* Slack comes from the simulated position, so a fading prediction correction adds none. */
    const Vec2 pos = rope_animations_focus_pos(scene);
    const double slack = body->rope_length - vec_distance(body->pos, body->anchor);
    const RopeSpan span = {{body->anchor, pos}, vec_distance(pos, body->anchor) + slack};
    rope_curve_follow(curve, span, &scene->course->level, seconds);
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
    follow_focus(&ropes->focus, scene, seconds);
    follow_ties(ropes->ties, scene, seconds);
    follow_rivals(ropes, scene, seconds);
}
