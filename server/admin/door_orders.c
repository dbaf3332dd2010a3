#include "server/admin/order.h"
#include "server/door.h"

bool order_open(Order *order)
{
    Server *server = order->server;
    if (server->first_onlooker_id > 0)
        return true;
    if (link_address(server->link).host != address_loopback(0).host)
        return error_set(&order->error, "only a server that is bound to 127.0.0.1 can be opened");
    if (!link_rebind(server->link, 0, &order->error))
        return false;
    server->first_onlooker_id = server->last_client_id + 1;
    return true;
}

bool order_close(Order *order)
{
    Server *server = order->server;
    if (server->first_onlooker_id == 0)
        return error_set(&order->error, "the server has not been opened to spectators");
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (client->state != CLIENT_JOINED || client->id >= server->first_onlooker_id)
            door_dismiss(server, client, FAREWELL_KICKED, "the host closed the game to spectators");
    }
    link_flush(server->link);
    if (!link_rebind(server->link, address_loopback(0).host, &order->error))
        return false;
    server->first_onlooker_id = 0;
    return true;
}
