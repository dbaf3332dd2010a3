#include "server/admin/order.h"

#include "server/status.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    OrderStep *begin;
    const char *needs;    /* the member that it cannot do without */
    const char *takes[3]; /* the others */
    bool only_reads;
} Command;

static bool order_status(Order *order)
{
    const Status status = status_of(order->server);
    order->result = status_json(&status);
    if (status.saves.failures > 0)
        json_object_set_new(json_object_get(order->result, "saves"), "last_error",
                            json_string(status.saves.last_error.text));
    return true;
}

static const Command commands[] = {
    {"status", order_status, .only_reads = true},
    {"players", order_players, .only_reads = true},
    {"bans", order_bans, .only_reads = true},
    {"records", order_records, .takes = {"course"}, .only_reads = true},
    {"kick", order_kick, .needs = "player", .takes = {"reason"}},
    {"ban", order_ban, .needs = "target", .takes = {"reason", "seconds", "by_address"}},
    {"unban", order_unban, .needs = "target"},
    {"mute", order_mute, .needs = "player", .takes = {"seconds"}},
    {"unmute", order_unmute, .needs = "player"},
    {"say", order_say, .needs = "text"},
    {"next", order_next, .takes = {"course", "room"}},
    {"start", order_start, .takes = {"room"}},
    {"bots", order_bots, .needs = "count", .takes = {"room"}},
    {"open", order_open, .only_reads = false},
    {"close", order_close, .only_reads = false},
    {"reload", order_reload, .only_reads = false},
    {"remove-record", order_remove_record, .needs = "id"},
    {"free-name", order_free_name, .needs = "name"},
};

const char *order_text(const Order *order, const char *name)
{
    const char *text = json_string_value(json_object_get(order->request, name));
    return text ? text : "";
}

static const Command *command_of(const Order *order)
{
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(commands[i].name, order_text(order, "command")) == 0)
            return &commands[i];
    return NULL;
}

static bool takes(const Command *command, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(command->takes) && command->takes[i]; i++)
        if (strcmp(command->takes[i], name) == 0)
            return true;
    return strcmp(name, "command") == 0 || (command->needs && strcmp(name, command->needs) == 0);
}

static bool check_member(const char *name, const json_t *value, Error *error)
{
    if (strcmp(name, "by_address") == 0)
        return json_is_boolean(value) || error_set(error, "\"%s\" must be true or false", name);
    if (strcmp(name, "id") == 0 || strcmp(name, "seconds") == 0 || strcmp(name, "count") == 0)
        return (json_is_integer(value) && json_integer_value(value) >= 0 &&
                json_integer_value(value) <= UINT32_MAX) ||
               error_set(error, "\"%s\" must be a whole number from 0 to %u", name, UINT32_MAX);
    if (!json_is_string(value) || !text_is_plain(json_string_value(value)))
        return error_set(error, "\"%s\" must be one line of text, without control characters",
                         name);
    return json_string_length(value) < BAN_REASON_SIZE ||
           error_set(error, "\"%s\" can be at most %d bytes long", name, BAN_REASON_SIZE - 1);
}

bool order_begin(Order *order, Server *server, const char *line, size_t size)
{
    json_error_t fault;
    *order = (Order){.server = server,
                     .request = json_loadb(line, size, JSON_REJECT_DUPLICATES, &fault)};
    if (!order->request)
        return error_set(&order->error, "the request is not JSON: %s", fault.text);
    const Command *command = command_of(order);
    if (!command)
        return error_set(&order->error, "unknown command \"%s\"", order_text(order, "command"));
    if (command->needs && !json_object_get(order->request, command->needs))
        return error_set(&order->error, "%s needs \"%s\"", command->name, command->needs);
    for (void *at = json_object_iter(order->request); at;
         at = json_object_iter_next(order->request, at)) {
        const char *name = json_object_iter_key(at);
        if (!takes(command, name))
            return error_set(&order->error, "%s takes no \"%s\"", command->name, name);
        if (!check_member(name, json_object_iter_value(at), &order->error))
            return false;
    }
    return command->begin(order);
}

json_t *order_end(Order *order, bool well)
{
    const Command *command = command_of(order);
    if (command && !command->only_reads) {
        char *request = json_dumps(order->request, 0);
        log_line("admin %s: %s", request, well ? "done" : order->error.text);
        free(request);
    }
    json_t *reply = well ? json_pack("{sb sO?}", "ok", true, "result", order->result)
                         : json_pack("{sb ss}", "ok", false, "error", order->error.text);
    json_decref(order->request);
    json_decref(order->result);
    *order = (Order){0};
    return reply;
}
