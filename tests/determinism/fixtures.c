/* Verifies the replays in tests/fixtures. Releases 0.1.0 and 0.2.0 wrote them, on x86-64. */
#include "shared/base/memory.h"
#include "shared/replay/replay.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *path, *course_hash;
    uint32_t time_ms;
    uint64_t hash;
} fixtures[] = {
    {FIXTURES "/race-1.hawser", "4c0e2e993c64268ce536f4d5750d4934", 27454, 0xd27c1e9f9554d854},
    {FIXTURES "/crane-1.hawser", "fc9b237e5742cdd21e63e0358ea94cb3", 131000, 0xb179144953ff8e8e},
    {FIXTURES "/classic-1.hawser", "ebaa737071f87aaa80dc146a311b6362", 4204, 0x6e52a9ccb63be033},
    {FIXTURES "/tongue-1.hawser", "e7a64d73f1e0491cd394a23455f4907a", 29004, 0x47ffe13b818e6ef6},
    {FIXTURES "/props-1.hawser", "9570d63c3ba490ac05dc05863a4272a3", 21638, 0xdb27e2cd0384641b},
    {FIXTURES "/0.2.0/replays/team.hawser", "ce70281cc8b12675f2310ec301a4d35b", 32525,
     0x67aa1e6f7714ff08},
    {FIXTURES "/0.2.0/replays/team-of-four.hawser", "d9aa95743e7a76b828ef5f30efccd323", 59283,
     0x231fb6bbe8750f21},
    {FIXTURES "/0.2.0/replays/task.hawser", "9448eb144c08fd66fe0dea817871d163", 40321,
     0xe27c48367c6f8168},
    {FIXTURES "/0.2.0/replays/force-drive.hawser", "f51d672e29d255ddf921e749333a1a38", 9071,
     0xe1cae6ea5027ace6},
    {FIXTURES "/0.2.0/replays/doors.hawser", "9d9544c3b3ea9e1c8995c75a37e69200", 9079,
     0xb6a325317efa4cb0},
    {FIXTURES "/0.2.0/replays/devices.hawser", "bcb28793a178a93c1020e253673aa2d6", 9779,
     0x5ca97e81a57228f8},
    {FIXTURES "/0.2.0/replays/moving.hawser", "2d68bc45b6902cd765ca99baf33645a8", 10879,
     0xd840f07de0c8453c},
};

static bool check(size_t index, Error *error)
{
    Replay replay;
    RunState state;
    char course_hash[COURSE_HASH_TEXT_SIZE];
    bool sound =
        replay_load(&replay, fixtures[index].path, error) && replay_verify(&replay, &state, error);
    if (sound && (state.progress.time_ms != fixtures[index].time_ms ||
                  game_hash(&state, &replay.course->level) != fixtures[index].hash ||
                  strcmp(course_hash_text(course_hash, replay.course->hash),
                         fixtures[index].course_hash) != 0))
        sound = error_set(error, "it is not the run that is pinned");
    replay_destroy(&replay);
    return sound;
}

int main(void)
{
    Error error;
    for (size_t i = 0; i < COUNT_OF(fixtures); i++)
        if (!check(i, &error))
            return error_report(fixtures[i].path, &error);
    printf("%zu replays verify to their pinned times and hashes\n", COUNT_OF(fixtures));
    return EXIT_SUCCESS;
}
