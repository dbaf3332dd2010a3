#include "shared/replay/input_track.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

void input_track_set(InputTrack *track, uint32_t tick, Input input)
{
    while (track->count > 0 && track->changes[track->count - 1].tick >= tick)
        track->count--;
    if (input_equal(input, track->count > 0 ? track->changes[track->count - 1].input : (Input){0}))
        return;
    track->changes =
        reserve(track->changes, &track->capacity, track->count + 1, sizeof(InputChange));
    track->changes[track->count++] = (InputChange){tick, input};
}

Input input_track_at(const InputTrack *track, uint32_t tick)
{
    size_t low = 0;
    for (size_t high = track->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (track->changes[middle].tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? track->changes[low - 1].input : (Input){0};
}

InputTrack input_track_copy(const InputTrack *track)
{
    InputTrack copy = {allocate(track->count, sizeof(InputChange)), track->count, track->count};
    if (track->count > 0)
        memcpy(copy.changes, track->changes, track->count * sizeof(InputChange));
    return copy;
}

void input_track_destroy(InputTrack *track)
{
    free(track->changes);
    *track = (InputTrack){0};
}

TrackPlayer track_player_start(const InputTrack *track, const Level *level, uint32_t ticks,
                               RunState *state)
{
    game_start(state, level);
    return (TrackPlayer){.track = track, .level = level, .state = state, .ticks = ticks};
}

bool track_player_step(TrackPlayer *player)
{
    const InputTrack *track = player->track;
    const Progress *progress = &player->state->progress;
    if (progress->ticks >= player->ticks || progress->finished)
        return false;
    if (player->next < track->count && track->changes[player->next].tick == progress->ticks)
        player->input = track->changes[player->next++].input;
    game_step(player->state, player->input, player->level);
    return true;
}

void input_track_play(const InputTrack *track, const Level *level, uint32_t ticks, RunState *state)
{
    TrackPlayer player = track_player_start(track, level, ticks, state);
    while (track_player_step(&player))
        continue;
}
