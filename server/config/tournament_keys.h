/* The values of a room's tournament keys: reading and checking them. */
#pragma once

#include "server/settings.h"

/* "10, 8, 6" */
bool tournament_read_points(const char *text, TournamentRules *rules, Error *error);
/* "2027-03-06 18:00 UTC", or with seconds, a "T", and "Z" or an offset such as "+01:00". */
bool tournament_read_time(const char *text, int64_t *date, Error *error);

/* Once all the rooms are known: checks that their keys agree, and reads the files that they name.
 */
bool tournament_load_rooms(ServerSettings *settings, Error *error);
