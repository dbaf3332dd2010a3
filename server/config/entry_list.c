#include "server/config/entry_list.h"

#include "shared/base/suggest.h"
#include "shared/platform/log.h"
#include "shared/platform/text_file.h"

#include <stdlib.h>
#include <string.h>

/* A key may stand anywhere in its line, so that a sign-up sheet can be used as it is. */
static int find_keys(const char *line, PublicKey *key)
{
    int count = 0;
    while (*line) {
        const size_t digits = strspn(line, "0123456789abcdefABCDEF");
        if (digits == KEY_TEXT_SIZE - 1) {
            char text[KEY_TEXT_SIZE] = "";
            memcpy(text, line, digits);
            count += key_parse(key, text);
        }
        line += digits ? digits : 1;
    }
    return count;
}

/* Without the blanks around it, or a spreadsheet's empty cells. */
static char *trim(char *line)
{
    static const char padding[] = " \t\r,;";
    line += strspn(line, padding);
    for (size_t size = strlen(line); size > 0 && strchr(padding, line[size - 1]); size--)
        line[size - 1] = '\0';
    return line;
}

/* Whether the line is one cell in a spreadsheet's quotes, which this then takes off. */
static bool unquote(char *line)
{
    if (line[0] != '"')
        return false;
    const char *closing = strchr(line + 1, '"');
    while (closing && closing[1] == '"')
        closing = strchr(closing + 2, '"');
    if (!closing || closing[1])
        return false;
    char *out = line;
    for (const char *at = line + 1; at < closing; at += *at == '"' ? 2 : 1)
        *out++ = *at;
    *out = '\0';
    return true;
}

/* Above names, only the usual words can be told from a name. */
static bool is_heading(const char *line, bool of_keys)
{
    static const char *const words[] = {"name",   "names",   "nickname", "player name",
                                        "player", "players", "entrant",  "entrants"};
    if (of_keys)
        return find_keys(line, &(PublicKey){0}) == 0;
    char cell[NAME_SIZE];
    text_copy(cell, sizeof cell, line);
    unquote(cell);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (suggest_matches(cell, words[i]))
            return true;
    return false;
}

/* A comment, or the line with which Excel is told the separator. */
static bool is_remark(const char *line)
{
    return line[line[0] == '"'] == '#' || strcmp(line, "sep=") == 0;
}

static bool read_entrant(char *line, bool of_keys, ListedEntrant *entrant, Error *error)
{
    const int keys = find_keys(line, &entrant->key);
    if (keys > 0)
        return keys == 1 || error_set(error, "it has %d keys: give each a line of its own", keys);
    if (of_keys)
        return error_set(error,
                         "it has no key of 64 hexadecimal digits, but other lines have: give "
                         "everybody's key, or only names");
    if (!unquote(line) && strpbrk(line, ",;\t"))
        return error_set(error, "it has several columns, but no key of 64 hexadecimal digits: "
                                "give a key or only a name, or begin a heading with \"#\"");
    if (!name_check(line, error))
        return error_within(error, "it is no key of 64 hexadecimal digits, and no name");
    text_copy(entrant->name, sizeof entrant->name, line);
    return true;
}

static bool read_lines(char *text, TournamentSettings *room, ListedEntrant *entrants, Error *error)
{
    const bool of_keys = find_keys(text, &(PublicKey){0}) > 0;
    for (int number = 1; *text; number++) {
        const size_t size = strcspn(text, "\r\n");
        char *next = text + size + (strncmp(text + size, "\r\n", 2) == 0 ? 2 : text[size] != '\0');
        text[size] = '\0';
        char *line = trim(text);
        text = next;
        if (!line[0] || is_remark(line))
            continue;
        if (room->entrant_count == 0 && is_heading(line, of_keys)) {
            log_line("warning: %s:%d: it has no key, so it is taken for a heading",
                     room->entry_list_file, number);
            continue;
        }
        /* What came before it is then a title, which would let in whoever takes that name. */
        if (!of_keys && is_heading(line, false))
            return error_set(error,
                             "%s:%d: it looks like a heading: begin it, and any title above it, "
                             "with \"#\". To admit a player of that name, give keys",
                             room->entry_list_file, number);
        if (room->entrant_count == ENTRANTS_MAX)
            return error_set(error, "%s: an entry list has at most %d entrants",
                             room->entry_list_file, ENTRANTS_MAX);
        if (!read_entrant(line, of_keys, &entrants[room->entrant_count++], error))
            return error_within(error, "%s:%d", room->entry_list_file, number);
    }
    if (room->entrant_count == 0)
        log_line("warning: %s: it lists nobody", room->entry_list_file);
    return true;
}

bool entry_list_load(ServerSettings *settings, TournamentSettings *room, Error *error)
{
    ListedEntrant *entrants =
        server_settings_own(settings, allocate(ENTRANTS_MAX, sizeof *entrants));
    room->entrants = entrants;
    TextFile file = {0};
    const bool loaded = text_file_read(room->entry_list_file, 1, &file, error)
                            ? read_lines(file.text, room, entrants, error)
                            : error_within(error, "%s", room->entry_list_file);
    free(file.text);
    return loaded;
}
