#include "server/records/ledger.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

void ledger_clear(Ledger *ledger)
{
    json_decref(ledger->bests);
    free(ledger->times);
    *ledger = (Ledger){0};
}

Ledger ledger_copy(const Ledger *ledger)
{
    if (ledger->leaders.total == 0)
        return (Ledger){0};
    Ledger copy = *ledger;
    copy.bests = json_copy(ledger->bests);
    copy.times = allocate(copy.capacity, sizeof *copy.times);
    memcpy(copy.times, ledger->times, ledger->leaders.total * sizeof *copy.times);
    return copy;
}

uint32_t ledger_best(const Ledger *ledger, PublicKey key)
{
    char text[KEY_TEXT_SIZE];
    return (uint32_t)json_integer_value(json_object_get(ledger->bests, key_text(text, key)));
}

static uint32_t count_faster(const Ledger *ledger, uint32_t time_ms)
{
    uint32_t low = 0;
    for (uint32_t high = ledger->leaders.total; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (ledger->times[middle] < time_ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t ledger_place(const Ledger *ledger, uint32_t time_ms)
{
    return time_ms == 0 ? 0 : count_faster(ledger, time_ms) + 1;
}

/* Moves those behind the new time back by one, as far as the player's own old line or the end. */
static void insert_leader(Ledger *ledger, uint32_t index, const Author *author, uint32_t time_ms)
{
    Leaderboard *leaders = &ledger->leaders;
    uint32_t line = index;
    while (line < leaders->count && line < LEADERS_MAX - 1 &&
           !key_equal(ledger->leader_keys[line], author->key))
        line++;
    if (line == leaders->count)
        leaders->count++;
    for (; line > index; line--) {
        leaders->top[line] = leaders->top[line - 1];
        ledger->leader_keys[line] = ledger->leader_keys[line - 1];
    }
    leaders->top[index] = (BoardEntry){.time_ms = time_ms};
    text_copy(leaders->top[index].name, NAME_SIZE, author->name);
    ledger->leader_keys[index] = author->key;
    for (; line < leaders->count; line++)
        leaders->top[line].place = ledger_place(ledger, leaders->top[line].time_ms);
}

bool ledger_note(Ledger *ledger, const Author *author, uint32_t time_ms)
{
    const uint32_t before = ledger_best(ledger, author->key);
    if (time_ms == 0 || (before != 0 && before <= time_ms))
        return false;
    if (!ledger->bests)
        ledger->bests = json_object();
    char text[KEY_TEXT_SIZE];
    json_object_set_new(ledger->bests, key_text(text, author->key), json_integer(time_ms));

    const uint32_t index = count_faster(ledger, time_ms + 1);
    const uint32_t vacated = before != 0 ? count_faster(ledger, before) : ledger->leaders.total++;
    ledger->times =
        reserve(ledger->times, &ledger->capacity, ledger->leaders.total, sizeof *ledger->times);
    memmove(&ledger->times[index + 1], &ledger->times[index],
            (vacated - index) * sizeof *ledger->times);
    ledger->times[index] = time_ms;
    if (index < LEADERS_MAX)
        insert_leader(ledger, index, author, time_ms);
    return true;
}
