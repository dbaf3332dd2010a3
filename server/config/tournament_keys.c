#include "server/config/tournament_keys.h"

#include "server/config/entry_list.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

bool tournament_read_points(const char *text, TournamentRules *rules, Error *error)
{
    for (const char *at = text; *at; at += strspn(at, ", \t")) {
        char *end = NULL;
        const unsigned long points = strtoul(at, &end, 10);
        const uint8_t place = rules->scoring_places;
        if (end == at || points > HEAT_POINTS_MAX)
            return error_set(error, "give whole numbers from 0 to %d, such as 10, 8, 6",
                             HEAT_POINTS_MAX);
        if (place == SCORING_PLACES_MAX)
            return error_set(error, "at most %d places can score", SCORING_PLACES_MAX);
        if (place > 0 && points > rules->points[place - 1])
            return error_set(error,
                             "place %d would score more than place %d: begin with the "
                             "winner's points",
                             place + 1, place);
        rules->points[rules->scoring_places++] = (uint8_t)points;
        at = end;
    }
    return true;
}

bool tournament_read_time(const char *text, int64_t *date, Error *error)
{
    static const char *const forms[] = {"%F %T %z",  "%F %R %z",  "%FT%T %z",  "%FT%R %z",
                                        "%F %T UTC", "%F %R UTC", "%FT%T UTC", "%FT%R UTC"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct tm parts = {0};
        const char *end = strptime(text, forms[i], &parts);
        if (!end || *end || parts.tm_year < 100)
            continue;
        const int day = parts.tm_mday;
        const long offset = parts.tm_gmtoff;
        *date = (int64_t)timegm(&parts) - offset;
        return parts.tm_mday == day || error_set(error, "\"%s\": that month has no such day", text);
    }
    return error_set(error,
                     "\"%s\": give a date, a time and its zone, such as 2027-03-06 18:00 UTC "
                     "or 2027-03-06 19:00 +01:00",
                     text);
}

static bool check_advance(const ServerSettings *settings, const RoomSettings *room, Error *error)
{
    const TournamentRules *rules = &room->tournament.rules;
    if ((rules->advance > 0) != (rules->advance_to[0] != '\0'))
        return error_set(error, "\"advance\" and \"advance-to\" go together: give both");
    if (rules->advance > 0 && !server_settings_room(settings, rules->advance_to))
        return error_set(error, "advance-to: there is no [room %s]", rules->advance_to);
    if (strcmp(rules->advance_to, room->name) == 0)
        return error_set(error, "advance-to: name another room than this one");
    return true;
}

static bool load_room(ServerSettings *settings, RoomSettings *room, Error *error)
{
    TournamentSettings *tournament = &room->tournament;
    const TournamentRules *rules = &tournament->rules;
    if ((rules->opens != 0) != (rules->closes != 0))
        return error_set(error, "\"opens\" and \"closes\" go together: give both");
    if (rules->opens != 0 && rules->closes <= rules->opens)
        return error_set(error, "\"closes\" must be later than \"opens\"");
    tournament->closed_to_spectators |= tournament->spectator_password_file != NULL;
    return check_advance(settings, room, error) &&
           (!tournament->password_file ||
            password_load(&tournament->password, tournament->password_file, error)) &&
           (!tournament->spectator_password_file ||
            password_load(&tournament->spectator_password, tournament->spectator_password_file,
                          error)) &&
           (!tournament->entry_list_file || entry_list_load(settings, tournament, error));
}

bool tournament_load_rooms(ServerSettings *settings, Error *error)
{
    for (size_t i = 0; i < settings->room_count; i++) {
        RoomSettings *room = &settings->rooms[i];
        if (!load_room(settings, room, error))
            return error_within(error, "%s:%d: [room %s]", room->file, room->line, room->name);
    }
    return true;
}
