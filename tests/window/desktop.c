#include "tests/window/desktop.h"

#include "shared/base/text.h"
#include "shared/platform/clock.h"

#include <arpa/inet.h>
#include <check.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WIDTH = 1280 };

/* Each player's number is below this. */
enum { PLAYERS_MAX = 4 };

static int present_player;

/* Servers in other network namespaces cannot be seen, so the first free number might be theirs,
 * along with its files in /tmp. */
static const char *display_name(void)
{
    static char name[32];
    text_format(name, sizeof name, ":%d", 1000 + PLAYERS_MAX * (int)getpid() + present_player);
    return name;
}

/* `name` is within the player's folder. */
static const char *player_path(const char *name)
{
    static char path[PATH_SIZE];
    char scratch[PATH_SIZE];
    ck_assert_ptr_nonnull(getcwd(scratch, sizeof scratch));
    if (present_player > 0)
        text_format(path, sizeof path, "%s/player%d/%s", scratch, present_player, name);
    else
        text_format(path, sizeof path, "%s/%s", scratch, name);
    return path;
}

void desktop_use(int player)
{
    ck_assert_int_lt(player, PLAYERS_MAX);
    present_player = player;
    ck_assert(mkdir(player_path(""), 0700) == 0 || errno == EEXIST);
    setenv("DISPLAY", display_name(), 1);
    setenv("XDG_CONFIG_HOME", player_path("config"), 1);
    setenv("XDG_DATA_HOME", player_path("data"), 1);
}

Process *desktop_start(void)
{
    const char *window = display_name();
    /* Keys do not repeat, however long a busy machine leaves one down. */
    Process *xvfb = process_start(ARGV("Xvfb", window, "-displayfd", "1", "-nolisten", "tcp",
                                       "-nolisten", "unix", "-noreset", "-ardelay", "60000",
                                       "-screen", "0", "1280x720x24", "-fbdir", player_path("")));
    process_read_line(xvfb, PATIENCE);
    setenv("DISPLAY", window, 1);
    setenv("SDL_VIDEODRIVER", "x11", 1);
    /* No graphics driver is loaded, so every machine draws the same colours. */
    setenv("SDL_RENDER_DRIVER", "software", 1);
    setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    /* SDL 2 unloads libdbus without shutting it down, which strands that library's own tables. */
    scratch_write("leaks.txt", "leak:libdbus-1.so\n");
    setenv("LSAN_OPTIONS", "suppressions=leaks.txt", 1);
    return xvfb;
}

void desktop_focus(void)
{
    XDOTOOL("search", "--name", "^Hawser$", "windowfocus", "--sync");
}

/* Xvfb keeps its screen in an XWD file: a big-endian header, a colour map, then BGRX pixels. */
Patch desktop_patch(Colour colour)
{
    enum { HEADER_SIZE = 0, COLOUR_COUNT = 19, COLOUR_SIZE = 12 };
    FILE *file = fopen(player_path("Xvfb_screen0"), "rb");
    ck_assert_ptr_nonnull(file);
    uint32_t header[COLOUR_COUNT + 1];
    ck_assert_uint_eq(fread(header, sizeof header, 1, file), 1);
    const long start = ntohl(header[HEADER_SIZE]) + (long)ntohl(header[COLOUR_COUNT]) * COLOUR_SIZE;
    ck_assert_int_eq(fseek(file, start, SEEK_SET), 0);
    int count = 0;
    Vec2 sum = {0, 0};
    uint8_t row[WIDTH][4];
    for (int y = 0; fread(row, sizeof row, 1, file) == 1; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (row[x][0] == colour.b && row[x][1] == colour.g && row[x][2] == colour.r) {
                count++;
                sum = vec_add(sum, (Vec2){x, y});
            }
        }
    }
    fclose(file);
    return (Patch){count, vec_scale(sum, 1 / max_real(count, 1))};
}

void desktop_await(Colour colour, int count, const char *what)
{
    for (const double since = clock_seconds(); desktop_patch(colour).count < count;)
        keep_awaiting(since, what);
}

void desktop_await_gone(Colour colour, int count, const char *what)
{
    for (const double since = clock_seconds(); desktop_patch(colour).count >= count;)
        keep_awaiting(since, what);
}

BestEntry await_best(void)
{
    size_t count;
    BestEntry *entries;
    for (const double since = clock_seconds(); !(entries = personal_bests_list(&count));)
        keep_awaiting(since, "a saved best");
    const BestEntry best = entries[0];
    free(entries);
    return best;
}

void assert_exits(Process *process, int status)
{
    Outcome outcome = process_wait(process, PATIENCE);
    ck_assert_msg(outcome.status == status, "exit %d: %.3000s", outcome.status, outcome.err);
    outcome_destroy(&outcome);
}

void assert_stops(Process *process, int status)
{
    process_signal(process, SIGTERM);
    assert_exits(process, status);
}
