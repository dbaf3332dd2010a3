#include "server/replication/snapshot_sender.h"

#include "server/replication/input_sender.h"
#include "server/replication/leaderboard_sender.h"
#include "server/replication/team_sender.h"
#include "server/room/class_report.h"
#include "server/room/gathering.h"
#include "server/room/heat.h"
#include "server/room/member_run.h"
#include "server/room/playable.h"
#include "server/room/ranking.h"
#include "server/room/spectate.h"
#include "shared/base/memory.h"

enum {
    INTEREST_EVERY = TICK_HZ / 2,
    SNAPSHOT_HEADER_MAX = 48, /* bytes, without the followed state and the entities */
    CREW_BYTES_MAX = 24,      /* more, for the slots and the inputs of a followed team */
};

/* Gathers PlayerInfos, so that many newcomers take few messages. */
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
    if (!other || batch->view->named[other->info.slot] == other->info_serial)
        return;
    batch->view->named[other->info.slot] = other->info_serial;
    batch->player_infos.player_infos[batch->player_infos.count++] = member_shown_info(other);
    if (batch->player_infos.count == PLAYER_INFOS_MAX)
        send_player_infos(batch);
}

static void introduce_partners(PlayerInfoBatch *batch, const Partners *partners)
{
    for (int i = 0; i < partners->count; i++)
        introduce(batch, batch->view->member->room->slots[partners->slots[i]]);
}

static bool has_partner(const Standing *standing, uint16_t slot)
{
    for (int i = 0; i < standing->partners.count; i++)
        if (standing->partners.slots[i] == slot)
            return true;
    return false;
}

/* The followed player stands for their team among the leaders. */
static Standings standings_for(ClientView *view, const Member *followed)
{
    const Room *room = view->member->room;
    Standings standings = room->ranking.table;
    const bool own = view->member->kind == MEMBER_PLAYER;
    standings.followed = ranking_standing(own ? view->member : followed);
    view->standings_tick = standings.tick;

    PlayerInfoBatch batch = {.view = view};
    for (int i = 0; i < standings.count; i++) {
        if (has_partner(&standings.leaders[i], standings.followed.slot))
            standings.leaders[i] = standings.followed;
        introduce(&batch, room->slots[standings.leaders[i].slot]);
        introduce_partners(&batch, &standings.leaders[i].partners);
    }
    introduce_partners(&batch, &standings.followed.partners);
    standings.watcher_count = view->member->spectating.watcher_count;
    for (int i = 0; i < standings.watcher_count && i < WATCHERS_MAX; i++) {
        standings.watchers[i] = view->member->spectating.watchers[i];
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

static void send_gathering(ClientView *view)
{
    const Room *room = view->member->room;
    Message message = {MESSAGE_GATHERING, .gathering = gathering_status(view->member)};
    PlayerInfoBatch batch = {.view = view};
    for (int i = 0; i < message.gathering.count; i++)
        introduce(&batch, room->slots[message.gathering.people[i].slot]);
    send_player_infos(&batch);
    peer_channel_send(view->peer_channel, &message);
    view->gathering_version = room->gathering.version;
}

static void send_cup_table(ClientView *view)
{
    const Room *room = view->member->room;
    Message message = {MESSAGE_CUP_TABLE, .cup_table = cup_table(view->member)};
    PlayerInfoBatch batch = {.view = view};
    for (int i = 0; i < message.cup_table.count; i++)
        introduce(&batch, room->slots[message.cup_table.rows[i].slot]);
    send_player_infos(&batch);
    peer_channel_send(view->peer_channel, &message);
    view->cup_version = room->cup.version;
}

/* It goes with every other snapshot. */
static bool is_class_report_due(const ClientView *view)
{
    const Room *room = view->member->room;
    return view->wants_class && view->member->kind == MEMBER_SPECTATOR &&
           room->tick % CLASS_REPORT_EVERY < SNAPSHOT_EVERY &&
           kit_game(room_level(room)->kit) == GAME_CRANE;
}

static void send_class_report(ClientView *view)
{
    const Room *room = view->member->room;
    ClassReport *report = &view->audience->class_report;
    if (report->tick != room->tick)
        class_report_make(report, room);
    PlayerInfoBatch batch = {.view = view};
    for (const CraneSummary *crane = report->cranes; crane < report->cranes + report->count;
         crane++) {
        introduce(&batch, room->slots[crane->slot]);
        if (crane->partner != NO_SLOT)
            introduce(&batch, room->slots[crane->partner]);
    }
    send_player_infos(&batch);
    peer_channel_send(view->peer_channel,
                      &(Message){MESSAGE_CLASS_REPORT, .class_report = *report});
}

/* The names and results that a client is yet to hear of. */
typedef struct {
    PlayerInfoBatch names;
    ResultBatch results;
} News;

/* The names go first, as a team's result names the partners only by their slots. */
static void send_news(News *news)
{
    PeerChannel *peer_channel = news->names.view->peer_channel;
    ResultBatch *results = &news->results;
    send_player_infos(&news->names);
    if (results->count > 1 && message_exists(MESSAGE_RESULTS, peer_channel->protocol))
        peer_channel_send(peer_channel, &(Message){MESSAGE_RESULTS, .results = *results});
    else
        for (int i = 0; i < results->count; i++)
            peer_channel_send(peer_channel,
                              &(Message){MESSAGE_RESULT, .result = results->items[i]});
    results->count = 0;
}

static void report_on(News *news, const Member *other)
{
    introduce(&news->names, other);
    if (!other || other->result_tick <= news->names.view->snapshot_tick)
        return;
    introduce_partners(&news->names, &other->result.partners);
    news->results.items[news->results.count++] = other->result;
    if (news->results.count == BATCHED_RESULTS_MAX)
        send_news(news);
}

static void send_names_and_results(ClientView *view, const Member *followed)
{
    const Room *room = view->member->room;
    const bool interest_changed = view->interest_tick == room->tick;
    News news; /* not zeroed, as it is large and mostly stays empty */
    news.names.view = view;
    news.names.player_infos.count = news.results.count = 0;
    if (interest_changed || view->member->result_tick > view->snapshot_tick)
        report_on(&news, view->member);
    report_on(&news, followed);
    const TeamRun *team_run = (followed ? followed : view->member)->team_run;
    for (int seat = 0; team_run && seat < SEATS_MAX; seat++)
        introduce(&news.names, team_run->crew[seat]);
    /* Looking at each member in view would miss the cache 64 times a snapshot. */
    const SlotVersion *slot_versions = view->audience->history.slot_versions;
    for (uint32_t i = 0; i < view->interest.count; i++) {
        const uint16_t slot = view->interest.slots[i];
        const bool has_news =
            slot_versions[slot].result_tick > view->snapshot_tick ||
            (interest_changed && slot_versions[slot].info_serial != view->named[slot]);
        if (has_news && slot != view->member->info.slot)
            report_on(&news, room->slots[slot]);
    }
    send_news(&news);
}

static void refresh_interest(ClientView *view, const Member *followed)
{
    const Room *room = view->member->room;
    const Member *focus = followed ? followed : view->member->has_run ? view->member : NULL;
    const MemberRef ref = member_ref(focus);
    if (view->interest_roster_version == room->roster_version && view->focus.serial == ref.serial &&
        room->tick - view->interest_tick < INTEREST_EVERY)
        return;
    interest_update(&view->interest, room, &view->audience->history, focus);
    view->focus = ref;
    view->interest_roster_version = room->roster_version;
    view->interest_tick = room->tick;
}

static void gather(EntityList *entities, const ClientView *view, const SentSnapshot *sent)
{
    const EntityState *frame = snapshot_history_at(&view->audience->history, sent->tick);
    entities->count = sent->entities.count;
    for (uint32_t i = 0; i < entities->count; i++)
        entities->runs[i] = frame[sent->entities.slots[i]];
}

static SentSnapshot *sent_at(ClientView *view, uint32_t tick)
{
    return &view->sent[tick / SNAPSHOT_EVERY % SENT_MAX];
}

static size_t encode_entities(ClientView *view, SentSnapshot *sent, const SentSnapshot *baseline,
                              uint8_t *out, size_t size)
{
    if (view->peer_channel->protocol.version >= 2)
        return dead_reckoning_encode(&view->audience->history.frames, sent, baseline, out, size);
    EntityList before;
    EntityList now;
    gather(&before, view, baseline);
    gather(&now, view, sent);
    return snapshot_delta_encode(&now, &before, sent->baseline_age, out, size);
}

static void add_entities(ClientView *view, Snapshot *snapshot, uint8_t *bytes)
{
    static const SentSnapshot none = {0};
    const Room *room = view->member->room;
    const SentSnapshot *baseline = &none;
    const uint32_t age = room->tick - view->seen;
    if (age <= BASELINE_AGE_MAX && age > 0 && sent_at(view, view->seen)->tick == view->seen) {
        baseline = sent_at(view, view->seen);
        snapshot->baseline_age = (uint8_t)age;
    }
    SentSnapshot sent = {room->tick, snapshot->baseline_age, .entities = view->interest};

    /* Entities that do not fit are sent in later snapshots, once deltas have made room. */
    const size_t room_left = MESSAGE_MAX - SNAPSHOT_HEADER_MAX - snapshot->followed.state.size -
                             (snapshot->followed.crew.count > 0 ? CREW_BYTES_MAX : 0);
    size_t size = 0;
    while ((size = encode_entities(view, &sent, baseline, bytes, room_left)) == 0 &&
           sent.entities.count > 0)
        sent.entities.count = sent.entities.count * 3 / 4;
    *sent_at(view, room->tick) = sent;
    snapshot->entities = (ByteSpan){bytes, size};
}

static void send_snapshot(ClientView *view, const Member *followed)
{
    const Member *member = view->member;
    const Room *room = member->room;
    const Level *level = room_level(room);
    Message message = {MESSAGE_SNAPSHOT, .snapshot = {.tick = room->tick, .round = room->round}};
    Snapshot *snapshot = &message.snapshot;

    const uint32_t tick_after_stamp = view->stamp_tick + view->stamp_overdue_ticks + 1;
    const uint32_t echo_age = room->tick - tick_after_stamp;
    if (view->stamp_tick != 0 && echo_age <= ECHO_AGE_MAX) {
        snapshot->has_echo = true;
        snapshot->echo = view->stamp;
        snapshot->echo_age = (uint8_t)echo_age;
    }
    if (member->has_run) {
        const Run *run = member->run;
        snapshot->has_own = true;
        snapshot->own =
            (InputAck){run->start, run->seats[member->run_seat].received,
                       run->confirmed.progress.ticks, (uint32_t)game_hash(&run->confirmed, level)};
    }
    uint8_t state[STATE_BYTES_MAX];
    if (followed) {
        const Run *run = followed->run;
        const Crew crew = member_crew(followed);
        const size_t size = game_save(run_shown(run), level, true, state,
                                      sizeof state - (crew.count > 0 ? CREW_BYTES_MAX : 0));
        /* Only a team with nearly every rope bent at every corner, among many props, is too large.
         */
        snapshot->has_followed = size > 0;
        snapshot->followed =
            (FollowedRun){followed->info.slot, run->start, run->last, {state, size}, crew};
    }
    uint8_t entities[MESSAGE_MAX];
    add_entities(view, snapshot, entities);
    peer_channel_send(view->peer_channel, &message);
}

static void send_full_state(ClientView *view)
{
    const Room *room = view->member->room;
    const Run *run = view->member->run;
    uint8_t state[STATE_BYTES_MAX];
    const size_t size = game_save(&run->confirmed, room_level(room), false, state, sizeof state);
    peer_channel_send(
        view->peer_channel,
        &(Message){MESSAGE_STATE, .exact = {{room->round, run->start}, {state, size}}});
    view->wants_state = false;
}

/* Standings are spread over the time between rankings, so that no tick has to send them to all. */
static bool are_standings_due(const ClientView *view)
{
    const Room *room = view->member->room;
    const uint32_t ranked = room->ranking.table.tick;
    const uint32_t wait = view->member->info.slot / 8 % (RANKING_EVERY - SNAPSHOT_EVERY);
    return view->standings_tick != ranked && room->tick >= ranked + wait &&
           room->heat.phase != PHASE_PODIUM;
}

static void send_vote_options(const RoomConfig *config, PeerChannel *peer_channel)
{
    for (size_t first = 0; first < config->rotation_count; first += CHOICES_PER_PAGE) {
        Message message = {MESSAGE_VOTE_OPTIONS, .page = {.first = (uint8_t)first}};
        for (size_t i = first; i < config->rotation_count && i < first + CHOICES_PER_PAGE; i++) {
            const Course *course = config->rotation[i]->course;
            VoteOption *option = &message.page.choices[message.page.count++];
            text_copy(option->name, sizeof option->name, course->name);
            text_copy(option->title, sizeof option->title, course->title);
        }
        peer_channel_send(peer_channel, &message);
    }
}

static void send_vote(ClientView *view)
{
    const Member *member = view->member;
    const Rotation *rotation = &member->room->rotation;
    const uint8_t own = member->vote.cast ? member->vote.choice : NO_CHOICE;
    if (view->vote_options_version != rotation->list_version)
        send_vote_options(&rotation->active, view->peer_channel);
    if (view->vote_version != rotation->status_version || view->vote_choice != own) {
        Message message = {MESSAGE_VOTE_STATUS, .vote_status = rotation->status};
        message.vote_status.own = own;
        peer_channel_send(view->peer_channel, &message);
    }
    view->vote_options_version = rotation->list_version;
    view->vote_version = rotation->status_version;
    view->vote_choice = own;
}

static void update_client(ClientView *view)
{
    Member *member = view->member;
    const Room *room = member->room;
    const Member *followed = spectate_target(member);
    refresh_interest(view, followed);
    send_names_and_results(view, followed);
    if (view->gathering_version != room->gathering.version && member_sees_gathering(member))
        send_gathering(view);
    if (view->cup_version != room->cup.version && member_sees_gathering(member))
        send_cup_table(view);
    if (view->round_version != room->round_version && !playable_sits_out(member))
        send_round(view, followed);
    team_sender_update(view);
    leaderboard_send(view);
    send_vote(view);
    if (member->team_run)
        input_sender_update(view);
    send_snapshot(view, followed);
    view->snapshot_tick = room->tick;
    if (is_class_report_due(view))
        send_class_report(view);
    if (view->wants_state && member->has_run && !member->team_run)
        send_full_state(view);
    if (are_standings_due(view))
        peer_channel_send(
            view->peer_channel,
            &(Message){MESSAGE_STANDINGS, .standings = standings_for(view, followed)});
    FileTransfer *art = &view->transfers[DOWNLOAD_ART];
    if (art->buffer && !course_hash_equal(art->id.course, room_course(room)->course->hash))
        file_transfer_begin(art, art->id, NULL, view->peer_channel); /* the room has moved on */
    for (DownloadKind kind = 0; kind < DOWNLOAD_KIND_COUNT; kind++)
        file_transfer_advance(&view->transfers[kind], view->peer_channel,
                              &view->audience->chunk_budget);
}

/* Caches go cold between ticks. This loads the view that is two slots on, and what the next view
 * points to. */
PREFETCHER void prefetch_ahead(const RoomAudience *audience, uint32_t slot)
{
    if (slot + 2 >= audience->room->slots_used)
        return;
    if (audience->views[slot + 2])
        prefetch(audience->views[slot + 2], offsetof(ClientView, sent));
    ClientView *next = audience->views[slot + 1];
    if (next && next->peer_channel) {
        prefetch(next->peer_channel, sizeof(PeerChannel));
        prefetch(sent_at(next, audience->room->tick), sizeof(SentSnapshot));
        prefetch(sent_at(next, next->seen), sizeof(SentSnapshot));
        prefetch(&next->member->teaming, sizeof next->member->teaming.version);
        member_prefetch(next->member);
    }
}

void snapshot_sender_update(RoomAudience *audience)
{
    const Room *room = audience->room;
    const uint32_t first_due = room->tick % SNAPSHOT_EVERY * SNAPSHOT_BATCH;
    if (first_due >= room->slots_used)
        return;
    snapshot_history_update(&audience->history, room);
    for (uint32_t first = first_due; first < room->slots_used;
         first += SNAPSHOT_EVERY * SNAPSHOT_BATCH)
        for (uint32_t slot = first; slot < first + SNAPSHOT_BATCH && slot < room->slots_used;
             slot++) {
            prefetch_ahead(audience, slot);
            ClientView *view = audience->views[slot];
            if (view && view->peer_channel)
                update_client(view);
        }
}
