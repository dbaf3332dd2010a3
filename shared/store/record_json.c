#include "shared/store/record_json.h"

#include <inttypes.h>
#include <stdio.h>

json_t *record_members_json(const Record *record)
{
    json_t *members = record->member_count > 0 ? json_array() : NULL;
    for (int seat = 0; seat < record->member_count; seat++) {
        const Author *member = &record->members[seat];
        char key[KEY_TEXT_SIZE];
        json_array_append_new(members, json_pack("{ss sb ss}", "name", member->name, "bot",
                                                 member->bot, "key", key_text(key, member->key)));
    }
    return members;
}

json_t *record_json(const Record *record, const char *replay)
{
    char course[COURSE_HASH_TEXT_SIZE];
    char key[KEY_TEXT_SIZE];
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, record->hash);
    json_t *object = json_object();
    json_object_set_new(object, "course", json_string(record->course_name));
    json_object_set_new(object, "name", json_string(record->author.name));
    json_object_set_new(object, "time_ms", json_integer(record->time_ms));
    json_object_set_new(object, "bot", json_boolean(record->author.bot));
    json_object_set_new(object, "replay", replay ? json_string(replay) : NULL);
    json_object_set_new(object, "place", json_integer(record->place));
    json_object_set_new(object, "hash", json_string(hash));
    json_object_set_new(object, "key", json_string(key_text(key, record->author.key)));
    json_object_set_new(object, "date", json_integer(record->author.date));
    json_object_set_new(object, "course_hash",
                        json_string(course_hash_text(course, record->course)));
    json_object_set_new(object, "physics", json_integer(record->physics));
    json_object_set_new(object, "id", json_integer(record->id));
    json_object_set_new(object, "pilot", record->pilot ? json_true() : NULL);
    json_object_set_new(object, "members", record_members_json(record));
    return object;
}
