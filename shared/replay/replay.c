/* Making a replay and checking one. Its bytes are in replay_file.c. */
#include "shared/replay/replay.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

const char *authors_text(char out[AUTHORS_TEXT_SIZE], const Author *authors, int count)
{
    out[0] = '\0';
    for (int seat = 0; seat < count; seat++)
        if (authors[seat].name[0])
            text_append(out, AUTHORS_TEXT_SIZE, " + ", authors[seat].name);
    return out;
}

/* Simulates the replay's inputs, and fills in its result. */
static void play(Replay *replay, uint32_t ticks, RunState *state)
{
    const Level *level = &replay->course->level;
    assert(game_stage_count(level) <= CHECKPOINTS_MAX);
    TrackPlayer player = track_player_start(&replay->track, level, ticks, state);
    for (uint32_t stage = 0; track_player_step(&player);)
        while (stage < state->progress.stage)
            replay->splits[stage++] = state->progress.split_ms;
    replay->progress = state->progress;
    replay->hash = game_hash(state, level);
}

Replay replay_create(const Course *course, const InputTrack *track, uint32_t ticks,
                     const Author *author)
{
    Replay replay = {.course = course_retain(course),
                     .track = input_track_copy(track),
                     .physics = course->level.ruleset};
    for (int seat = 0; seat < level_seats(&course->level); seat++)
        replay.authors[seat] = *author;
    RunState state;
    play(&replay, ticks < REPLAY_TICKS_MAX ? ticks : REPLAY_TICKS_MAX, &state);
    InputTrack *kept = &replay.track;
    while (kept->count > 0 && kept->changes[kept->count - 1].tick >= replay.progress.ticks)
        kept->count--;
    return replay;
}

void replay_destroy(Replay *replay)
{
    course_release(replay->course);
    input_track_destroy(&replay->track);
    *replay = (Replay){0};
}

bool replay_load(Replay *replay, const char *path, Error *error)
{
    *replay = (Replay){0};
    Bytes bytes = {0};
    if (!fs_read(path, REPLAY_BYTES_MAX, &bytes, error))
        return false;
    const bool sound = replay_read_own(replay, bytes.data, bytes.size, error);
    free(bytes.data);
    return sound || error_within(error, "%s", path);
}

static bool check_result(Progress claimed, Progress actual, Error *error)
{
    char claim[TIME_TEXT_SIZE];
    char truth[TIME_TEXT_SIZE];
    text_time(claim, claimed.time_ms);
    text_time(truth, actual.time_ms);
    if (claimed.finished && !actual.finished)
        return error_set_code(error, ERROR_INVALID,
                              "it claims a finish in %s, but its inputs do not finish", claim);
    if (!claimed.finished && actual.finished)
        return error_set_code(error, ERROR_INVALID,
                              "it claims no finish, but its inputs finish in %s", truth);
    if (claimed.time_ms != actual.time_ms)
        return error_set_code(error, ERROR_INVALID,
                              "it claims a time of %s, but its inputs give %s", claim, truth);
    if (claimed.ticks != actual.ticks)
        return error_set_code(error, ERROR_INVALID,
                              "it claims %u ticks, but its inputs finish after %u", claimed.ticks,
                              actual.ticks);
    if (claimed.stage != actual.stage)
        return error_set_code(error, ERROR_INVALID, "it claims %u splits, but its inputs give %u",
                              claimed.stage, actual.stage);
    return true;
}

static bool check_splits(const Replay *claimed, const Replay *actual, Error *error)
{
    char claim[TIME_TEXT_SIZE];
    char truth[TIME_TEXT_SIZE];
    for (uint32_t i = 0; i < actual->progress.stage; i++)
        if (claimed->splits[i] != actual->splits[i])
            return error_set_code(
                error, ERROR_INVALID, "it claims split %u at %s, but its inputs give %s", i + 1,
                text_time(claim, claimed->splits[i]), text_time(truth, actual->splits[i]));
    return true;
}

bool replay_verify(const Replay *replay, RunState *state, Error *error)
{
    const Level *level = &replay->course->level;
    if (replay->physics != level->ruleset) {
        game_start(state, level);
        if (!ruleset_check(replay->physics, error))
            return error_within(error, "it was made under physics version %u", replay->physics);
        return error_set_code(error, ERROR_INVALID,
                              "it claims physics version %u, but its course has ruleset %u",
                              replay->physics, level->ruleset);
    }
    Replay actual = {.course = replay->course, .track = replay->track};
    play(&actual, replay->progress.ticks, state);
    if (!check_result(replay->progress, actual.progress, error) ||
        !check_splits(replay, &actual, error))
        return false;
    return replay->hash == actual.hash || error_set_code(error, ERROR_INVALID,
                                                         "it claims to end in state %016" PRIx64
                                                         ", but its inputs give %016" PRIx64,
                                                         replay->hash, actual.hash);
}
