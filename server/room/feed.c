#include "server/room/feed.h"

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
    Viewer *viewer;
    Badges badges;
} Introductions;

static void send_badges(Introductions *batch)
{
    if (batch->badges.count > 0)
        wire_send(batch->viewer->wire, &(Message){MESSAGE_BADGES, .badges = batch->badges});
    batch->badges.count = 0;
}

static void introduce(Introductions *batch, const Member *other)
{
    if (!other || batch->viewer->named[other->badge.slot] == other->serial)
        return;
    batch->viewer->named[other->badge.slot] = other->serial;
    batch->badges.badges[batch->badges.count++] = other->badge;
    if (batch->badges.count == BADGES_MAX)
        send_badges(batch);
}

static Standings standings_for(Viewer *viewer, const Member *followed)
{
    const Room *room = viewer->member->room;
    Standings standings = room->ranking.table;
    const bool own = viewer->member->kind == MEMBER_PLAYER;
    standings.followed = ranking_standing(own ? viewer->member : followed);
    viewer->standings_tick = standings.tick;

    Introductions batch = {.viewer = viewer};
    for (int i = 0; i < standings.count; i++)
        introduce(&batch, room->slots[standings.leaders[i].slot]);
    standings.watcher_count = viewer->member->watcher_count;
    for (int i = 0; i < standings.watcher_count && i < WATCHERS_MAX; i++) {
        standings.watchers[i] = viewer->member->watchers[i];
        introduce(&batch, room->slots[standings.watchers[i]]);
    }
    if (standings.cup_leader != NO_SLOT)
        introduce(&batch, room->slots[standings.cup_leader]);
    send_badges(&batch);
    return standings;
}

static void send_round(Viewer *viewer, const Member *followed)
{
    Message message = {MESSAGE_ROUND, .news = {.round = heat_round(viewer->member)}};
    if (message.news.round.phase == PHASE_PODIUM)
        message.news.podium = standings_for(viewer, followed);
    wire_send(viewer->wire, &message);
    viewer->news = viewer->member->room->news;
}

static void report_on(Introductions *batch, const Member *other)
{
    introduce(batch, other);
    if (other && other->result_tick > batch->viewer->snapshot_tick)
        wire_send(batch->viewer->wire, &(Message){MESSAGE_RESULT, .result = other->result});
}

static void send_names_and_results(Viewer *viewer, const Member *followed)
{
    const Room *room = viewer->member->room;
    const bool view_changed = viewer->view_tick == room->tick;
    Introductions batch;
    batch.viewer = viewer;
    batch.badges.count = 0;
    if (view_changed || viewer->member->result_tick > viewer->snapshot_tick)
        report_on(&batch, viewer->member);
    report_on(&batch, followed);
    /* Looking at each member in view would miss the cache 64 times a snapshot. */
    const Mark *marks = room->gallery.marks;
    for (uint32_t i = 0; i < viewer->view.count; i++) {
        const uint16_t slot = viewer->view.slots[i];
        const bool has_news = marks[slot].result_tick > viewer->snapshot_tick ||
                              (view_changed && marks[slot].serial != viewer->named[slot]);
        if (has_news && slot != viewer->member->badge.slot)
            report_on(&batch, room->slots[slot]);
    }
    send_badges(&batch);
}

static void refresh_view(Viewer *viewer, const Member *followed)
{
    const Room *room = viewer->member->room;
    const Member *focus = followed ? followed : viewer->member->has_run ? viewer->member : NULL;
    const MemberRef ref = member_ref(focus);
    if (viewer->view_cast == room->cast && viewer->focus.serial == ref.serial &&
        room->tick - viewer->view_tick < VIEW_EVERY)
        return;
    interest_update(&viewer->view, room, focus);
    viewer->focus = ref;
    viewer->view_cast = room->cast;
    viewer->view_tick = room->tick;
}

static void gather(Crowd *crowd, const Room *room, const SentCrowd *sent)
{
    const Sighting *frame = gallery_frame(&room->gallery, sent->tick);
    crowd->count = sent->crowd.count;
    for (uint32_t i = 0; i < crowd->count; i++)
        crowd->runs[i] = frame[sent->crowd.slots[i]];
}

static SentCrowd *sent_at(Viewer *viewer, uint32_t tick)
{
    return &viewer->sent[tick / SNAPSHOT_EVERY % SENT_MAX];
}

static void add_crowd(Viewer *viewer, Snapshot *snapshot, uint8_t *bytes)
{
    const Room *room = viewer->member->room;
    Crowd baseline;
    baseline.count = 0;
    const uint32_t age = room->tick - viewer->seen;
    if (age <= BASELINE_AGE_MAX && age > 0 && sent_at(viewer, viewer->seen)->tick == viewer->seen) {
        gather(&baseline, room, sent_at(viewer, viewer->seen));
        snapshot->baseline_age = (uint8_t)age;
    }
    SentCrowd *sent = sent_at(viewer, room->tick);
    *sent = (SentCrowd){room->tick, viewer->view};
    Crowd crowd;
    gather(&crowd, room, sent);

    /* What does not fit beside the followed state comes with later snapshots, as deltas make room.
     */
    const size_t room_left = MESSAGE_MAX - SNAPSHOT_HEADER_MAX - snapshot->followed.state.size;
    size_t size = 0;
    while ((size = crowd_encode(&crowd, &baseline, snapshot->baseline_age, bytes, room_left)) ==
               0 &&
           sent->crowd.count > 0) {
        sent->crowd.count = sent->crowd.count * 3 / 4;
        gather(&crowd, room, sent);
    }
    snapshot->crowd = (Blob){bytes, size};
}

static void send_snapshot(Viewer *viewer, const Member *followed)
{
    const Member *member = viewer->member;
    const Room *room = member->room;
    const Level *level = room_level(room);
    Message message = {MESSAGE_SNAPSHOT, .snapshot = {.tick = room->tick, .round = room->round}};
    Snapshot *snapshot = &message.snapshot;

    /* The stamp was read just before the tick after `stamp_tick`. */
    const uint32_t echo_age = room->tick - viewer->stamp_tick - 1;
    if (viewer->stamp_tick != 0 && echo_age <= ECHO_AGE_MAX) {
        snapshot->has_echo = true;
        snapshot->echo = viewer->stamp;
        snapshot->echo_age = (uint8_t)echo_age;
    }
    if (member->has_run) {
        const Run *run = &member->run;
        snapshot->has_own = true;
        snapshot->own = (RunReport){run->start, run->received, run->confirmed.progress.ticks,
                                    (uint32_t)game_hash(&run->confirmed, level)};
    }
    uint8_t state[STATE_BYTES_MAX];
    if (followed) {
        const Run *run = &followed->run;
        const size_t size = game_save(run_shown(run), level, true, state, sizeof state);
        snapshot->has_followed = true;
        snapshot->followed =
            (FollowedRun){followed->badge.slot, run->start, run->last, {state, size}};
    }
    uint8_t crowd[MESSAGE_MAX];
    add_crowd(viewer, snapshot, crowd);
    wire_send(viewer->wire, &message);
}

static void send_exact_state(Viewer *viewer)
{
    const Room *room = viewer->member->room;
    const Run *run = &viewer->member->run;
    uint8_t state[STATE_BYTES_MAX];
    const size_t size = game_save(&run->confirmed, room_level(room), false, state, sizeof state);
    wire_send(viewer->wire,
              &(Message){MESSAGE_STATE, .exact = {{room->round, run->start}, {state, size}}});
    viewer->wants_state = false;
}

/* They are spread over the time between rankings, so that no tick has to send them to all. */
static bool are_standings_due(const Viewer *viewer)
{
    const Room *room = viewer->member->room;
    const uint32_t ranked = room->ranking.table.tick;
    const uint32_t wait = viewer->member->badge.slot / 8 % (RANKING_EVERY - SNAPSHOT_EVERY);
    return viewer->standings_tick != ranked && room->tick >= ranked + wait &&
           room->heat.phase != PHASE_PODIUM;
}

static void feed_member(Member *member)
{
    const Room *room = member->room;
    Viewer *viewer = member->viewer;
    const Member *followed = follow_target(member);
    refresh_view(viewer, followed);
    send_names_and_results(viewer, followed);
    if (viewer->news != room->news)
        send_round(viewer, followed);
    leaderboard_feed(viewer);
    vote_feed(viewer);
    send_snapshot(viewer, followed);
    viewer->snapshot_tick = room->tick;
    if (viewer->wants_state && member->has_run)
        send_exact_state(viewer);
    if (are_standings_due(viewer))
        wire_send(viewer->wire,
                  &(Message){MESSAGE_STANDINGS, .standings = standings_for(viewer, followed)});
    for (ParcelKind kind = 0; kind < PARCEL_KIND_COUNT; kind++)
        shipment_advance(&viewer->shipments[kind], viewer->wire, &member->room->chunk_budget);
}

/* Between ticks the caches go cold. This loads the viewer two turns on, and what the next one
 * points to. */
static void warm_ahead(const Room *room, uint32_t slot)
{
    const uint32_t next = slot + 1;
    const uint32_t later = slot + 2;
    if (later >= room->slots_used)
        return;
    if (room->slots[later] && room->slots[later]->viewer)
        prefetch(room->slots[later]->viewer, offsetof(Viewer, sent));
    Viewer *viewer = room->slots[next] ? room->slots[next]->viewer : NULL;
    if (viewer) {
        prefetch(viewer->wire, sizeof(Wire));
        prefetch(sent_at(viewer, room->tick), sizeof(SentCrowd));
        prefetch(sent_at(viewer, viewer->seen), sizeof(SentCrowd));
    }
}

static uint32_t first_due(const Room *room)
{
    return room->tick % SNAPSHOT_EVERY * BATCH;
}

bool feed_is_due(const Room *room)
{
    return first_due(room) < room->slots_used;
}

void feed_update(Room *room)
{
    for (uint32_t first = first_due(room); first < room->slots_used;
         first += SNAPSHOT_EVERY * BATCH)
        for (uint32_t slot = first; slot < first + BATCH && slot < room->slots_used; slot++) {
            warm_ahead(room, slot);
            if (room->slots[slot] && member_is_connected(room->slots[slot]))
                feed_member(room->slots[slot]);
        }
}
