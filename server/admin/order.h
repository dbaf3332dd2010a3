/* An administrator's request, on its way to being answered. */
#pragma once

#include "server/server.h"

typedef struct Order Order;
/* False, with the order's error set, ends the order. */
typedef bool OrderStep(Order *order);

struct Order {
    Server *server;
    json_t *request;
    json_t *result; /* NULL if there is nothing to tell */
    Error error;

    /* A step that needs the disk sets both. `work` runs on another thread, where it may read only
     * the order and the server's `data`; `then` follows on the tick thread. */
    OrderStep *work, *then;
    bool reloads; /* its outcome is that of a reload, which is yet to be asked for */
    Ban ban;
    Record record;
};

/* The first step. */
bool order_begin(Order *order, Server *server, const char *line, size_t size);
/* Logs it, releases what it holds, and returns the reply. */
json_t *order_end(Order *order, bool well);

/* A member of the request, or "". Its type has been checked. */
const char *order_text(const Order *order, const char *name);

OrderStep order_players, order_kick, order_ban, order_unban, order_bans;
OrderStep order_mute, order_unmute, order_say, order_next, order_start, order_bots, order_reload;
OrderStep order_open, order_close, order_records, order_remove_record, order_free_name;
