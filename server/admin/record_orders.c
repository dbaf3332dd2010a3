#include "server/admin/order.h"
#include "server/records/boards.h"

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

/* Changes with the boards of any track of the course: it may have several, under several names. */
static uint32_t edition_of(const Lobby *lobby, CourseHash course)
{
    uint32_t sum = 0;
    for (size_t i = 0; i < lobby->track_count; i++)
        if (course_hash_equal(lobby->tracks[i]->course->hash, course))
            sum += lobby->tracks[i]->edition;
    return sum;
}

static bool read_boards(Order *order)
{
    Course label = {.hash = order->record.course};
    text_copy(label.name, sizeof label.name, order->record.course_name);
    order->boards.course = &label;
    Store *store = store_open(order->server->data, STORE_READ, &order->error);
    const bool well = store && boards_load(&order->boards, store, &order->error);
    store_close(store);
    order->boards.course = NULL;
    return well;
}

/* A best that was saved while the boards were read may be missing: they are then read again. */
static bool renew_boards(Order *order)
{
    const Lobby *lobby = &order->server->lobby;
    const uint32_t edition = edition_of(lobby, order->record.course);
    if (order->boards.edition == 0 || order->edition != edition) {
        order->edition = edition;
        order->work = read_boards;
        order->then = renew_boards;
        return true;
    }
    for (size_t i = 0; i < lobby->track_count; i++)
        if (course_hash_equal(lobby->tracks[i]->course->hash, order->record.course))
            boards_copy(lobby->tracks[i], &order->boards);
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
