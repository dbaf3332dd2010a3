/* Stored results as JSON: a run with its grading, a heat and a cup. */
#pragma once

#include "shared/replay/crane_debrief.h"
#include "shared/store/result_list.h"

#include <jansson.h>

/* `replay` says where its replay is, and may be NULL. So may `debrief`, which leaves the grading
 * out. Release with json_decref. */
json_t *result_json(const StoredResult *result, const char *replay, const CraneDebrief *debrief);
/* The same as a site gives it, without the grading. `site` is its address or path, ending in "/".
 */
json_t *result_site_json(const StoredResult *result, const char *site);

/* A heat in brief, from the result that leads it. */
json_t *heat_json(const StoredResult *leader);
/* A finished cup in brief, from the result that leads it. */
json_t *cup_json(const StoredResult *leader);
/* The same with its standings, whether or not it is over. They must not be empty. */
json_t *cup_standings_json(const CupStandings *standings);
