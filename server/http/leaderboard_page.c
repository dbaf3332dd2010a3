#include "server/http/leaderboard_page.h"

#include "shared/base/html.h"

#include <inttypes.h>
#include <time.h>

enum { FRONT_ROWS = 5, COURSE_ROWS = 1000 };

static const char board_style[] =
    "a{color:#48debe;text-decoration:none}a:hover{text-decoration:underline}\n"
    "h2{font-size:22px}h2+table{margin-top:4px}table{table-layout:fixed;min-width:620px}\n"
    "caption{text-align:left;padding:10px 10px 0;font-weight:bold}dd{font-size:22px}\n"
    "th:first-child{width:3em}th:nth-child(2){width:36%}td:nth-child(-n+2),th:nth-child(2)"
    "{text-align:left;overflow:hidden}dd+dd{font:13px system-ui;color:#b2b4ce}\n";

typedef struct {
    FILE *file;
    bool front;
    size_t shown;
    Record leader; /* of the board being written */
} Page;

static void write_name(FILE *file, const char *name)
{
    fputs("<bdi>", file);
    html_write_text(file, name);
    fputs("</bdi>", file);
}

static void write_head(FILE *file, const ServerStatus *status)
{
    fputs("<!doctype html>\n<html lang='en'><meta charset='utf-8'>\n"
          "<meta name='viewport' content='width=device-width,initial-scale=1'>\n<title>",
          file);
    html_write_text(file, status->name);
    fprintf(file, ": leaderboards</title>\n<style>\n%s%s</style>\n<h1>", html_page_style,
            board_style);
    write_name(file, status->name);
    fputs("</h1>\n", file);
}

static void write_rooms(FILE *file, const ServerStatus *status)
{
    fprintf(file, "<p>%" PRIu32 " online, on UDP port %u</p>\n<dl>", status->clients, status->port);
    for (size_t i = 0; i < status->room_count; i++) {
        const RoomStatus *room = &status->rooms[i];
        fputs("<div><dt>", file);
        write_name(file, room->name);
        fputs("<dd>", file);
        write_name(file, room->course);
        fprintf(file, "<dd>%" PRIu32 " playing, %" PRIu32 " watching</div>\n", room->players,
                room->spectators);
    }
    fputs("</dl>\n", file);
}

static void begin_board(Page *page, const Record *record, bool new_course)
{
    FILE *file = page->file;
    if (page->shown > 0)
        fputs(new_course ? "</table></section>\n" : "</table>\n", file);
    if (new_course) {
        char hash[COURSE_HASH_TEXT_SIZE];
        course_hash_text(hash, record->course);
        fprintf(file, "<section><h2><a href='%scourses/%s'>", page->front ? "" : "../", hash);
        write_name(file, record->course_name);
        fprintf(file, "</a> <small class='none'>%.6s</small></h2>\n", hash);
    }
    fprintf(file,
            "<table><caption>%s</caption>\n<tr><th>Place<th>Name<th>Time<th>Behind"
            "<th>Date (UTC)<th>Replay\n",
            record->author.bot ? "Bots" : "People");
    page->leader = *record;
}

static void write_record(void *context, const Record *record)
{
    Page *page = context;
    FILE *file = page->file;
    const bool new_course =
        page->shown == 0 || !course_hash_equal(record->course, page->leader.course);
    if (new_course || record->author.bot != page->leader.author.bot)
        begin_board(page, record, new_course);
    page->shown++;

    char time[TIME_TEXT_SIZE], date[32];
    fprintf(file, "<tr%s><td>%" PRIu32 "<td>", record->place == 1 ? " class='own'" : "",
            record->place);
    write_name(file, record->author.name);
    fprintf(file, "<td><b>%s</b><td class='none'>", text_time(time, record->time_ms));
    if (record->place > 1)
        fprintf(file, "+%.3f", (record->time_ms - page->leader.time_ms) / 1000.0);
    const time_t seconds = (time_t)record->author.date;
    struct tm parts;
    const bool dated =
        seconds != 0 && gmtime_r(&seconds, &parts) && strftime(date, sizeof date, "%F", &parts);
    fprintf(file,
            "<td class='none'>%s<td><a href='%sreplays/%" PRId64 REPLAY_SUFFIX "'>Download</a>\n",
            dated ? date : "", page->front ? "" : "../", record->id);
}

bool leaderboard_page_write(FILE *file, const ServerStatus *status, RecordStore *store,
                            const CourseHash *course, size_t *shown, Error *error)
{
    Page page = {.file = file, .front = !course};
    write_head(file, status);
    if (page.front)
        write_rooms(file, status);
    else
        fputs("<p><a href='../'>&larr; All courses</a></p>\n", file);
    const RecordQuery query = {.course = course, .top = page.front ? FRONT_ROWS : COURSE_ROWS};
    if (!store_records(store, query, write_record, &page, error))
        return false;
    fputs(page.shown > 0 ? "</table></section>\n"
                         : "<section><h2>No records yet</h2><p>Be the first to finish.</section>\n",
          file);
    fputs("<footer><p>To check a replay, run <code>hawser-cli verify FILE</code>.</footer>\n",
          file);
    *shown = page.shown;
    return true;
}
