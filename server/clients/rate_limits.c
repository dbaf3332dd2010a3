#include "server/clients/rate_limits.h"

#include "server/clients/client_state.h"
#include "server/clients/room_access.h"

#include <sodium.h>

/* This allows for a classroom of mistyped passwords, but only 28,800 guesses a day. */
static const Rate guess_rate = {1.0 / 3, 20};
/* Messages that pile up in the network during an outage arrive all at once. */
static const double message_burst_seconds = 5;

void password_throttle_init(PasswordThrottle *throttle)
{
    *throttle = (PasswordThrottle){0};
    crypto_shorthash_keygen(throttle->key);
}

static RateLimiter *guesses_of(PasswordThrottle *throttle, Address address)
{
    uint8_t hash[crypto_shorthash_BYTES];
    const Address network = address_network(address);
    crypto_shorthash(hash, network.host, sizeof network.host, throttle->key);
    return &throttle->guesses[(hash[0] | hash[1] << 8) % GUESS_BUCKETS];
}

static bool knows_password(Server *server, Client *client, const Join *join, Error *error)
{
    if (!room_access_has_passwords(server))
        return true;
    if (!join->has_password)
        return !server->settings.password.set || error_set(error, "this server needs a password");
    RateLimiter *guesses = guesses_of(&server->password_throttle, client->address);
    if (rate_limiter_is_spent(guesses, guess_rate, server->now))
        return error_set(error, "too many wrong passwords came from your address: wait a minute");
    if (room_access_take_proof(server, client, join))
        return true;
    rate_limiter_take(guesses, guess_rate, server->now);
    return error_set(error, "the password is wrong");
}

static uint32_t joined_from(const Server *server, Address address)
{
    uint32_t count = 0;
    for (uint16_t i = 0; i < server->client_count; i++)
        count +=
            server->clients[i].view &&
            address_equal(address_network(server->clients[i].address), address_network(address));
    return count;
}

RejectReason rate_limits_check_join(Server *server, Client *client, const Join *join)
{
    Error error;
    if (!knows_password(server, client, join, &error)) {
        client_disconnect(server, client, DISCONNECT_PASSWORD, error.text);
        return REJECT_PASSWORD;
    }
    if (joined_from(server, client->address) >= server->settings.max_per_address) {
        error_set(&error, "this server takes at most %u clients from one address",
                  server->settings.max_per_address);
        client_disconnect(server, client, DISCONNECT_LIMIT, error.text);
        return REJECT_CROWDED;
    }
    return REJECT_NONE;
}

RejectReason rate_limits_check_message(Server *server, Client *client)
{
    const double per_second = server->settings.message_rate;
    const Rate rate = {per_second, per_second * message_burst_seconds};
    if (rate_limiter_take(&client->messages, rate, server->now))
        return REJECT_NONE;
    client_disconnect(server, client, DISCONNECT_LIMIT, "this client sends too many messages");
    return REJECT_RATE;
}

RejectReason rate_limits_check_backlog(Server *server, Client *client)
{
    if (transport_backlog(client->peer_channel.transport, client->peer_channel.peer) <=
        (size_t)server->settings.backlog_kib << 10)
        return REJECT_NONE;
    client_disconnect(server, client, DISCONNECT_LIMIT,
                      "this client does not keep up with what it is sent");
    return REJECT_BACKLOG;
}
