#include "client/app/render/race/race_camera.h"

#include "shared/sim/race/hook.h"

/* The camera widens for a partner up to this far from the followed seat, in metres. */
static const Vec2 partner_reach = {48, 30};
/* It shows this many times the team's extent, and a margin, to keep it clear of the panels. */
static const double team_room = 1.3, team_margin = 4;
/* How far the racer may be from the middle, as a share of the span. */
static const Vec2 greatest_lead = {0.26, 0.21};
static const double anchor_margin = 3; /* metres */

/* From `centre` to the middle of the open air around it. The samples are fixed in the world and
 * fade with distance, so the result has no steps. */
static Vec2 towards_open_air(const Geometry *geometry, Vec2 centre, double reach)
{
    const double pitch = 2.5;
    const int cells = (int)min_real(ceil(reach / pitch), 10);
    const Vec2 first = {round(centre.x / pitch) * pitch, round(centre.y / pitch) * pitch};
    Vec2 sum = {0, 0};
    double total = 1;
    for (int row = -cells; row <= cells; row++) {
        for (int column = -cells; column <= cells; column++) {
            const Vec2 at = vec_along(first, (Vec2){column, row}, pitch);
            const double weight = 1 - vec_distance(at, centre) / (cells * pitch);
            if (weight <= 0 || at.y < geometry->bounds.min.y ||
                !geometry_is_clear(geometry, ROLES_BLOCKING | 1 << ROLE_HAZARD, at, 0.1))
                continue;
            sum = vec_along(sum, vec_sub(at, centre), weight);
            total += weight;
        }
    }
    return vec_scale(sum, 1 / total);
}

/* The area that holds `pos` and the anchors that can be hooked from `soon`. One just out of range
 * counts in part. */
static Bounds around_anchors(const Geometry *geometry, Vec2 pos, Vec2 soon, double range)
{
    const double fade = 0.4 * range;
    const Bounds near = bounds_around(soon, range + fade);
    Bounds area = {pos, pos};
    uint32_t cursor = 0;
    for (const Shape *shape; (shape = geometry_next(geometry, 1 << ROLE_ANCHOR, near, &cursor));) {
        const Vec2 at = shape_nearest(shape, soon).point;
        const double share = clamp((range + fade - vec_distance(at, soon)) / fade, 0, 1);
        area = bounds_union(area, bounds_around(vec_lerp(pos, at, share), anchor_margin));
    }
    return area;
}

/* A racer who is slow looks towards the next gate. */
static double towards_gate(const Scene *scene, Vec2 pos, double speed)
{
    const Geometry *geometry = &scene->course->level.geometry;
    const uint32_t stage = scene->has_focus ? scene->focus.progress.stage : 0;
    if (stage > geometry->checkpoint_count || (scene->has_focus && scene->focus.progress.finished))
        return 0;
    const double away = bounds_centre(geometry->gates[stage]).x - pos.x;
    return clamp(away / 4, -5, 5) * max_real(1 - speed / 20, 0);
}

Framing race_camera_framing(const Scene *scene)
{
    const Level *level = &scene->course->level;
    const int seats = scene_seats(scene);
    const Vec2 pos = seats > 0 ? scene_racer_pos(scene, scene->focus_seat) : level->geometry.start;
    Bounds team = {pos, pos};
    Vec2 vel = {0, 0};
    for (int seat = 0; seat < seats; seat++) {
        const Vec2 away = vec_sub(scene_racer_pos(scene, seat), pos);
        const Vec2 at = {pos.x + clamp(away.x, -partner_reach.x, partner_reach.x),
                         pos.y + clamp(away.y, -partner_reach.y, partner_reach.y)};
        team = bounds_union(team, (Bounds){at, at});
        if (!scene->focus.progress.finished)
            vel = vec_along(vel, scene->focus.race.racers[seat].body.vel, 1.0 / seats);
    }
    const Vec2 middle = bounds_centre(team);
    const double speed = vec_length(vel);
    const double range = hook_reach(&level->tuning);
    const double height =
        max_real(min_real(range * 1.75, range * 1.2 + 8), 22) + min_real(speed * speed / 90, 16);
    Vec2 span = {height * 1.4, height};

    Vec2 lead = {vel.x * 0.36 + towards_gate(scene, middle, speed), 2 + vel.y * 0.08};
    const Vec2 open = towards_open_air(&level->geometry, vec_add(middle, lead), 0.7 * height);
    lead = vec_add(lead, (Vec2){0.5 * open.x, 1.6 * open.y});
    const Bounds anchors =
        around_anchors(&level->geometry, middle, vec_along(middle, vel, 0.4), range);
    const double above = anchors.max.y - middle.y;
    span.y = max_real(span.y, above / (0.5 + greatest_lead.y));
    lead.y = max_real(lead.y, above - span.y / 2);
    lead = (Vec2){clamp(lead.x, -greatest_lead.x * span.x, greatest_lead.x * span.x),
                  clamp(lead.y, -greatest_lead.y * span.y, greatest_lead.y * span.y)};
    if (seats > 1) {
        const Vec2 size = vec_scale(vec_sub(team.max, team.min), team_room);
        span.x = max_real(span.x, size.x + 2 * (fabs(lead.x) + team_margin));
        span.y = max_real(span.y, size.y + 2 * (fabs(lead.y) + team_margin));
    }
    /* This makes up for the camera's lag, but only in part for the rise and fall of a swing. */
    Vec2 centre = vec_add(vec_add(middle, lead), (Vec2){vel.x * 0.22, vel.y * 0.1});
    /* There is nothing to look ahead to past the course's ends. */
    const Bounds course = level->geometry.bounds;
    centre.x = clamp(centre.x, min_real(middle.x, course.min.x + span.x / 2),
                     max_real(middle.x, course.max.x - span.x / 2));
    return (Framing){centre, span};
}
