#include "client/net/broadcast/follower.h"

#include "client/net/broadcast/aired_scene.h"
#include "client/net/broadcast/course_feed.h"
#include "client/net/broadcast/mishap_search.h"

#include <stdlib.h>

/* Seconds from the live playhead to the end of the newest segment: where it starts, beyond which it
 * plays a little faster, and beyond which it jumps. */
static const double live_margin = 1.5, hurry_margin = 2.5, jump_margin = 3.75, hurry_speed = 1.25;
static const double run_up_seconds = 2, quiet_after_seconds = 4, frame_seconds_max = 0.5;

struct Follower {
    FollowerDef def; /* without its texts */
    FollowerStatus status;
    double now;

    SegmentFeed segments;
    CourseFeed courses;
    Segment scratch;

    Course *course; /* of the segment at the playhead; NULL before the first */
    uint32_t number;
    uint16_t ranked;
    Round closing_round; /* the round as that segment ends */
    SegmentPlayer player;
    bool in_gap; /* the last segment was missing */

    uint32_t target; /* while seeking: the segment, and how far into it */
    double target_share;
    MishapSearch search;

    char wanted[NAME_SIZE]; /* by follower_follow: nobody else will do */
    char chosen[NAME_SIZE]; /* from among those on air: another is shown in their absence */
};

static void tell(const Follower *follower, AiredEvent event)
{
    if (follower->def.listener)
        follower->def.listener(follower->def.context, &event);
}

static void tell_notice(const Follower *follower, const char *text)
{
    tell(follower, (AiredEvent){AIRED_NOTICE, .text = text});
}

static void hear_run(void *context, RunNews news, const AiredRun *run)
{
    const Follower *follower = context;
    const PlayerInfo *who = aired_run_player(run);
    if (news == RUN_DIVERGED) {
        char text[NAME_SIZE + 64];
        text_format(text, sizeof text, "The run of %s does not match the server's", who->name);
        tell(follower, (AiredEvent){AIRED_MISMATCH, .text = text});
    } else if (!follower->status.seeking) {
        const Progress *progress = &run->state.progress;
        const char *name = follower->wanted[0] ? follower->wanted : follower->status.followed;
        tell(follower, (AiredEvent){news == RUN_FINISHED ? AIRED_FINISH : AIRED_MISHAP,
                                    {*who, run->clip.start, progress->ticks, progress->time_ms,
                                     game_hash(&run->state, &follower->course->level),
                                     run->clip.entrant, aired_run_partners(run)},
                                    .followed = aired_run_seat(run, name) >= 0});
    }
}

Follower *follower_create(const FollowerDef *def)
{
    Follower *follower = allocate(1, sizeof *follower);
    follower->def = *def;
    follower->def.room = follower->def.follow = NULL;
    follower->player = (SegmentPlayer){.listener = hear_run, .context = follower};
    text_copy(follower->segments.room, NAME_SIZE, def->room ? def->room : "");
    text_copy(follower->wanted, NAME_SIZE, def->follow ? def->follow : "");
    return follower;
}

void follower_destroy(Follower *follower)
{
    segment_player_clear(&follower->player);
    mishap_search_destroy(&follower->search);
    segment_feed_destroy(&follower->segments);
    course_feed_destroy(&follower->courses);
    course_release(follower->course);
    free(follower);
}

static AiredSeat seat_to_follow(const Follower *follower, const RunOrder *order)
{
    const AiredSeat asked =
        run_order_find(order, follower->wanted[0] ? follower->wanted : follower->chosen);
    if (asked.run || follower->wanted[0] || order->count == 0)
        return asked;
    const PlayerInfo *best = aired_run_player(order->runs[0]);
    for (int i = 1; i < order->count && best->bot; i++)
        if (!aired_run_player(order->runs[i])->bot)
            best = aired_run_player(order->runs[i]);
    const AiredSeat present = run_order_find(order, follower->status.followed);
    if (present.run && (best->bot || !present.run->clip.players[present.seat].bot))
        return present;
    return run_order_find(order, best->name);
}

static void refresh_standings(Follower *follower)
{
    FollowerStatus *status = &follower->status;
    const RunOrder order = run_order_of(&follower->player);
    const AiredSeat seat = seat_to_follow(follower, &order);
    text_copy(status->followed, NAME_SIZE, seat.run ? seat.run->clip.players[seat.seat].name : "");
    status->standings = aired_standings(&order, seat, status->round.phase);
    status->on_air = order.count;
    status->standings.ranked = follower->ranked;
}

static void show_round(Follower *follower)
{
    Round *shown = &follower->status.round;
    const Round *round = &follower->closing_round;
    const bool news = shown->number != round->number || shown->phase != round->phase;
    *shown = *round;
    if (news && !follower->status.seeking) {
        refresh_standings(follower);
        tell(follower, (AiredEvent){.kind = AIRED_ROUND});
    }
}

/* Moves to the start of the segment in `scratch`. Returns false while its course is on its way. */
static bool enter_segment(Follower *follower)
{
    const Segment *segment = &follower->scratch;
    if (!follower->course || !course_hash_equal(follower->course->hash, segment->round.hash)) {
        Course *course = course_feed_get(&follower->courses, &segment->round);
        if (!course)
            return false;
        segment_player_clear(&follower->player);
        course_release(follower->course);
        follower->course = course;
        follower->status.game = kit_game(course->level.kit);
    }
    follower->courses.lacking = false;
    follower->courses.trouble = (Error){0};
    if (!follower->def.unpaced)
        course_feed_dress(&follower->courses, follower->course, segment->meta);
    segment_player_enter(&follower->player, segment, &follower->course->level);
    follower->number = segment->number;
    follower->ranked = segment->ranked;
    follower->closing_round = segment->round;
    follower->in_gap = false;
    /* A podium waits for the segment's end, and so for the finish that brought it. */
    if (segment->round.phase != PHASE_PODIUM || follower->status.seeking)
        show_round(follower);
    return true;
}

static void start_seek(Follower *follower, double position)
{
    const BroadcastIndex *index = &follower->segments.index;
    position = clamp(position, index->first, index->next);
    follower->target = (uint32_t)max_real(ceil(position) - 1, index->first);
    follower->target_share = position - follower->target;
    follower->status.position = position;
    follower->status.seeking = true;
    follower->status.searching = false;
}

/* The segment from which the target can be stepped to: a key segment, or else the first after a
 * gap. Returns false until it and all up to the target have come. */
static bool find_entry(Follower *follower, uint32_t *entry)
{
    SegmentFeed *feed = &follower->segments;
    if (follower->target < feed->index.first)
        start_seek(follower, feed->index.first);
    while (segment_feed_get(feed, follower->target, &follower->scratch) == SEGMENT_MISSING) {
        follower->target++;
        follower->target_share = 0;
    }
    for (*entry = follower->target;; --*entry) {
        const SegmentOutcome outcome = segment_feed_get(feed, *entry, &follower->scratch);
        if (outcome == SEGMENT_MISSING)
            ++*entry;
        if (outcome != SEGMENT_READY || follower->scratch.key)
            return outcome != SEGMENT_PENDING;
    }
}

/* What was shown stays until the jump can be made in one go. */
static void continue_seek(Follower *follower)
{
    uint32_t entry;
    if (!find_entry(follower, &entry))
        return;
    for (uint32_t number = entry; number <= follower->target; number++) {
        segment_feed_get(&follower->segments, number, &follower->scratch);
        if (number == entry && follower->course &&
            course_hash_equal(follower->course->hash, follower->scratch.round.hash))
            segment_player_clear(&follower->player);
        if (!enter_segment(follower))
            return;
        segment_player_advance(&follower->player,
                               number < follower->target ? 1 : follower->target_share);
    }
    follower->status.seeking = false;
    follower->status.jumps++;
    refresh_standings(follower);
    tell(follower, (AiredEvent){.kind = AIRED_ROUND});
}

/* Returns false if it has to wait. */
static bool enter_next_segment(Follower *follower)
{
    SegmentFeed *feed = &follower->segments;
    const uint32_t next = follower->number + 1;
    const SegmentOutcome outcome = segment_feed_get(feed, next, &follower->scratch);
    if (outcome != SEGMENT_MISSING)
        return outcome == SEGMENT_READY && enter_segment(follower);
    if (!follower->in_gap)
        tell_notice(follower, next < feed->index.first
                                  ? "That part of the broadcast is no longer kept, so it is skipped"
                                  : "A part of the broadcast is missing, so it is skipped");
    follower->in_gap = true;
    /* The picture holds still until every run can be taken up again. */
    const uint32_t key = next - next % SEGMENT_KEY_EVERY + SEGMENT_KEY_EVERY;
    follower->target = follower->def.unpaced ? next + 1 : key;
    follower->target_share = 0;
    follower->status.seeking = true;
    return false;
}

static void play(Follower *follower, double seconds)
{
    SegmentPlayer *player = &follower->player;
    for (double ticks = seconds * TICK_HZ; ticks > 0;) {
        if (player->share >= 1 && !enter_next_segment(follower))
            return;
        const double left = (1 - player->share) * player->ticks;
        segment_player_advance(player, ticks >= left ? 1 : player->share + ticks / player->ticks);
        if (player->share >= 1)
            show_round(follower);
        ticks -= left;
    }
}

static void continue_search(Follower *follower)
{
    FollowerStatus *status = &follower->status;
    MishapSearch *search = &follower->search;
    const SearchOutcome outcome =
        mishap_search_continue(search, &follower->segments, follower->course, &follower->scratch);
    status->searching = outcome == SEARCH_GOING;
    if (outcome == SEARCH_FOUND) {
        text_copy(follower->chosen, NAME_SIZE, search->name);
        start_seek(follower, search->found - run_up_seconds);
        status->live = status->paused = false;
    } else if (outcome == SEARCH_NONE) {
        char text[NAME_SIZE + 64];
        text_format(text, sizeof text, "%s has no earlier %s to go back to", search->name,
                    status->game == GAME_CRANE ? "strike" : "fall");
        tell_notice(follower, text);
    }
}

static void move_playhead(Follower *follower, double seconds)
{
    const FollowerStatus *status = &follower->status;
    const double behind = status->newest - status->position;
    if (follower->def.unpaced)
        play(follower, SEGMENT_KEY_EVERY);
    else if (status->live && behind > jump_margin)
        follower_catch_up(follower);
    else
        play(follower, status->live && behind > hurry_margin ? hurry_speed * seconds : seconds);
}

static void refresh_status(Follower *follower)
{
    FollowerStatus *status = &follower->status;
    const SegmentFeed *feed = &follower->segments;
    if (!status->trouble.text[0])
        status->trouble_since = follower->now;
    status->trouble = feed->trouble.text[0] ? feed->trouble : follower->courses.trouble;
    status->position = status->seeking ? follower->target + follower->target_share
                                       : follower->number + follower->player.share;
    status->quiet = status->connected && !status->trouble.text[0] &&
                    status->position >= status->newest &&
                    follower->now > feed->advanced_at + quiet_after_seconds;
    refresh_standings(follower);
}

void follower_update(Follower *follower, double now)
{
    const FollowerStatus *status = &follower->status;
    const double seconds = clamp(now - follower->now, 0, frame_seconds_max);
    follower->now = now;
    if (status->searching)
        continue_search(follower);
    else if (status->seeking)
        continue_seek(follower);
    else if (status->connected && !status->paused)
        move_playhead(follower, seconds);
    refresh_status(follower);
}

static void start_stream(Follower *follower)
{
    FollowerStatus *status = &follower->status;
    const uint32_t rewind = follower->def.rewind_seconds;
    const bool again = status->connected;
    status->connected = true;
    if (again)
        tell_notice(follower, "The broadcast has started again");
    if (again && follower->def.unpaced)
        start_seek(follower, status->oldest);
    else if (!again && (follower->def.unpaced || rewind > 0))
        start_seek(follower, status->newest - rewind);
    else
        follower_catch_up(follower);
}

bool follower_request(Follower *follower, FetchLane lane, double now, BroadcastRequest *request)
{
    if (lane == LANE_INDEX)
        return segment_feed_index_request(&follower->segments, now, request);
    if (lane == LANE_SEGMENT)
        return segment_feed_segment_request(&follower->segments, now, request);
    return course_feed_request(&follower->courses, now, request);
}

void follower_receive(Follower *follower, FetchLane lane, const FetchResult *result, double now)
{
    if (lane == LANE_SEGMENT) {
        segment_feed_take_segment(&follower->segments, result, now);
    } else if (lane == LANE_FILE) {
        course_feed_take(&follower->courses, result, now);
    } else {
        const bool is_new = segment_feed_take_index(&follower->segments, result, now);
        const BroadcastIndex *index = &follower->segments.index;
        follower->status.oldest = index->first;
        follower->status.newest = index->next;
        follower->status.delay_seconds = index->delay_seconds;
        if (is_new)
            start_stream(follower);
    }
}

const FollowerStatus *follower_status(const Follower *follower)
{
    return &follower->status;
}

void follower_scene(const Follower *follower, Scene *scene)
{
    const SegmentPlayer *player = &follower->player;
    if (!follower->course) {
        *scene = (Scene){0};
        return;
    }
    const RunOrder order = run_order_of(player);
    aired_scene(&order, seat_to_follow(follower, &order),
                course_feed_shown(&follower->courses, follower->course),
                player->tick + player->share * player->ticks, scene);
}

static PlayerInfo player_in_slot(const void *source, uint16_t slot)
{
    const SegmentPlayer *player = &((const Follower *)source)->player;
    for (int i = 0; i < player->count; i++)
        for (int seat = 0; seat < player->runs[i]->clip.seats; seat++)
            if (player->runs[i]->clip.players[seat].slot == slot)
                return player->runs[i]->clip.players[seat];
    return (PlayerInfo){.slot = slot};
}

RoomView follower_room_view(const Follower *follower)
{
    static const uint16_t no_slot = NO_SLOT;
    const FollowerStatus *status = &follower->status;
    return (RoomView){&status->round,   &status->standings, &no_slot,
                      follower->wanted, follower,           player_in_slot};
}

static void choose_slot(void *source, uint16_t slot)
{
    Follower *follower = source;
    follower->wanted[0] = '\0';
    text_copy(follower->chosen, NAME_SIZE, player_in_slot(follower, slot).name);
    refresh_standings(follower);
}

/* In the order of their slots, which holds still while places change. */
static void choose_next(void *source, int step)
{
    const Follower *follower = source;
    const RunOrder order = run_order_of(&follower->player);
    const uint16_t from = follower->status.standings.followed.slot;
    uint16_t next = NO_SLOT;
    uint32_t least = UINT32_MAX;
    for (int i = 0; i < order.count; i++) {
        const uint16_t slot = aired_run_player(order.runs[i])->slot;
        const uint16_t distance = (uint16_t)(step * (slot - from) - 1);
        if (distance < least) {
            least = distance;
            next = slot;
        }
    }
    if (next != NO_SLOT)
        choose_slot(source, next);
}

RunChooser follower_run_chooser(Follower *follower)
{
    return (RunChooser){follower, choose_slot, choose_next};
}

void follower_follow(Follower *follower, const char *name)
{
    text_copy(follower->wanted, NAME_SIZE, name);
    follower->chosen[0] = '\0';
    refresh_standings(follower);
}

void follower_pause(Follower *follower, bool paused)
{
    follower->status.paused = paused;
    follower->status.live &= !paused;
    follower->status.searching = false;
}

void follower_seek(Follower *follower, double position)
{
    FollowerStatus *status = &follower->status;
    if (!status->connected)
        return;
    status->live = !status->paused && position >= status->newest - live_margin;
    start_seek(follower, status->live ? status->newest - live_margin : position);
}

void follower_rewind_to_mishap(Follower *follower)
{
    FollowerStatus *status = &follower->status;
    const char *name = follower->wanted[0] ? follower->wanted : status->followed;
    if (!follower->course || !name[0] || status->searching)
        return;
    mishap_search_start(&follower->search, name, min_real(status->position, status->newest));
    status->searching = true;
}

void follower_catch_up(Follower *follower)
{
    follower->status.paused = false;
    follower_seek(follower, follower->status.newest);
}
