/* When the server falls silent, a second connection tries to take the member's place back. The
 * first is kept meanwhile, since most silences end by themselves. */
#include "client/net/session_internal.h"

#include <string.h>

static const double silence_seconds = 1;

enum { STALLS_MAX = 3 };

static bool is_trying(const Session *session)
{
    return session->pending.params != NULL;
}

static void retire(Session *session, Connection *connection)
{
    NetStats *earlier = &session->earlier;
    if (connection->peer_channel.transport) {
        const TransportTotals totals = transport_totals(connection->peer_channel.transport);
        earlier->down_bytes += totals.received_bytes;
        earlier->up_bytes += totals.sent_bytes;
    }
    earlier->rejected += connection->rejected;
    /* A goodbye on a connection that holds the place would give it up. */
    if (connection->peer_channel.encrypted)
        transport_drop(connection->peer_channel.transport, connection->peer_channel.peer);
    connection_close(connection);
}

static void try_again(Session *session, double now)
{
    Error unused;
    session->params.bad_link.seed += 1U << 16;
    if (!connection_open(&session->pending, &session->params, now, &unused))
        connection_close(&session->pending);
}

/* What was on its way in either direction is lost. */
static void catch_up(Session *session)
{
    SessionStatus *status = &session->status;
    session_cancel_downloads(session);
    if (status->state == SESSION_JOINED && !session->awaits_round)
        course_download_find(session);
    if (status->ready)
        session_send(session, &(Message){MESSAGE_READY, .round_number = status->round.number});
}

/* It may even be another process, with another clock. */
static void start_afresh(Session *session)
{
    lobby_client_on_room_changed(session, &(RoomChanged){.spectator = session->status.spectator});
    session->clock_sync = (ClockSync){.updated = session->clock_sync.updated};
    session->status.welcome[0] = '\0';
    session->status.standings.tick = 0;
    session->result_start = session->saved_start = 0;
}

/* Whether the server, heard until then, fell silent just as it would on giving up a reliable
 * datagram that it first sent at `sent`. */
static bool timed_out_since(const Session *session, double sent)
{
    const double lasted = session->heard - sent;
    return lasted > TRANSPORT_TIMEOUT_SECONDS - 1 && lasted < TRANSPORT_TIMEOUT_SECONDS + 2;
}

static bool is_downloading(const Session *session)
{
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++)
        if (session->downloads[kind].active)
            return true;
    return false;
}

/* On a path that drops large datagrams, snapshots flow and each reconnection succeeds, only to
 * stall on the same message. Play goes on if that was a file that it can do without. */
static void diagnose_path(Session *session)
{
    const bool file_stalled =
        is_downloading(session) && timed_out_since(session, session->download_moved);
    session->stalls = timed_out_since(session, session->welcomed) ? session->stalls + 1 : 0;
    if (file_stalled && session->downloads[DOWNLOAD_COURSE].active) {
        session_fail(session,
                     &(Error){.text = "the course cannot be downloaded: " LARGE_DATAGRAMS_LOST});
    } else if (session->stalls == STALLS_MAX) {
        session_fail(session,
                     &(Error){.text = "the connection keeps stalling: " LARGE_DATAGRAMS_LOST});
    } else if (file_stalled) {
        session->narrow_path = true;
        session_add_event(
            session, (SessionEvent){EVENT_CHAT,
                                    .chat = {.sender = SENDER_SERVER,
                                             .text = "No ghosts or hints: " LARGE_DATAGRAMS_LOST}});
    }
}

static void take_over(Session *session, const Message *welcome)
{
    const bool resumed =
        memcmp(&welcome->welcome.token, &session->params.join.token, sizeof(ResumeToken)) == 0;
    if (resumed)
        diagnose_path(session);
    retire(session, &session->connection);
    session->connection = session->pending;
    session->pending = (Connection){0};
    session->status.stats.reconnections++;
    if (resumed)
        catch_up(session);
    else
        start_afresh(session);
    session_handle_message(session, welcome);
}

static void poll_spare(Session *session, double now)
{
    Connection *pending = &session->pending;
    Message message;
    if (connection_poll(pending, now, &message))
        take_over(session, &message);
    else if (pending->failed && !pending->lost)
        session_lose(session, pending);
    else if (pending->failed)
        retire(session, pending);
    else
        connection_flush(pending, now);
}

void reconnect_update(Session *session, double now)
{
    if (!session->connection.welcomed)
        return;
    const double silence = now - session->heard;
    const bool silent = silence > silence_seconds || session->connection.lost;
    /* Once its Join has gone, the server may already have let go of the first. */
    if (is_trying(session) && !silent && !session->pending.peer_channel.encrypted)
        retire(session, &session->pending);
    else if (!is_trying(session) && silent)
        try_again(session, now);
    if (is_trying(session))
        poll_spare(session, now);
    session->status.silence = is_trying(session) || silent ? silence : 0;
    if (now - session->heard > AWAY_SECONDS && !session->pending.answered) {
        connection_give_up(&session->connection);
        session_lose(session, &session->connection);
    }
}
