#include "server/replication/snapshot_sender.h"

#include "server/room/room.h"
#include "shared/base/memory.h"

enum {
    /* Slots take their turns in batches: a large room spreads its sending over the ticks, and a
     * small one does it all while the code is in the cache. */
    BATCH = 64,
    VIEW_EVERY = TICK_HZ / 2,
    SNAPSHOT_HEADER_MAX = 48, /* bytes, without the followed state and the crowd */
};

/* Gathers badges, so that a crowd of newcomers takes few messages. */
typedef struct {
    ClientView *view;
    PlayerInfoList player_infos;
} PlayerInfoBatch;

static void send_player_infos(PlayerInfoBatch *batch)
{
    if (batch->player_infos.count > 0)
        peer_channel_send(batch->view->peer_channel,
                          &(Message){MESSAGE_PLAYER_INFO, .player_infos = batch->player_infos});
    batch->player_infos.count = 0;
}

static void introduce(PlayerInfoBatch *batch, const Member *other)
{
    if (!other || batch->view->named[other->info.slot] == other->serial)
        return;
    batch->view->named[other->info.slot] = other->serial;
    batch->player_infos.player_infos[batch->player_infos.count++] = other->info;
    if (batch->player_infos.count == PLAYER_INFOS_MAX)
        send_player_infos(batch);
}

static Standings standings_for(ClientView *view, const Member *followed)
{
    const Room *room = view->member->room;
    Standings standings = room->ranking.table;
    const bool own = view->member->kind == MEMBER_PLAYER;
    standings.followed = ranking_standing(own ? view->member : followed);
    view->standings_tick = standings.tick;

    PlayerInfoBatch batch = {.view = view};
    for (int i = 0; i < standings.count; i++)
        introduce(&batch, room->slots[standings.leaders[i].slot]);
    standings.watcher_count = view->member->watcher_count;
    for (int i = 0; i < standings.watcher_count && i < WATCHERS_MAX; i++) {
        standings.watchers[i] = view->member->watchers[i];
        introduce(&batch, room->slots[standings.watchers[i]]);
    }
    if (standings.cup_leader != NO_SLOT)
        introduce(&batch, room->slots[standings.cup_leader]);
    send_player_infos(&batch);
    return standings;
}

static void send_round(ClientView *view, const Member *followed)
{
    Message message = {MESSAGE_ROUND, .round_update = {.round = heat_round(view->member)}};
    if (message.round_update.round.phase == PHASE_PODIUM)
        message.round_update.podium = standings_for(view, followed);
    peer_channel_send(view->peer_channel, &message);
    view->round_version = view->member->room->round_version;
}

static void report_on(PlayerInfoBatch *batch, const Member *other)
{
    introduce(batch, other);
    if (other && other->result_tick > batch->view->snapshot_tick)
        peer_channel_send(batch->view->peer_channel,
                          &(Message){MESSAGE_RESULT, .result = other->result});
}

static void send_names_and_results(ClientView *view, const Member *followed)
{
    const Room *room = view->member->room;
    const bool view_changed = view->interest_tick == room->tick;
    PlayerInfoBatch batch;
    batch.view = view;
    batch.player_infos.count = 0;
    if (view_changed || view->member->result_tick > view->snapshot_tick)
        report_on(&batch, view->member);
    report_on(&batch, followed);
    /* Looking at each member in view would miss the cache 64 times a snapshot. */
    const SlotVersion *slot_versions = room->history.slot_versions;
    for (uint32_t i = 0; i < view->interest.count; i++) {
        const uint16_t slot = view->interest.slots[i];
        const bool has_news = slot_versions[slot].result_tick > view->snapshot_tick ||
                              (view_changed && slot_versions[slot].serial != view->named[slot]);
        if (has_news && slot != view->member->info.slot)
            report_on(&batch, room->slots[slot]);
    }
    send_player_infos(&batch);
}

static void refresh_view(ClientView *view, const Member *followed)
{
    const Room *room = view->member->room;
    const Member *focus = followed ? followed : view->member->has_run ? view->member : NULL;
    const MemberRef ref = member_ref(focus);
    if (view->interest_roster_version == room->roster_version && view->focus.serial == ref.serial &&
        room->tick - view->interest_tick < VIEW_EVERY)
        return;
    interest_update(&view->interest, room, focus);
    view->focus = ref;
    view->interest_roster_version = room->roster_version;
    view->interest_tick = room->tick;
}

static void gather(EntityList *entities, const Room *room, const SentSnapshot *sent)
{
    const EntityState *frame = snapshot_history_at(&room->history, sent->tick);
    entities->count = sent->entities.count;
    for (uint32_t i = 0; i < entities->count; i++)
        entities->runs[i] = frame[sent->entities.slots[i]];
}

static SentSnapshot *sent_at(ClientView *view, uint32_t tick)
{
    return &view->sent[tick / SNAPSHOT_EVERY % SENT_MAX];
}

static void add_crowd(ClientView *view, Snapshot *snapshot, uint8_t *bytes)
{
    const Room *room = view->member->room;
    EntityList baseline;
    baseline.count = 0;
    const uint32_t age = room->tick - view->seen;
    if (age <= BASELINE_AGE_MAX && age > 0 && sent_at(view, view->seen)->tick == view->seen) {
        gather(&baseline, room, sent_at(view, view->seen));
        snapshot->baseline_age = (uint8_t)age;
    }
    SentSnapshot *sent = sent_at(view, room->tick);
    *sent = (SentSnapshot){room->tick, view->interest};
    EntityList entities;
    gather(&entities, room, sent);

    /* What does not fit beside the followed state comes with later snapshots, as deltas make room.
     */
    const size_t room_left = MESSAGE_MAX - SNAPSHOT_HEADER_MAX - snapshot->followed.state.size;
    size_t size = 0;
    while ((size = snapshot_delta_encode(&entities, &baseline, snapshot->baseline_age, bytes,
                                         room_left)) == 0 &&
           sent->entities.count > 0) {
        sent->entities.count = sent->entities.count * 3 / 4;
        gather(&entities, room, sent);
    }
    snapshot->entities = (ByteSpan){bytes, size};
}

static void send_snapshot(ClientView *view, const Member *followed)
{
    const Member *member = view->member;
    const Room *room = member->room;
    const Level *level = room_level(room);
    Message message = {MESSAGE_SNAPSHOT, .snapshot = {.tick = room->tick, .round = room->round}};
    Snapshot *snapshot = &message.snapshot;

    /* The stamp was read just before the tick after `stamp_tick`. */
    const uint32_t echo_age = room->tick - view->stamp_tick - 1;
    if (view->stamp_tick != 0 && echo_age <= ECHO_AGE_MAX) {
        snapshot->has_echo = true;
        snapshot->echo = view->stamp;
        snapshot->echo_age = (uint8_t)echo_age;
    }
    if (member->has_run) {
        const Run *run = &member->run;
        snapshot->has_own = true;
        snapshot->own = (InputAck){run->start, run->received, run->confirmed.progress.ticks,
                                   (uint32_t)game_hash(&run->confirmed, level)};
    }
    uint8_t state[STATE_BYTES_MAX];
    if (followed) {
        const Run *run = &followed->run;
        const size_t size = game_save(run_shown(run), level, true, state, sizeof state);
        snapshot->has_followed = true;
        snapshot->followed =
            (FollowedRun){followed->info.slot, run->start, run->last, {state, size}};
    }
    uint8_t entities[MESSAGE_MAX];
    add_crowd(view, snapshot, entities);
    peer_channel_send(view->peer_channel, &message);
}

static void send_exact_state(ClientView *view)
{
    const Room *room = view->member->room;
    const Run *run = &view->member->run;
    uint8_t state[STATE_BYTES_MAX];
    const size_t size = game_save(&run->confirmed, room_level(room), false, state, sizeof state);
    peer_channel_send(
        view->peer_channel,
        &(Message){MESSAGE_STATE, .exact = {{room->round, run->start}, {state, size}}});
    view->wants_state = false;
}

/* They are spread over the time between rankings, so that no tick has to send them to all. */
static bool are_standings_due(const ClientView *view)
{
    const Room *room = view->member->room;
    const uint32_t ranked = room->ranking.table.tick;
    const uint32_t wait = view->member->info.slot / 8 % (RANKING_EVERY - SNAPSHOT_EVERY);
    return view->standings_tick != ranked && room->tick >= ranked + wait &&
           room->heat.phase != PHASE_PODIUM;
}

static void feed_member(Member *member)
{
    const Room *room = member->room;
    ClientView *view = member->view;
    const Member *followed = follow_target(member);
    refresh_view(view, followed);
    send_names_and_results(view, followed);
    if (view->round_version != room->round_version)
        send_round(view, followed);
    leaderboard_feed(view);
    vote_send(view);
    send_snapshot(view, followed);
    view->snapshot_tick = room->tick;
    if (view->wants_state && member->has_run)
        send_exact_state(view);
    if (are_standings_due(view))
        peer_channel_send(
            view->peer_channel,
            &(Message){MESSAGE_STANDINGS, .standings = standings_for(view, followed)});
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++)
        file_transfer_advance(&view->transfers[kind], view->peer_channel,
                              &member->room->chunk_budget);
}

/* Between ticks the caches go cold. This loads the viewer two turns on, and what the next one
 * points to. */
static void warm_ahead(const Room *room, uint32_t slot)
{
    const uint32_t next = slot + 1;
    const uint32_t later = slot + 2;
    if (later >= room->slots_used)
        return;
    if (room->slots[later] && room->slots[later]->view)
        prefetch(room->slots[later]->view, offsetof(ClientView, sent));
    ClientView *view = room->slots[next] ? room->slots[next]->view : NULL;
    if (view) {
        prefetch(view->peer_channel, sizeof(PeerChannel));
        prefetch(sent_at(view, room->tick), sizeof(SentSnapshot));
        prefetch(sent_at(view, view->seen), sizeof(SentSnapshot));
    }
}

static uint32_t first_due(const Room *room)
{
    return room->tick % SNAPSHOT_EVERY * BATCH;
}

bool snapshot_sender_is_due(const Room *room)
{
    return first_due(room) < room->slots_used;
}

void snapshot_sender_update(Room *room)
{
    for (uint32_t first = first_due(room); first < room->slots_used;
         first += SNAPSHOT_EVERY * BATCH)
        for (uint32_t slot = first; slot < first + BATCH && slot < room->slots_used; slot++) {
            warm_ahead(room, slot);
            if (room->slots[slot] && member_is_connected(room->slots[slot]))
                feed_member(room->slots[slot]);
        }
}
