/* What all the site's pages share: the frame, names, links, paging and errors. Every link is
 * relative, so that the site works under a proxy's sub-path. */
#pragma once

#include "server/http/http_context.h"

#include <stdio.h>

enum { PAGE_DEPTH_MAX = 16 };

/* A reply that is being written. */
typedef struct {
    const HttpContext *context;
    const HttpRequest *request;
    const char *rest; /* of the path, after the route's prefix */
    FILE *file;
    char root[3 * PAGE_DEPTH_MAX + 1]; /* leads to the front page, and ends in "/" */
    bool has_game;                     /* the browser game's files are there */
    char search[NAME_SIZE];            /* the name searched for, as plain text; empty: none */
    char room[NAME_SIZE + 4]; /* the same for the room. One that is too long matches none */
} WebPage;

WebPage page_open(const HttpContext *context, const HttpRequest *request, const char *rest,
                  FILE *file);

/* The head and the top bar. `title` is plain text; NULL on the front page, which has no bar. */
void page_begin(const WebPage *page, const char *title);
HttpReply page_end(const WebPage *page);

/* These discard what was written, and give a page that leads back. The texts are plain. */
HttpReply page_error(const WebPage *page, unsigned code, const char *title, const char *text);
HttpReply page_not_found(const WebPage *page);
HttpReply page_unreadable(const WebPage *page);

/* A file of static/, by its name without the extension. */
void page_write_static(const WebPage *page, const char *name);
/* Somebody's text, kept from changing the direction of what is around it. */
void page_write_name(const WebPage *page, const char *name);
/* In UTC. 0 writes nothing. */
void page_write_date(const WebPage *page, int64_t date, bool with_time);
/* "1 record", "1,200 records". */
void page_write_count(const WebPage *page, uint64_t count, const char *one, const char *many);
/* "Heat 2 of 4", or only "Heat" for one that stands alone, as in a class. */
void page_write_heat(const WebPage *page, uint32_t heat, uint32_t cup_size);

/* Reads an argument that is a whole number from `min` to `max`. NULL leaves `*number` alone. */
bool page_read_number(const char *text, uint32_t min, uint32_t max, uint32_t *number);
/* The argument `page`, from 1. It is 0 if that is no such number. */
uint32_t page_number(const WebPage *page);
/* Links to the neighbouring pages. `last` is 0 if that is unknown, but a further page exists.
 * `anchor` is where they open, such as "#boards", or "". */
void page_write_pager(const WebPage *page, uint32_t last, const char *anchor);
