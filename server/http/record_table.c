#include "server/http/record_table.h"

#include <inttypes.h>

void record_table_begin(const RecordTable *table, const char *caption, uint32_t total)
{
    static const char *const classes[] = {
        [TABLE_BRIEF] = "brief", [TABLE_FULL] = "full card", [TABLE_MIXED] = "full"};
    FILE *file = table->page->file;
    fprintf(file, "<table class='%s'>", classes[table->style]);
    if (caption) {
        fprintf(file, "<caption>%s <span>", caption);
        page_write_count(table->page, total, "record", "records");
        fputs("</span></caption>", file);
    }
    fputs("<thead><tr><th>Place<th>Name<th>Date<th>Time<th>Behind<th>Replay<tbody>\n", file);
}

void record_table_end(const RecordTable *table)
{
    fputs("</table>\n", table->page->file);
}

void record_table_set_leader(void *context, const Record *record)
{
    RecordTable *table = context;
    table->leader_ms = record->time_ms;
}

/* The bots' board also has teams with people in them, so a team's bots are always marked. */
static void write_players(const RecordTable *table, const Record *record)
{
    FILE *file = table->page->file;
    for (int seat = 0; seat < record_player_count(record); seat++) {
        const Author *player = &record_players(record)[seat];
        if (seat > 0)
            fputs(" + ", file);
        page_write_name(table->page, player->name);
        if (player->bot && (table->style == TABLE_MIXED || record->member_count > 0))
            fputs(" <span class='tag'>bot</span>", file);
    }
    if (record->pilot)
        fputs(" <span class='tag'>built-in pilot</span>", file);
}

void record_table_write_row(void *context, const Record *record)
{
    RecordTable *table = context;
    const WebPage *page = table->page;
    FILE *file = page->file;
    if (table->leader_ms == 0)
        table->leader_ms = record->time_ms;
    fprintf(file, "<tr%s><td class='place'>%" PRIu32 "<td class='name'>",
            record->place == 1 ? " class='leader'" : "", record->place);
    write_players(table, record);
    fputs("<td class='date'>", file);
    page_write_date(page, record->author.date, false);

    char time[TIME_TEXT_SIZE];
    text_time(time, record->time_ms);
    if (page->has_game)
        fprintf(file,
                "<td class='time'><a title='Watch the replay' href='%splay?replay=%" PRId64
                "'>%s</a>",
                page->root, record->id, time);
    else
        fprintf(file, "<td class='time'>%s", time);
    fputs("<td class='behind'>", file);
    if (table->style != TABLE_MIXED && record->time_ms > table->leader_ms)
        fprintf(file, "+%.3f", (record->time_ms - table->leader_ms) / 1000.0);
    fprintf(file,
            "<td class='file'><a title='Download the replay' href='%sreplays/%" PRId64 REPLAY_SUFFIX
            "'>Download</a>\n",
            page->root, record->id);
}
