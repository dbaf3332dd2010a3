#include "server/admin/native/withheld_commands.h"

#include "server/admin/lookup.h"
#include "server/admin/moderation_commands.h"
#include "server/admin/native/record_commands.h"
#include "shared/base/memory.h"
#include "shared/store/withheld.h"

/* What a job has done, for the tick thread to take up even if the job then failed. */
typedef struct {
    bool restoring;
    PublicKey key;     /* whose records to withhold */
    int64_t record_id; /* or else this one */
    json_t *notes;     /* by id: those that were withheld, or are to be restored */
    json_t *restored;  /* by id: whether it is ranked */
    bool failed;
} Change;

static Change *change_create(AdminCommand *command)
{
    Change *change = command->state = allocate(1, sizeof *change);
    /* The command frees its scratch, however it ends. */
    change->notes = json_object();
    change->restored = json_object();
    command->scratch = json_pack("[oo]", change->notes, change->restored);
    return change;
}

static bool conclude(AdminCommand *command)
{
    const Change *change = command->state;
    RecordQueue *records = command->server->records;
    const char *id = NULL;
    json_t *note = NULL;
    json_int_t ranked = 0;
    json_object_foreach(change->notes, id, note)
    {
        Withheld withheld;
        if (withheld_read_note(&withheld, id, note))
            records_refresh_boards(records, withheld.record.course);
        if (!change->restoring)
            shared_entries_put(records_entries(records), WITHHELD_KIND, id, json_deep_copy(note),
                               0);
        else if (json_object_get(change->restored, id))
            shared_entries_remove(records_entries(records), WITHHELD_KIND, id);
        ranked += json_flag_in(change->restored, id);
    }
    const json_int_t done =
        (json_int_t)json_object_size(change->restoring ? change->restored : change->notes);
    if (change->failed && (done > 0 || command->result))
        return error_within(&command->error, "%sonly %lld records were %s",
                            command->result ? "the ban holds, but " : "", (long long)done,
                            change->restoring ? "restored" : "withheld");
    if (!command->result)
        command->result = json_object();
    json_object_set_new(command->result, change->restoring ? "restored" : "withheld",
                        json_integer(change->restoring ? ranked : done));
    if (change->restoring && done > ranked)
        json_object_set_new(command->result, "beaten", json_integer(done - ranked));
    command->then = admin_await_store;
    return !change->failed;
}

typedef struct {
    PublicKey key;
    json_t *ids;
} Search;

static void note_if_theirs(void *context, const Record *record)
{
    const Search *search = context;
    if (record_has_player(record, search->key))
        json_array_append_new(search->ids, json_integer(record->id));
}

static bool withhold(AdminCommand *command, RecordStore *store, int64_t record_id)
{
    const Change *change = command->state;
    Withheld withheld = {.date = command->date};
    text_copy(withheld.reason, sizeof withheld.reason, admin_command_text(command, "reason"));
    text_copy(withheld.by, sizeof withheld.by, command->actor.name);
    if (!store_withhold_record(store, record_id, &withheld, &command->error))
        return false;
    json_object_set_new(change->notes, withheld.id, withheld_note(&withheld));
    return true;
}

static bool withhold_all(AdminCommand *command)
{
    Change *change = command->state;
    Search search = {change->key, json_array()};
    RecordStore *store = admin_open_store(command, STORE_WRITE);
    bool well = store != NULL;
    if (change->record_id != 0)
        json_array_append_new(search.ids, json_integer(change->record_id));
    else if (well)
        well = store_records(store, (RecordQuery){.any_physics = true}, note_if_theirs, &search,
                             &command->error);
    for (size_t i = 0; well && i < json_array_size(search.ids); i++)
        well = withhold(command, store, json_integer_value(json_array_get(search.ids, i)));
    store_close(store);
    json_decref(search.ids);
    change->failed = !well;
    return true;
}

void admin_withhold_records_of(AdminCommand *command, PublicKey key)
{
    change_create(command)->key = key;
    command->work = withhold_all;
    command->then = conclude;
}

bool admin_withhold_records(AdminCommand *command)
{
    Person person;
    if (!admin_find_person(command, admin_command_text(command, "player"), &person) ||
        !admin_check_outranks(command, person.key))
        return false;
    admin_withhold_records_of(command, person.key);
    return true;
}

bool admin_withhold_record(AdminCommand *command)
{
    Change *change = change_create(command);
    change->record_id = json_integer_in(command->request, "id");
    command->work = withhold_all;
    command->then = conclude;
    return change->record_id != 0 || error_set(&command->error, "there is no record 0");
}

static bool restore_all(AdminCommand *command)
{
    Change *change = command->state;
    RecordStore *store = admin_open_store(command, STORE_WRITE);
    const char *id = NULL;
    json_t *note = NULL;
    change->failed = !store;
    json_object_foreach(change->notes, id, note)
    {
        Withheld withheld;
        bool ranked = false;
        if (!store || !withheld_read_note(&withheld, id, note))
            continue;
        if (store_restore_withheld(store, &withheld, &ranked, &command->error))
            json_object_set_new(change->restored, id, json_boolean(ranked));
        else
            change->failed = true;
    }
    store_close(store);
    return true;
}

static Change *begin_restoring(AdminCommand *command)
{
    Change *change = change_create(command);
    change->restoring = true;
    command->work = restore_all;
    command->then = conclude;
    return change;
}

bool admin_restore_record(AdminCommand *command)
{
    const Server *server = command->server;
    const char *id = admin_command_text(command, "record");
    const json_t *note =
        shared_entries_get(records_entries(server->records), WITHHELD_KIND, id, server->date);
    Withheld withheld;
    if (!note || !withheld_read_note(&withheld, id, note))
        return error_set(&command->error, "there is no \"%s\": give a record from \"withheld\"",
                         id);
    text_copy(command->subject, sizeof command->subject, withheld.record.author.name);
    json_object_set_new(begin_restoring(command)->notes, id, json_deep_copy(note));
    return true;
}

static void note_unless_held(void *context, const char *id, const json_t *note)
{
    const Change *change = context;
    Withheld withheld;
    if (withheld_read_note(&withheld, id, note) && !withheld.for_review &&
        record_has_player(&withheld.record, change->key))
        json_object_set_new(change->notes, id, json_deep_copy(note));
}

bool admin_restore_records(AdminCommand *command)
{
    const Server *server = command->server;
    Person person;
    if (!admin_find_person(command, admin_command_text(command, "player"), &person))
        return false;
    Change *change = begin_restoring(command);
    change->key = person.key;
    shared_entries_each(records_entries(server->records), WITHHELD_KIND, server->date,
                        note_unless_held, change);
    return json_object_size(change->notes) > 0 ||
           error_set(&command->error, "no records of that player have been withheld");
}

static void add_row(void *rows, const char *id, const json_t *note)
{
    Withheld withheld;
    if (!withheld_read_note(&withheld, id, note))
        return;
    const Record *record = &withheld.record;
    char names[AUTHORS_TEXT_SIZE];
    json_array_append_new(
        rows, json_pack("{ss ss ss sI sb ss sI ss}", "record", id, "name",
                        authors_text(names, record_players(record), record_player_count(record)),
                        "course", record->course_name, "time_ms", (json_int_t)record->time_ms,
                        "for_review", withheld.for_review, "by", withheld.by, "date",
                        (json_int_t)withheld.date, "reason", withheld.reason));
}

bool admin_withheld(AdminCommand *command)
{
    const Server *server = command->server;
    command->result = json_array();
    shared_entries_each(records_entries(server->records), WITHHELD_KIND, server->date, add_row,
                        command->result);
    return true;
}
