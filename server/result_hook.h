/* The result hook: runs the host's command for each stored heat, cup and attempt, one at a time and
 * in order, with the result as JSON on its stdin. Only result_hook_destroy waits. */
#pragma once

#include "server/server.h"
#include "shared/store/result_list.h"

#include <jansson.h>

/* What may wait for a slow command. Beyond that, reports are dropped, and the log says so. */
enum { HOOK_REPORTS_MAX = 256, HOOK_RESULTS_MAX = 100000 };

typedef struct ResultHook ResultHook;

/* It follows the server's settings as they change. */
ResultHook *result_hook_create(const Server *server);
/* Goes on with what is waiting, but starts nothing once the command's time limit has passed. */
void result_hook_destroy(ResultHook *hook);

/* Call it whenever a job may have ended. */
void result_hook_update(ResultHook *hook);

/* What the command is given. `results` must not be empty, and may be reordered. `site` is as for
 * result_site_json. Release with json_decref. */
json_t *result_hook_json(ReportKind kind, ResultList *results, const char *site);
