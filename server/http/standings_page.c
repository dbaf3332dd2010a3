#include "server/http/standings_page.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS_USUAL = 8, ROWS_MAX = 64 };

/* A lone player, or a team. */
typedef struct {
    const PlayerActivity *players;
    size_t count;
} StandingsRow;

typedef struct {
    const WebPage *page;
    const RoomActivity *room;
    bool by_points;
    uint32_t rows_max;
} Overlay;

/* Of equal points, the order stays. */
static int compare_points(const void *left, const void *right)
{
    const PlayerActivity *a = ((const StandingsRow *)left)->players;
    const PlayerActivity *b = ((const StandingsRow *)right)->players;
    return a->points != b->points ? b->points - a->points : COMPARE(a, b);
}

/* Returns how many there are. In a heat, those who are not in it have none. */
static size_t list_rows(const Overlay *overlay, StandingsRow *rows)
{
    const Activity *activity = overlay->page->context->activity;
    const RoomActivity *room = overlay->room;
    size_t count = 0;
    for (size_t i = 0; i < room->player_count;) {
        const size_t size = activity_team_size(activity, room, i);
        const StandingsRow row = {&activity->players[room->first_player + i], size > 0 ? size : 1};
        if (overlay->by_points || row.players->place != 0)
            rows[count++] = row;
        i += row.count;
    }
    if (overlay->by_points)
        qsort(rows, count, sizeof *rows, compare_points);
    return count;
}

static void write_progress(const Overlay *overlay, const PlayerActivity *player)
{
    FILE *file = overlay->page->file;
    const RoomActivity *room = overlay->room;
    char time[TIME_TEXT_SIZE];
    if (player->result_ms > 0)
        fprintf(file, "<b>%s</b>", text_time(time, player->result_ms));
    else if (room->phase == PHASE_PODIUM)
        fputs("<i>unfinished</i>", file);
    else if (room->crane)
        fprintf(file, "<i>box %" PRIu32 "/%" PRIu32 "</i>", activity_box(room, player),
                room->stages);
    else if (room->stages > 0 && player->progress.ticks > 0)
        fprintf(file, "<i>%" PRIu32 "/%" PRIu32 "</i>", player->progress.stage, room->stages);
}

/* A `place` of 0 is left blank. */
static void write_row(const Overlay *overlay, const StandingsRow *row, size_t place)
{
    FILE *file = overlay->page->file;
    fprintf(file, "<li%s><span class='place'>", place == 1 ? " class='leader'" : "");
    if (place != 0)
        fprintf(file, "%zu", place);
    fputs("</span><span class='name'>", file);
    for (size_t i = 0; i < row->count; i++) {
        fputs(i > 0 ? " + " : "", file);
        page_write_name(overlay->page, row->players[i].name);
    }
    fputs("</span>", file);
    if (!overlay->by_points)
        write_progress(overlay, row->players);
    if (overlay->room->cup_size > 0)
        fprintf(file, "<span class='points'>%u</span>", row->players->points);
    fputs("</li>\n", file);
}

static void write_rows(const Overlay *overlay)
{
    StandingsRow *rows = allocate(overlay->room->player_count + 1, sizeof *rows);
    const size_t count = list_rows(overlay, rows);
    /* Before a start, all share the first place. */
    const bool level = overlay->by_points ? count > 0 && rows[0].players->points == 0
                                          : overlay->room->phase == PHASE_COUNTDOWN;
    fputs("<ol>\n", overlay->page->file);
    size_t place = 0;
    for (size_t i = 0; i < count && i < overlay->rows_max; i++) {
        if (!overlay->by_points)
            place = rows[i].players->place;
        else if (i == 0 || rows[i].players->points != rows[i - 1].players->points)
            place = i + 1;
        write_row(overlay, &rows[i], level ? 0 : place);
    }
    fputs("</ol>\n", overlay->page->file);
    if (count > overlay->rows_max)
        fprintf(overlay->page->file, "<p>and %zu more</p>\n", count - overlay->rows_max);
    free(rows);
}

static void write_heading(const Overlay *overlay)
{
    FILE *file = overlay->page->file;
    const RoomActivity *room = overlay->room;
    fputs("<header><h1>", file);
    page_write_name(overlay->page, overlay->by_points ? "Cup standings" : room->course.title);
    fputs("</h1>", file);
    if (room->cup_size > 1)
        fprintf(file, "<span>Heat %u of %u</span>", room->heat, room->cup_size);
    fputs("</header>\n", file);
}

static void begin_overlay(const WebPage *page)
{
    fputs("<!doctype html>\n<html lang='en'><head><meta charset='utf-8'>\n"
          "<meta name='viewport' content='width=device-width,initial-scale=1'>\n"
          "<title>Standings</title>\n<link rel='icon' href='icon.svg'>\n<style>\n",
          page->file);
    page_write_static(page, "standings");
    fputs("</style></head><body>\n<main id='standings'>", page->file);
}

static HttpReply end_overlay(const WebPage *page, unsigned code)
{
    fputs("</main>\n<script src='live.js' defer></script></body></html>\n", page->file);
    return (HttpReply){.code = code, .type = "text/html; charset=utf-8"};
}

/* It goes on refreshing, since a reload of the server's settings may mend the cause. */
static HttpReply refuse(const WebPage *page, unsigned code, const char *text)
{
    fprintf(page->file, "<p>%s</p>", text);
    return end_overlay(page, code);
}

/* The first, unless one was asked for. */
static const RoomActivity *find_room(const WebPage *page)
{
    const HttpContext *context = page->context;
    for (size_t i = 0; i < context->activity->room_count; i++)
        if (!page->room[0] || strcmp(page->room, context->stats->status.rooms[i].name) == 0)
            return &context->activity->rooms[i];
    return NULL;
}

HttpReply standings_page(const WebPage *page)
{
    Overlay overlay = {page, find_room(page), .rows_max = ROWS_USUAL};
    const char *view = page->request->view;
    begin_overlay(page);
    if (!overlay.room)
        return refuse(page, MHD_HTTP_NOT_FOUND, "This server has no room of that name.");
    if (overlay.room->hidden)
        return refuse(page, MHD_HTTP_FORBIDDEN, "This room is private.");
    if (!page_read_number(page->request->limit, 1, ROWS_MAX, &overlay.rows_max))
        return refuse(page, MHD_HTTP_BAD_REQUEST, "limit takes a whole number from 1 to 64.");
    if (view && strcmp(view, "cup") != 0 && strcmp(view, "heat") != 0)
        return refuse(page, MHD_HTTP_BAD_REQUEST, "view takes cup or heat.");
    overlay.by_points = overlay.room->cup_size > 0 &&
                        (view ? strcmp(view, "cup") == 0
                              : overlay.room->cup_size > 1 && overlay.room->phase == PHASE_WARMUP);
    activity_sort(page->context->activity);
    write_heading(&overlay);
    write_rows(&overlay);
    return end_overlay(page, MHD_HTTP_OK);
}
