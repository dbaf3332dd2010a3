/* What each path answers. It knows nothing of sockets. */
#pragma once

#include "server/http/server_stats.h"
#include "shared/store/store.h"

typedef struct {
    const ServerStats *stats;
    RecordStore *store;
    double now;
} HttpContext;

typedef struct {
    unsigned code;
    const char *type;
    char disposition[96]; /* empty but for a download */
} HttpReply;

/* Whether the answer uses `store`. The others, such as /healthz, need not wait for their turn. */
bool http_routes_read_store(const char *path);
HttpReply http_routes_answer(const HttpContext *http_context, const char *method, const char *path,
                             FILE *body);
