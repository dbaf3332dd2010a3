#include "server/admin/native/native_commands.h"

#include "server/admin/core_commands.h"
#include "server/admin/native/ban_commands.h"
#include "server/admin/native/listen_commands.h"
#include "server/admin/native/review_commands.h"
#include "server/admin/native/withheld_commands.h"
#include "server/clients/drain.h"
#include "shared/base/memory.h"
#include "shared/store/native/store_open.h"
#include "shared/store/record_json.h"

#include <string.h>

enum { LISTED_PER_BOARD = 100 };

static json_t *brief_record_json(const Record *record)
{
    return json_pack("{sI ss sI ss sb so*}", "id", (json_int_t)record->id, "course",
                     record->course_name, "time_ms", (json_int_t)record->time_ms, "name",
                     record->author.name, "bot", record->author.bot, "members",
                     record_members_json(record));
}

static void list_record(void *context, const Record *record)
{
    AdminCommand *command = context;
    const char *course = admin_command_text(command, "course");
    if (!*course || strcmp(course, record->course_name) == 0)
        json_array_append_new(command->result, brief_record_json(record));
}

static bool list_records(AdminCommand *command)
{
    command->result = json_array();
    RecordStore *store =
        store_open(command->server->data, command->server->store_url, STORE_READ, &command->error);
    const RecordQuery query = {.top = LISTED_PER_BOARD};
    const bool ok = store && store_records(store, query, list_record, command, &command->error);
    store_close(store);
    return ok;
}

static bool admin_records(AdminCommand *command)
{
    command->work = list_records;
    return true;
}

static bool refresh_boards(AdminCommand *command)
{
    const Record *record = command->state;
    records_refresh_boards(command->server->records, record->course);
    return true;
}

static bool remove_record(AdminCommand *command)
{
    const int64_t id = json_integer_in(command->request, "id");
    RecordStore *store =
        store_open(command->server->data, command->server->store_url, STORE_WRITE, &command->error);
    const bool ok = store && store_find(store, id, command->state, &command->error) &&
                    store_remove(store, id, &command->error);
    store_close(store);
    if (ok)
        command->result = brief_record_json(command->state);
    return ok;
}

static bool admin_remove_record(AdminCommand *command)
{
    command->state = allocate(1, sizeof(Record));
    command->work = remove_record;
    command->then = refresh_boards;
    return true;
}

static bool free_name(AdminCommand *command)
{
    NameOwners freed = {0};
    RecordStore *store =
        store_open(command->server->data, command->server->store_url, STORE_WRITE, &command->error);
    const bool ok = store && store_free_name(store, admin_command_text(command, "name"), &freed,
                                             &command->error);
    store_close(store);
    command->result = json_array();
    for (size_t i = 0; i < freed.count; i++) {
        char key[KEY_TEXT_SIZE];
        json_array_append_new(command->result,
                              json_pack("{ss ss}", "name", freed.items[i].name, "key",
                                        key_text(key, freed.items[i].keys.key)));
    }
    name_owners_clear(&freed);
    return ok;
}

static bool forget_name(AdminCommand *command)
{
    records_forget_name(command->server->records, admin_command_text(command, "name"));
    return true;
}

static bool admin_free_name(AdminCommand *command)
{
    command->work = free_name;
    command->then = forget_name;
    return name_check(admin_command_text(command, "name"), &command->error);
}

static bool await_reload(AdminCommand *command)
{
    const ReloadOutcome *outcome = reloader_outcome(command->context, *(uint64_t *)command->state);
    if (!outcome)
        command->then = await_reload;
    else if (outcome->ok)
        command->result = json_pack("{ss}", "outcome", outcome->text);
    else
        return error_set(&command->error, "%s", outcome->text);
    return true;
}

static bool admin_reload(AdminCommand *command)
{
    uint64_t *ticket = command->state = allocate(1, sizeof *ticket);
    *ticket = reloader_request(command->context);
    command->then = await_reload;
    return true;
}

static bool admin_drain(AdminCommand *command)
{
    drain_begin(command->server, "an admin asked");
    command->result = json_pack("{sI}", "clients", (json_int_t)command->server->joined);
    return true;
}

static const AdminCommandDef native_commands[] = {
    {"ban", admin_ban, .needs = "target",
     .takes = {"reason", "seconds", "by_address", "withhold_records"}, .role = STAFF_MODERATOR},
    {"bans", admin_bans, .only_reads = true, .role = STAFF_MODERATOR},
    {"unban", admin_unban, .needs = "target", .role = STAFF_MODERATOR},
    {"records", admin_records, .takes = {"course"}, .only_reads = true, .role = STAFF_MODERATOR},
    {"remove-record", admin_remove_record, .needs = "id", .role = STAFF_ADMIN},
    {"withheld", admin_withheld, .only_reads = true, .role = STAFF_MODERATOR},
    {"withhold-record", admin_withhold_record, .needs = "id", .takes = {"reason"},
     .role = STAFF_MODERATOR},
    {"restore-record", admin_restore_record, .needs = "record", .role = STAFF_MODERATOR},
    {"withhold-records", admin_withhold_records, .needs = "player", .takes = {"reason"},
     .role = STAFF_MODERATOR},
    {"restore-records", admin_restore_records, .needs = "player", .role = STAFF_MODERATOR},
    {"free-name", admin_free_name, .needs = "name", .role = STAFF_MODERATOR},
    {"held", admin_held, .only_reads = true, .role = STAFF_MODERATOR},
    {"review", admin_review, .needs = "record", .role = STAFF_MODERATOR},
    {"approve", admin_restore_record, .needs = "record", .role = STAFF_MODERATOR},
    {"reject", admin_reject, .needs = "record", .role = STAFF_MODERATOR},
    {"open", admin_open, .only_reads = false},
    {"close", admin_close, .only_reads = false},
    {"drain", admin_drain, .only_reads = false},
    {"reload", admin_reload, .role = STAFF_ADMIN},
    {0},
};

AdminTarget native_commands_target(Server *server, Reloader *reloader)
{
    return (AdminTarget){server, {core_commands, native_commands}, .context = reloader};
}
