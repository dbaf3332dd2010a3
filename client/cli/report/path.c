#include "client/cli/report/path.h"

#include "shared/base/memory.h"

Vec2 *path_point(const Path *path, size_t index, int body)
{
    return &path->points[index * (size_t)path->bodies + (size_t)body];
}

Path path_follow(const InputTrack *track, const Level *level, uint32_t ticks)
{
    const int bodies = kit_game(level->kit) == GAME_CRANE ? 1 : level_seats(level);
    Path path = {allocate((size_t)ticks + 1, (size_t)bodies * sizeof(Vec2)), .bodies = bodies};
    RunState state;
    TrackPlayer player = track_player_start(track, level, ticks, &state);
    do {
        for (int body = 0; body < bodies; body++)
            *path_point(&path, path.count, body) = game_pose(&state, body, level).pos;
        path.count++;
    } while (track_player_step(&player));
    path.finished = state.progress.finished;
    return path;
}

double path_speed_at(const Path *path, size_t index, int body)
{
    return vec_distance(*path_point(path, index - 1, body), *path_point(path, index, body)) *
           TICK_HZ;
}

double path_leap_speed(const Level *level)
{
    return 2 * level->tuning.speed_cap;
}

double path_top_speed(const Path *path, const Level *level)
{
    double top_speed = 1;
    for (int body = 0; body < path->bodies; body++)
        for (size_t i = 1; i < path->count; i++)
            if (path_speed_at(path, i, body) < path_leap_speed(level))
                top_speed = max_real(top_speed, path_speed_at(path, i, body));
    return top_speed;
}
