#include "client/cli/commands/commands.h"
#include "client/cli/table.h"
#include "client/host/admin_client.h"
#include "shared/base/memory.h"
#include "shared/base/options.h"
#include "shared/base/text.h"
#include "shared/platform/clock.h"
#include "shared/platform/signals.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { PATIENCE_SECONDS = 30 };

typedef struct {
    const char *name;
    const char *members[2]; /* what its operands become; the last takes all the words left */
    const char *operands, *help;
} Verb;

static const Verb verbs[] = {
    {"status", {0}, "", "rooms, traffic, rejections, and trouble with saves or the log"},
    {"players", {0}, "", "who is here, with their ids, addresses and keys"},
    {"kick", {"player", "reason"}, "PLAYER [REASON]", "PLAYER is an id or a name"},
    {"ban", {"target", "reason"}, "TARGET [REASON]", "TARGET is a player, a key or an address"},
    {"unban", {"target"}, "TARGET", "lift the ban on a key or an address"},
    {"bans", {0}, "", "the bans in force"},
    {"mute", {"player"}, "PLAYER", "keep a player out of the chat"},
    {"unmute", {"player"}, "PLAYER", "let them speak again"},
    {"say", {"text"}, "TEXT", "speak to every room"},
    {"next", {"course"}, "[COURSE]", "move a room on, once the runs under way are over"},
    {"start", {0}, "", "end the warm-up, and start the heat"},
    {"end-heat", {0}, "", "close the heat for those who are still in it"},
    {"bots", {"count"}, "N", "set a room's bots, until the next reload"},
    {"bot-level", {"level"}, "LEVEL", "make them mixed, easy, medium, hard or expert"},
    {"cup", {"kind"}, "KIND", "points or knockout, from the next cup until a reload"},
    {"open", {0}, "", "let other machines watch a server that is on loopback"},
    {"close", {0}, "", "send those spectators away, and go back to loopback"},
    {"reload", {0}, "", "read the configuration again"},
    {"records", {"course"}, "[COURSE]", "the first 100 of each board, with their ids"},
    {"remove-record", {"id"}, "ID", "delete a record and its replay"},
    {"free-name", {"name"}, "NAME", "let anybody claim a name; its records stay"},
};

static void describe_verbs(char *out, size_t size)
{
    text_copy(out, size, "Runs a command on a server of yours on this machine.");
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        char form[64];
        text_format(form, sizeof form, "%s %s", verbs[i].name, verbs[i].operands);
        const size_t used = strlen(out);
        snprintf(out + used, size - used, "%s\n  %-23s %s", i == 0 ? "\n" : "", form,
                 verbs[i].help);
    }
}

static json_t *value_of(const Usage *usage, const char *member, const char *text)
{
    if (strcmp(member, "id") != 0 && strcmp(member, "count") != 0) {
        if (!text_is_plain(text))
            options_refuse(usage, "the %s must be one line of UTF-8 text", member);
        return json_string(text);
    }
    uint32_t number = 0;
    Error error;
    if (!option_assign(&(Option){.whole = &number, .max = UINT32_MAX}, text, &error))
        options_refuse(usage, "%s", error.text);
    return json_integer(number);
}

static json_t *request_of(const Usage *usage, const StringList *words)
{
    const Verb *verb = verbs;
    while (strcmp(verb->name, words->items[0]) != 0)
        if (++verb == verbs + COUNT_OF(verbs))
            options_refuse(usage, "unknown command \"%s\"", words->items[0]);
    if (words->count > 1 && !verb->members[0])
        options_refuse(usage, "unexpected argument \"%s\"", words->items[1]);
    if (words->count == 1 && verb->members[0] && verb->operands[0] != '[')
        options_refuse(usage, "expected %s %s", verb->name, verb->operands);
    json_t *request = json_pack("{ss}", "command", verb->name);
    for (int i = 0, next = 1; next < words->count; i++) {
        char text[ADMIN_REQUEST_MAX] = "";
        const int end = i == 0 && verb->members[1] ? 2 : words->count;
        for (; next < end; next++)
            snprintf(text + strlen(text), sizeof text - strlen(text), "%s%s", *text ? " " : "",
                     words->items[next]);
        json_object_set_new(request, verb->members[i], value_of(usage, verb->members[i], text));
    }
    return request;
}

static json_int_t seconds_of(const Usage *usage, const char *text)
{
    static const char units[] = "smhdw";
    static const double lengths[] = {1, 60, 3600, 86400, 604800};
    char *suffix;
    const double count = strtod(text, &suffix);
    const char *unit = strlen(suffix) == 1 ? strchr(units, *suffix) : NULL;
    const double seconds = unit ? count * lengths[unit - units] : 0;
    if (!(seconds >= 1 && seconds <= UINT32_MAX))
        options_refuse(usage, "--for: \"%s\" is not a time such as 90s, 30m, 12h, 7d or 2w", text);
    return (json_int_t)seconds;
}

static int conclude(AdminClient *call, bool as_json)
{
    Error error;
    for (const double until = clock_seconds() + PATIENCE_SECONDS; !admin_client_poll(call);
         uv_sleep(2))
        if (clock_seconds() > until) {
            error_set(&error, "the server has not answered in %d seconds", PATIENCE_SECONDS);
            return error_report(PROGRAM, &error);
        }
    json_t *result = admin_client_result(call, &error);
    if (!result)
        return error_report(PROGRAM, &error);
    if (as_json) {
        json_dumpf(result, stdout, JSON_ENCODE_ANY);
        putchar('\n');
    } else {
        table_print(result);
    }
    return EXIT_SUCCESS;
}

int command_admin(int argc, char **argv)
{
    const char *data = NULL;
    const char *term = NULL;
    const char *room = NULL;
    uint32_t port = 0;
    bool by_address = false;
    bool as_json = false;
    const Option options[] = {
        {"data", "DIR", "the server's folder (default: ~/.local/share/hawser/server)",
         .text = &data},
        {"port", "N", "which server, if several share the folder", .whole = &port, .min = 1,
         .max = UINT16_MAX},
        {"for", "TIME", "30m, 12h, 7d: of a ban (default: for ever) or a mute (1h)", .text = &term},
        {"room", "NAME", "for next, start, end-heat, bots and cup (default: the first)",
         .text = &room},
        {"by-address", NULL, "ban the player's address, not their key", .flag = &by_address},
        {"json", NULL, "print the result as JSON", .flag = &as_json},
        {0},
    };
    char summary[2048];
    describe_verbs(summary, sizeof summary);
    const Usage usage = {PROGRAM " admin", "COMMAND", summary, 1, STRING_LIST_MAX, options};
    const StringList words = options_parse(&usage, argc, argv);
    Error error;
    char usual[PATH_SIZE];
    if (!data && !fs_user_path(usual, FOLDER_DATA, "server", &error))
        return error_report(PROGRAM, &error);

    const json_int_t seconds = term ? seconds_of(&usage, term) : 0;
    json_t *request = request_of(&usage, &words);
    if (term)
        json_object_set_new(request, "seconds", json_integer(seconds));
    if (room)
        json_object_set_new(request, "room", value_of(&usage, "room", room));
    if (by_address)
        json_object_set_new(request, "by_address", json_true());
    signals_ignore_broken_pipe();
    AdminClient *call = admin_client_create(data ? data : usual, (uint16_t)port, request);
    const int status = conclude(call, as_json);
    admin_client_destroy(call);
    return status;
}
