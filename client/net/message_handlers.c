#include "client/net/message_handlers.h"

#include "shared/base/memory.h"

static bool on_welcome(Session *session, const Message *message)
{
    const Welcome *welcome = &message->welcome;
    SessionStatus *status = &session->status;
    status->slot = welcome->slot;
    session->params.join.has_token = true;
    session->params.join.token = welcome->token;
    session->reconnect.heard = session->reconnect.welcomed = session->now;
    if (session->redirects > 0) {
        SessionEvent event = {EVENT_CHAT, .chat = {.sender = SENDER_SERVER}};
        text_format(event.chat.text, sizeof event.chat.text,
                    "That server has closed. You are now on %s.", status->redirected_to);
        session_add_event(session, event);
    }
    session->redirects = 0;
    if (status->wanted[0])
        session_send_follow(session);
    return true;
}

static bool on_round(Session *session, const Message *message)
{
    SessionStatus *status = &session->status;
    const Round *round = &message->round_update.round;
    const bool is_new = !session->in_round || round->number != status->round.number;
    status->state = SESSION_JOINED;
    status->round = *round;
    session->in_round = true;
    text_copy(session->params.join.room, NAME_SIZE, round->room);
    if (!course_hash_equal(status->board.course, round->hash))
        status->board = (Board){0};
    if (is_new) {
        status->ready = status->rematch;
        status->rematch = false;
        if (status->ready)
            session_send(session, &(Message){MESSAGE_READY, .round_number = round->number});
        status->standings = (Standings){.tick = session->snapshots.newest,
                                        .followed = {.slot = NO_SLOT},
                                        .cup_leader = NO_SLOT};
        session->prediction.active = false;
        session_reload_course(session);
    }
    if (round->phase == PHASE_PODIUM)
        status->standings = message->round_update.podium;
    /* After a move or a reconnection, the server may not know. */
    if (session->wants_class)
        session_send_class_request(session);
    /* A named team is asked for even in a room that has none, so that the player hears why not. */
    if (session->wants_team && session->team_wanted.team[0])
        session_send_team_request(session, session->team_wanted);
    session_add_event(session, (SessionEvent){.kind = EVENT_ROUND});
    return true;
}

/* The level of round `number`, or NULL if that is not the one that the client holds. */
static const Level *level_of(const Session *session, uint8_t number)
{
    return session->course && number == session->status.round.number ? &session->course->level
                                                                     : NULL;
}

static void take_ack(Session *session, const Snapshot *snapshot)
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

static bool on_snapshot(Session *session, const Message *message)
{
    const Snapshot *snapshot = &message->snapshot;
    if (snapshot->tick <= session->room_changed_tick)
        return true;
    if (snapshot->has_echo)
        session->reconnect.heard =
            max_real(session->reconnect.heard, session->now - snapshot->echo_age * TICK_SECONDS);
    const Level *level = level_of(session, snapshot->round);
    const SnapshotOutcome outcome = snapshot_buffer_add(
        &session->snapshots, snapshot, session->connection.peer_channel.protocol, level);
    if (outcome != SNAPSHOT_ADDED)
        return outcome == SNAPSHOT_UNUSABLE;
    clock_sync_note(&session->clock_sync, snapshot);
    if (level && snapshot->has_own)
        take_ack(session, snapshot);
    /* Only the server begins and ends a team's run. */
    if (!snapshot->has_own && prediction_is_of_team(&session->prediction) &&
        snapshot->tick > session->prediction.announced)
        session->prediction.active = false;
    NetStats *stats = &session->status.stats;
    stats->snapshots++;
    stats->others_seen +=
        snapshot_buffer_newest(&session->snapshots)->others.entities.count + snapshot->has_followed;
    return true;
}

static bool take_state(Session *session, RunId run, ByteSpan bytes)
{
    Prediction *prediction = &session->prediction;
    const Level *level = level_of(session, run.round);
    if (!level || !prediction->active || run.start != prediction->id.start)
        return true;
    RunState state;
    if (!game_load(&state, level, false, bytes.bytes, bytes.size))
        return false;
    session->status.stats.corrections += prediction_correct(prediction, &state, level);
    return true;
}

static bool on_full_state(Session *session, const Message *message)
{
    return take_state(session, message->exact.run, message->exact.state);
}

static bool on_state_part(Session *session, const Message *message)
{
    StateAssembly *assembly = &session->team_state;
    return !state_assembly_add(assembly, &message->state_part) ||
           take_state(session, assembly->run, (ByteSpan){assembly->bytes, assembly->size});
}

static bool on_team_inputs(Session *session, const Message *message)
{
    const TeamInputs *inputs = &message->team_inputs;
    const Level *level = level_of(session, inputs->run.round);
    if (!level || inputs->tick <= session->room_changed_tick)
        return true;
    if (inputs->crew.count < 2 || inputs->crew.count != level_seats(level))
        return false;
    prediction_on_team_inputs(&session->prediction, inputs, level);
    return true;
}

static void remember_player(Session *session, const PlayerInfo *info)
{
    session->player_infos = reserve(session->player_infos, &session->player_info_capacity,
                                    info->slot + 1U, sizeof(PlayerInfo));
    for (; session->player_info_count <= info->slot; session->player_info_count++)
        session->player_infos[session->player_info_count] =
            (PlayerInfo){.slot = (uint16_t)session->player_info_count};
    session->player_infos[info->slot] = *info;
}

static bool on_player_info(Session *session, const Message *message)
{
    for (int i = 0; i < message->player_infos.count; i++)
        remember_player(session, &message->player_infos.player_infos[i]);
    return true;
}

static bool on_standings(Session *session, const Message *message)
{
    const Standings *standings = &message->standings;
    if (standings->tick >= session->status.standings.tick &&
        standings->tick > session->room_changed_tick)
        session->status.standings = *standings;
    return true;
}

/* Remembers the start of one of the player's runs, and returns whether it was the last one too. */
static bool is_repeat(uint32_t *last, uint32_t start)
{
    const bool same = *last == start;
    *last = start;
    return same;
}

static void take_result(Session *session, const Result *result)
{
    if (result->who.slot != session->status.slot ||
        !is_repeat(&session->result_start, result->start))
        session_add_event(session, (SessionEvent){EVENT_RESULT, .result = *result});
}

static bool on_result(Session *session, const Message *message)
{
    take_result(session, &message->result);
    return true;
}

static bool on_results(Session *session, const Message *message)
{
    for (int i = 0; i < message->results.count; i++)
        take_result(session, &message->results.items[i]);
    return true;
}

static bool on_save_result(Session *session, const Message *message)
{
    if (!is_repeat(&session->saved_start, message->saved.start))
        session_add_event(session, (SessionEvent){EVENT_SAVED, .saved = message->saved});
    return true;
}

static bool on_board(Session *session, const Message *message)
{
    if (course_hash_equal(message->board.course, session->status.round.hash))
        session->status.board = message->board;
    return true;
}

static bool on_download_chunk(Session *session, const Message *message)
{
    const DownloadId id = message->chunk.id;
    Bytes file;
    if (!downloads_add(&session->downloads, &message->chunk, session->now, &file))
        return true;
    if (id.kind == DOWNLOAD_RECORD || id.kind == DOWNLOAD_BEST)
        replay_download_receive(id.kind == DOWNLOAD_RECORD ? &session->record : &session->best, id,
                                file);
    else if (id.kind == DOWNLOAD_CLOSEST_FIRST || id.kind == DOWNLOAD_CLOSEST_SECOND)
        replay_download_receive(&session->closest[id.kind - DOWNLOAD_CLOSEST_FIRST], id, file);
    else if (id.kind == DOWNLOAD_META || id.kind == DOWNLOAD_ART)
        art_download_receive(&session->art_download, &session->downloads, session->course, id,
                             file);
    else
        course_download_receive(&session->course_download, &session->status.round, id, file);
    session_load_course(session);
    return true;
}

static bool on_chat(Session *session, const Message *message)
{
    lobby_client_on_chat(&session->status.lobby, &message->chat);
    session_add_event(session, (SessionEvent){EVENT_CHAT, .chat = message->chat});
    return true;
}

static bool on_emote(Session *session, const Message *message)
{
    if (message->emote.emote != EMOTE_NONE)
        session_add_event(session, (SessionEvent){EVENT_EMOTE, .emote = message->emote});
    return true;
}

static bool on_rooms(Session *session, const Message *message)
{
    session->status.lobby.rooms = message->rooms;
    return true;
}

static bool on_listing(Session *session, const Message *message)
{
    listing_client_on_page(&session->status.listing, &message->listing);
    return true;
}

static bool on_room_changed(Session *session, const Message *message)
{
    session_leave_room(session, &message->moved);
    return true;
}

static bool on_password_needed(Session *session, const Message *message)
{
    session->status.locked_room = message->room_switch;
    return true;
}

static bool on_vote_options(Session *session, const Message *message)
{
    lobby_client_on_vote_options(&session->status.lobby, message);
    return true;
}

static bool on_vote_status(Session *session, const Message *message)
{
    session->status.lobby.vote_status = message->vote_status;
    return true;
}

static bool on_team_status(Session *session, const Message *message)
{
    team_client_on_status(&session->status.teams, &message->team_status);
    session->wants_team &= !message->team_status.name[0]; /* its seat was kept for it */
    if (session->wants_team && message->team_status.seat_count > 0)
        session_send_team_request(session, session->team_wanted);
    return true;
}

static bool on_team_list(Session *session, const Message *message)
{
    session->status.teams.list = message->team_list;
    return true;
}

static bool on_team_refusal(Session *session, const Message *message)
{
    session_note_team_refusal(session, message->say);
    return true;
}

static bool on_team_signal(Session *session, const Message *message)
{
    team_client_on_signal(&session->status.teams, &message->signal);
    return true;
}

static bool on_gathering(Session *session, const Message *message)
{
    session->status.gathering = message->gathering;
    if (message->gathering.watching)
        session->prediction.active = false;
    return true;
}

static bool on_cup_table(Session *session, const Message *message)
{
    /* Another pair's replays may have the same times. */
    if (message->cup_table.closest.heat != session->status.cup.closest.heat) {
        replay_download_retry(&session->closest[0]);
        replay_download_retry(&session->closest[1]);
    }
    session->status.cup = message->cup_table;
    return true;
}

static bool on_class_report(Session *session, const Message *message)
{
    if (session->class_reports && message->class_report.tick > session->room_changed_tick)
        class_buffer_add(session->class_reports, &message->class_report);
    return true;
}

/* How far a session has come in its room. Each stage includes those before it. */
typedef enum { STAGE_WELCOMED, STAGE_IN_ROUND, STAGE_HAS_COURSE } SessionStage;

typedef struct {
    /* Channels overtake each other, so a message that comes earlier is dropped, and is no fault. */
    SessionStage needs;
    bool (*handle)(Session *session, const Message *message); /* false if it is malformed */
} MessageHandler;

/* The handshake's messages and MESSAGE_DISCONNECT end in connection.c. */
static const MessageHandler handlers[MESSAGE_TYPE_END] = {
    [MESSAGE_WELCOME] = {STAGE_WELCOMED, on_welcome},
    [MESSAGE_ROUND] = {STAGE_WELCOMED, on_round},
    [MESSAGE_SNAPSHOT] = {STAGE_WELCOMED, on_snapshot},
    [MESSAGE_STATE] = {STAGE_HAS_COURSE, on_full_state},
    [MESSAGE_STATE_PART] = {STAGE_HAS_COURSE, on_state_part},
    [MESSAGE_TEAM_INPUTS] = {STAGE_HAS_COURSE, on_team_inputs},
    [MESSAGE_STANDINGS] = {STAGE_IN_ROUND, on_standings},
    [MESSAGE_PLAYER_INFO] = {STAGE_WELCOMED, on_player_info},
    [MESSAGE_RESULT] = {STAGE_WELCOMED, on_result},
    [MESSAGE_RESULTS] = {STAGE_WELCOMED, on_results},
    [MESSAGE_DOWNLOAD_CHUNK] = {STAGE_WELCOMED, on_download_chunk},
    [MESSAGE_GATHERING] = {STAGE_WELCOMED, on_gathering},
    [MESSAGE_CUP_TABLE] = {STAGE_WELCOMED, on_cup_table},
    [MESSAGE_CLASS_REPORT] = {STAGE_IN_ROUND, on_class_report},
    [MESSAGE_BOARD] = {STAGE_WELCOMED, on_board},
    [MESSAGE_SAVE_RESULT] = {STAGE_WELCOMED, on_save_result},
    [MESSAGE_CHAT] = {STAGE_WELCOMED, on_chat},
    [MESSAGE_PLAYER_EMOTE] = {STAGE_WELCOMED, on_emote},
    [MESSAGE_ROOMS] = {STAGE_WELCOMED, on_rooms},
    [MESSAGE_PASSWORD_NEEDED] = {STAGE_WELCOMED, on_password_needed},
    [MESSAGE_LISTING] = {STAGE_WELCOMED, on_listing},
    [MESSAGE_ROOM_CHANGED] = {STAGE_WELCOMED, on_room_changed},
    [MESSAGE_VOTE_OPTIONS] = {STAGE_WELCOMED, on_vote_options},
    [MESSAGE_VOTE_STATUS] = {STAGE_WELCOMED, on_vote_status},
    [MESSAGE_TEAM_STATUS] = {STAGE_WELCOMED, on_team_status},
    [MESSAGE_TEAM_LIST] = {STAGE_WELCOMED, on_team_list},
    [MESSAGE_TEAM_REFUSAL] = {STAGE_WELCOMED, on_team_refusal},
    [MESSAGE_TEAM_SIGNAL] = {STAGE_WELCOMED, on_team_signal},
};

static SessionStage stage_of(const Session *session)
{
    if (session->course)
        return STAGE_HAS_COURSE;
    return session->in_round ? STAGE_IN_ROUND : STAGE_WELCOMED;
}

void session_handle_message(Session *session, const Message *message)
{
    const MessageHandler *handler = &handlers[message->type];
    if (stage_of(session) >= handler->needs)
        session->connection.rejected += !handler->handle || !handler->handle(session, message);
}
