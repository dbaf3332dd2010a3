#include "client/view/race/rigging.h"

#include <string.h>

Vec2 focus_position(const Scene *scene)
{
    return vec_add(scene->focus.racer.body.pos, scene->focus_offset);
}

static void follow_focus(Curve *curve, const Scene *scene, double seconds)
{
    const Grappler *body = &scene->focus.racer.body;
    if (!scene->has_focus || !body->attached) {
        curve->live = false;
        return;
    }
    /* The slack is the body's own: a correction that is fading adds none. */
    const Vec2 pos = focus_position(scene);
    const double slack = body->rope_length - vec_distance(body->pos, body->anchor);
    const Span span = {{body->anchor, pos}, vec_distance(pos, body->anchor) + slack};
    curve_follow(curve, span, &scene->course->level, seconds);
}

static void follow_ties(Curve curves[TIES_MAX], const Scene *scene, double seconds)
{
    const Props *props = &scene->focus.racer.props;
    for (int i = 0; i < TIES_MAX; i++) {
        if (!scene->has_focus || i >= props->tie_count) {
            curves[i].live = false;
            continue;
        }
        const Tie *tie = &props->ties[i];
        const Vec2 end = tie->to == NO_PROP ? (Vec2){tie->x, tie->y} : props->bodies[tie->to].pos;
        const Span span = {{props->bodies[tie->from].pos, end}, tie->length};
        curve_follow(&curves[i], span, &scene->course->level, seconds);
    }
}

/* A Pose does not tell the rope's length. It has slack if the rival closes on its anchor faster
 * than a winch could have taken the rope in. */
static void follow_rival(Curve *curve, const Pose *pose, const Level *level, double seconds)
{
    if (!pose->attached) {
        curve->live = false;
        return;
    }
    Span span = {{pose->anchor, pose->pos}, vec_distance(pose->anchor, pose->pos)};
    if (curve->live && level->tuning.retract == 0 &&
        vec_distance(curve->span.ends[0], pose->anchor) < 0.5)
        span.length =
            greater(span.length, curve->span.length - level->tuning.grappler.reel_speed * seconds);
    curve_follow(curve, span, level, seconds);
}

static void follow_rivals(Rigging *rigging, const Scene *scene, double seconds)
{
    RivalRope before[OTHERS_MAX];
    memcpy(before, rigging->rivals, sizeof before);
    for (int i = 0; i < scene->rival_count; i++) {
        RivalRope *rope = &rigging->rivals[i];
        *rope = (RivalRope){.slot = scene->rivals[i].who.slot};
        for (int old = 0; old < rigging->rival_count; old++)
            if (before[old].slot == rope->slot)
                *rope = before[old];
        follow_rival(&rope->curve, &scene->rivals[i].pose, &scene->course->level, seconds);
    }
    rigging->rival_count = scene->rival_count;
}

void rigging_follow(Rigging *rigging, const Scene *scene, double seconds)
{
    follow_focus(&rigging->focus, scene, seconds);
    follow_ties(rigging->ties, scene, seconds);
    follow_rivals(rigging, scene, seconds);
}
