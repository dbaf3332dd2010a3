/* What a host can choose. */
#pragma once

#include "shared/base/options.h"

enum { CLIENTS_MAX = 4000, BOTS_MAX = 64 };

typedef struct {
    const char *bind;
    uint32_t port;
    const char *data; /* the folder for its key and records; NULL: one among the user's own */
    Words courses;
    uint32_t bots; /* in each room */
    uint32_t max_clients;
} Settings;

Settings settings_default(void);
