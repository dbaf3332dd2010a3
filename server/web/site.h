/* What each path answers. It knows nothing of sockets. */
#pragma once

#include "server/web/bulletin.h"
#include "shared/store/store.h"

typedef struct {
    const Bulletin *bulletin;
    Store *store;
    double now;
} Site;

typedef struct {
    unsigned code;
    const char *type;
    char disposition[96]; /* empty but for a download */
} Reply;

/* Whether the answer uses `store`. The others, such as /healthz, need not wait for their turn. */
bool site_reads_store(const char *path);
Reply site_answer(const Site *site, const char *method, const char *path, FILE *body);
