/* A record as JSON, the same on the command line and on the site. */
#pragma once

#include "shared/store/store.h"

#include <jansson.h>

/* `replay` says where its replay is; NULL leaves that out. Release with json_decref. */
json_t *record_json(const Record *record, const char *replay);
/* A team's members by seat, or NULL for a lone player's record. */
json_t *record_members_json(const Record *record);
