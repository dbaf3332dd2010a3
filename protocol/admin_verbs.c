#include "protocol/admin_verbs.h"

#include "shared/base/text.h"
#include "shared/platform/admin_socket.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const AdminVerb admin_verbs[] = {
    {"status", {0}, "", "rooms, traffic, rejections, and trouble with saves or the log"},
    {"players", {0}, "", "who is here, with their ids, addresses and keys"},
    {"kick", {"player", "reason"}, "PLAYER [REASON]", "PLAYER is an id or a name"},
    {"ban",
     {"target", "reason"},
     "TARGET [REASON]",
     "a player, here or not, a key, an address or a range"},
    {"unban", {"target"}, "TARGET", "lift the ban on a name, key, address or range"},
    {"bans", {0}, "", "the bans in force"},
    {"mute", {"player"}, "PLAYER", "keep a player out of the chat"},
    {"unmute", {"player"}, "PLAYER", "let them speak again"},
    {"mutes", {0}, "", "the mutes in force"},
    {"role", {"player", "role"}, "PLAYER ROLE", "make them referee, moderator or admin, or none"},
    {"roles", {0}, "", "the keys that have a role"},
    {"log", {"count"}, "[N]", "who did what, the latest first"},
    {"say", {"text"}, "TEXT", "speak to every room"},
    {"next", {"course"}, "[COURSE]", "move a room on, once the runs under way are over"},
    {"start", {0}, "", "end the warm-up, and start the heat"},
    {"end-heat", {0}, "", "close the heat for those who are still in it"},
    {"restart-heat", {0}, "", "call the heat off, so that it is run again"},
    {"pause", {0}, "", "begin no new heat in a room"},
    {"resume", {0}, "", "end the pause"},
    {"new-cup", {0}, "", "drop the cup's points, and begin again at its first heat"},
    {"move",
     {"player", "as"},
     "PLAYER [AS]",
     "into --room, whoever may enter; AS is player or spectator"},
    {"standings", {0}, "", "a room's qualifying board, or else its cup's table"},
    {"remove-time", {"player"}, "PLAYER", "take a name's or a key's time off a qualifying board"},
    {"bots", {"count"}, "N", "set a room's bots, until the next reload"},
    {"bot-level", {"level"}, "LEVEL", "make them mixed, easy, medium, hard or expert"},
    {"cup", {"kind"}, "KIND", "points or knockout, from the next cup until a reload"},
    {"open", {0}, "", "let other machines watch a server that is on loopback"},
    {"close", {0}, "", "send those spectators away, and go back to loopback"},
    {"reload", {0}, "", "read the configuration again"},
    {"drain", {0}, "", "finish the heats, send the players to another server, and stop"},
    {"records", {"course"}, "[COURSE]", "the first 100 of each board, with their ids"},
    {"remove-record", {"id"}, "ID", "delete a record and its replay, for good"},
    {"withhold-record",
     {"id", "reason"},
     "ID [REASON]",
     "take a record off its board, but keep it"},
    {"withhold-records", {"player", "reason"}, "PLAYER [REASON]", "do that to all of a player's"},
    {"withheld", {0}, "", "the records that are kept but not ranked"},
    {"restore-record", {"record"}, "RECORD", "put one of those on its board"},
    {"restore-records", {"player"}, "PLAYER", "put back all that were withheld of a player's"},
    {"held", {0}, "", "the runs that are held as copies, with their ids"},
    {"review", {"record"}, "RECORD", "write a held run's replay into the data folder"},
    {"approve", {"record"}, "RECORD", "rank a held run"},
    {"reject", {"record"}, "RECORD", "delete a held run"},
    {"free-name", {"name"}, "NAME", "let anybody claim a name; its records stay"},
    {0},
};

const AdminVerb *admin_verb_find(const char *name)
{
    for (const AdminVerb *verb = admin_verbs; verb->name; verb++)
        if (strcmp(verb->name, name) == 0)
            return verb;
    return NULL;
}

static bool add_member(json_t *request, const char *member, const char *text, Error *error)
{
    uint32_t number = 0;
    const bool is_number = strcmp(member, "id") == 0 || strcmp(member, "count") == 0;
    if (is_number && !option_assign(&(Option){.whole = &number, .max = UINT32_MAX}, text, error))
        return false;
    if (!text_is_plain(text))
        return error_set(error, "the %s must be one line of UTF-8 text", member);
    json_object_set_new(request, member, is_number ? json_integer(number) : json_string(text));
    return true;
}

static bool add_operands(json_t *request, const AdminVerb *verb, const StringList *words,
                         Error *error)
{
    if (words->count > 1 && !verb->members[0])
        return error_set(error, "unexpected argument \"%s\"", words->items[1]);
    if (words->count == 1 && verb->members[0] && verb->operands[0] != '[')
        return error_set(error, "expected %s %s", verb->name, verb->operands);
    for (int i = 0, next = 1; next < words->count; i++) {
        char text[ADMIN_REQUEST_MAX] = "";
        const int end = i == 0 && verb->members[1] ? 2 : words->count;
        for (; next < end; next++)
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s", *text ? " " : "",
                     words->items[next]);
        if (!add_member(request, verb->members[i], text, error))
            return false;
    }
    return true;
}

static bool add_term(json_t *request, const char *text, Error *error)
{
    static const char units[] = "smhdw";
    static const double lengths[] = {1, 60, 3600, 86400, 604800};
    char *suffix;
    const double count = strtod(text, &suffix);
    const char *unit = strlen(suffix) == 1 ? strchr(units, *suffix) : NULL;
    const double seconds = unit ? count * lengths[unit - units] : 0;
    if (!(seconds >= 1 && seconds <= UINT32_MAX))
        return error_set(error, "--for: \"%s\" is not a time such as 90s, 30m, 12h, 7d or 2w",
                         text);
    json_object_set_new(request, "seconds", json_integer((json_int_t)seconds));
    return true;
}

static bool add_flags(json_t *request, const AdminFlags *flags, Error *error)
{
    if (flags->by_address)
        json_object_set_new(request, "by_address", json_true());
    if (flags->withhold_records)
        json_object_set_new(request, "withhold_records", json_true());
    return (!flags->term || add_term(request, flags->term, error)) &&
           (!flags->room || add_member(request, "room", flags->room, error));
}

json_t *admin_request_of(const StringList *words, const AdminFlags *flags, Error *error)
{
    const AdminVerb *verb = admin_verb_find(words->items[0]);
    if (!verb) {
        error_set(error, "unknown command \"%s\"", words->items[0]);
        return NULL;
    }
    json_t *request = json_pack("{ss}", "command", verb->name);
    if (add_operands(request, verb, words, error) && add_flags(request, flags, error))
        return request;
    json_decref(request);
    return NULL;
}
