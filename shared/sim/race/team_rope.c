#include "shared/sim/race/team_rope.h"

#include "shared/sim/race/rope_wrap.h"
#include "shared/sim/ticks.h"

/* A rope with more slack than this hangs loose. */
static const double loose_slack = 0.5;
/* A racer who is hauled this near to a corner climbs round it, at this speed. */
static const double climbing_reach = 1.5 * RACER_RADIUS, climbing_speed = 7;

void team_ropes_start(Race *race, const Level *level)
{
    for (int i = 0; i < team_rope_count(level); i++)
        race->team_ropes[i] = (TeamRope){.length = level->tuning.team_rope};
}

void team_ropes_serialize(Race *race, const Level *level, StateStream *stream)
{
    for (int i = 0; i < team_rope_count(level); i++) {
        TeamRope *rope = &race->team_ropes[i];
        wraps_serialize(rope->wraps, &rope->wrap_count, stream);
        stream_real(stream, &rope->length);
    }
}

void team_ropes_gather_shapes(const Race *race, const Level *level, Substep *substep)
{
    for (int i = 0; i < team_rope_count(level); i++) {
        const TeamRope *rope = &race->team_ropes[i];
        Bounds area = bounds_union(substep->nearby[i].area, substep->nearby[i + 1].area);
        for (int corner = 0; corner < rope->wrap_count; corner++)
            area = bounds_union(area, bounds_around(rope->wraps[corner].pivot, 0));
        shape_cache_gather(&substep->by_team_rope[i], &level->geometry, area);
    }
}

/* The rope's length from its first corner to its last. */
static double wound_length(const TeamRope *rope)
{
    double length = 0;
    for (int i = 1; i < rope->wrap_count; i++)
        length += vec_distance(rope->wraps[i - 1].pivot, rope->wraps[i].pivot);
    return length;
}

static double span_between(const TeamRope *rope, Vec2 start, Vec2 end)
{
    if (rope->wrap_count == 0)
        return vec_distance(start, end);
    return vec_distance(start, rope->wraps[0].pivot) + wound_length(rope) +
           vec_distance(end, rope->wraps[rope->wrap_count - 1].pivot);
}

double team_rope_span(const Race *race, int index)
{
    return span_between(&race->team_ropes[index], race->racers[index].body.pos,
                        race->racers[index + 1].body.pos);
}

/* The rope alone would only pull a racer against the corner. `sense` is 1 if the way round, which
 * straightens the rope, is anticlockwise. */
static void climb_round(Racer *racer, Vec2 corner, double sense)
{
    const Vec2 offset = vec_sub(racer->body.pos, corner);
    if (racer_is_grounded(racer) || vec_length(offset) > climbing_reach)
        return;
    const Vec2 way = vec_scale(vec_left(vec_unit(offset)), sense);
    const double lack = max_real(climbing_speed - vec_dot(racer->body.vel, way), 0);
    racer->body.vel = vec_along(racer->body.vel, way, lack);
}

static double winch_rate(const Racer *racer, Input input, const Level *level)
{
    return !racer->body.attached || racer_holds_on(racer, level) ? axis_value(input.reel) : 0;
}

static bool is_loose(const Race *race, int index)
{
    const Racer *ends = &race->racers[index];
    return (racer_is_grounded(&ends[0]) && racer_is_grounded(&ends[1])) ||
           team_rope_span(race, index) < race->team_ropes[index].length - loose_slack;
}

void team_ropes_reel(Race *race, const RunInput *input, const Level *level, Substep *substep)
{
    const Tuning *tuning = &level->tuning;
    for (int i = 0; i < team_rope_count(level); i++) {
        TeamRope *rope = &race->team_ropes[i];
        Racer *ends = &race->racers[i];
        double rate = clamp(winch_rate(&ends[0], input->seats[i], level) +
                                winch_rate(&ends[1], input->seats[i + 1], level),
                            -1, 1);
        if (rate == 0 && is_loose(race, i))
            rate = 1;
        substep->length_before[i] = rope->length;
        rope->length = clamp(rope->length + rate * tuning->grappler.reel_speed * SUBSTEP_SECONDS,
                             SEAT_SPACING, tuning->team_rope);
        if (rate < 0 && rope->wrap_count > 0) {
            const Wrap first = rope->wraps[0], last = rope->wraps[rope->wrap_count - 1];
            climb_round(&ends[0], first.pivot, first.clockwise ? -1 : 1);
            climb_round(&ends[1], last.pivot, last.clockwise ? 1 : -1);
        }
    }
}

Constraint team_rope_constraint(const Race *race, int index, const Substep *substep,
                                const ConstraintBody ends[2])
{
    const TeamRope *rope = &race->team_ropes[index];
    const double winch_speed = (substep->length_before[index] - rope->length) * SUBSTEP_HZ;
    Constraint constraint = {CONSTRAINT_ROPE, &ends[0], &ends[1], rope->length - TIE_MARGIN,
                             winch_speed,     NULL,     NULL};
    if (rope->wrap_count > 0) {
        constraint.kind = CONSTRAINT_PULLEY;
        constraint.distance -= wound_length(rope);
        constraint.a_corner = &rope->wraps[0].pivot;
        constraint.b_corner = &rope->wraps[rope->wrap_count - 1].pivot;
    }
    return constraint;
}

/* Returns whether the rope is within its length, or at least no farther beyond it than it was. */
static bool stall_winch(Race *race, int index, const Substep *substep)
{
    TeamRope *rope = &race->team_ropes[index];
    const double span = team_rope_span(race, index);
    if (span <= rope->length)
        return true;
    rope->length =
        max_real(rope->length, min_real(span + TIE_MARGIN, substep->length_before[index]));
    return span <= rope->length ||
           span <= span_between(rope, substep->before[index].pos, substep->before[index + 1].pos);
}

static void hold_back(Grappler *body, const Grappler *before)
{
    body->pos = before->pos;
    body->vel = (Vec2){0, 0};
    body->rope_length = before->rope_length;
}

/* Holding one rope's racers back may stretch the next rope, so it goes round until all hold. */
static void keep_lengths(Race *race, const Level *level, const Substep *substep)
{
    for (bool holding = false; !holding;) {
        holding = true;
        for (int i = 0; i < team_rope_count(level); i++) {
            if (stall_winch(race, i, substep))
                continue;
            hold_back(&race->racers[i].body, &substep->before[i]);
            hold_back(&race->racers[i + 1].body, &substep->before[i + 1]);
            holding = false;
        }
    }
}

/* The rope's last end has moved from `from` to `to`, while its first stayed at `start`. */
static void wrap_last_end(TeamRope *rope, Vec2 start, Vec2 from, Vec2 to, const ShapeCache *nearby)
{
    Wrap *wraps = rope->wraps;
    while (rope->wrap_count > 0 &&
           wrap_is_free(rope->wrap_count > 1 ? wraps[rope->wrap_count - 2].pivot : start,
                        wraps[rope->wrap_count - 1], to))
        wraps[--rope->wrap_count] = (Wrap){0};
    while (rope->wrap_count < WRAPS_MAX &&
           wrap_find(rope->wrap_count > 0 ? wraps[rope->wrap_count - 1].pivot : start, from, to,
                     nearby, &wraps[rope->wrap_count]))
        rope->wrap_count++;
}

static void swap_ends(TeamRope *rope)
{
    for (int low = 0, high = rope->wrap_count - 1; low <= high; low++, high--) {
        const Wrap a = rope->wraps[low], b = rope->wraps[high];
        rope->wraps[low] = (Wrap){b.pivot, !b.clockwise};
        rope->wraps[high] = (Wrap){a.pivot, !a.clockwise};
    }
}

/* The two ends are taken as moving one after the other. */
static void wrap(Race *race, int index, const Substep *substep)
{
    TeamRope *rope = &race->team_ropes[index];
    const Vec2 from[2] = {substep->before[index].pos, substep->before[index + 1].pos};
    const Vec2 to[2] = {race->racers[index].body.pos, race->racers[index + 1].body.pos};
    const ShapeCache *nearby = &substep->by_team_rope[index];
    wrap_last_end(rope, from[0], from[1], to[1], nearby);
    swap_ends(rope);
    wrap_last_end(rope, to[1], from[0], to[0], nearby);
    swap_ends(rope);
}

void team_ropes_settle(Race *race, const Level *level, const Substep *substep)
{
    keep_lengths(race, level, substep);
    for (int seat = 0; seat < level_seats(level); seat++)
        race->racers[seat].tugged = false;
    for (int i = 0; i < team_rope_count(level); i++) {
        wrap(race, i, substep);
        if (team_rope_span(race, i) > race->team_ropes[i].length - 2 * TIE_MARGIN)
            race->racers[i].tugged = race->racers[i + 1].tugged = true;
    }
}
