/* The HTTP routes: the reply to each path. It knows nothing of sockets. */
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
    char disposition[96]; /* Content-Disposition; empty except for a download */
} HttpReply;

/* Whether the reply uses `store`. Other paths, such as /healthz, need not wait for its lock. */
bool http_routes_read_store(const char *path);
HttpReply http_routes_answer(const HttpContext *context, const char *method, const char *path,
                             FILE *body);
