/* The web root: the folder of the browser game. It holds play.html and assets/NAME-HASH.EXT, each
 * with a gzipped twin. Files are looked for at each request, so they may be built at any time. */
#pragma once

#include "server/http/http_message.h"
#include "shared/platform/file_system.h"

typedef struct {
    char folder[PATH_SIZE]; /* empty: none */
} WebRoot;

/* `chosen`, or with NULL the default for the running program. */
WebRoot web_root_find(const char *chosen);
/* The default for a program at this path: build/web in a checkout, or else as installed. */
WebRoot web_root_beside(const char *program);

bool web_root_has_game(const WebRoot *root);

/* These fail if there is no such file. */
bool web_root_open_page(const WebRoot *root, const HttpRequest *request, HttpReply *reply);
bool web_root_open_asset(const WebRoot *root, const char *name, const HttpRequest *request,
                         HttpReply *reply);
