#include "shared/replay/input_track.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

void input_track_set(InputTrack *track, uint32_t tick, RunInput input)
{
    while (track->count > 0 && track->changes[track->count - 1].tick >= tick)
        track->count--;
    if (run_input_equal(input,
                        track->count > 0 ? track->changes[track->count - 1].input : (RunInput){0}))
        return;
    track->changes =
        reserve(track->changes, &track->capacity, track->count + 1, sizeof(InputChange));
    track->changes[track->count++] = (InputChange){tick, input};
}

RunInput input_track_at(const InputTrack *track, uint32_t tick)
{
    size_t low = 0;
    for (size_t high = track->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (track->changes[middle].tick <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? track->changes[low - 1].input : (RunInput){0};
}

InputTrack input_track_merge(const InputTrack tracks[SEATS_MAX])
{
    InputTrack merged = {0};
    RunInput input = {0};
    size_t next[SEATS_MAX] = {0};
    for (;;) {
        const InputChange *first = NULL;
        int mover = 0;
        for (int seat = 0; seat < SEATS_MAX; seat++)
            if (next[seat] < tracks[seat].count &&
                (!first || tracks[seat].changes[next[seat]].tick < first->tick)) {
                first = &tracks[seat].changes[next[seat]];
                mover = seat;
            }
        if (!first)
            return merged;
        next[mover]++;
        input.seats[mover] = first->input.seats[mover];
        input_track_set(&merged, first->tick, input);
    }
}

int input_track_seats(const InputTrack *track)
{
    int seats = 1;
    for (size_t i = 0; i < track->count; i++)
        for (int seat = seats; seat < SEATS_MAX; seat++)
            if (!input_equal(track->changes[i].input.seats[seat], (Input){0}))
                seats = seat + 1;
    return seats;
}

InputTrack input_track_copy(const InputTrack *track)
{
    if (track->count == 0)
        return (InputTrack){0};
    InputTrack copy = {allocate(track->count, sizeof(InputChange)), track->count, track->count};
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
