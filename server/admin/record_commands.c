#include "server/admin/command.h"
#include "shared/store/sqlite/sqlite_store.h"

#include <string.h>

enum { LISTED_PER_BOARD = 100 };

static json_t *record_json(const Record *record)
{
    return json_pack("{sI ss sI ss sb}", "id", (json_int_t)record->id, "course",
                     record->course_name, "time_ms", (json_int_t)record->time_ms, "name",
                     record->author.name, "bot", record->author.bot);
}

static void list_record(void *context, const Record *record)
{
    AdminCommand *admin_command = context;
    const char *course = admin_command_text(admin_command, "course");
    if (!*course || strcmp(course, record->course_name) == 0)
        json_array_append_new(admin_command->result, record_json(record));
}

static bool list_records(AdminCommand *admin_command)
{
    admin_command->result = json_array();
    RecordStore *store =
        sqlite_store_open(admin_command->server->data, STORE_READ, &admin_command->error);
    const RecordQuery query = {.top = LISTED_PER_BOARD};
    const bool well =
        store && store_records(store, query, list_record, admin_command, &admin_command->error);
    store_close(store);
    return well;
}

bool admin_records(AdminCommand *admin_command)
{
    admin_command->work = list_records;
    return true;
}

static bool renew_boards(AdminCommand *admin_command)
{
    records_refresh_boards(admin_command->server->records, admin_command->record.course);
    return true;
}

static bool remove_record(AdminCommand *admin_command)
{
    const int64_t id = json_integer_value(json_object_get(admin_command->request, "id"));
    RecordStore *store =
        sqlite_store_open(admin_command->server->data, STORE_WRITE, &admin_command->error);
    const bool well = store &&
                      store_find(store, id, &admin_command->record, &admin_command->error) &&
                      store_remove(store, id, &admin_command->error);
    store_close(store);
    admin_command->result = record_json(&admin_command->record);
    return well;
}

bool admin_remove_record(AdminCommand *admin_command)
{
    admin_command->work = remove_record;
    admin_command->then = renew_boards;
    return true;
}

static bool free_name(AdminCommand *admin_command)
{
    NameOwners freed = {0};
    RecordStore *store =
        sqlite_store_open(admin_command->server->data, STORE_WRITE, &admin_command->error);
    const bool well = store && store_free_name(store, admin_command_text(admin_command, "name"),
                                               &freed, &admin_command->error);
    store_close(store);
    admin_command->result = json_array();
    for (size_t i = 0; i < freed.count; i++) {
        char key[KEY_TEXT_SIZE];
        json_array_append_new(admin_command->result,
                              json_pack("{ss ss}", "name", freed.items[i].name, "key",
                                        key_text(key, freed.items[i].keys.key)));
    }
    name_owners_clear(&freed);
    return well;
}

static bool forget_name(AdminCommand *admin_command)
{
    records_forget_name(admin_command->server->records, admin_command_text(admin_command, "name"));
    return true;
}

bool admin_free_name(AdminCommand *admin_command)
{
    admin_command->work = free_name;
    admin_command->then = forget_name;
    return name_check(admin_command_text(admin_command, "name"), &admin_command->error);
}
