/* The HTTP routes: the reply to each path. It knows nothing of sockets. */
#pragma once

#include "server/http/http_context.h"

#include <stdio.h>

/* Whether the reply uses `store`. Other paths, such as /healthz, need not wait for its lock. */
bool http_routes_read_store(const char *path);
HttpReply http_routes_answer(const HttpContext *context, const HttpRequest *request, FILE *body);
