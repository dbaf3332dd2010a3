#include "client/game/team_rope_view.h"

bool team_rope_is_taut(const Race *race, int index)
{
    const double blending_error = 0.3;
    return race->racers[index].tugged && race->racers[index + 1].tugged &&
           team_rope_span(race, index) > race->team_ropes[index].length - blending_error;
}

Vec2 team_rope_way(const Race *race, int index, int end)
{
    const TeamRope *rope = &race->team_ropes[index];
    const Vec2 next = rope->wrap_count > 0 ? rope->wraps[end ? rope->wrap_count - 1 : 0].pivot
                                           : race->racers[index + 1 - end].body.pos;
    return vec_unit(vec_sub(next, race->racers[index + end].body.pos));
}

double team_rope_parting_speed(const Race *race, int index)
{
    return -vec_dot(race->racers[index].body.vel, team_rope_way(race, index, 0)) -
           vec_dot(race->racers[index + 1].body.vel, team_rope_way(race, index, 1));
}
