#include "server/admin/command.h"

#include "server/monitor/status.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    AdminStep *begin;
    const char *needs;    /* the member that it cannot do without */
    const char *takes[3]; /* the others */
    bool only_reads;
} Command;

static bool admin_status(AdminCommand *admin_command)
{
    const ServerStatus status = status_of(admin_command->server);
    admin_command->result = status_json(&status);
    if (status.saves.failures > 0)
        json_object_set_new(json_object_get(admin_command->result, "saves"), "last_error",
                            json_string(status.saves.last_error.text));
    return true;
}

static const Command commands[] = {
    {"status", admin_status, .only_reads = true},
    {"players", admin_players, .only_reads = true},
    {"bans", admin_bans, .only_reads = true},
    {"records", admin_records, .takes = {"course"}, .only_reads = true},
    {"kick", admin_kick, .needs = "player", .takes = {"reason"}},
    {"ban", admin_ban, .needs = "target", .takes = {"reason", "seconds", "by_address"}},
    {"unban", admin_unban, .needs = "target"},
    {"mute", admin_mute, .needs = "player", .takes = {"seconds"}},
    {"unmute", admin_unmute, .needs = "player"},
    {"say", admin_say, .needs = "text"},
    {"next", admin_next, .takes = {"course", "room"}},
    {"start", admin_start, .takes = {"room"}},
    {"bots", admin_bots, .needs = "count", .takes = {"room"}},
    {"open", admin_open, .only_reads = false},
    {"close", admin_close, .only_reads = false},
    {"reload", admin_reload, .only_reads = false},
    {"remove-record", admin_remove_record, .needs = "id"},
    {"free-name", admin_free_name, .needs = "name"},
};

const char *admin_command_text(const AdminCommand *admin_command, const char *name)
{
    const char *text = json_string_value(json_object_get(admin_command->request, name));
    return text ? text : "";
}

static const Command *command_of(const AdminCommand *admin_command)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(commands[i].name, admin_command_text(admin_command, "command")) == 0)
            return &commands[i];
    return NULL;
}

static bool takes(const Command *command, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(command->takes) && command->takes[i]; i++)
        if (strcmp(command->takes[i], name) == 0)
            return true;
    return strcmp(name, "command") == 0 || (command->needs && strcmp(name, command->needs) == 0);
}

static bool check_member(const char *name, const json_t *value, Error *error)
{
    if (strcmp(name, "by_address") == 0)
        return json_is_boolean(value) || error_set(error, "\"%s\" must be true or false", name);
    if (strcmp(name, "id") == 0 || strcmp(name, "seconds") == 0 || strcmp(name, "count") == 0)
        return (json_is_integer(value) && json_integer_value(value) >= 0 &&
                json_integer_value(value) <= UINT32_MAX) ||
               error_set(error, "\"%s\" must be a whole number from 0 to %u", name, UINT32_MAX);
    if (!json_is_string(value) || !text_is_plain(json_string_value(value)))
        return error_set(error, "\"%s\" must be one line of text, without control characters",
                         name);
    return json_string_length(value) < BAN_REASON_SIZE ||
           error_set(error, "\"%s\" can be at most %d bytes long", name, BAN_REASON_SIZE - 1);
}

bool admin_command_begin(AdminCommand *admin_command, Server *server, const char *line, size_t size)
{
    json_error_t fault;
    *admin_command = (AdminCommand){
        .server = server, .request = json_loadb(line, size, JSON_REJECT_DUPLICATES, &fault)};
    if (!admin_command->request)
        return error_set(&admin_command->error, "the request is not JSON: %s", fault.text);
    const Command *command = command_of(admin_command);
    if (!command)
        return error_set(&admin_command->error, "unknown command \"%s\"",
                         admin_command_text(admin_command, "command"));
    if (command->needs && !json_object_get(admin_command->request, command->needs))
        return error_set(&admin_command->error, "%s needs \"%s\"", command->name, command->needs);
    for (void *at = json_object_iter(admin_command->request); at;
         at = json_object_iter_next(admin_command->request, at)) {
        const char *name = json_object_iter_key(at);
        if (!takes(command, name))
            return error_set(&admin_command->error, "%s takes no \"%s\"", command->name, name);
        if (!check_member(name, json_object_iter_value(at), &admin_command->error))
            return false;
    }
    return command->begin(admin_command);
}

json_t *admin_command_end(AdminCommand *admin_command, bool well)
{
    const Command *command = command_of(admin_command);
    if (command && !command->only_reads) {
        char *request = json_dumps(admin_command->request, 0);
        log_line("admin %s: %s", request, well ? "done" : admin_command->error.text);
        free(request);
    }
    json_t *reply = well ? json_pack("{sb sO?}", "ok", true, "result", admin_command->result)
                         : json_pack("{sb ss}", "ok", false, "error", admin_command->error.text);
    json_decref(admin_command->request);
    json_decref(admin_command->result);
    *admin_command = (AdminCommand){0};
    return reply;
}
