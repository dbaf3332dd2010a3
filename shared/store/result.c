#include "shared/store/result.h"

#include <sodium.h>

const char *const ending_names[ENDING_COUNT] = {
    "finished",    "restarted",     "left",           "disconnected",
    "heat-closed", "room-moved-on", "server-stopped",
};

ReplayDigest replay_digest(Bytes replay)
{
    ReplayDigest digest;
    crypto_generichash_blake2b(digest.bytes, sizeof digest.bytes, replay.data, replay.size, NULL,
                               0);
    return digest;
}

Author result_author(const StoredResult *result, int seat)
{
    const ResultPlayer *player = &result->players[seat];
    Author author = {
        .key = player->key, .bot = player->driver != DRIVER_PERSON, .date = result->date};
    text_copy(author.name, sizeof author.name, player->name);
    return author;
}

Driver result_driver(const StoredResult *result)
{
    Driver driver = DRIVER_PERSON;
    for (int seat = 0; seat < result->player_count; seat++)
        if (result->players[seat].driver > driver)
            driver = result->players[seat].driver;
    return driver;
}
