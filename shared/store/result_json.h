/* A stored result as JSON, with a crane run's grading. */
#pragma once

#include "shared/replay/crane_debrief.h"
#include "shared/store/result.h"

#include <jansson.h>

/* `replay` says where its replay is, and may be NULL. So may `debrief`, which leaves the grading
 * out. Release with json_decref. */
json_t *result_json(const StoredResult *result, const char *replay, const CraneDebrief *debrief);
