#include "client/app/render/race/rope_curve.h"

#include "shared/sim/race/circle_mover.h"

static const double step_seconds = 1.0 / 120;
static const double stiffness = 10, damping = 10; /* of the spring, for unit masses */
static const double air_drag = 2.5, ground_drag = 25;
/* Interpolating along an arc shortens the rope slightly, which must not count as slack. */
static const double least_slack = 0.05;

/* How far a control point may be from its end. It is 0 on a taut rope, which is therefore straight.
 * A rope whose ends meet can hang to half its length. */
static double reach_of(RopeSpan span)
{
    const double chord = vec_distance(span.ends[0], span.ends[1]);
    const double length = max_real(span.length - least_slack, chord);
    return 2.0 / 3 * sqrt((length - chord) * (length + chord));
}

static Vec2 within(Vec2 point, Vec2 end, double reach)
{
    return vec_add(end, vec_limit(vec_sub(point, end), reach));
}

static RopeSpan span_between(RopeSpan from, RopeSpan to, double share)
{
    return (RopeSpan){
        {vec_lerp(from.ends[0], to.ends[0], share), vec_lerp(from.ends[1], to.ends[1], share)},
        lerp(from.length, to.length, share)};
}

static void move_control(RopeCurve *curve, int end, const Geometry *geometry)
{
    Vec2 *pos = &curve->pos[end];
    Vec2 *vel = &curve->vel[end];
    const Vec2 held = curve->stepped.ends[end];
    const double reach = reach_of(curve->stepped);
    if (reach == 0) {
        *pos = held;
        *vel = (Vec2){0, 0};
        return;
    }
    const Vec2 from = *pos;
    const Vec2 target = within(vec_along(from, *vel, step_seconds), held, reach);
    ShapeCache nearby;
    shape_cache_gather(&nearby, geometry, bounds_around(from, vec_distance(from, target) + 0.5));
    const Contacts contacts = mover_move(&(Mover){pos, vel, CURVE_RADIUS, 0}, &nearby, target);
    /* The distance limit overrides collisions, or a snagged point would be left behind. */
    *pos = within(*pos, held, reach);
    const double drag = contacts.ground.y > 0 ? ground_drag : air_drag;
    *vel = vec_limit(vec_scale(vec_sub(*pos, from), 1 / step_seconds - drag), 40);
}

static void step(RopeCurve *curve, const Level *level)
{
    const Vec2 pull = vec_along(vec_scale(vec_sub(curve->pos[1], curve->pos[0]), stiffness),
                                vec_sub(curve->vel[1], curve->vel[0]), damping);
    const Vec2 weight = {0, -level->tuning.grappler.gravity};
    for (int end = 0; end < 2; end++) {
        const Vec2 force = vec_along(weight, pull, end == 0 ? 1 : -1);
        curve->vel[end] = vec_along(curve->vel[end], force, step_seconds);
        move_control(curve, end, &level->geometry);
    }
}

static bool has_leapt(RopeSpan from, RopeSpan to, double seconds)
{
    const double farthest = 1 + 60 * seconds;
    return vec_distance(from.ends[0], to.ends[0]) > farthest ||
           vec_distance(from.ends[1], to.ends[1]) > farthest;
}

void rope_curve_follow(RopeCurve *curve, RopeSpan span, const Level *level, double seconds)
{
    if (!curve->live || has_leapt(curve->span, span, seconds)) {
        *curve = (RopeCurve){span, curve->live ? curve->age : 0, true, span,
                             .pos = {span.ends[0], span.ends[1]}};
        return;
    }
    curve->owed += seconds;
    while (curve->owed >= step_seconds) {
        curve->owed -= step_seconds;
        curve->stepped = span_between(span, curve->span, curve->owed / seconds);
        step(curve, level);
    }
    curve->span = span;
    curve->age += seconds;
}

Vec2 rope_curve_control(const RopeCurve *curve, int end)
{
    const Vec2 ahead = vec_along(curve->pos[end], curve->vel[end], curve->owed);
    return within(ahead, curve->span.ends[end], reach_of(curve->span));
}

Vec2 rope_curve_point(const RopeCurve *curve, double share)
{
    Vec2 points[] = {curve->span.ends[0], rope_curve_control(curve, 0),
                     rope_curve_control(curve, 1), curve->span.ends[1]};
    for (int count = 3; count > 0; count--)
        for (int i = 0; i < count; i++)
            points[i] = vec_lerp(points[i], points[i + 1], share);
    return points[0];
}
