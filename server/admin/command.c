#include "server/admin/command.h"

#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

const char *admin_command_text(const AdminCommand *command, const char *name)
{
    const char *text = json_string_value(json_object_get(command->request, name));
    return text ? text : "";
}

const AdminCommandDef *admin_command_find(const AdminTarget *target, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(target->tables); i++)
        for (const AdminCommandDef *def = target->tables[i]; def && def->name; def++)
            if (strcmp(def->name, name) == 0)
                return def;
    return NULL;
}

bool admin_command_allows(const AdminCommandDef *def, StaffRole role)
{
    return def->role != STAFF_NONE && role >= def->role;
}

bool admin_command_takes(const AdminCommandDef *def, const char *member)
{
    for (size_t i = 0; i < COUNT_OF(def->takes) && def->takes[i]; i++)
        if (strcmp(def->takes[i], member) == 0)
            return true;
    return strcmp(member, "command") == 0 || (def->needs && strcmp(member, def->needs) == 0);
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

static bool check_request(AdminCommand *command)
{
    const AdminCommandDef *def = command->def;
    if (!def)
        return error_set(&command->error, "unknown command \"%s\"",
                         admin_command_text(command, "command"));
    if (command->actor.role != STAFF_NONE && !admin_command_allows(def, command->actor.role))
        return error_set(&command->error, "your role does not allow \"%s\"", def->name);
    if (def->needs && !json_object_get(command->request, def->needs))
        return error_set(&command->error, "%s needs \"%s\"", def->name, def->needs);
    for (void *at = json_object_iter(command->request); at;
         at = json_object_iter_next(command->request, at)) {
        const char *name = json_object_iter_key(at);
        if (!admin_command_takes(def, name))
            return error_set(&command->error, "%s takes no \"%s\"", def->name, name);
        if (!check_member(name, json_object_iter_value(at), &command->error))
            return false;
    }
    return true;
}

static void run_work(void *data)
{
    AdminCommand *command = *(AdminCommand **)data;
    command->ok = command->work(command);
}

static void run_step(AdminCommand *command, AdminStep *step)
{
    static const JobKind kind = {.work = run_work};
    command->work = command->then = NULL;
    command->ok = step(command);
    if (command->ok && command->work) {
        AdminCommand **data = allocate(1, sizeof(AdminCommand *));
        *data = command;
        command->job = job_start(&kind, data);
    }
}

AdminCommand *admin_command_start(const AdminTarget *target, json_t *request)
{
    return admin_command_start_as(target, &(AdminActor){.name = "the host"}, request);
}

AdminCommand *admin_command_start_as(const AdminTarget *target, const AdminActor *actor,
                                     json_t *request)
{
    AdminCommand *command = allocate(1, sizeof *command);
    *command = (AdminCommand){.server = target->server,
                              .context = target->context,
                              .extra_status = target->extra_status,
                              .actor = *actor,
                              .request = request};
    command->def = admin_command_find(target, admin_command_text(command, "command"));
    if (check_request(command))
        run_step(command, command->def->begin);
    return command;
}

bool admin_command_poll(AdminCommand *command)
{
    if (job_result(command->job))
        job_release(&command->job);
    if (!command->job && command->ok && command->then)
        run_step(command, command->then);
    return !command->job && !(command->ok && command->then);
}

void admin_command_destroy(AdminCommand *command)
{
    if (!command)
        return;
    job_wait(command->job);
    job_release(&command->job);
    if (command->def && !command->def->only_reads) {
        char *request = json_dumps(command->request, 0);
        log_line("admin %s: %s", request, command->ok ? "done" : command->error.text);
        free(request);
    }
    json_decref(command->request);
    json_decref(command->result);
    free(command->state);
    free(command);
}
