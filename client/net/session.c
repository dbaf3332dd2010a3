#include "client/net/session.h"

#include "client/net/message_handlers.h"
#include "protocol/transport/websocket_url.h"
#include "shared/base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Servers that drain at once may name each other. */
enum { REDIRECTS_MAX = 4 };

static bool set_params(ConnectParams *params, const SessionConfig *config, Error *error)
{
    if (!name_check(config->name, error))
        return false;
    if (config->room && !name_check(config->room, error))
        return error_within(error, "the room");
    const bool names_team = config->team && config->team[0];
    if (names_team && !name_check(config->team, error))
        return error_within(error, "the team");
    if (config->has_seat && config->seat >= SEATS_MAX)
        return error_set(error, "there is no seat %u: they go from 0 to %d", config->seat,
                         SEATS_MAX - 1);
    const char *usual_room = names_team ? "team" : "";
    *params = (ConnectParams){.own_server = config->own_server || config->unpinned,
                              .version = PROTOCOL_VERSION,
                              .join = {.bot = config->bot, .spectator = config->spectator}};
    text_copy(params->address, sizeof params->address, config->address);
    text_copy(params->join.name, sizeof params->join.name, config->name);
    text_copy(params->join.room, sizeof params->join.room,
              config->room ? config->room : usual_room);
    params->join.outfit = config->outfit;
    params->join.driver = (uint8_t)config->driver;
    params->opener = config->opener;
    params->bad_link = config->bad_link;
    params->password = config->password;
    return true;
}

/* Fills in the parameters that need the disk or DNS. */
typedef struct {
    ConnectParams params;
    bool found;
    Error error;
} Lookup;

static void look_up(void *data)
{
    Lookup *lookup = data;
    ConnectParams *params = &lookup->params;
    if (!identity_of_user(&params->identity, &lookup->error)) {
        error_within(&lookup->error, "your key");
        return;
    }
    if (params->join.bot) {
        params->parent = params->identity;
        params->identity = identity_derive(&params->parent, params->join.name);
    }
    lookup->found =
        params->opener.open || dialer_resolve(params->address, &params->server, &lookup->error);
}

static void start_lookup(Session *session)
{
    static const JobKind kind = {.work = look_up};
    Lookup *lookup = allocate(1, sizeof *lookup);
    lookup->params = session->params;
    session->lookup = job_start(&kind, lookup);
}

/* Starts to connect once the lookup is done. */
static void take_lookup(Session *session, double now)
{
    Lookup *lookup = job_result(session->lookup);
    if (!lookup)
        return;
    session->params = lookup->params;
    if (!lookup->found ||
        !connection_open(&session->connection, &session->params, now, &lookup->error))
        session_fail(session, &lookup->error);
    job_release(&session->lookup);
}

Session *session_create(const SessionConfig *config, double now, Error *error)
{
    Session *session = allocate(1, sizeof *session);
    session->input = config->input;
    session->prediction.scripted = config->scripted;
    session->context = config->context;
    session->status.spectator = config->spectator;
    session->status.slot = NO_SLOT;
    session->wants_team = config->team && !config->spectator;
    if (session->wants_team)
        session->team_wanted = team_client_request(TEAM_JOIN, config->team,
                                                   config->has_seat ? config->seat : ANY_SEAT);
    lobby_client_enter_room(&session->status.lobby);
    session->course_download =
        (CourseDownload){.given = config->course ? course_retain(config->course) : NULL,
                         .shared = config->course_cache,
                         .wants_hints = !config->bot};
    if (set_params(&session->params, config, error)) {
        start_lookup(session);
        take_lookup(session, now);
        if (session->status.state != SESSION_FAILED)
            return session;
        *error = session->status.failure;
    }
    session_destroy(session);
    return NULL;
}

void session_destroy(Session *session)
{
    job_release(&session->lookup);
    connection_close(&session->connection);
    reconnect_destroy(&session->reconnect);
    prediction_destroy(&session->prediction);
    downloads_cancel_all(&session->downloads);
    course_download_destroy(&session->course_download);
    art_download_destroy(&session->art_download);
    replay_download_destroy(&session->record);
    replay_download_destroy(&session->best);
    replay_download_destroy(&session->closest[0]);
    replay_download_destroy(&session->closest[1]);
    course_release(session->course);
    free(session->player_infos);
    free(session->class_reports);
    free(session);
}

static bool is_playing(const Session *session)
{
    return session->input && !session->status.spectator && !session->status.gathering.watching;
}

static void check_path(Session *session)
{
    static const ChatLine notice = {.sender = SENDER_SERVER,
                                    .text = "No ghosts or hints: " LARGE_DATAGRAMS_LOST};
    Error error;
    const PathVerdict verdict =
        reconnect_judge_path(&session->reconnect, &session->downloads, &error);
    if (verdict == PATH_UNUSABLE) {
        session_fail(session, &error);
    } else if (verdict == PATH_NARROW) {
        session->downloads.narrow_path = true;
        session_add_event(session, (SessionEvent){EVENT_CHAT, .chat = notice});
    }
}

/* Whatever was in flight on the old connection is lost, so requests are made again. */
static void resume(Session *session)
{
    check_path(session);
    session_cancel_downloads(session);
    session_reload_course(session);
    session->status.teams.joining = false;
    if (session->status.ready)
        session_send_for_round(session, MESSAGE_READY);
    if (session->status.rematch)
        session_send_for_round(session, MESSAGE_REMATCH);
}

/* The server may be a new process, with another clock. */
static void start_afresh(Session *session)
{
    const TeamStatus *team = &session->status.teams.own;
    if (team->name[0]) {
        session->wants_team = true;
        session->team_wanted =
            team_client_request(TEAM_JOIN, team->open ? "" : team->name, team->seat);
    }
    session_leave_room(session, &(RoomChanged){.spectator = session->status.spectator});
    session->clock_sync = (ClockSync){.updated = session->clock_sync.updated};
    session->status.lobby.welcome[0] = '\0';
    session->status.standings.tick = 0;
    session->result_start = session->saved_start = 0;
}

/* Returns false if the connection's end names nowhere that this client can go. */
static bool follow_redirect(Session *session)
{
    ConnectParams *params = &session->params;
    const Redirect redirect = session->connection.redirect;
    const char *address = address_is_url(params->address) ? redirect.websocket : redirect.address;
    if (!address[0] || params->opener.open || session->redirects == REDIRECTS_MAX)
        return false;
    session->redirects++;
    if (session->connection.welcomed)
        start_afresh(session);
    reconnect_reset(&session->reconnect, &session->connection);
    session->status.silence = 0;
    text_copy(session->status.redirected_to, sizeof session->status.redirected_to, address);
    text_copy(params->address, sizeof params->address, address);
    text_copy(params->join.room, sizeof params->join.room, redirect.room);
    params->join.has_token = false;
    start_lookup(session);
    return true;
}

/* A slow device can take longer over its first frames than either end waits for a handshake.
 * Returns false unless that may be why the connection ended. */
static bool retry_join(Session *session)
{
    const Connection *connection = &session->connection;
    if (connection->welcomed || !connection->lost || !connection->late ||
        session->join_retries == JOIN_RETRIES_MAX)
        return false;
    session->join_retries++;
    reconnect_reset(&session->reconnect, &session->connection);
    start_lookup(session);
    return true;
}

static void end_connection(Session *session)
{
    if (follow_redirect(session) || retry_join(session))
        return;
    session->status.cause = session->connection.cause;
    session_fail(session, &session->connection.failure);
}

static void stay_connected(Session *session)
{
    Message welcome;
    const ReconnectOutcome outcome = reconnect_update(&session->reconnect, &session->connection,
                                                      &session->params, session->now, &welcome);
    session->status.silence = session->reconnect.silence;
    if (outcome == RECONNECT_FAILED)
        end_connection(session);
    if (outcome == RECONNECT_FAILED || outcome == RECONNECT_NOTHING)
        return;
    session->status.stats.reconnections++;
    if (outcome == RECONNECT_RESUMED)
        resume(session);
    else
        start_afresh(session);
    session_handle_message(session, &welcome);
}

static void predict(Session *session, double seconds)
{
    if (!is_playing(session) || !session->course || !session->clock_sync.running)
        return;
    const PredictionUpdate update = {.round = &session->status.round,
                                     .course = session->course,
                                     .tick = session->clock_sync.predicted.tick,
                                     .server_tick = session->snapshots.newest,
                                     .seconds = seconds,
                                     .input = session->input,
                                     .context = session->context};
    prediction_update(&session->prediction, &update);
}

static void send_inputs(Session *session, double now)
{
    Prediction *prediction = &session->prediction;
    const bool in_team = prediction_is_of_team(prediction);
    const PacingNews news = {.playing = is_playing(session),
                             .changed = prediction->input_changed,
                             .urgent = in_team && prediction->keys_changed,
                             .snapshot = session->snapshots.newest,
                             .losses = clock_sync_losses_to_cover(&session->clock_sync)};
    if (!input_pacer_take(&session->pacer, &news, now))
        return;
    prediction->input_changed = prediction->keys_changed = false;
    InputPacket inputs = {.stamp = clock_sync_stamp(now),
                          .has_seen = session->snapshots.newest != 0,
                          .seen = (uint16_t)session->snapshots.newest};
    if (prediction->active)
        prediction_write_inputs(prediction, &inputs);
    if (in_team) {
        Message message = {MESSAGE_SEAT_INPUTS, .seat_inputs = {.own = inputs}};
        prediction_write_seat(prediction, &message.seat_inputs);
        session_send(session, &message);
    } else {
        session_send(session, &(Message){MESSAGE_INPUTS, .inputs = inputs});
    }
}

static void refresh_status(Session *session)
{
    const ClockSync *clock_sync = &session->clock_sync;
    const Traffic traffic = reconnect_traffic(&session->reconnect, &session->connection);
    NetStats *stats = &session->status.stats;
    session->status.tick =
        is_playing(session) ? clock_sync->predicted.tick : clock_sync->interpolated.tick;
    session->status.downloaded = downloads_share(&session->downloads, DOWNLOAD_COURSE);
    stats->rejected = traffic.rejected + session->record.rejected + session->best.rejected;
    stats->down_bytes = traffic.down_bytes;
    stats->up_bytes = traffic.up_bytes;
    stats->rtt = clock_sync->rtt * TICK_SECONDS;
    stats->delay = clock_sync_delay(clock_sync) * TICK_SECONDS;
    stats->loss = clock_sync->loss;
    stats->lead_target = clock_sync_margin(clock_sync);
}

/* A course that was given has its own art, and a server of protocol 1 would not answer. */
static void fetch_art(Session *session)
{
    const CourseDownload *loader = &session->course_download;
    if (session->course && session->course == loader->given)
        art_download_destroy(&session->art_download);
    else if (session->course && loader->wants_hints &&
             session->connection.peer_channel.protocol.version >= 2)
        art_download_poll(&session->art_download, &session->downloads, session->course);
}

void session_update(Session *session, double now)
{
    Connection *connection = &session->connection;
    session->now = now;
    take_lookup(session, now);
    if (!connection->peer_channel.transport)
        return;
    Message message;
    while (session->status.state != SESSION_FAILED && connection_poll(connection, now, &message))
        session_handle_message(session, &message);
    if (connection->warning.text[0])
        session->status.warning = connection->warning;
    if (connection->failed && !(connection->lost && connection->welcomed))
        end_connection(session);
    if (session->status.state != SESSION_FAILED)
        stay_connected(session);
    if (session->status.state != SESSION_FAILED)
        session_load_course(session);
    if (session->status.state == SESSION_FAILED || session->lookup)
        return;

    const double seconds = now - session->clock_sync.updated;
    clock_sync_update(&session->clock_sync, now);
    predict(session, seconds);
    fetch_art(session);
    while (downloads_next_request(&session->downloads, now, &message))
        session_send(session, &message);
    send_inputs(session, now);
    connection_flush(connection, now);
    refresh_status(session);
}

const SessionStatus *session_status(const Session *session)
{
    return &session->status;
}

bool session_poll(Session *session, SessionEvent *event)
{
    if (session->events_taken == session->events_added)
        return false;
    *event = session->events[session->events_taken++ % EVENTS_MAX];
    if (event->kind == EVENT_RESULT && event->result.who.slot == session->status.slot)
        event->inputs = prediction_inputs_of(&session->prediction, event->result.start);
    return true;
}

bool session_own_run(const Session *session, OwnRun *run)
{
    const Prediction *prediction = &session->prediction;
    const RunState *known =
        prediction_is_of_team(prediction) ? &prediction->team.confirmed : &prediction->state;
    *run = (OwnRun){prediction->id, session->course,
                    prediction_inputs_of(prediction, prediction->id.start), known->progress.ticks};
    return prediction->active && prediction->id.round == session->status.round.number &&
           run->course && run->inputs;
}

PlayerInfo session_player_info(const Session *session, uint16_t slot)
{
    return slot < session->player_info_count ? session->player_infos[slot]
                                             : (PlayerInfo){.slot = slot};
}

const char *session_joint_name(const Session *session, uint16_t slot, const Partners *partners,
                               char out[JOINT_NAME_SIZE])
{
    const RoomView room = session_room_view(session);
    return room_view_joint_name(&room, slot, partners, out);
}

static PlayerInfo viewed_player(const void *session, uint16_t slot)
{
    return session_player_info(session, slot);
}

RoomView session_room_view(const Session *session)
{
    const SessionStatus *status = &session->status;
    return (RoomView){&status->round, &status->standings, &status->slot, status->wanted,
                      session,        viewed_player};
}

const Replay *session_replay(Session *session, DownloadKind kind)
{
    assert(kind == DOWNLOAD_RECORD || kind == DOWNLOAD_BEST);
    return replay_download_poll(kind == DOWNLOAD_RECORD ? &session->record : &session->best,
                                &session->downloads, (DownloadId){kind, session->status.round.hash},
                                &session->status.board);
}

const Replay *session_closest_replay(Session *session, int which)
{
    assert(which == 0 || which == 1);
    const ClosestFinish *closest = &session->status.cup.closest;
    const DownloadId id = {which == 0 ? DOWNLOAD_CLOSEST_FIRST : DOWNLOAD_CLOSEST_SECOND,
                           closest->course};
    const Replay *replay = replay_download_poll_time(&session->closest[which], &session->downloads,
                                                     id, closest->times_ms[which]);
    return replay && replay->progress.time_ms == closest->times_ms[which] ? replay : NULL;
}

static bool is_in_focus(const Scene *scene, uint16_t slot)
{
    if (!scene->has_focus)
        return false;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (scene->focus_team[seat].slot == slot)
            return true;
    return slot == scene->focus_who.slot;
}

void session_scene(const Session *session, Scene *scene)
{
    *scene = (Scene){.course = art_download_course(&session->art_download, session->course),
                     .tick = session->clock_sync.interpolated.tick};
    if (!session->course || !session->clock_sync.running)
        return;
    scene->hints = course_download_hints(&session->course_download, session->course->hash);
    interpolate_scene(&session->snapshots, session->status.round.number, &session->course->level,
                      scene);
    if (prediction_focus_scene(&session->prediction, session->clock_sync.predicted.tick, scene))
        scene->focus_who.slot = session->status.slot;
    scene->focus_who = session_player_info(session, scene->focus_who.slot);
    for (int seat = 0; scene->has_focus && seat < SEATS_MAX; seat++)
        scene->focus_team[seat] = session_player_info(session, scene->focus_team[seat].slot);

    int count = 0;
    for (int i = 0; i < scene->rival_count; i++) {
        const uint16_t slot = scene->rivals[i].who.slot;
        if (is_in_focus(scene, slot))
            continue;
        scene->rivals[count] = scene->rivals[i];
        scene->rivals[count++].who = session_player_info(session, slot);
    }
    scene->rival_count = count;
}

/* Reports come less often than snapshots, so they are drawn that much further back. */
bool session_class(const Session *session, ClassReport *report)
{
    const double tick =
        session->clock_sync.interpolated.tick - (CLASS_REPORT_EVERY - SNAPSHOT_EVERY);
    return session->wants_class &&
           class_buffer_sample(session->class_reports, session->status.round.number, tick, report);
}
