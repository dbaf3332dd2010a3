#include "client/net/reconnect.h"

#include <string.h>

static const double silence_seconds = 1;
/* Over TCP an attempt can fail at once. */
static const double retry_seconds = 0.5;

enum { STALLS_MAX = 3 };

void reconnect_destroy(Reconnect *reconnect)
{
    connection_close(&reconnect->pending);
}

Traffic reconnect_traffic(const Reconnect *reconnect, const Connection *connection)
{
    Traffic traffic = reconnect->closed;
    if (connection->peer_channel.transport) {
        const TransportTotals totals = transport_totals(connection->peer_channel.transport);
        traffic.down_bytes += totals.received_bytes;
        traffic.up_bytes += totals.sent_bytes;
    }
    traffic.rejected += connection->rejected;
    return traffic;
}

void reconnect_reset(Reconnect *reconnect, Connection *connection)
{
    const Traffic traffic = reconnect_traffic(reconnect, connection);
    connection_close(connection);
    connection_close(&reconnect->pending);
    *reconnect = (Reconnect){.closed = traffic};
}

static bool is_trying(const Reconnect *reconnect)
{
    return reconnect->pending.params != NULL;
}

static void retire(Reconnect *reconnect, Connection *connection)
{
    reconnect->closed = reconnect_traffic(reconnect, connection);
    /* An orderly disconnect would give up the player's place. */
    if (connection->peer_channel.encrypted)
        transport_drop(connection->peer_channel.transport, connection->peer_channel.peer);
    connection_close(connection);
}

static void try_again(Reconnect *reconnect, ConnectParams *params, double now)
{
    if (now < reconnect->next_try)
        return;
    reconnect->next_try = now + retry_seconds;
    Error unused;
    params->bad_link.seed += 1U << 16;
    if (!connection_open(&reconnect->pending, params, now, &unused))
        connection_close(&reconnect->pending);
}

static ReconnectOutcome poll_pending(Reconnect *reconnect, Connection *connection, double now,
                                     Message *welcome)
{
    Connection *pending = &reconnect->pending;
    if (connection_poll(pending, now, welcome)) {
        retire(reconnect, connection);
        *connection = *pending;
        *pending = (Connection){0};
        const ResumeToken *token = &connection->params->join.token;
        return memcmp(&welcome->welcome.token, token, sizeof *token) == 0 ? RECONNECT_RESUMED
                                                                          : RECONNECT_REJOINED;
    }
    if (pending->failed && !pending->lost) {
        connection->failure = pending->failure;
        connection->cause = pending->cause;
        connection->redirect = pending->redirect;
        return RECONNECT_FAILED;
    }
    if (pending->failed)
        retire(reconnect, pending);
    else
        connection_flush(pending, now);
    return RECONNECT_NOTHING;
}

ReconnectOutcome reconnect_update(Reconnect *reconnect, Connection *connection,
                                  ConnectParams *params, double now, Message *welcome)
{
    if (!connection->welcomed)
        return RECONNECT_NOTHING;
    const double silence = now - reconnect->heard;
    const bool silent = silence > silence_seconds || connection->lost;
    /* Once the second has sent its Join, the server may already have let go of the first. */
    if (is_trying(reconnect) && !silent && !reconnect->pending.peer_channel.encrypted)
        retire(reconnect, &reconnect->pending);
    else if (!is_trying(reconnect) && silent)
        try_again(reconnect, params, now);
    const ReconnectOutcome outcome = is_trying(reconnect)
                                         ? poll_pending(reconnect, connection, now, welcome)
                                         : RECONNECT_NOTHING;
    reconnect->silence = is_trying(reconnect) || silent ? silence : 0;
    if (outcome != RECONNECT_NOTHING || silence <= AWAY_SECONDS || reconnect->pending.answered)
        return outcome;
    connection_give_up(connection);
    return RECONNECT_FAILED;
}

/* Whether the server fell silent just when it would time out on a reliable datagram that it first
 * sent at `sent`. */
static bool timed_out_since(const Reconnect *reconnect, double sent)
{
    const double lasted = reconnect->heard - sent;
    return lasted > TRANSPORT_TIMEOUT_SECONDS - 1 && lasted < TRANSPORT_TIMEOUT_SECONDS + 2;
}

PathVerdict reconnect_judge_path(Reconnect *reconnect, const Downloads *downloads, Error *error)
{
    const bool file_stalled =
        downloads_any_active(downloads) && timed_out_since(reconnect, downloads->progressed);
    reconnect->stalls = timed_out_since(reconnect, reconnect->welcomed) ? reconnect->stalls + 1 : 0;
    if (file_stalled && downloads->files[DOWNLOAD_COURSE].active)
        error_set(error, "the course cannot be downloaded: " LARGE_DATAGRAMS_LOST);
    else if (reconnect->stalls == STALLS_MAX)
        error_set(error, "the connection keeps stalling: " LARGE_DATAGRAMS_LOST);
    else
        return file_stalled ? PATH_NARROW : PATH_SOUND;
    return PATH_UNUSABLE;
}
