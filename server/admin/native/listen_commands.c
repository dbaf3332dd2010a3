#include "server/admin/native/listen_commands.h"

#include "protocol/transport/enet/enet_transport.h"
#include "server/clients/client_state.h"

bool admin_open(AdminCommand *command)
{
    Server *server = command->server;
    if (server->first_spectate_only_id > 0)
        return true;
    if (!address_equal(address_network(transport_address(server->transport)), address_loopback(0)))
        return error_set(&command->error, "only a server that is bound to 127.0.0.1 can be opened");
    if (!enet_transport_rebind(server->transport, address_from_ipv4(0, 0), &command->error))
        return false;
    server->first_spectate_only_id = server->last_client_id + 1;
    return true;
}

bool admin_close(AdminCommand *command)
{
    Server *server = command->server;
    if (server->first_spectate_only_id == 0)
        return error_set(&command->error, "the server has not been opened to spectators");
    for (uint16_t i = 0; i < server->client_count; i++) {
        Client *client = &server->clients[i];
        if (!client->view || client->id >= server->first_spectate_only_id)
            client_disconnect(server, client, DISCONNECT_KICKED,
                              "the host closed the game to spectators");
    }
    transport_flush(server->transport);
    if (!enet_transport_rebind(server->transport, address_loopback(0), &command->error))
        return false;
    server->first_spectate_only_id = 0;
    return true;
}
