#include "server/admin/native/record_commands.h"

#include "shared/base/memory.h"
#include "shared/store/native/store_open.h"
#include "shared/store/record_json.h"

#include <string.h>

enum { LISTED_PER_BOARD = 100 };

RecordStore *admin_open_store(AdminCommand *command, StoreAccess access)
{
    return store_open(command->server->data, command->server->store_url, access, &command->error);
}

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
    RecordStore *store = admin_open_store(command, STORE_READ);
    const RecordQuery query = {.top = LISTED_PER_BOARD};
    const bool ok = store && store_records(store, query, list_record, command, &command->error);
    store_close(store);
    return ok;
}

bool admin_records(AdminCommand *command)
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
    RecordStore *store = admin_open_store(command, STORE_WRITE);
    const bool ok = store && store_find(store, id, command->state, &command->error) &&
                    store_remove(store, id, &command->error);
    store_close(store);
    if (ok)
        command->result = brief_record_json(command->state);
    return ok;
}

bool admin_remove_record(AdminCommand *command)
{
    command->state = allocate(1, sizeof(Record));
    command->work = remove_record;
    command->then = refresh_boards;
    return true;
}

static bool free_name(AdminCommand *command)
{
    NameOwners freed = {0};
    RecordStore *store = admin_open_store(command, STORE_WRITE);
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

bool admin_free_name(AdminCommand *command)
{
    command->work = free_name;
    command->then = forget_name;
    return name_check(admin_command_text(command, "name"), &command->error);
}
