#include "server/admin/native/review_commands.h"

#include "server/admin/native/record_commands.h"
#include "server/room/qualifying.h"
#include "shared/base/memory.h"
#include "shared/store/withheld.h"

#include <stdlib.h>

static json_t *held_json(const Withheld *held)
{
    const Record *record = &held->record;
    char names[AUTHORS_TEXT_SIZE];
    char key[KEY_TEXT_SIZE];
    authors_text(names, record_players(record), record_player_count(record));
    return json_pack("{ss ss sI ss ss ss sI}", "record", held->id, "course", record->course_name,
                     "time_ms", (json_int_t)record->time_ms, "name", names, "reason", held->reason,
                     "key", key_text(key, record->author.key), "date", (json_int_t)held->date);
}

/* Oldest first. */
static void list_if_held(void *context, const char *id, const json_t *note)
{
    json_t *list = context;
    Withheld held;
    if (!withheld_read_note(&held, id, note) || !held.for_review)
        return;
    size_t index = json_array_size(list);
    while (index > 0 && json_integer_in(json_array_get(list, index - 1), "date") > held.date)
        index--;
    json_array_insert_new(list, index, held_json(&held));
}

bool admin_held(AdminCommand *command)
{
    const Server *server = command->server;
    command->result = json_array();
    shared_entries_each(records_entries(server->records), WITHHELD_KIND, server->date, list_if_held,
                        command->result);
    return true;
}

/* Makes the request's run the command's state and result. */
static bool find_held(AdminCommand *command)
{
    const Server *server = command->server;
    const char *id = admin_command_text(command, "record");
    const json_t *note =
        shared_entries_get(records_entries(server->records), WITHHELD_KIND, id, server->date);
    Withheld *held = command->state = allocate(1, sizeof *held);
    if (!note || !withheld_read_note(held, id, note) || !held->for_review)
        return error_set(&command->error, "no run \"%s\" is held: give a record from \"held\"", id);
    text_copy(command->subject, sizeof command->subject, held->record.author.name);
    command->result = held_json(held);
    return true;
}

static bool write_replay(AdminCommand *command)
{
    const Withheld *held = command->state;
    Error *error = &command->error;
    char path[PATH_SIZE];
    Bytes replay = {0};
    RecordStore *store = admin_open_store(command, STORE_WRITE);
    const bool ok = store && store_withheld_replay(store, held->id, &replay, error) &&
                    fs_join(path, command->server->data, "review" REPLAY_SUFFIX, error) &&
                    fs_write(path, replay.data, replay.size, WRITE_DURABLY, error);
    store_close(store);
    free(replay.data);
    if (ok)
        json_object_set_new(command->result, "replay", json_string(path));
    return ok;
}

bool admin_review(AdminCommand *command)
{
    command->work = write_replay;
    return find_held(command);
}

static bool discard(AdminCommand *command)
{
    const Withheld *held = command->state;
    RecordStore *store = admin_open_store(command, STORE_WRITE);
    const bool ok = store && store_discard_withheld(store, held->id, &command->error);
    store_close(store);
    return ok;
}

/* The change feed would bring this too, but only after the command has answered. */
static bool forget(AdminCommand *command)
{
    const Withheld *held = command->state;
    SharedEntries *entries = records_entries(command->server->records);
    shared_entries_remove(entries, WITHHELD_KIND, held->id);
    qualifying_forget_rejected(entries, &held->record);
    return true;
}

bool admin_reject(AdminCommand *command)
{
    command->work = discard;
    command->then = forget;
    return find_held(command);
}
