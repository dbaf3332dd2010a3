#include "server/config/entry_list.h"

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

static bool read_entrant(char *line, bool of_keys, ListedEntrant *entrant, Error *error)
{
    const int keys = find_keys(line, &entrant->key);
    if (keys > 0)
        return keys == 1 || error_set(error, "it has %d keys: give each a line of its own", keys);
    if (of_keys)
        return error_set(error,
                         "it has no key of 64 hexadecimal digits, but other lines have: give "
                         "everybody's key, or only names");
    if (strpbrk(line, ",;\t"))
        return error_set(error, "it has several columns, but no key of 64 hexadecimal digits: "
                                "give a key or only a name, or begin a heading with \"#\"");
    const size_t size = strlen(line);
    if (size > 2 && line[0] == '"' && line[size - 1] == '"') {
        line[size - 1] = '\0';
        line++;
    }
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
        if (!line[0] || line[line[0] == '"'] == '#')
            continue;
        if (of_keys && room->entrant_count == 0 && find_keys(line, &(PublicKey){0}) == 0) {
            log_line("warning: %s:%d: it has no key, so it is taken for a heading",
                     room->entry_list_file, number);
            continue;
        }
        if (room->entrant_count == ENTRANTS_MAX)
            return error_set(error, "%s: an entry list has at most %d entrants",
                             room->entry_list_file, ENTRANTS_MAX);
        if (!read_entrant(line, of_keys, &entrants[room->entrant_count++], error))
            return error_within(error, "%s:%d", room->entry_list_file, number);
    }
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
