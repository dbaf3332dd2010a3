#include "server/http/results_page.h"

#include "server/http/site_results.h"
#include "shared/base/html.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <stdlib.h>

enum { HEATS_PER_PAGE = 40, ROWS_PER_PAGE = 100 };

static HttpReply no_such_results(const WebPage *page)
{
    return page_error(page, MHD_HTTP_NOT_FOUND, "No such results",
                      "They may be private, or the server's host may have removed them.");
}

static uint32_t last_page(size_t rows)
{
    return (uint32_t)((rows + ROWS_PER_PAGE - 1) / ROWS_PER_PAGE);
}

static void write_players(const WebPage *page, const StoredResult *result)
{
    for (int seat = 0; seat < result->player_count; seat++) {
        if (seat > 0)
            fputs(" + ", page->file);
        page_write_name(page, result->players[seat].name);
        if (result->players[seat].driver != DRIVER_PERSON)
            fputs(" <span class='tag'>bot</span>", page->file);
    }
}

static void begin_row(const WebPage *page, uint32_t place, const StoredResult *result)
{
    fprintf(page->file, "<tr%s><td class='place'>", place == 1 ? " class='leader'" : "");
    if (place != 0)
        fprintf(page->file, "%" PRIu32, place);
    else
        fputs("\u2013", page->file);
    fputs("<td class='name'>", page->file);
    write_players(page, result);
}

static void write_heat_line(const WebPage *page, const StoredResult *leader)
{
    FILE *file = page->file;
    char time[TIME_TEXT_SIZE];
    fprintf(file, "<li><a href='%sresults/%" PRId64 "/%" PRIu32 "'>", page->root, leader->cup,
            leader->heat);
    page_write_name(page, leader->course_name);
    fputs("</a><p>", file);
    page_write_heat(page, leader->heat, leader->cup_size);
    fputs(" \u00B7 ", file);
    page_write_count(page, leader->entrants, "entrant", "entrants");
    fputs("</p><span class='name'>", file);
    if (leader->ending == ENDING_FINISHED) {
        write_players(page, leader);
        fprintf(file, "</span><b class='time'>%s</b></li>\n", text_time(time, leader->time_ms));
    } else {
        fputs("Nobody finished</span></li>\n", file);
    }
}

static void write_cup_name(const WebPage *page, const StoredResult *result)
{
    fputs("Cup in ", page->file);
    page_write_name(page, result->room);
}

/* A card for the cup of `leaders[first]`, with those of its heats that are in the list. */
static void write_cup_card(const WebPage *page, const StoredResult *leaders, size_t first,
                           size_t count)
{
    FILE *file = page->file;
    fprintf(file, "<article class='card'><header><h3><a href='%sresults/%" PRId64 "'>", page->root,
            leaders[first].cup);
    write_cup_name(page, &leaders[first]);
    fputs("</a></h3><span class='date'>", file);
    page_write_date(page, leaders[first].started, true);
    fputs("</span></header><ul class='heats'>\n", file);
    for (size_t i = first; i < count; i++)
        if (leaders[i].cup == leaders[first].cup)
            write_heat_line(page, &leaders[i]);
    fprintf(file, "</ul><a class='more' href='%sresults/%" PRId64 "'>Standings</a></article>\n",
            page->root, leaders[first].cup);
}

static void write_cup_cards(const WebPage *page, const StoredResult *leaders, size_t count)
{
    fputs("<div class='cards wide'>\n", page->file);
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (leaders[first].cup != leaders[i].cup)
            first++;
        if (first == i)
            write_cup_card(page, leaders, first, count);
    }
    fputs("</div>\n", page->file);
}

static void write_room_links(const WebPage *page)
{
    FILE *file = page->file;
    const Activity *activity = page->context->activity;
    fputs("<p class='chips'><a href='results'>All rooms</a>", file);
    for (size_t i = 0; i < activity->room_count; i++) {
        const char *name = page->context->stats->status.rooms[i].name;
        if (activity->rooms[i].cup_size == 0 || activity->rooms[i].hidden)
            continue;
        fputs(" <a href='results?room=", file);
        html_write_query_value(file, name);
        fputs("'>", file);
        page_write_name(page, name);
        fputs("</a>", file);
    }
    fputs("</p>\n", file);
}

static HttpReply write_heats(const WebPage *page, const ResultList *leaders)
{
    FILE *file = page->file;
    const bool more = leaders->count > HEATS_PER_PAGE;
    page_begin(page, "Results");
    fputs("<header><h1>Results", file);
    if (page->room[0]) {
        fputs(" in ", file);
        page_write_name(page, page->room);
    }
    fputs("</h1><p>Heats and their winners, newest first</p></header>\n", file);
    if (page->context->activity->hidden) {
        fputs("<p>This server has a password, so its results are not shown here.</p>", file);
        return page_end(page);
    }
    write_room_links(page);
    if (leaders->count == 0)
        fputs("<p>No heat has been raced in public here yet.</p>", file);
    write_cup_cards(page, leaders->items, leaders->count - more);
    page_write_pager(page, more ? 0 : page_number(page), "");
    return page_end(page);
}

HttpReply results_page(const WebPage *page)
{
    const uint32_t number = page_number(page);
    if (number == 0)
        return page_not_found(page);
    const ResultQuery query = {.room = page->room[0] ? page->room : NULL,
                               .leads_heat = true,
                               .newest_first = true,
                               .offset = (number - 1) * HEATS_PER_PAGE,
                               .limit = HEATS_PER_PAGE + 1};
    ResultList leaders = {0};
    const HttpReply reply = !site_results_read(page, query, &leaders) ? page_unreadable(page)
                            : leaders.count == 0 && number > 1        ? page_not_found(page)
                                                                      : write_heats(page, &leaders);
    result_list_clear(&leaders);
    return reply;
}

static void write_run(const WebPage *page, const StoredResult *result)
{
    FILE *file = page->file;
    const bool finished = result->ending == ENDING_FINISHED;
    char time[TIME_TEXT_SIZE], replay[DIGEST_NAME_SIZE];
    const char *outcome = finished                               ? text_time(time, result->time_ms)
                          : result->ending == ENDING_HEAT_CLOSED ? "unfinished"
                                                                 : "left";
    replay_digest_name(replay, result->replay);
    begin_row(page, result->place, result);
    fputs("<td class='date'>", file);
    if (result->cup_size > 1)
        page_write_count(page, result->points, "point", "points");
    fprintf(file, "<td class='time%s'>", finished ? "" : " none");
    if (page->has_game && result->has_replay)
        fprintf(file, "<a title='Watch the replay' href='%splay?replay=%.*s'>%s</a>", page->root,
                (int)(2 * sizeof(ReplayDigest)), replay, outcome);
    else
        fputs(outcome, file);
    fputs("<td class='file'>", file);
    if (result->has_replay)
        fprintf(file, "<a title='Download the replay' href='%sreplays/%s'>Download</a>", page->root,
                replay);
    fputc('\n', file);
}

static HttpReply write_heat(const WebPage *page, const ResultList *runs)
{
    FILE *file = page->file;
    const StoredResult *any = &runs->items[0];
    char title[2 * NAME_SIZE];
    text_format(title, sizeof title, "Heat %" PRIu32 ": %s", any->heat, any->course_name);
    page_begin(page, title);
    fputs("<header><h1>", file);
    page_write_heat(page, any->heat, any->cup_size);
    fputs(": ", file);
    page_write_name(page, any->course_name);
    fputs("</h1><p>", file);
    page_write_date(page, any->started, true);
    fputs(" \u00B7 ", file);
    page_write_count(page, runs->count, "entrant", "entrants");
    fprintf(file, "</p></header>\n<p class='chips'><a href='%sresults/%" PRId64 "'>", page->root,
            any->cup);
    write_cup_name(page, any);
    fputs("</a></p>\n<table class='full card heat'>"
          "<thead><tr><th>Place<th>Name<th>Points<th>Time<th>Replay<tbody>\n",
          file);
    const size_t first = (size_t)(page_number(page) - 1) * ROWS_PER_PAGE;
    for (size_t i = first; i < runs->count && i < first + ROWS_PER_PAGE; i++)
        write_run(page, &runs->items[i]);
    fputs("</table>\n", file);
    page_write_pager(page, last_page(runs->count), "");
    return page_end(page);
}

static void write_standing(const WebPage *page, const CupStanding *standing, uint32_t heats)
{
    FILE *file = page->file;
    begin_row(page, standing->place, standing->last);
    fputs("<td class='date places'>", file);
    for (uint32_t heat = 1; heat <= heats; heat++) {
        const StoredResult *result = cup_standing_heat(standing, heat);
        if (result && result->place != 0)
            fprintf(file, "<span title='Place in heat %" PRIu32 "'>%" PRIu32 "</span> ", heat,
                    result->place);
        else
            fputs("<span>\u2013</span> ", file);
    }
    fprintf(file, "<td class='time'>%" PRIu32 "\n", standing->last->cup_points);
}

static void write_heats_of_cup(const WebPage *page, const ResultList *cup, uint32_t heats)
{
    fputs("<article class='card'><h3>Heats</h3><ul class='heats'>\n", page->file);
    for (uint32_t heat = 1; heat <= heats; heat++)
        for (size_t i = 0; i < cup->count; i++)
            if (cup->items[i].leads_heat && cup->items[i].heat == heat)
                write_heat_line(page, &cup->items[i]);
    fputs("</ul></article>\n", page->file);
}

static HttpReply write_cup(const WebPage *page, const ResultList *cup,
                           const CupStandings *standings)
{
    FILE *file = page->file;
    const StoredResult *latest = standings->latest;
    char title[2 * NAME_SIZE];
    text_format(title, sizeof title, "Cup in %s", latest->room);
    page_begin(page, title);
    fputs("<header><h1>", file);
    write_cup_name(page, latest);
    fputs("</h1><p>", file);
    page_write_date(page, latest->started, true);
    fputs("</p></header>\n<div class='cards wide'><table class='full card cup'><caption>", file);
    if (latest->heat >= latest->cup_size)
        fputs("Final standings", file);
    else
        fprintf(file, "After heat %" PRIu32 " of %" PRIu32, latest->heat, latest->cup_size);
    fputs(" <span>places by heat, and points</span></caption>"
          "<thead><tr><th>Place<th>Name<th>Places by heat<th>Points<tbody>\n",
          file);
    const size_t first = (size_t)(page_number(page) - 1) * ROWS_PER_PAGE;
    for (size_t i = first; i < standings->count && i < first + ROWS_PER_PAGE; i++)
        write_standing(page, &standings->rows[i], latest->heat);
    fputs("</table>\n", file);
    write_heats_of_cup(page, cup, latest->heat);
    fputs("</div>\n", file);
    page_write_pager(page, last_page(standings->count), "");
    return page_end(page);
}

static bool has_page(const WebPage *page, size_t rows)
{
    return page_number(page) != 0 && page_number(page) <= last_page(rows);
}

static HttpReply answer_cup(const WebPage *page, ResultList *cup)
{
    const CupStandings standings = cup_standings(cup);
    const HttpReply reply =
        has_page(page, standings.count) ? write_cup(page, cup, &standings) : no_such_results(page);
    free(standings.rows);
    return reply;
}

static HttpReply answer_heat(const WebPage *page, ResultList *runs)
{
    result_list_drop_unscored(runs);
    return has_page(page, runs->count) ? write_heat(page, runs) : no_such_results(page);
}

HttpReply results_cup_page(const WebPage *page)
{
    ResultQuery query = {0};
    const char *rest = site_results_parse_cup(page->rest, &query.cup);
    if (!rest ||
        (rest[0] && !(rest[0] == '/' && page_read_number(rest + 1, 1, UINT8_MAX, &query.heat))))
        return page_not_found(page);
    ResultList results = {0};
    const HttpReply reply = !site_results_read(page, query, &results) ? page_unreadable(page)
                            : query.heat != 0                         ? answer_heat(page, &results)
                                                                      : answer_cup(page, &results);
    result_list_clear(&results);
    return reply;
}
