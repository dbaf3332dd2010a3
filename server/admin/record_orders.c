#include "server/admin/order.h"

#include <string.h>

enum { LISTED_PER_BOARD = 100 };

static json_t *record_json(const Record *record)
{
    return json_pack("{sI ss sI ss sb}", "id", (json_int_t)record->id, "course",
                     record->course_name, "time_ms", (json_int_t)record->time_ms, "name",
                     record->author.name, "bot", record->author.bot);
}

static void list_record(void *context, const Record *record)
{
    Order *order = context;
    const char *course = order_text(order, "course");
    if (!*course || strcmp(course, record->course_name) == 0)
        json_array_append_new(order->result, record_json(record));
}

static bool list_records(Order *order)
{
    order->result = json_array();
    Store *store = store_open(order->server->data, STORE_READ, &order->error);
    const RecordQuery query = {.top = LISTED_PER_BOARD};
    const bool well = store && store_records(store, query, list_record, order, &order->error);
    store_close(store);
    return well;
}

bool order_records(Order *order)
{
    order->work = list_records;
    return true;
}

static bool renew_boards(Order *order)
{
    records_refresh_boards(order->server->records, order->record.course);
    return true;
}

static bool remove_record(Order *order)
{
    const int64_t id = json_integer_value(json_object_get(order->request, "id"));
    Store *store = store_open(order->server->data, STORE_WRITE, &order->error);
    const bool well = store && store_find(store, id, &order->record, &order->error) &&
                      store_remove(store, id, &order->error);
    store_close(store);
    order->result = record_json(&order->record);
    return well;
}

bool order_remove_record(Order *order)
{
    order->work = remove_record;
    order->then = renew_boards;
    return true;
}

static bool free_name(Order *order)
{
    NameOwners freed = {0};
    Store *store = store_open(order->server->data, STORE_WRITE, &order->error);
    const bool well =
        store && store_free_name(store, order_text(order, "name"), &freed, &order->error);
    store_close(store);
    order->result = json_array();
    for (size_t i = 0; i < freed.count; i++) {
        char key[KEY_TEXT_SIZE];
        json_array_append_new(order->result,
                              json_pack("{ss ss}", "name", freed.items[i].name, "key",
                                        key_text(key, freed.items[i].keys.key)));
    }
    name_owners_clear(&freed);
    return well;
}

static bool forget_name(Order *order)
{
    records_forget_name(order->server->records, order_text(order, "name"));
    return true;
}

bool order_free_name(Order *order)
{
    order->work = free_name;
    order->then = forget_name;
    return name_check(order_text(order, "name"), &order->error);
}
