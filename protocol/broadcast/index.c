#include "protocol/broadcast/index.h"

#include "protocol/broadcast/segment.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

char *broadcast_index_write(const BroadcastIndex *index)
{
    json_t *paths = json_array();
    const uint32_t kept = index->next - index->first;
    for (uint32_t back = kept < INDEX_LISTED ? kept : INDEX_LISTED; back > 0; back--) {
        char path[BROADCAST_PATH_SIZE];
        broadcast_segment_path(path, index->stream, index->next - back);
        json_array_append_new(paths, json_string(path));
    }
    json_t *json =
        json_pack("{si ss ss sI sI sI so}", "format", SEGMENT_FORMAT, "room", index->room, "stream",
                  index->stream, "first", (json_int_t)index->first, "next", (json_int_t)index->next,
                  "delay_seconds", (json_int_t)index->delay_seconds, "segments", paths);
    char *text = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return text;
}

static bool read_count(const json_t *json, const char *key, uint32_t *count)
{
    const json_t *member = json_object_get(json, key);
    const json_int_t value = json_integer_value(member);
    *count = (uint32_t)value;
    return json_is_integer(member) && value >= 0 && value <= UINT32_MAX;
}

static bool read_text(const json_t *json, const char *key, char *out, size_t size)
{
    const char *text = json_string_value(json_object_get(json, key));
    text_copy(out, size, text ? text : "");
    return text && strcmp(out, text) == 0;
}

bool broadcast_index_read(BroadcastIndex *index, ByteSpan json, Error *error)
{
    json_t *root = json.size <= INDEX_BYTES_MAX
                       ? json_loadb((const char *)json.bytes, json.size, 0, NULL)
                       : NULL;
    BroadcastIndex read = {0};
    uint32_t format;
    const bool has_format = read_count(root, "format", &format);
    const bool whole = read_text(root, "room", read.room, sizeof read.room) &&
                       read_text(root, "stream", read.stream, sizeof read.stream) &&
                       strspn(read.stream, "0123456789abcdef") == STREAM_ID_SIZE - 1 &&
                       read_count(root, "first", &read.first) &&
                       read_count(root, "next", &read.next) && read.first <= read.next &&
                       read_count(root, "delay_seconds", &read.delay_seconds);
    json_decref(root);
    if (has_format && format > SEGMENT_FORMAT)
        return error_set_code(error, ERROR_UNSUPPORTED,
                              "the broadcast has format %u, which needs a newer Hawser", format);
    if (!has_format || format != SEGMENT_FORMAT || !whole)
        return error_set_code(error, ERROR_INVALID, "that is no index of a Hawser broadcast");
    *index = read;
    return true;
}

const char *broadcast_index_path(char out[BROADCAST_PATH_SIZE], const char *room)
{
    static const char unreserved[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.~";
    char encoded[3 * NAME_SIZE] = "";
    for (size_t i = 0, used = 0; i < NAME_SIZE - 1 && room[i]; i++)
        used += (size_t)snprintf(encoded + used, sizeof encoded - used,
                                 strchr(unreserved, room[i]) ? "%c" : "%%%02X", (uint8_t)room[i]);
    text_format(out, BROADCAST_PATH_SIZE, "/live/%s%sindex.json", encoded, room[0] ? "/" : "");
    return out;
}

const char *broadcast_segment_path(char out[BROADCAST_PATH_SIZE], const char *stream,
                                   uint32_t number)
{
    text_format(out, BROADCAST_PATH_SIZE, "/live/%s/%u.seg", stream, number);
    return out;
}

const char *broadcast_file_path(char out[BROADCAST_PATH_SIZE], CourseHash hash)
{
    char text[COURSE_HASH_TEXT_SIZE];
    text_format(out, BROADCAST_PATH_SIZE, "/live/files/%s", course_hash_text(text, hash));
    return out;
}
