#include "client/net/session_internal.h"

#include "shared/base/memory.h"

#include <stdlib.h>

void session_add_event(Session *session, SessionEvent event)
{
    session->events[session->events_added++ % EVENTS_MAX] = event;
    if (session->events_added - session->events_taken > EVENTS_MAX)
        session->events_taken++;
}

static void on_welcome(Session *session, const Welcome *welcome)
{
    SessionStatus *status = &session->status;
    status->slot = welcome->slot;
    session->params.join.has_token = true;
    session->params.join.token = welcome->token;
    session->heard = session->welcomed = session->now;
    if (status->wanted[0])
        session_follow(session, status->wanted);
}

/* Notes the start of one of the player's runs, and says whether it is another than the last. */
static bool is_news(uint32_t *last, uint32_t start)
{
    const bool another = *last != start;
    *last = start;
    return another;
}

static void on_round(Session *session, const RoundUpdate *round_update)
{
    SessionStatus *status = &session->status;
    const Round *round = &round_update->round;
    const bool is_new = session->awaits_round || status->state != SESSION_JOINED ||
                        round->number != status->round.number;
    status->state = SESSION_JOINED;
    status->round = *round;
    session->awaits_round = false;
    text_copy(session->params.join.room, NAME_SIZE, round->room);
    if (!course_hash_equal(status->board.course, round->hash))
        status->board = (Board){0};
    if (is_new) {
        status->ready = false;
        status->standings = (Standings){.tick = session->snapshots.newest,
                                        .followed = {.slot = NO_SLOT},
                                        .cup_leader = NO_SLOT};
        session->prediction.active = false;
        course_download_find(session);
    }
    if (round->phase == PHASE_PODIUM)
        status->standings = round_update->podium;
    session_add_event(session, (SessionEvent){.kind = EVENT_ROUND});
}

/* The level of round `number`, or NULL if that is not the one that the client holds. */
static const Level *level_of(const Session *session, uint8_t number)
{
    return session->course && number == session->status.round.number ? &session->course->level
                                                                     : NULL;
}

static void hear_report(Session *session, const Snapshot *snapshot)
{
    Prediction *prediction = &session->prediction;
    prediction_on_ack(prediction, &snapshot->own);
    if (!prediction->active || snapshot->own.start != prediction->id.start ||
        prediction->state.progress.finished || snapshot->tick < snapshot->own.start)
        return;
    NetStats *stats = &session->status.stats;
    const double lead = (double)snapshot->own.received - (snapshot->tick - snapshot->own.start);
    stats->lead = lerp(stats->lead, lead, 0.1);
}

static bool on_snapshot(Session *session, const Snapshot *snapshot)
{
    if (snapshot->has_echo)
        session->heard = max_real(session->heard, session->now - snapshot->echo_age * TICK_SECONDS);
    const Level *level = level_of(session, snapshot->round);
    const SnapshotOutcome outcome = snapshot_buffer_add(&session->snapshots, snapshot, level);
    if (outcome != SNAPSHOT_ADDED)
        return outcome == SNAPSHOT_UNUSABLE;
    clock_sync_note(&session->clock_sync, snapshot);
    if (level && snapshot->has_own)
        hear_report(session, snapshot);
    NetStats *stats = &session->status.stats;
    stats->snapshots++;
    stats->others_seen +=
        snapshot_buffer_newest(&session->snapshots)->entities.count + snapshot->has_followed;
    return true;
}

static bool on_state(Session *session, const FullState *exact)
{
    Prediction *prediction = &session->prediction;
    const Level *level = level_of(session, exact->run.round);
    if (!level || !prediction->active || exact->run.start != prediction->id.start)
        return true;
    RunState state;
    if (!game_load(&state, level, false, exact->state.bytes, exact->state.size))
        return false;
    session->status.stats.corrections += prediction_correct(prediction, &state, level);
    return true;
}

static void remember_badge(Session *session, const PlayerInfo *info)
{
    session->player_infos = reserve(session->player_infos, &session->player_info_capacity,
                                    info->slot + 1U, sizeof(PlayerInfo));
    for (; session->player_info_count <= info->slot; session->player_info_count++)
        session->player_infos[session->player_info_count] =
            (PlayerInfo){.slot = (uint16_t)session->player_info_count};
    session->player_infos[info->slot] = *info;
}

static void on_chunk(Session *session, const DownloadChunk *chunk)
{
    Download *download = &session->downloads[chunk->id.kind];
    session->download_moved = session->now;
    if (!download_add(download, chunk))
        return;
    const Bytes bytes = download->bytes;
    *download = (Download){0};
    if (chunk->id.kind == DOWNLOAD_RECORD || chunk->id.kind == DOWNLOAD_BEST)
        replay_download_receive(session, chunk->id, bytes);
    else
        course_download_receive(session, chunk->id, bytes);
    free(bytes.data);
}

static bool dispatch(Session *session, const Message *message)
{
    SessionStatus *status = &session->status;
    switch (message->type) {
    case MESSAGE_WELCOME:
        on_welcome(session, &message->welcome);
        return true;
    case MESSAGE_ROUND:
        on_round(session, &message->round_update);
        return true;
    case MESSAGE_SNAPSHOT:
        return message->snapshot.tick <= session->moved_tick ||
               on_snapshot(session, &message->snapshot);
    case MESSAGE_STATE:
        return on_state(session, &message->exact);
    case MESSAGE_STANDINGS:
        if (message->standings.tick >= status->standings.tick &&
            message->standings.tick > session->moved_tick)
            status->standings = message->standings;
        return true;
    case MESSAGE_PLAYER_INFO:
        for (int i = 0; i < message->player_infos.count; i++)
            remember_badge(session, &message->player_infos.player_infos[i]);
        return true;
    case MESSAGE_RESULT:
        if (message->result.who.slot != status->slot ||
            is_news(&session->result_start, message->result.start))
            session_add_event(session, (SessionEvent){EVENT_RESULT, .result = message->result});
        return true;
    case MESSAGE_BOARD:
        if (course_hash_equal(message->board.course, status->round.hash))
            status->board = message->board;
        return true;
    case MESSAGE_SAVE_RESULT:
        if (is_news(&session->saved_start, message->saved.start))
            session_add_event(session, (SessionEvent){EVENT_SAVED, .saved = message->saved});
        return true;
    case MESSAGE_DOWNLOAD_CHUNK:
        on_chunk(session, &message->chunk);
        return true;
    default:
        return lobby_client_receive(session, message);
    }
}

void session_handle_message(Session *session, const Message *message)
{
    session->connection.rejected += !dispatch(session, message);
}
