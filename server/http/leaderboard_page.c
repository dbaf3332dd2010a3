#include "server/http/leaderboard_page.h"

#include "server/http/course_list.h"
#include "server/http/record_table.h"
#include "shared/base/html.h"
#include "shared/course/daily.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

enum { CARDS_PER_PAGE = 24, CARD_ROWS = 5, PAGE_ROWS = 50, VERSIONS_SHOWN = 12, CHIPS_SHOWN = 48 };

static uint32_t pages_for(size_t count, uint32_t per_page)
{
    return count == 0 ? 1 : (uint32_t)((count - 1) / per_page + 1);
}

static bool has_records(const ListedCourse *course)
{
    return course->people > 0 || course->bots > 0;
}

static void begin_course_link(const WebPage *page, const ListedCourse *course)
{
    char hash[COURSE_HASH_TEXT_SIZE];
    fprintf(page->file, "<a href='%scourses/%s'>", page->root,
            course_hash_text(hash, course->label.hash));
}

static void write_course_link(const WebPage *page, const ListedCourse *course)
{
    begin_course_link(page, course);
    page_write_name(page, course->label.title);
    fputs("</a>", page->file);
}

static void write_version_tag(const WebPage *page, const ListedCourse *course)
{
    const char *why = daily_date_in(course->label.name) ? "past day" : "not in rotation";
    if (!course->hosted)
        fprintf(page->file, " <span class='tag old'>%s</span>",
                course->older ? "older version" : why);
}

/* `action` is where it searches; NULL: this page. */
static void write_search_form(const WebPage *page, const char *action)
{
    fputs("<form role='search'", page->file);
    if (action)
        fprintf(page->file, " action='%s'", action);
    fprintf(page->file,
            "><input type='search' name='q' maxlength='%d' placeholder='Find a player' "
            "aria-label='Find a player' autocapitalize='none' spellcheck='false' value='",
            NAME_SIZE - 1);
    html_write_text(page->file, page->search);
    fputs("'><button class='button'>Search</button></form>", page->file);
}

/* The people's or the bots', from its line `offset`. It writes nothing if the board ends before. */
static bool write_board(const WebPage *page, const ListedCourse *course, bool bots, uint32_t offset,
                        uint32_t rows)
{
    const uint32_t total = bots ? course->bots : course->people;
    if (offset >= total)
        return true;
    RecordStore *store = page->context->store;
    RecordSearch search = {&course->label.hash, .people = !bots, .bots = bots, .limit = 1};
    RecordTable table = {page, .style = rows == CARD_ROWS ? TABLE_BRIEF : TABLE_FULL};
    if (offset > 0 && !store_search(store, search, record_table_set_leader, &table, &(Error){0}))
        return false;
    search.offset = offset;
    search.limit = rows;
    record_table_begin(&table, bots ? "Bots" : "People", total);
    const bool read = store_search(store, search, record_table_write_row, &table, &(Error){0});
    record_table_end(&table);
    return read;
}

static bool write_card(const WebPage *page, const ListedCourse *course)
{
    FILE *file = page->file;
    fputs("<article class='card'><header><h3>", file);
    write_course_link(page, course);
    fputs("</h3>", file);
    write_version_tag(page, course);
    fputs("</header>\n", file);
    const bool read = write_board(page, course, false, 0, CARD_ROWS) &&
                      write_board(page, course, true, 0, CARD_ROWS);
    fputs("<p class='more'>", file);
    begin_course_link(page, course);
    fputs("The whole board &rarr;</a></p></article>\n", file);
    return read;
}

static void write_unraced(const WebPage *page, const CourseList *list, size_t unraced)
{
    fputs("<p class='chips'>No times yet on ", page->file);
    size_t shown = 0;
    for (size_t i = 0; i < list->count && shown < CHIPS_SHOWN; i++) {
        if (has_records(&list->items[i]))
            continue;
        write_course_link(page, &list->items[i]);
        fputc(' ', page->file);
        shown++;
    }
    if (unraced > shown)
        fprintf(page->file, "and %zu more", unraced - shown);
    fputs("</p>\n", page->file);
}

static unsigned write_cards(const WebPage *page, const CourseList *list)
{
    FILE *file = page->file;
    uint64_t records = 0;
    size_t raced = 0;
    for (size_t i = 0; i < list->count; i++) {
        records += (uint64_t)list->items[i].people + list->items[i].bots;
        raced += has_records(&list->items[i]);
    }
    const uint32_t number = page_number(page), last = pages_for(raced, CARDS_PER_PAGE);
    if (number == 0 || number > last)
        return MHD_HTTP_NOT_FOUND;
    if (raced == 0) {
        fputs("</header><p class='card'>No records yet. Be the first to finish.</p>\n", file);
        return MHD_HTTP_OK;
    }
    fputs("<p>", file);
    page_write_count(page, records, "record on ", "records on ");
    page_write_count(page, raced, "course", "courses");
    fputs("</p>", file);
    write_search_form(page, "search");
    fputs("</header>\n<div class='cards'>\n", file);
    bool read = true;
    for (size_t i = 0, seen = 0; read && i < list->count; i++)
        if (has_records(&list->items[i]) && seen++ / CARDS_PER_PAGE == number - 1)
            read = write_card(page, &list->items[i]);
    fputs("</div>\n", file);
    page_write_pager(page, last, "#boards");
    if (raced < list->count)
        write_unraced(page, list, list->count - raced);
    return read ? MHD_HTTP_OK : MHD_HTTP_SERVICE_UNAVAILABLE;
}

unsigned leaderboard_write_cards(const WebPage *page)
{
    fputs("<section id='boards'><header><h2>Leaderboards</h2>", page->file);
    CourseList list;
    unsigned code = MHD_HTTP_SERVICE_UNAVAILABLE;
    if (course_list_read(&list, page->context)) {
        if (course_list_drop_past_days(&list))
            fputs("<p><a href='daily'>Course of the day</a></p>", page->file);
        code = write_cards(page, &list);
    } else {
        fputs("</header>", page->file);
    }
    free(list.items);
    if (code == MHD_HTTP_SERVICE_UNAVAILABLE)
        fputs("<p class='card'>The records cannot be read just now.</p>", page->file);
    fputs("</section>\n", page->file);
    return code;
}

typedef struct {
    RecordTable table;
    const CourseList *list; /* NULL if all are on one course */
    uint32_t count;
    CourseHash course; /* of the latest */
} Matches;

static void write_match(void *context, const Record *record)
{
    Matches *matches = context;
    const WebPage *page = matches->table.page;
    if (++matches->count > PAGE_ROWS)
        return;
    if (matches->count == 1 || !course_hash_equal(record->course, matches->course)) {
        if (matches->count > 1) {
            record_table_end(&matches->table);
            fputs("</article>\n", page->file);
        }
        fputs("<article class='card'>", page->file);
        const ListedCourse *course =
            matches->list ? course_list_find_hash(matches->list, record->course) : NULL;
        if (course) {
            fputs("<header><h3>", page->file);
            write_course_link(page, course);
            fputs("</h3>", page->file);
            write_version_tag(page, course);
            fputs("</header>", page->file);
        }
        record_table_begin(&matches->table, NULL, 0);
    }
    matches->course = record->course;
    record_table_write_row(&matches->table, record);
}

/* On one course, or with NULL on all of the list. It ends the page. */
static HttpReply write_matches(const WebPage *page, const CourseList *list,
                               const ListedCourse *course)
{
    const uint32_t number = page_number(page);
    const FoldedName name = name_fold(page->search);
    const RecordSearch search = {.course = course ? &course->label.hash : NULL,
                                 .name = &name,
                                 .people = true,
                                 .bots = true,
                                 .offset = (number - 1) * PAGE_ROWS,
                                 .limit = PAGE_ROWS + 1};
    Matches matches = {{page, .style = TABLE_MIXED}, .list = course ? NULL : list};
    fputs("<div class='cards wide'>\n", page->file);
    if (!store_search(page->context->store, search, write_match, &matches, &(Error){0}))
        return page_unreadable(page);
    if (matches.count == 0 && number > 1)
        return page_not_found(page);
    if (matches.count > 0) {
        record_table_end(&matches.table);
        fputs("</article>", page->file);
    } else {
        fputs("<p class='card'>No record here has a name with \u201C", page->file);
        page_write_name(page, page->search);
        fputs("\u201D in it.</p>", page->file);
    }
    fputs("</div>\n", page->file);
    page_write_pager(page, matches.count > PAGE_ROWS ? 0 : number, "");
    return page_end(page);
}

static void write_other_versions(const WebPage *page, const CourseList *list,
                                 const ListedCourse *course)
{
    size_t shown = 0;
    for (size_t i = 0; i < list->count && shown < VERSIONS_SHOWN; i++) {
        const ListedCourse *other = &list->items[i];
        if (other == course || strcmp(other->label.name, course->label.name) != 0)
            continue;
        if (shown++ == 0)
            fprintf(page->file, "<p class='chips'>%s ",
                    course->older ? "The course has changed since these times were set. See"
                                  : "Times on its other versions:");
        char hash[COURSE_HASH_TEXT_SIZE];
        begin_course_link(page, other);
        fprintf(page->file, "%s %.6s</a> ", other->older ? "older" : "current",
                course_hash_text(hash, other->label.hash));
    }
    if (shown > 0)
        fputs("</p>\n", page->file);
}

static void write_course_head(const WebPage *page, const CourseList *list,
                              const ListedCourse *course)
{
    FILE *file = page->file;
    char hash[COURSE_HASH_TEXT_SIZE];
    course_hash_text(hash, course->label.hash);
    page_begin(page, course->label.title);
    fputs("<header><h1>", file);
    page_write_name(page, course->label.title);
    write_version_tag(page, course);
    fputs("</h1><p>", file);
    page_write_count(page, (uint64_t)course->people + course->bots, "record", "records");
    fputs(" \u00B7 ", file);
    page_write_name(page, course->label.name);
    fprintf(file, " %.6s", hash);
    const CreditLine credits = credits_line(&course->label.credits);
    if (credits.text[0]) {
        fputs(" \u00B7 ", file);
        page_write_name(page, credits.text);
    }
    if (page->search[0])
        fprintf(file, " \u00B7 <a href='%s'>Show everybody</a>", hash);
    fputs("</p>", file);
    write_search_form(page, NULL);
    fputs("</header>\n", file);
    write_other_versions(page, list, course);
}

static HttpReply write_course(const WebPage *page, CourseList *list)
{
    const ListedCourse *course = course_list_find(list, page->rest);
    if (!course)
        return page_error(page, MHD_HTTP_NOT_FOUND, "No such course",
                          "This server does not host that course, and has no records on it.");
    write_course_head(page, list, course);
    if (page->search[0])
        return write_matches(page, list, course);
    const uint32_t last =
        pages_for(course->people > course->bots ? course->people : course->bots, PAGE_ROWS);
    const uint32_t offset = (page_number(page) - 1) * PAGE_ROWS;
    if (page_number(page) > last)
        return page_not_found(page);
    fputs(has_records(course)
              ? "<div class='cards wide'>\n"
              : "<div><p class='card'>No records yet. Be the first to finish.</p>\n",
          page->file);
    if (!write_board(page, course, false, offset, PAGE_ROWS) ||
        !write_board(page, course, true, offset, PAGE_ROWS))
        return page_unreadable(page);
    fputs("</div>\n", page->file);
    page_write_pager(page, last, "");
    return page_end(page);
}

static HttpReply write_search(const WebPage *page, CourseList *list)
{
    page_begin(page, "Find a player");
    fputs("<header><h1>Find a player</h1><p>On every course, by any part of the name</p>",
          page->file);
    write_search_form(page, NULL);
    fputs("</header>\n", page->file);
    return page->search[0] ? write_matches(page, list, NULL) : page_end(page);
}

static HttpReply write_days(const WebPage *page, CourseList *list)
{
    course_list_keep_days(list);
    const uint32_t last = pages_for(list->count, CARDS_PER_PAGE);
    if (page_number(page) > last)
        return page_not_found(page);
    page_begin(page, "Course of the day");
    fputs("<header><h1>Course of the day</h1><p>A new one at midnight UTC, the same for "
          "everybody</p></header>\n<div class='cards'>\n",
          page->file);
    if (list->count == 0)
        fputs("<p class='card'>No room of this server plays it.</p>\n", page->file);
    const size_t first = (size_t)(page_number(page) - 1) * CARDS_PER_PAGE;
    for (size_t i = first; i < list->count && i < first + CARDS_PER_PAGE; i++)
        if (!write_card(page, &list->items[i]))
            return page_unreadable(page);
    fputs("</div>\n", page->file);
    page_write_pager(page, last, "");
    return page_end(page);
}

static HttpReply answer(const WebPage *page, HttpReply (*write)(const WebPage *, CourseList *))
{
    if (page_number(page) == 0)
        return page_not_found(page);
    CourseList list;
    const HttpReply reply =
        course_list_read(&list, page->context) ? write(page, &list) : page_unreadable(page);
    free(list.items);
    return reply;
}

HttpReply leaderboard_page(const WebPage *page)
{
    return answer(page, write_course);
}

HttpReply leaderboard_search_page(const WebPage *page)
{
    return answer(page, write_search);
}

HttpReply leaderboard_daily_page(const WebPage *page)
{
    return answer(page, write_days);
}
