#include "server/admin/command.h"

#include "server/clients/acts.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

const char *admin_command_text(const AdminCommand *command, const char *name)
{
    return json_text_in(command->request, name);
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

bool admin_command_check_role(const AdminCommandDef *def, StaffRole role, Error *error)
{
    if (def->role == STAFF_NONE)
        return error_set(error, "only the host can give \"%s\"", def->name);
    return admin_command_allows(def, role) ||
           error_set(error, "\"%s\" takes the role %s", def->name, staff_role_names[def->role]);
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
    if (strcmp(name, "by_address") == 0 || strcmp(name, "withhold_records") == 0)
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
    if (!command->actor.is_host &&
        !admin_command_check_role(def, command->actor.role, &command->error))
        return false;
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
    return admin_command_start_as(target, &(AdminActor){.name = "the host", .is_host = true},
                                  request);
}

AdminCommand *admin_command_start_as(const AdminTarget *target, const AdminActor *actor,
                                     json_t *request)
{
    AdminCommand *command = allocate(1, sizeof *command);
    *command = (AdminCommand){.server = target->server,
                              .context = target->context,
                              .extra_status = target->extra_status,
                              .actor = *actor,
                              .date = target->server->date,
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

/* The command much as it was typed, but with the player's name in place of an id or a key. */
static void describe(const AdminCommand *command, char *out, size_t size)
{
    text_copy(out, size, command->def->name);
    if (command->subject[0])
        text_append(out, size, " ", command->subject);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(command->request, name, value)
    {
        const bool is_first = command->def->needs && strcmp(name, command->def->needs) == 0;
        char text[2 * BAN_REASON_SIZE];
        if (strcmp(name, "command") == 0 || (is_first && command->subject[0]) ||
            json_is_false(value))
            continue;
        if (json_is_integer(value))
            text_format(text, sizeof text, "%s %lld", name, (long long)json_integer_value(value));
        else
            text_copy(text, sizeof text,
                      json_is_true(value) ? name : json_text_in(command->request, name));
        if (text[0])
            text_append(out, size, is_first ? " " : ", ", text);
    }
}

static void log_command(const AdminCommand *command)
{
    const AdminActor *actor = &command->actor;
    const char *outcome = command->ok ? "done" : command->error.text;
    char *request = json_dumps(command->request, 0);
    char text[512];
    if (actor->is_host)
        log_line("admin %s: %s", request, outcome);
    else
        log_line("admin role=%s key=%s name=%s %s: %s", staff_role_names[actor->role],
                 key_text(text, actor->key), actor->name, request, outcome);
    free(request);
    describe(command, text, sizeof text);
    /* One that failed with a result has done a part of its work. */
    if (command->ok || command->result)
        acts_add(command->server, actor->name, actor->is_host ? NULL : &actor->key, text);
}

void admin_command_destroy(AdminCommand *command)
{
    if (!command)
        return;
    job_wait(command->job);
    job_release(&command->job);
    if (command->def && !command->def->only_reads)
        log_command(command);
    json_decref(command->request);
    json_decref(command->result);
    json_decref(command->scratch);
    free(command->state);
    free(command);
}
