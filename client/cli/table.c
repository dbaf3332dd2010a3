#include "client/cli/table.h"

#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { CELL_SIZE = 256, COLUMNS_MAX = 16 };

static const char *cell_text(char out[CELL_SIZE], const char *name, const json_t *value)
{
    const time_t date = json_integer_value(value);
    struct tm parts;
    if (json_is_string(value))
        text_copy(out, CELL_SIZE, json_string_value(value));
    else if (json_is_boolean(value))
        text_copy(out, CELL_SIZE, json_is_true(value) ? "yes" : "no");
    else if (strcmp(name, "expires") != 0 && strcmp(name, "date") != 0)
        text_format(out, CELL_SIZE, "%.15g", json_number_value(value));
    else if (json_is_null(value) || !gmtime_r(&date, &parts))
        text_copy(out, CELL_SIZE, "never");
    else
        strftime(out, CELL_SIZE, "%Y-%m-%d %H:%M UTC", &parts);
    return out;
}

static int characters_in(const char *text)
{
    int count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static void print_rows(json_t *rows)
{
    const char *names[COLUMNS_MAX];
    int widths[COLUMNS_MAX];
    size_t count = 0;
    char cell[CELL_SIZE];
    json_t *first = json_array_get(rows, 0);
    for (void *at = json_object_iter(first); at && count < COLUMNS_MAX;
         at = json_object_iter_next(first, at), count++) {
        const char *name = names[count] = json_object_iter_key(at);
        widths[count] = characters_in(name);
        for (size_t row = 0; row < json_array_size(rows); row++) {
            const json_t *value = json_object_get(json_array_get(rows, row), name);
            const int width = characters_in(cell_text(cell, name, value));
            widths[count] = width > widths[count] ? width : widths[count];
        }
    }
    if (count == 0)
        puts("none");
    for (size_t line = 0; line <= json_array_size(rows); line++)
        for (size_t i = 0; i < count; i++) {
            const json_t *value = json_object_get(json_array_get(rows, line - 1), names[i]);
            const char *text = line == 0 ? names[i] : cell_text(cell, names[i], value);
            if (i + 1 < count)
                printf("%s%*s", text, widths[i] - characters_in(text) + 2, "");
            else
                puts(text);
        }
}

static void print_member(const char *indent, const char *name, const json_t *value)
{
    char cell[CELL_SIZE];
    printf("%s%s: %s\n", indent, name, cell_text(cell, name, value));
}

void table_print(json_t *value)
{
    if (json_is_array(value))
        print_rows(value);
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_t *member = json_object_iter_value(at);
        if (json_is_array(member) || json_is_object(member))
            printf("%s:\n", json_object_iter_key(at));
        else
            print_member("", json_object_iter_key(at), member);
        if (json_is_array(member))
            print_rows(member);
        for (void *in = json_object_iter(member); in; in = json_object_iter_next(member, in))
            print_member("  ", json_object_iter_key(in), json_object_iter_value(in));
    }
}
