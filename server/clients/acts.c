#include "server/clients/acts.h"

#include "shared/base/memory.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_SECONDS = 90 * 24 * 60 * 60 };

static const char kind[] = "act";

void acts_add(Server *server, const char *by, const PublicKey *key, const char *act)
{
    /* These sort by time, and differ between servers. */
    char id[48];
    text_format(id, sizeof id, "%012lld-%08x-%08x", (long long)server->date, ++server->act_count,
                randombytes_random());
    char text[KEY_TEXT_SIZE];
    shared_entries_put(records_entries(server->records), kind, id,
                       json_pack("{sI ss ss ss ss}", "date", (json_int_t)server->date, "by", by,
                                 "act", act, "server", server->settings.name, "key",
                                 key ? key_text(text, *key) : ""),
                       server->date + KEPT_SECONDS);
}

typedef struct {
    const char *id;
    const json_t *value;
} Act;

typedef struct {
    Act *items;
    size_t count, capacity;
} Acts;

static void collect(void *context, const char *id, const json_t *value)
{
    Acts *acts = context;
    acts->items = reserve(acts->items, &acts->capacity, acts->count + 1, sizeof(Act));
    acts->items[acts->count++] = (Act){id, value};
}

static int newest_first(const void *a, const void *b)
{
    return strcmp(((const Act *)b)->id, ((const Act *)a)->id);
}

json_t *acts_json(const Server *server, size_t limit)
{
    Acts acts = {0};
    shared_entries_each(records_entries(server->records), kind, server->date, collect, &acts);
    if (acts.count > 0)
        qsort(acts.items, acts.count, sizeof(Act), newest_first);
    json_t *rows = json_array();
    for (size_t i = 0; i < acts.count && i < limit; i++)
        json_array_append_new(rows, json_deep_copy(acts.items[i].value));
    free(acts.items);
    return rows;
}
