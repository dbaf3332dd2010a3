#include "shared/store/withheld.h"

#include "shared/base/memory.h"
#include "shared/store/json_members.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { KIND_SIZE = 48, BASE64 = sodium_base64_VARIANT_ORIGINAL };

/* Each replay has a kind of its own, since a store reads entries by kind. */
static const char *replay_kind(char out[KIND_SIZE], const char *id)
{
    text_format(out, KIND_SIZE, BULKY_KIND_PREFIX WITHHELD_KIND "/%s", id);
    return out;
}

json_t *withheld_note(const Withheld *withheld)
{
    const Record *record = &withheld->record;
    json_t *players = json_array();
    for (int seat = 0; seat < record_player_count(record); seat++) {
        const Author *player = &record_players(record)[seat];
        char key[KEY_TEXT_SIZE];
        char parent[KEY_TEXT_SIZE];
        json_array_append_new(players, json_pack("{ss ss ss sb sI}", "name", player->name, "key",
                                                 key_text(key, player->key), "parent",
                                                 key_text(parent, withheld->parents[seat]), "bot",
                                                 player->bot, "date", (json_int_t)player->date));
    }
    char course[COURSE_HASH_TEXT_SIZE];
    return json_pack("{ss ss sI sI so sb so sb ss ss sI}", "course", record->course_name,
                     "course_hash", course_hash_text(course, record->course), "physics",
                     (json_int_t)record->physics, "time_ms", (json_int_t)record->time_ms, "hash",
                     json_sprintf("%016" PRIx64, record->hash), "pilot", record->pilot, "players",
                     players, "for_review", withheld->for_review, "reason", withheld->reason, "by",
                     withheld->by, "date", (json_int_t)withheld->date);
}

static bool read_players(Withheld *withheld, const json_t *list)
{
    Author players[SEATS_MAX] = {0};
    const size_t count = json_array_size(list);
    if (count < 1 || count > SEATS_MAX)
        return false;
    for (size_t seat = 0; seat < count; seat++) {
        const json_t *player = json_array_get(list, seat);
        text_copy(players[seat].name, NAME_SIZE, json_text_in(player, "name"));
        players[seat].bot = json_flag_in(player, "bot");
        players[seat].date = json_integer_in(player, "date");
        if (!key_parse(&players[seat].key, json_text_in(player, "key")) ||
            !key_parse(&withheld->parents[seat], json_text_in(player, "parent")))
            return false;
    }
    record_set_players(&withheld->record, players, (int)count);
    return true;
}

bool withheld_read_note(Withheld *withheld, const char *id, const json_t *note)
{
    *withheld = (Withheld){.record = {.physics = (uint32_t)json_integer_in(note, "physics"),
                                      .time_ms = (uint32_t)json_integer_in(note, "time_ms"),
                                      .hash = strtoull(json_text_in(note, "hash"), NULL, 16),
                                      .pilot = json_flag_in(note, "pilot")},
                           .for_review = json_flag_in(note, "for_review"),
                           .date = json_integer_in(note, "date")};
    text_copy(withheld->id, sizeof withheld->id, id);
    text_copy(withheld->reason, sizeof withheld->reason, json_text_in(note, "reason"));
    text_copy(withheld->by, sizeof withheld->by, json_text_in(note, "by"));
    text_copy(withheld->record.course_name, NAME_SIZE, json_text_in(note, "course"));
    return course_hash_parse(&withheld->record.course, json_text_in(note, "course_hash")) &&
           read_players(withheld, json_object_get(note, "players"));
}

bool record_has_player(const Record *record, PublicKey key)
{
    for (int seat = 0; seat < record_player_count(record); seat++)
        if (key_equal(record_players(record)[seat].key, key))
            return true;
    return false;
}

static void set_id(Withheld *withheld)
{
    const Record *record = &withheld->record;
    char course[COURSE_HASH_TEXT_SIZE];
    char key[KEY_TEXT_SIZE];
    char run[192];
    text_format(run, sizeof run, "%s %u %d %s %u", course_hash_text(course, record->course),
                record->physics, record->author.bot, key_text(key, record->author.key),
                record->time_ms);
    uint8_t digest[crypto_generichash_blake2b_BYTES_MIN];
    crypto_generichash_blake2b(digest, sizeof digest, (const uint8_t *)run, strlen(run), NULL, 0);
    sodium_bin2hex(withheld->id, sizeof withheld->id, digest, WITHHELD_ID_SIZE / 2);
}

/* A JSON string, for the caller to free. */
static char *encode_replay(Bytes replay)
{
    const size_t size = sodium_base64_encoded_len(replay.size, BASE64);
    char *text = allocate(size + 2, 1);
    sodium_bin2base64(text + 1, size, replay.data, replay.size, BASE64);
    text[0] = text[size] = '"';
    return text;
}

bool store_withhold(RecordStore *store, Withheld *withheld, Bytes replay, Error *error)
{
    set_id(withheld);
    json_t *note = withheld_note(withheld);
    char *note_text = json_dumps(note, JSON_COMPACT);
    char *replay_text = encode_replay(replay);
    char kind[KIND_SIZE];
    const StoreEntry entries[] = {{replay_kind(kind, withheld->id), "replay", replay_text, 0},
                                  {WITHHELD_KIND, withheld->id, note_text, 0}};
    const bool well = store_put_entries(store, entries, COUNT_OF(entries), withheld->date, error);
    free(replay_text);
    free(note_text);
    json_decref(note);
    return well;
}

/* A record does not say whose bot set it, but a bot needs that to use its person's name again. */
static bool find_parent(RecordStore *store, const Author *bot, PublicKey *parent, Error *error)
{
    NameOwners owners = {0};
    const bool well = store_owners(store, bot->name, &owners, error);
    for (size_t i = 0; i < owners.count; i++) {
        const PlayerKeys keys = owners.items[i].keys;
        const bool is_person =
            key_equal(keys.parent, (PublicKey){0}) && !key_equal(keys.key, bot->key);
        if (strcmp(owners.items[i].name, bot->name) == 0)
            *parent = is_person ? keys.key : keys.parent;
    }
    name_owners_clear(&owners);
    return well;
}

/* In this order, a crash can leave it both ranked and withheld, but never neither. */
bool store_withhold_record(RecordStore *store, int64_t record_id, Withheld *withheld, Error *error)
{
    const Record *record = &withheld->record;
    Bytes replay = {0};
    withheld->for_review = false;
    memset(withheld->parents, 0, sizeof withheld->parents);
    bool well = store_find(store, record_id, &withheld->record, error) &&
                store_replay(store, record, REPLAY_BYTES_MAX, &replay, error);
    for (int seat = 0; well && seat < record_player_count(record); seat++)
        well = !record_players(record)[seat].bot ||
               find_parent(store, &record_players(record)[seat], &withheld->parents[seat], error);
    well = well && store_withhold(store, withheld, replay, error) &&
           store_remove(store, record_id, error);
    free(replay.data);
    return well;
}

static void decode_replay(void *context, const StoreEntry *entry)
{
    Bytes *replay = context;
    const size_t length = strlen(entry->value);
    free(replay->data);
    *replay = (Bytes){allocate(length + 1, 1), 0};
    if (sodium_base642bin(replay->data, length, entry->value, length, "\"", &replay->size, NULL,
                          BASE64) != 0)
        replay->size = 0;
}

bool store_withheld_replay(RecordStore *store, const char *id, Bytes *replay, Error *error)
{
    char kind[KIND_SIZE];
    *replay = (Bytes){0};
    if (store_entries(store, replay_kind(kind, id), decode_replay, replay, error) &&
        (replay->size > 0 || error_set_code(error, ERROR_NOT_FOUND,
                                            "the store has no replay of withheld record %s", id)))
        return true;
    free(replay->data);
    *replay = (Bytes){0};
    return false;
}

bool store_restore_withheld(RecordStore *store, const Withheld *withheld, bool *ranked,
                            Error *error)
{
    Submission submission = {.record = withheld->record};
    memcpy(submission.parents, withheld->parents, sizeof submission.parents);
    const bool well = store_withheld_replay(store, withheld->id, &submission.replay, error) &&
                      store_submit(store, (Submission *[]){&submission}, 1, error);
    free(submission.replay.data);
    if (well && submission.verdict == VERDICT_NAME_TAKEN)
        return error_set(error,
                         "%s is under a name that is now another player's: free the name first",
                         withheld->id);
    *ranked = submission.verdict == VERDICT_BEST;
    return well && store_discard_withheld(store, withheld->id, error);
}

bool store_discard_withheld(RecordStore *store, const char *id, Error *error)
{
    char kind[KIND_SIZE];
    const StoreEntry entries[] = {{WITHHELD_KIND, id, NULL, 0},
                                  {replay_kind(kind, id), "replay", NULL, 0}};
    return store_put_entries(store, entries, COUNT_OF(entries), 0, error);
}
