/* Bytes that are taken as a course are its one spelling, and it can be played. */
#include "shared/course/level_reader.h"
#include "shared/course/level_writer.h"
#include "shared/sim/game.h"
#include "shared/sim/random.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void play(const Level *level)
{
    Random random = {1};
    RunState state;
    game_start(&state, level);
    for (int span = 0; span < 12; span++) {
        const Input input = {.move = span % 4 ? AXIS_MAX : -AXIS_MAX,
                             .reel = span % 3 ? AXIS_MAX : -AXIS_MAX,
                             .buttons = (uint8_t)random_below(&random, BUTTONS_ALL + 1),
                             .aim = (uint16_t)random_below(&random, 1 << AIM_BITS)};
        for (int tick = 0; tick < 10; tick++)
            game_step(&state, input_alone(input), level);
    }
    /* A server must be able to send any state that it can reach. */
    uint8_t bytes[2048];
    const bool sendable = game_load(&state, level, false, bytes,
                                    game_save(&state, level, false, bytes, sizeof bytes));
    assert(sendable);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Error error;
    Course *course = level_bytes_read(data, size, &error);
    if (!course)
        return 0;
    size_t written = 0;
    uint8_t *bytes = level_bytes_write(&course->level, &written);
    assert(written == size && memcmp(bytes, data, size) == 0);
    play(&course->level);
    free(bytes);
    course_release(course);
    return 0;
}
