#include "shared/store/result.h"

#include <sodium.h>
#include <string.h>

const char *const ending_names[ENDING_COUNT] = {
    "finished",    "restarted",     "left",           "disconnected",
    "heat-closed", "room-moved-on", "server-stopped",
};

int64_t result_new_cup(int64_t date)
{
    enum { PER_SECOND = 100000 };
    return date * PER_SECOND + randombytes_uniform(PER_SECOND);
}

static int index_of(const char *name, const char *const *names, int count, int unknown)
{
    for (int i = 0; name && i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return i;
    return unknown;
}

Ending ending_of_name(const char *name)
{
    return (Ending)index_of(name, ending_names, ENDING_COUNT, ENDING_ROOM_MOVED_ON);
}

Driver driver_of_name(const char *name)
{
    return (Driver)index_of(name, driver_names, DRIVER_COUNT, DRIVER_BOT);
}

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

const char *replay_digest_name(char out[DIGEST_NAME_SIZE], ReplayDigest digest)
{
    sodium_bin2hex(out, DIGEST_NAME_SIZE, digest.bytes, sizeof digest.bytes);
    memcpy(out + 2 * sizeof digest.bytes, REPLAY_SUFFIX, sizeof REPLAY_SUFFIX);
    return out;
}

bool replay_digest_parse(const char *name, ReplayDigest *digest)
{
    char proper[DIGEST_NAME_SIZE];
    *digest = (ReplayDigest){0};
    return sodium_hex2bin(digest->bytes, sizeof digest->bytes, name, strcspn(name, "."), NULL, NULL,
                          NULL) == 0 &&
           strcmp(replay_digest_name(proper, *digest), name) == 0;
}

const char *result_names(char out[AUTHORS_TEXT_SIZE], const StoredResult *result)
{
    Author authors[SEATS_MAX] = {0};
    for (int seat = 0; seat < result->player_count; seat++)
        authors[seat] = result_author(result, seat);
    return authors_text(out, authors, result->player_count);
}

Driver result_driver(const StoredResult *result)
{
    Driver driver = DRIVER_PERSON;
    for (int seat = 0; seat < result->player_count; seat++)
        if (result->players[seat].driver > driver)
            driver = result->players[seat].driver;
    return driver;
}
