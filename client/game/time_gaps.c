#include "client/game/time_gaps.h"

#include <string.h>

static const double point_spacing = 1.5, same_way = 10; /* metres */
static const double out_of_sight = 1;                   /* seconds */

static Vec2 place_of(PathPoint point)
{
    return (Vec2){point.x, point.y};
}

static int index_of(const TimeGaps *gaps, uint16_t slot)
{
    for (int i = 0; i < gaps->count; i++)
        if (gaps->paths[i].slot == slot)
            return i;
    return -1;
}

/* A newcomer takes the place of whoever has been longest out of sight. */
static PathHistory *path_for(TimeGaps *gaps, uint16_t slot)
{
    const int known = index_of(gaps, slot);
    if (known >= 0)
        return &gaps->paths[known];
    PathHistory *path = gaps->paths;
    if (gaps->count < PATHS_MAX)
        path += gaps->count++;
    else
        for (PathHistory *other = path; other < gaps->paths + PATHS_MAX; other++)
            path = other->now.seconds < path->now.seconds ? other : path;
    path->slot = slot;
    path->count = 0;
    return path;
}

static void forget_attempt(PathHistory *path, Vec2 respawn)
{
    int nearest = 0;
    for (int i = 1; i < path->count; i++)
        if (vec_distance(place_of(path->points[i]), respawn) <
            vec_distance(place_of(path->points[nearest]), respawn))
            nearest = i;
    path->count = path->count > 0 ? nearest + 1 : 0;
}

static void add_point(PathHistory *path, PathPoint point)
{
    if (path->count == PATH_POINTS_MAX) {
        path->count = PATH_POINTS_MAX / 2;
        memcpy(path->points, path->points + path->count, sizeof path->points / 2);
    }
    path->points[path->count++] = point;
}

/* Poses come some ticks apart, and a team comes out in a line. */
static bool is_by_a_portal(const DeviceList *devices, Vec2 pos)
{
    for (int i = 0; i < devices->count; i++)
        if (devices->items[i].kind == DEVICE_PORTAL &&
            vec_distance(bounds_centre(devices->items[i].bounds), pos) < 5)
            return true;
    return false;
}

static void record(TimeGaps *gaps, const Scene *scene, uint16_t slot, Pose pose)
{
    PathHistory *path = path_for(gaps, slot);
    const bool leapt = pose.teleports != path->teleports;
    const bool cut = path->count == 0 || leapt || gaps->seconds > path->now.seconds + out_of_sight;
    if (leapt && !is_by_a_portal(&scene->course->level.devices, pose.pos))
        forget_attempt(path, pose.pos);
    path->teleports = pose.teleports;
    path->now = (PathPoint){(float)pose.pos.x, (float)pose.pos.y, (float)gaps->seconds, cut};
    if (cut || vec_distance(pose.pos, place_of(path->points[path->count - 1])) >= point_spacing)
        add_point(path, path->now);
}

void time_gaps_record(TimeGaps *gaps, const Scene *scene, const Round *round)
{
    const bool racing = scene->course && kit_game(scene->course->level.kit) == GAME_RACE &&
                        round->phase == PHASE_HEAT && scene->tick >= round->heat_start;
    if (!racing || round->heat_start != gaps->heat_start)
        gaps->count = 0;
    gaps->heat_start = round->heat_start;
    if (!racing)
        return;
    /* The player's own run is shown ahead of the others, and its path must have that time. */
    if (scene->has_focus) {
        gaps->seconds = (scene->focus_tick - round->heat_start) * TICK_SECONDS;
        record(gaps, scene, scene->focus_who.slot,
               game_pose(&scene->focus, scene->focus_seat, &scene->course->level));
    }
    gaps->seconds = (scene->tick - round->heat_start) * TICK_SECONDS;
    for (int i = 0; i < scene->rival_count; i++)
        record(gaps, scene, scene->rivals[i].who.slot, scene->rivals[i].pose);
}

/* When the path came nearest to `place`. Fails if that is far, or at an end of what was seen. */
static bool passing_time(const PathHistory *path, Vec2 place, double *seconds)
{
    double least = same_way * same_way;
    bool passed = false;
    for (int i = 0; i < path->count; i++) {
        const bool last = i + 1 == path->count;
        const PathPoint from = path->points[i];
        const PathPoint to = last ? path->now : path->points[i + 1];
        const Vec2 step = vec_sub(place_of(to), place_of(from));
        const Vec2 offset = vec_sub(place, place_of(from));
        const double along = vec_dot(offset, step) / max_real(vec_dot(step, step), 1e-9);
        const Vec2 miss = vec_along(offset, step, -clamp(along, 0, 1));
        if (to.cut || vec_dot(miss, miss) >= least)
            continue;
        least = vec_dot(miss, miss);
        passed = !(from.cut && along < 0) &&
                 !(along >= 1 && (last || i + 2 == path->count || path->points[i + 2].cut));
        *seconds = lerp(from.seconds, to.seconds, clamp(along, 0, 1));
    }
    return passed;
}

bool time_gaps_between(const TimeGaps *gaps, uint16_t ahead, uint16_t behind, double *seconds)
{
    const int leader = index_of(gaps, ahead);
    const int chaser = index_of(gaps, behind);
    if (leader < 0 || chaser < 0 || leader == chaser)
        return false;
    const PathPoint now = gaps->paths[chaser].now;
    double passed = 0;
    if (gaps->seconds > now.seconds + out_of_sight ||
        !passing_time(&gaps->paths[leader], place_of(now), &passed))
        return false;
    *seconds = max_real(now.seconds - passed, 0);
    return true;
}

static Neighbour measure(const TimeGaps *gaps, uint16_t followed, uint16_t other, int side)
{
    Neighbour neighbour = {.slot = other};
    if (!time_gaps_between(gaps, side < 0 ? other : followed, side < 0 ? followed : other,
                           &neighbour.seconds))
        neighbour.slot = NO_SLOT;
    return neighbour;
}

Neighbour time_gaps_neighbour(const TimeGaps *gaps, const Standings *standings, int side)
{
    const uint16_t followed = standings->followed.slot;
    Neighbour nearest = {.slot = NO_SLOT};
    if (standings->followed.finished)
        return nearest;
    for (int i = 0; i < standings->count; i++) {
        const int beside = i + side;
        if (standings->leaders[i].slot != followed)
            continue;
        if (beside < 0 || beside >= standings->ranked)
            return nearest;
        if (beside < standings->count)
            return measure(gaps, followed, standings->leaders[beside].slot, side);
    }
    /* The standings name only the leaders. */
    for (int i = 0; i < gaps->count; i++) {
        const Neighbour other = measure(gaps, followed, gaps->paths[i].slot, side);
        if (other.slot != NO_SLOT && (nearest.slot == NO_SLOT || other.seconds < nearest.seconds))
            nearest = other;
    }
    return nearest;
}
