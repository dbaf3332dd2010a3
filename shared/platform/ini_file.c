#include "shared/platform/ini_file.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/platform/text_file.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { NAME_BYTES_MAX = 150 };

typedef struct {
    IniDialect dialect;
    IniVisit *visit;
    void *context;
    const char *section; /* points into the text */
    int line;
} Reader;

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool is_mark(char c)
{
    return c == ';' || c == '#';
}

static void replace_no_break_spaces(char *text)
{
    char *out = text;
    for (const char *c = text; *c; c++, out++) {
        if (strncmp(c, NO_BREAK_SPACE, 2) == 0) {
            *out = ' ';
            c++;
        } else {
            *out = *c;
        }
    }
    *out = '\0';
}

/* Cuts at the first mark that follows a blank and, if it must stand `apart`, precedes one. */
static void cut_comment(char *text, bool apart)
{
    for (char *c = text; *c; c++) {
        if (is_blank(c[0]) && is_mark(c[1]) && (!apart || !c[2] || is_blank(c[2]))) {
            *c = '\0';
            return;
        }
    }
}

static const char *server_value(char *text, Error *error)
{
    replace_no_break_spaces(text);
    char *value = text_skip_blanks(text);
    char *closing = *value == '"' ? strchr(value + 1, '"') : NULL;
    cut_comment(closing ? closing : text, true);
    value = text_trim(text);
    closing = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    if (closing && !closing[1]) {
        *closing = '\0';
        return value + 1;
    }
    /* Elsewhere that starts a comment, so it could be meant either way. */
    if (strstr(text, " ;") || strstr(text, "\t;")) {
        error_set(
            error,
            "a value cannot hold \" ;\" unless it is quoted, and a comment starts with \" ; \"");
        return NULL;
    }
    return value;
}

static const char *settings_value(char *text)
{
    char *value = text_skip_blanks(text);
    char *closing = strrchr(value, '"');
    if (*value == '"' && closing > value) {
        *closing = '\0';
        return value + 1;
    }
    cut_comment(value, false);
    return text_trim(value);
}

/* The name of a key or a section, which is trimmed in place. NULL on failure. */
static const char *read_name(char *text, Error *error)
{
    replace_no_break_spaces(text);
    const char *name = text_trim(text);
    if (strlen(name) > NAME_BYTES_MAX)
        error_set(error, "the name of a key or section is longer than %d bytes", NAME_BYTES_MAX);
    else if (strstr(name, " ;") || strstr(name, "\t;"))
        error_set(error, "expected KEY = VALUE, or [SECTION]");
    else
        return name;
    return NULL;
}

static bool read_section(Reader *reader, char *line, Error *error)
{
    static const char form[] = "write a section as [NAME], on a line of its own";
    char *bracket = strchr(line, ']');
    if (!bracket)
        return error_set(error, "%s", form);
    *bracket = '\0';
    const char *name = read_name(line + 1, error);
    if (!name)
        return false;
    reader->section = name;
    const char *rest = text_skip_blanks(bracket + 1);
    if (*rest && !is_mark(*rest))
        return error_set(error, "%s", form);
    return reader->visit(reader->context, &(IniEntry){reader->section, NULL, "", reader->line},
                         error);
}

static bool read_entry(const Reader *reader, char *line, Error *error)
{
    char *separator = strpbrk(line, "=:");
    if (!separator)
        return error_set(error, "expected KEY = VALUE, or [SECTION]");
    if (separator == line)
        return error_set(error, "the key is missing");
    *separator = '\0';
    const char *key = read_name(line, error);
    if (!key)
        return false;
    const char *value = reader->dialect == INI_SERVER ? server_value(separator + 1, error)
                                                      : settings_value(separator + 1);
    if (!value)
        return false;
    const IniEntry entry = {reader->section, key, value, reader->line};
    return reader->visit(reader->context, &entry, error) || error_within(error, "%s", key);
}

static bool read_line(Reader *reader, char **rest, Error *error)
{
    char *line = *rest;
    char *end = line + strcspn(line, "\r\n");
    *rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    reader->line++;
    line = text_skip_blanks(line);
    if (!*line || is_mark(*line))
        return true;
    return *line == '[' ? read_section(reader, line, error) : read_entry(reader, line, error);
}

bool ini_file_read(const char *path, IniDialect dialect, IniVisit *visit, void *context,
                   Error *error)
{
    TextFile file;
    if (!text_file_read(path, 1, &file, error))
        return error_within(error, "%s", path);
    Reader reader = {.dialect = dialect, .visit = visit, .context = context, .section = ""};
    char *rest = file.text;
    bool sound = true;
    while (sound && *rest)
        sound = read_line(&reader, &rest, error);
    if (!sound)
        error_within(error, dialect == INI_SERVER ? "%s:%d" : "%s: line %d", path, reader.line);
    while (dialect == INI_SETTINGS && *rest)
        read_line(&reader, &rest, &(Error){0});
    free(file.text);
    return sound;
}

bool ini_read_switch(const char *value, bool *on, Error *error)
{
    static const char *const words[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasecmp(value, words[i]) == 0) {
            *on = i % 2;
            return true;
        }
    }
    return error_set(error, "\"%s\" is not yes or no", value);
}
