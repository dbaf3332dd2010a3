#include "server/http/page.h"

#include "shared/base/embedded.h"
#include "shared/base/html.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PAGE_NUMBER_MAX = 1000000 };

extern const Embedded embedded_site_files[];

WebPage page_open(const HttpContext *context, const HttpRequest *request, const char *rest,
                  FILE *file)
{
    WebPage page = {context, request, rest, file, .has_game = web_root_has_game(context->web_root)};
    size_t depth = 0;
    for (const char *at = request->path; *at; at++)
        depth += *at == '/' && at != request->path;
    if (depth == 0 || depth > PAGE_DEPTH_MAX)
        text_copy(page.root, sizeof page.root, depth == 0 ? "./" : "/");
    for (size_t i = 0; i < depth && depth <= PAGE_DEPTH_MAX; i++)
        text_append(page.root, sizeof page.root, "", "../");
    if (request->search && name_fold(request->search).text[0])
        text_copy(page.search, sizeof page.search, request->search);
    text_copy(page.room, sizeof page.room, request->room ? request->room : "");
    return page;
}

void page_write_static(const WebPage *page, const char *name)
{
    for (const Embedded *file = embedded_site_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            fwrite(file->bytes, 1, file->size, page->file);
}

void page_write_name(const WebPage *page, const char *name)
{
    fputs("<bdi>", page->file);
    html_write_text(page->file, name);
    fputs("</bdi>", page->file);
}

void page_write_date(const WebPage *page, int64_t date, bool with_time)
{
    struct tm parts;
    char text[32];
    if (date != 0 && gmtime_r(&(time_t){date}, &parts) &&
        strftime(text, sizeof text, with_time ? "%F %R" : "%F", &parts))
        fprintf(page->file, "<time>%s</time>", text);
}

void page_write_count(const WebPage *page, uint64_t count, const char *one, const char *many)
{
    uint64_t scale = 1;
    while (count / scale >= 1000)
        scale *= 1000;
    fprintf(page->file, "%" PRIu64, count / scale);
    while ((scale /= 1000) > 0)
        fprintf(page->file, ",%03" PRIu64, count / scale % 1000);
    fprintf(page->file, " %s", count == 1 ? one : many);
}

void page_write_heat(const WebPage *page, uint32_t heat, uint32_t cup_size)
{
    fputs("Heat", page->file);
    if (cup_size > 1)
        fprintf(page->file, " %" PRIu32 " of %" PRIu32, heat, cup_size);
}

void page_begin(const WebPage *page, const char *title)
{
    FILE *file = page->file;
    const char *server = page->context->stats->status.name;
    fputs("<!doctype html>\n<html lang='en'><head><meta charset='utf-8'>\n"
          "<meta name='viewport' content='width=device-width,initial-scale=1'>\n"
          "<meta name='theme-color' content='#14183a'>\n"
          "<meta name='description' content='Hawser is a rope-physics game: swing and race, or "
          "drive a harbour crane.'>\n<title>",
          file);
    if (title) {
        html_write_text(file, title);
        fputs(" \u00B7 ", file);
    }
    html_write_text(file, server);
    fprintf(file, "</title>\n<link rel='icon' href='%sicon.svg'>\n<style>\n", page->root);
    page_write_static(page, "style");
    fputs("</style></head><body>\n", file);
    if (!title)
        return;
    fprintf(file,
            "<header class='bar'><nav><a class='home' href='%s'><img src='%sicon.svg' alt=''>",
            page->root, page->root);
    page_write_name(page, server);
    fprintf(file,
            "</a><a href='%s#rooms'>Rooms</a><a href='%s#boards'>Boards</a>"
            "<a href='%sresults'>Results</a></nav></header>\n<main>\n",
            page->root, page->root, page->root);
}

HttpReply page_end(const WebPage *page)
{
    fprintf(page->file,
            "</main>\n<footer><p>Every record comes with its inputs. To check one, download its "
            "replay and run <code>hawser-cli verify FILE</code>. Dates are in UTC.</p>\n"
            "<p>As JSON: <a href='%sapi/v1/rooms'>rooms</a>, <a href='%sapi/v1/boards'>boards</a> "
            "and <a href='%sapi/v1/heats'>heats</a>.</p></footer></body></html>\n",
            page->root, page->root, page->root);
    return (HttpReply){.code = MHD_HTTP_OK, .type = "text/html; charset=utf-8"};
}

HttpReply page_error(const WebPage *page, unsigned code, const char *title, const char *text)
{
    FILE *file = page->file;
    rewind(file);
    page_begin(page, title);
    fputs("<section class='error'><h1>", file);
    html_write_text(file, title);
    fputs("</h1><p>", file);
    html_write_text(file, text);
    fprintf(file, "</p><a class='button main' href='%s'>Back to the front page</a></section>\n",
            page->root);
    HttpReply reply = page_end(page);
    reply.code = code;
    return reply;
}

HttpReply page_not_found(const WebPage *page)
{
    return page_error(page, MHD_HTTP_NOT_FOUND, "No such page",
                      "There is nothing at this address. The link may be old, or mistyped.");
}

/* The store's own error names paths, which are not for the public. */
HttpReply page_unreadable(const WebPage *page)
{
    return page_error(page, MHD_HTTP_SERVICE_UNAVAILABLE, "The records cannot be read",
                      "Try again in a moment. If it goes on, tell the server's host.");
}

bool page_read_number(const char *text, uint32_t min, uint32_t max, uint32_t *number)
{
    if (!text)
        return true;
    const unsigned long long value = strtoull(text, NULL, 10);
    if (!text[0] || text[strspn(text, "0123456789")] || value < min || value > max)
        return false;
    *number = (uint32_t)value;
    return true;
}

uint32_t page_number(const WebPage *page)
{
    uint32_t number = 1;
    return page_read_number(page->request->page, 1, PAGE_NUMBER_MAX, &number) ? number : 0;
}

static void write_page_link(const WebPage *page, uint32_t number, const char *anchor,
                            const char *attributes, const char *label)
{
    fprintf(page->file, "<a class='button' href='?page=%" PRIu32, number);
    if (page->search[0]) {
        fputs("&amp;q=", page->file);
        html_write_query_value(page->file, page->search);
    }
    if (page->room[0]) {
        fputs("&amp;room=", page->file);
        html_write_query_value(page->file, page->room);
    }
    fprintf(page->file, "%s' %s>%s</a>", anchor, attributes, label);
}

void page_write_pager(const WebPage *page, uint32_t last, const char *anchor)
{
    const uint32_t number = page_number(page);
    if (last == 1)
        return;
    fputs("<nav class='pager' aria-label='Pages'><div>", page->file);
    if (number > 2)
        write_page_link(page, 1, anchor, "aria-label='First page'", "&laquo;");
    if (number > 1)
        write_page_link(page, number - 1, anchor, "rel='prev'", "Previous");
    fprintf(page->file, "</div><p>Page %" PRIu32, number);
    if (last > 0)
        fprintf(page->file, " of %" PRIu32, last);
    fputs("</p><div>", page->file);
    if (number != last)
        write_page_link(page, number + 1, anchor, "rel='next'", "Next");
    if (number + 1 < last)
        write_page_link(page, last, anchor, "aria-label='Last page'", "&raquo;");
    fputs("</div></nav>\n", page->file);
}
