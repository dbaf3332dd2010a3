#include "client/app/ui/team_link.h"

#include "shared/base/html.h"

#include <string.h>
#include <strings.h>

/* Returns whether the site is known. It is written with a slash at its end. */
static bool write_site(FILE *file, const char *site, const char *address)
{
    if (site[0]) {
        fprintf(file, "%s%s", site, site[strlen(site) - 1] == '/' ? "" : "/");
        return true;
    }
    if (strncasecmp(address, "ws://", 5) != 0 && strncasecmp(address, "wss://", 6) != 0)
        return false;
    const char *rest = address + strlen("ws");
    const char *path = strrchr(strstr(rest, "//") + 2, '/');
    fprintf(file, "http%.*s/", (int)(path ? (size_t)(path - rest) : strlen(rest)), rest);
    return true;
}

/* As one word for a shell. */
static void write_word(FILE *file, const char *before, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._:";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    fprintf(file, "%s%s", before, quote);
    for (; *word; word++)
        fputs(*word == '\'' ? "'\\''" : (const char[]){*word, '\0'}, file);
    fputs(quote, file);
}

TeamLink team_link(const char *site, const char *address, const char *room, const char *team)
{
    TeamLink link = {0};
    FILE *file = fmemopen(link.text, sizeof link.text - 1, "w");
    if (!file)
        return link;
    link.for_browsers = write_site(file, site, address);
    if (link.for_browsers) {
        fputs("play?room=", file);
        html_write_query_value(file, room);
        fputs("&team=", file);
        html_write_query_value(file, team);
    } else {
        write_word(file, "hawser join ", address);
        write_word(file, " --room ", room);
        write_word(file, " --team ", team);
    }
    fclose(file);
    return link;
}
