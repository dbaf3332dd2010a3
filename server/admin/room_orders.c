#include "server/admin/order.h"
#include "server/reload.h"

static Room *room_of(Order *order)
{
    return lobby_find(&order->server->lobby, order_text(order, "room"), &order->error);
}

bool order_say(Order *order)
{
    const char *text = order_text(order, "text");
    if (!*text)
        return error_set(&order->error, "there is nothing to say");
    chat_announce(order->server, text);
    return true;
}

bool order_next(Order *order)
{
    Room *room = room_of(order);
    const char *course = order_text(order, "course");
    return room && vote_overrule(room, *course ? course : NULL, &order->error);
}

bool order_start(Order *order)
{
    Room *room = room_of(order);
    return room && heat_start_now(room, &order->error);
}

bool order_bots(Order *order)
{
    const json_int_t count = json_integer_value(json_object_get(order->request, "count"));
    if (count > BOTS_MAX)
        return error_set(&order->error, "a room takes at most %d bots", BOTS_MAX);
    Room *room = room_of(order);
    if (!room)
        return false;
    RoomPlan plan = room->plan;
    plan.bots = (uint32_t)count;
    plan_propose(room, &plan);
    reloader_find_routes(order->server->reloader);
    return true;
}

bool order_reload(Order *order)
{
    order->reloads = true;
    return true;
}
