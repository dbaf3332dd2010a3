#include "client/game/start_line.h"

enum { PLACES_EACH_SIDE = 6, PLACES_MAX = 2 * PLACES_EACH_SIDE };

/* In metres. */
static const double spacing = 1.9, easing_distance = 14, name_height = 1.25;
static const double easing_seconds = 1.5;

static double drop_below(const Geometry *geometry, Vec2 from)
{
    const Cast down = {from, {0, -1}, .range = 4};
    const Hit hit = geometry_cast(geometry, ROLES_BLOCKING, &down);
    return hit.shape ? hit.distance : down.range;
}

/* Writes the places, in steps from the start, where a racer would stand as it does there. Those
 * behind come first of each pair. Returns how many there are. */
static int find_places(const Geometry *geometry, int places[PLACES_MAX])
{
    const double drop = drop_below(geometry, geometry->start);
    bool open[2] = {true, true};
    int count = 0;
    for (int i = 0; i < PLACES_MAX; i++) {
        const int steps = (i / 2 + 1) * (i % 2 ? 1 : -1);
        const Vec2 at = {geometry->start.x + steps * spacing, geometry->start.y};
        open[i % 2] &= geometry_is_clear(geometry, ROLES_BLOCKING, at, 0.8 * RACER_RADIUS) &&
                       fabs(drop_below(geometry, at) - drop) < 0.3;
        if (open[i % 2])
            places[count++] = steps;
    }
    return count;
}

static double phase_share(const Scene *scene, const Round *round)
{
    if (round->phase == PHASE_PODIUM)
        return 0;
    if (round->phase != PHASE_HEAT)
        return 1;
    return clamp(1 - (scene->tick - round->heat_start) * TICK_SECONDS / easing_seconds, 0, 1);
}

static int rank_by_slot(const Scene *scene, const Rival *rival)
{
    int rank = 0;
    for (int i = 0; i < scene->rival_count; i++)
        rank += scene->rivals[i].who.slot < rival->who.slot;
    return rank;
}

void start_line_arrange(Scene *scene, const Round *round)
{
    const Level *level = &scene->course->level;
    const double strength = phase_share(scene, round);
    int places[PLACES_MAX];
    /* A team's seats are spread out already, and fill the line. */
    const bool lines_up =
        strength > 0 && kit_game(level->kit) == GAME_RACE && level_seats(level) == 1;
    const int count = lines_up ? find_places(&level->geometry, places) : 0;
    for (int i = 0; i < scene->rival_count; i++) {
        Rival *rival = &scene->rivals[i];
        const int rank = rank_by_slot(scene, rival);
        rival->lined_up = rival->name_lift = 0;
        if (rank >= count)
            continue;
        const double away = vec_distance(rival->pose.pos, level->geometry.start);
        const double share = clamp(1 - away / easing_distance, 0, strength);
        rival->lined_up = share * share * (3 - 2 * share);
        rival->pose.pos.x += places[rank] * spacing * rival->lined_up;
        rival->name_lift =
            (places[rank] + 3 * PLACES_EACH_SIDE) % 3 * name_height * rival->lined_up;
    }
}
