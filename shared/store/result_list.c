#include "shared/store/result_list.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

void result_list_add(ResultList *list, const StoredResult *result)
{
    list->items = reserve(list->items, &list->capacity, list->count + 1, sizeof *result);
    list->items[list->count++] = *result;
}

static void collect(void *list, const StoredResult *result)
{
    result_list_add(list, result);
}

bool result_list_read(ResultList *list, RecordStore *store, ResultQuery query, Error *error)
{
    return store_results(store, query, collect, list, error);
}

void result_list_drop_unscored(ResultList *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].entrants != 0)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

void result_list_clear(ResultList *list)
{
    free(list->items);
    *list = (ResultList){0};
}

static int compare_players(const StoredResult *a, const StoredResult *b)
{
    int order = a->player_count - b->player_count;
    for (int seat = 0; order == 0 && seat < a->player_count; seat++) {
        order = strcmp(a->players[seat].name, b->players[seat].name);
        if (order == 0)
            order = memcmp(a->players[seat].key.bytes, b->players[seat].key.bytes, KEY_SIZE);
    }
    return order;
}

static int compare_results(const void *left, const void *right)
{
    const StoredResult *a = left, *b = right;
    const int order = compare_players(a, b);
    return order != 0 ? order : COMPARE(a->id, b->id);
}

/* Of equal points, the one who raced later comes first, and then the better placed in that heat. */
static int compare_standings(const void *left, const void *right)
{
    const StoredResult *a = ((const CupStanding *)left)->last;
    const StoredResult *b = ((const CupStanding *)right)->last;
    if (a->cup_points != b->cup_points)
        return COMPARE(b->cup_points, a->cup_points);
    return a->heat != b->heat ? COMPARE(b->heat, a->heat) : COMPARE(a->id, b->id);
}

/* The latest heat's racers have the places that the room gave them. Those below all of them, such
 * as the knocked out, follow on by points. */
static void assign_places(CupStandings *standings)
{
    size_t below = 0;
    uint32_t placed = 0;
    for (size_t i = 0; i < standings->count; i++) {
        CupStanding *row = &standings->rows[i];
        if (row->last->heat != standings->latest->heat || row->last->cup_place == 0)
            continue;
        row->place = row->last->cup_place;
        placed = row->place > placed ? row->place : placed + 1;
        below = i + 1;
    }
    for (size_t i = below; i < standings->count; i++) {
        CupStanding *row = &standings->rows[i];
        const bool tied = i > 0 && row[-1].last->cup_points == row->last->cup_points;
        placed++;
        row->place = tied ? row[-1].place : placed;
    }
}

CupStandings cup_standings(ResultList *cup)
{
    result_list_drop_unscored(cup);
    CupStandings standings = {.rows = allocate(cup->count + 1, sizeof(CupStanding))};
    if (cup->count == 0)
        return standings;
    qsort(cup->items, cup->count, sizeof(StoredResult), compare_results);
    for (size_t i = 0; i < cup->count; i++) {
        const StoredResult *result = &cup->items[i];
        if (i == 0 || compare_players(result - 1, result) != 0)
            standings.rows[standings.count++].first = result;
        standings.rows[standings.count - 1].last = result;
        if (!standings.latest || result->id > standings.latest->id)
            standings.latest = result;
    }
    qsort(standings.rows, standings.count, sizeof(CupStanding), compare_standings);
    assign_places(&standings);
    return standings;
}

const StoredResult *cup_standing_heat(const CupStanding *standing, uint32_t heat)
{
    const StoredResult *found = NULL;
    for (const StoredResult *result = standing->first; result <= standing->last; result++)
        found = result->heat == heat ? result : found;
    return found;
}
