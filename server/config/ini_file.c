#include "server/config/ini_file.h"

#include "shared/files/document.h"

#include <ini.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    IniVisit *visit;
    void *context;
    Error *error;
    char *rest;
    int line;
    bool opening; /* the line opens a section */
    bool unheard; /* inih has yet to report the line */
    bool failed;
} Reader;

static const char blank[] = " \t";

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

/* Text pasted from a web page has them where it seems to have spaces. */
static void replace_no_break_spaces(char *line)
{
    char *out = line;
    for (const char *c = line; *c; c++, out++) {
        if (c[0] == '\xC2' && c[1] == '\xA0') {
            *out = ' ';
            c++;
        } else {
            *out = *c;
        }
    }
    *out = '\0';
}

static char *take_line(Reader *reader)
{
    char *line = reader->rest;
    char *end = line + strcspn(line, "\r\n");
    reader->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    reader->line++;
    *end = '\0';
    replace_no_break_spaces(line);
    return line + strspn(line, blank); /* inih would take an indented line to continue a value */
}

/* A mark that starts a word, as in "Pier #2", does not start a comment. */
static void cut_comment(char *line)
{
    char *c = line + strcspn(line, "=:");
    c += *c ? 1 + strspn(c + 1, blank) : 0;
    char *closing = *c == '"' ? strchr(c + 1, '"') : NULL;
    for (c = closing ? closing : line; *c; c++) {
        const bool mark = *c == ';' || *c == '#';
        if (mark && (c == line || (is_blank(c[-1]) && (is_blank(c[1]) || !c[1])))) {
            *c = '\0';
            return;
        }
    }
}

static bool check_line(const char *line, size_t max, Error *error)
{
    const char *bracket = strchr(line, ']');
    if (line[0] == '[' && (!bracket || bracket[1 + strspn(bracket + 1, blank)]))
        return error_set(error, "write a section as [NAME], on a line of its own");
    if (line[0] == '=' || line[0] == ':')
        return error_set(error, "the key is missing");
    if (strlen(line) > max)
        return error_set(error,
                         "the line is longer than %zu bytes: \"rotation\" and \"welcome\" can "
                         "be repeated on the next",
                         max);
    /* inih would drop the rest without a word. */
    if (strstr(line, " ;") || strstr(line, "\t;"))
        return error_set(error, "a value cannot hold \" ;\", and a comment starts with \" ; \"");
    return true;
}

static char *feed_line(char *out, int size, void *stream)
{
    Reader *reader = stream;
    /* inih reports a section only with a key, and an empty one matters too. */
    if (reader->opening) {
        snprintf(out, (size_t)size, "=");
        return out;
    }
    if (reader->unheard)
        reader->failed = !error_set(reader->error, "expected KEY = VALUE, or [SECTION]");
    if (reader->failed || !*reader->rest)
        return NULL;
    char *line = take_line(reader);
    cut_comment(line);
    reader->failed = !check_line(line, (size_t)size - 3, reader->error);
    reader->opening = line[0] == '[';
    reader->unheard = line[0] != '\0';
    snprintf(out, (size_t)size, "%s", line);
    return reader->failed ? NULL : out;
}

static int hear(void *user, const char *section, const char *key, const char *value)
{
    Reader *reader = user;
    char bare[INI_MAX_LINE];
    const size_t size = strlen(value);
    if (size >= 2 && (value[0] == '"' || value[0] == '\'') &&
        strchr(value + 1, value[0]) == value + size - 1) {
        snprintf(bare, sizeof bare, "%.*s", (int)size - 2, value + 1);
        value = bare;
    }
    const IniEntry entry = {section, reader->opening ? NULL : key, value, reader->line};
    reader->opening = reader->unheard = false;
    reader->failed = !reader->visit(reader->context, &entry, reader->error);
    if (reader->failed && entry.key)
        error_within(reader->error, "%s", key);
    return 1;
}

bool ini_file_read(const char *path, IniVisit *visit, void *context, Error *error)
{
    Document document;
    if (!document_read(path, 1, &document, error))
        return error_within(error, "%s", path);
    Reader reader = {.visit = visit, .context = context, .error = error, .rest = document.text};
    ini_parse_stream(feed_line, &reader, hear, &reader);
    free(document.text);
    return !reader.failed || error_within(error, "%s:%d", path, reader.line);
}
