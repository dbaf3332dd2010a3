#include "server/clients/mutes.h"

static const char kind[] = "mute";

/* The index of the key's own mute, or else of the one that ends first. */
static size_t mute_index(const Mute mutes[MUTES_MAX], PublicKey key)
{
    size_t first = 0;
    for (size_t i = 0; i < MUTES_MAX; i++) {
        if (key_equal(mutes[i].key, key))
            return i;
        if (mutes[i].until < mutes[first].until)
            first = i;
    }
    return first;
}

double mutes_seconds_left(const Server *server, PublicKey key)
{
    const Mute *mute = &server->mutes[mute_index(server->mutes, key)];
    char text[KEY_TEXT_SIZE];
    const json_t *entry = shared_entries_get(records_entries(server->records), kind,
                                             key_text(text, key), server->date);
    const double here = key_equal(mute->key, key) ? max_real(mute->until - server->now, 0) : 0;
    const int64_t until = json_integer_in(entry, "expires");
    return max_real(here, (double)(until - server->date));
}

void mutes_put_here(Server *server, PublicKey key, double seconds)
{
    server->mutes[mute_index(server->mutes, key)] = (Mute){key, server->now + seconds};
}

void mutes_put_everywhere(Server *server, const Person *person, int64_t seconds, const char *by)
{
    Mute *here = &server->mutes[mute_index(server->mutes, person->key)];
    if (key_equal(here->key, person->key))
        here->until = 0;
    SharedEntries *entries = records_entries(server->records);
    const int64_t expires = server->date + seconds;
    char key[KEY_TEXT_SIZE];
    key_text(key, person->key);
    if (seconds == 0)
        shared_entries_remove(entries, kind, key);
    else
        shared_entries_put(entries, kind, key,
                           json_pack("{ss sI ss ss}", "name", person->name, "expires",
                                     (json_int_t)expires, "by", by, "key", key),
                           expires);
}

static void add_mute(void *rows, const char *key, const json_t *entry)
{
    (void)key;
    json_array_append_new(rows, json_deep_copy(entry));
}

json_t *mutes_json(const Server *server)
{
    json_t *rows = json_array();
    shared_entries_each(records_entries(server->records), kind, server->date, add_mute, rows);
    return rows;
}
