/* Reads and verifies any bytes as a replay, as they are and with their length and checksum mended.
 */
#include "shared/base/memory.h"
#include "shared/replay/replay.h"
#include "tests/fuzz/fuzz.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH_AT = 10, LENGTH_SIZE = 4, CHECKSUM_SIZE = 16, TICKS_WORTH_RUNNING = 10 * TICK_HZ };

static void try_replay(const uint8_t *bytes, size_t size)
{
    Replay replay;
    RunState state;
    Error error;
    if (replay_read(&replay, bytes, size, &error) && replay.progress.ticks <= TICKS_WORTH_RUNNING)
        replay_verify(&replay, &state, &error);
    replay_destroy(&replay);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_replay(data, size);
    if (size < LENGTH_AT + LENGTH_SIZE + CHECKSUM_SIZE)
        return 0;
    uint8_t *bytes = memcpy(allocate(size, 1), data, size);
    for (size_t i = 0; i < LENGTH_SIZE; i++)
        bytes[LENGTH_AT + i] = (uint8_t)(size >> 8 * i);
    crypto_generichash(bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE, bytes, size - CHECKSUM_SIZE,
                       NULL, 0);
    try_replay(bytes, size);
    free(bytes);
    return 0;
}
