#include "client/net/session_internal.h"

#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

static const double input_interval = 1.0 / 30;
static const double ack_interval = 1.0 / 10; /* with no run, there are only snapshots to answer */

/* A finisher sees their own finish for this long before being shown the others. */
enum { LAP_OF_HONOUR_TICKS = 2 * TICK_HZ };

static bool set_destination(ConnectParams *params, const SessionConfig *config, Error *error)
{
    if (!name_check(config->name, error))
        return false;
    if (config->room && !name_check(config->room, error))
        return error_within(error, "the room");
    *params = (ConnectParams){.own_server = config->own_server,
                              .version = PROTOCOL_VERSION,
                              .join = {.bot = config->bot, .spectator = config->spectator}};
    text_copy(params->address, sizeof params->address, config->address);
    text_copy(params->join.name, sizeof params->join.name, config->name);
    text_copy(params->join.room, sizeof params->join.room, config->room ? config->room : "");
    params->opener = config->opener;
    params->bad_link = config->bad_link;
    params->password = config->password;
    return true;
}

/* The parts of a destination that take the disk or the resolver. */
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
    lookup->found = params->opener.open || address_of_server(params->address, DEFAULT_PORT,
                                                             &params->server, &lookup->error);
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
    session->input = config->spectator ? NULL : config->input;
    session->source = config->input;
    session->status.spectator = config->spectator;
    session->status.vote_status = (VoteStatus){.own = NO_CHOICE, .next = NO_CHOICE};
    session->context = config->context;
    session->status.slot = NO_SLOT;
    session->given = config->course ? course_retain(config->course) : NULL;
    session->course_cache =
        config->course_cache ? config->course_cache : &session->own_course_cache;
    if (set_destination(&session->params, config, error)) {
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
    job_release(&session->record.check);
    job_release(&session->best.check);
    connection_close(&session->connection);
    connection_close(&session->pending);
    course_release(session->course);
    course_release(session->given);
    course_cache_clear(&session->own_course_cache);
    session_cancel_downloads(session);
    replay_destroy(&session->record.replay);
    replay_destroy(&session->best.replay);
    free(session->player_infos);
    free(session);
}

void session_send(Session *session, Message *message)
{
    if (message->type == MESSAGE_DOWNLOAD_REQUEST)
        session->download_moved = session->now;
    if (session->connection.welcomed)
        peer_channel_send(&session->connection.peer_channel, message);
}

void session_cancel_downloads(Session *session)
{
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++)
        download_cancel(&session->downloads[kind]);
    session->record.asked_ms = 0;
    session->best.asked_ms = 0;
}

void session_fail(Session *session, const Error *error)
{
    session->status.state = SESSION_FAILED;
    session->status.failure = *error;
}

void session_lose(Session *session, const Connection *connection)
{
    session->status.cause = connection->cause;
    session_fail(session, &connection->failure);
}

static void send_inputs(Session *session, double now)
{
    if (now < session->next_send)
        return;
    const double interval = session->input ? input_interval : ack_interval;
    session->next_send = max_real(session->next_send + interval, now + interval / 4);
    Message message = {MESSAGE_INPUTS, .inputs = {.stamp = clock_sync_stamp(now),
                                                  .has_seen = session->snapshots.newest != 0,
                                                  .seen = (uint16_t)session->snapshots.newest}};
    if (session->prediction.active)
        prediction_write_inputs(&session->prediction, &message.inputs);
    session_send(session, &message);
}

static void refresh_status(Session *session)
{
    const ClockSync *clock_sync = &session->clock_sync;
    const TransportTotals totals = transport_totals(session->connection.peer_channel.transport);
    NetStats *stats = &session->status.stats;
    session->status.tick =
        session->input ? clock_sync->predicted.tick : clock_sync->interpolated.tick;
    session->status.downloaded = download_share(&session->downloads[DOWNLOAD_COURSE]);
    stats->rejected = session->earlier.rejected + session->connection.rejected;
    stats->down_bytes = session->earlier.down_bytes + totals.received_bytes;
    stats->up_bytes = session->earlier.up_bytes + totals.sent_bytes;
    stats->rtt = clock_sync->rtt * TICK_SECONDS;
    stats->delay = clock_sync_delay(clock_sync) * TICK_SECONDS;
    stats->loss = clock_sync->loss;
    stats->lead_target = clock_sync_margin(clock_sync);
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
        session_lose(session, connection);
    if (session->status.state != SESSION_FAILED)
        reconnect_update(session, now);
    if (session->status.state == SESSION_FAILED)
        return;

    const double seconds = now - session->clock_sync.updated;
    clock_sync_update(&session->clock_sync, now);
    own_run_update(session, seconds);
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
    return true;
}

PlayerInfo session_player_info(const Session *session, uint16_t slot)
{
    return slot < session->player_info_count ? session->player_infos[slot]
                                             : (PlayerInfo){.slot = slot};
}

static void focus_on_own_run(const Session *session, Scene *scene)
{
    const Prediction *prediction = &session->prediction;
    const double age = session->clock_sync.predicted.tick - prediction->id.start;
    const uint32_t ticks = prediction->state.progress.ticks;
    if (!prediction->active || (scene->has_focus && age > ticks + LAP_OF_HONOUR_TICKS))
        return;
    scene->has_focus = true;
    scene->focus_is_own = true;
    scene->focus_who.slot = session->status.slot;
    scene->focus_input = prediction_last_input(prediction);
    scene->focus_offset = prediction->offset;
    scene->focus_tick = session->clock_sync.predicted.tick;
    /* Blending backwards from the newest state shows a hook or a jump in the frame that made it. */
    scene->focus = prediction->state;
    game_blend(&scene->focus, &prediction->previous, clamp(ticks - age, 0, 1),
               &session->course->level);
}

void session_scene(const Session *session, Scene *scene)
{
    *scene = (Scene){.course = session->course, .tick = session->clock_sync.interpolated.tick};
    if (!session->course || !session->clock_sync.running)
        return;
    interpolate_scene(&session->snapshots, session->status.round.number, &session->course->level,
                      scene);
    focus_on_own_run(session, scene);
    scene->focus_who = session_player_info(session, scene->focus_who.slot);

    int count = 0;
    for (int i = 0; i < scene->rival_count; i++) {
        const uint16_t slot = scene->rivals[i].who.slot;
        if (scene->has_focus && slot == scene->focus_who.slot)
            continue;
        scene->rivals[count] = scene->rivals[i];
        scene->rivals[count++].who = session_player_info(session, slot);
    }
    scene->rival_count = count;
}

void session_restart(Session *session)
{
    session->restart_wanted = !session->status.round.entrant;
}

void session_ready(Session *session)
{
    SessionStatus *status = &session->status;
    if (status->state != SESSION_JOINED || status->ready)
        return;
    status->ready = true;
    session_send(session, &(Message){MESSAGE_READY, .round_number = status->round.number});
}

void session_follow_next(Session *session, int step)
{
    const Follow follow = {.kind = step < 0 ? FOLLOW_PREVIOUS : FOLLOW_NEXT};
    session->status.wanted[0] = '\0';
    session_send(session, &(Message){MESSAGE_FOLLOW, .follow = follow});
}

void session_follow_slot(Session *session, uint16_t slot)
{
    session->status.wanted[0] = '\0';
    session_send(session, &(Message){MESSAGE_FOLLOW, .follow = {FOLLOW_SLOT, .slot = slot}});
}

void session_follow(Session *session, const char *name)
{
    Follow follow = {.kind = FOLLOW_NAME};
    text_copy(follow.name, sizeof follow.name, name);
    memcpy(session->status.wanted, follow.name, sizeof follow.name);
    session_send(session, &(Message){MESSAGE_FOLLOW, .follow = follow});
}
