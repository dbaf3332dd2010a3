/* Results in memory, and the cup standings that they add up to. */
#pragma once

#include "shared/store/store.h"

/* All zero is empty. */
typedef struct {
    StoredResult *items;
    size_t count, capacity;
} ResultList;

void result_list_add(ResultList *list, const StoredResult *result);
/* Adds what the query finds. Clear the list afterwards, whether or not it succeeds. */
bool result_list_read(ResultList *list, RecordStore *store, ResultQuery query, Error *error);
/* Leaves only the runs of heats that reached their podiums. */
void result_list_drop_unscored(ResultList *list);
void result_list_clear(ResultList *list);

/* One player's or one team's part in a cup. */
typedef struct {
    const StoredResult *first, *last; /* its results lie between these two, heat by heat */
    uint32_t place;                   /* 0 for one who left while still in contention */
} CupStanding;

typedef struct {
    CupStanding *rows; /* most points first; release with free */
    size_t count;
    const StoredResult *latest; /* a result of the latest heat; NULL if none has been scored */
} CupStandings;

/* Takes all of one cup's results, and reorders them. The standings point into the list. */
CupStandings cup_standings(ResultList *cup);
/* NULL if it did not race in that heat. */
const StoredResult *cup_standing_heat(const CupStanding *standing, uint32_t heat);
