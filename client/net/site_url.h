#pragma once

#include <stdbool.h>
#include <strings.h>

/* Whether an address that a user gave is that of a site, and not of a game's socket. */
static inline bool is_site_url(const char *address)
{
    return strncasecmp(address, "http://", 7) == 0 || strncasecmp(address, "https://", 8) == 0;
}
