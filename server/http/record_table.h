/* A table of records, as HTML. Each row opens its replay in the browser game, and offers the file.
 */
#pragma once

#include "server/http/page.h"

typedef enum {
    TABLE_BRIEF, /* the top of one board, within a card */
    TABLE_FULL,  /* one board, as a card of its own, with how far behind each is */
    TABLE_MIXED, /* records of several boards, with the bots marked */
} TableStyle;

typedef struct {
    const WebPage *page;
    TableStyle style;
    uint32_t leader_ms; /* 0 until it is known */
} RecordTable;

/* `caption` may be NULL. `total` is the count of records on the whole board. */
void record_table_begin(const RecordTable *table, const char *caption, uint32_t total);
void record_table_end(const RecordTable *table);

/* Their context is the table. Without the first, the first row is taken as the leader. */
RecordVisitor record_table_set_leader, record_table_write_row;
