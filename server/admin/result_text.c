#include "server/admin/result_text.h"

#include "protocol/codec/lobby_messages.h"
#include "server/records/shared_entries.h"

#include <string.h>

/* To the nearest of the largest unit of which there are about two. */
static void write_span(char out[CHAT_SIZE], int64_t seconds, const char *after)
{
    const long long minutes = (seconds + 30) / 60;
    if (minutes > 48LL * 60)
        text_format(out, CHAT_SIZE, "%lld days %s", (minutes + 720) / 1440, after);
    else if (minutes > 120)
        text_format(out, CHAT_SIZE, "%lld h %s", (minutes + 30) / 60, after);
    else if (minutes > 1)
        text_format(out, CHAT_SIZE, "%lld min %s", minutes, after);
    else
        text_format(out, CHAT_SIZE, "%lld s %s", (long long)(seconds > 0 ? seconds : 0), after);
}

static bool explains_itself(const char *member)
{
    static const char *const members[] = {"name", "course",  "reason", "act",
                                          "role", "outcome", "target"};
    for (size_t i = 0; i < COUNT_OF(members); i++)
        if (strcmp(member, members[i]) == 0)
            return true;
    return false;
}

void result_text_append(char *out, size_t size, const json_t *object, const char *member,
                        int64_t date)
{
    const json_t *value = json_object_get(object, member);
    const json_int_t number = json_integer_value(value);
    char text[CHAT_SIZE] = "";
    if (strcmp(member, "expires") == 0 && json_is_null(value))
        text_copy(text, sizeof text, "for ever");
    else if (strcmp(member, "expires") == 0)
        write_span(text, number - date, "left");
    else if (strcmp(member, "date") == 0)
        write_span(text, date - number, "ago");
    else if (strcmp(member, "time_ms") == 0)
        text_time(text, (uint32_t)number);
    else if (strcmp(member, "saved") == 0 && json_is_false(value))
        text_copy(text, sizeof text, "the store is away, so it holds only here for now");
    else if (json_is_true(value))
        text_copy(text, sizeof text, member);
    else if (json_is_number(value))
        text_format(text, sizeof text, "%s %.15g", member, json_number_value(value));
    else if (json_string_length(value) > 0 && explains_itself(member))
        text_copy(text, sizeof text, json_string_value(value));
    else if (json_string_length(value) > 0)
        text_format(text, sizeof text, "%s %s", member, json_string_value(value));
    if (text[0])
        text_append(out, size, " · ", text);
}

void result_text_append_all(char *out, size_t size, json_t *object, int64_t date)
{
    const bool named = *json_text_in(object, "name") || *json_text_in(object, "act");
    result_text_append(out, size, object, "name", date);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *member = json_object_iter_key(at);
        const bool is_key = key_parse(&(PublicKey){0}, json_text_in(object, member));
        if (strcmp(member, "name") != 0 && !(named && is_key))
            result_text_append(out, size, object, member, date);
    }
}
