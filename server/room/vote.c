#include "server/room/vote.h"

#include "server/replication/client_view.h"
#include "server/room/room.h"
#include "shared/platform/log.h"

#include <assert.h>
#include <string.h>

enum {
    COUNT_EVERY = TICK_HZ / 4,    /* which also bounds how often a room is sent the tally */
    LINGER_TICKS = 2 * TICK_HZ,   /* for a finisher to see the result */
    STALLED_TICKS = 10 * TICK_HZ, /* without play, after which a run is not waited for */
};

static bool is_between_heats(const Room *room)
{
    return room->heat.phase == PHASE_OPEN || room->heat.phase == PHASE_WARMUP;
}

static bool holds_up_change(const Member *member)
{
    const Room *room = member->room;
    if (member->kind != MEMBER_PLAYER || member->departed || !member->has_run ||
        member->run.start > room->vote.decided_tick)
        return false;
    if (member->run.confirmed.progress.finished)
        return room->tick < member->result_tick + LINGER_TICKS;
    return member->active > member->run.start && room->tick < member->active + STALLED_TICKS;
}

static bool is_elector(const Member *member)
{
    if (member->info.bot || member->departed)
        return false;
    return member->has_voted || (member->kind == MEMBER_PLAYER &&
                                 member->room->tick < member->present + VOTE_ABSENT_TICKS);
}

/* Of those with the most votes, the one that the rotation would reach first. */
static uint8_t favourite(const VoteStatus *vote_status)
{
    int best = (vote_status->current + 1) % vote_status->count;
    for (int step = 2; step <= vote_status->count; step++) {
        const int choice = (vote_status->current + step) % vote_status->count;
        if (vote_status->votes[choice] > vote_status->votes[best])
            best = choice;
    }
    return (uint8_t)best;
}

static VoteStatus count(const Room *room)
{
    const Vote *vote = &room->vote;
    assert(room->rotation_count <= CHOICES_MAX);
    VoteStatus vote_status = {.count = (uint8_t)room->rotation_count,
                              .current = (uint8_t)room->rotation_index,
                              .next = NO_CHOICE,
                              .decided = vote->decided};
    const bool changing = vote->decided && is_between_heats(room);
    uint32_t electors = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (changing && holds_up_change(member))
            vote_status.running++;
        electors += is_elector(member);
        if (is_elector(member) && member->has_voted)
            vote_status.votes[member->choice]++;
    }
    if (!room->heat.enabled)
        vote_status.needed = (uint16_t)(electors / 2 + 1);
    const uint8_t best = favourite(&vote_status);
    if (vote->decided)
        vote_status.next = (uint8_t)vote->next;
    else if (room->heat.enabled ||
             (best != vote_status.current && vote_status.votes[best] >= vote_status.needed))
        vote_status.next = best;
    if (changing)
        vote_status.change_by =
            vote->decided_tick + VOTE_NOTICE_TICKS +
            (vote_status.running ? ticks_in(room_level(room)->tuning.time_limit) : 0);
    return vote_status;
}

static bool tallies_equal(const VoteStatus *a, const VoteStatus *b)
{
    return a->count == b->count && a->current == b->current && a->next == b->next &&
           a->decided == b->decided && a->needed == b->needed && a->change_by == b->change_by &&
           a->running == b->running && memcmp(a->votes, b->votes, sizeof a->votes) == 0;
}

static void recount(Room *room)
{
    const VoteStatus vote_status = count(room);
    room->vote.version += !tallies_equal(&vote_status, &room->vote.vote_status);
    room->vote.vote_status = vote_status;
}

static void decide(Room *room, size_t next, const char *by)
{
    Vote *vote = &room->vote;
    vote->decided = true;
    vote->next = next;
    vote->decided_tick = room->tick;
    log_line("next room=%s course=%s by=%s", room->name, room->rotation[next]->course->name, by);
    recount(room);
}

bool vote_overrule(Room *room, const char *course, Error *error)
{
    char names[CHAT_SIZE] = "";
    for (size_t step = 1; step <= room->rotation_count; step++) {
        const size_t index = (room->rotation_index + step) % room->rotation_count;
        const char *name = room->rotation[index]->course->name;
        if (!course || strcmp(name, course) == 0) {
            decide(room, index, "host");
            return true;
        }
        text_append(names, sizeof names, ", ", name);
    }
    return error_set(error, "the room \"%s\" has no course \"%s\": it has %s", room->name, course,
                     names);
}

void vote_reset(Room *room)
{
    room->vote.decided = false;
    for (uint32_t i = 0; i < room->member_count; i++)
        room->members[i]->has_voted = false;
    recount(room);
}

void vote_reopen(Room *room)
{
    room->vote.options_version++;
    room->vote.version++;
    vote_reset(room);
}

void vote_cast(Member *member, const Ballot *ballot)
{
    const Room *room = member->room;
    if (ballot->round != room->round || room->vote.decided || member->info.bot)
        return;
    member->has_voted = ballot->choice < room->rotation_count;
    member->choice = ballot->choice;
}

size_t vote_advance(const Room *room)
{
    const VoteStatus vote_status = count(room);
    return vote_status.next == NO_CHOICE
               ? 0
               : (size_t)(vote_status.next + vote_status.count - vote_status.current) %
                     vote_status.count;
}

void vote_update(Room *room)
{
    const VoteStatus *vote_status = &room->vote.vote_status;
    if (room->tick % COUNT_EVERY != 0)
        return;
    recount(room);
    if (!vote_status->decided && !room->heat.enabled && vote_status->next != NO_CHOICE)
        decide(room, vote_status->next, "vote");
    else if (vote_status->change_by != 0 && room->tick >= vote_status->change_by)
        room_begin_round(room, vote_advance(room));
}

static void send_choices(const Room *room, PeerChannel *peer_channel)
{
    for (size_t first = 0; first < room->rotation_count; first += CHOICES_PER_PAGE) {
        Message message = {MESSAGE_VOTE_OPTIONS, .page = {.first = (uint8_t)first}};
        for (size_t i = first; i < room->rotation_count && i < first + CHOICES_PER_PAGE; i++) {
            VoteOption *choice = &message.page.choices[message.page.count++];
            text_copy(choice->name, sizeof choice->name, room->rotation[i]->course->name);
            text_copy(choice->title, sizeof choice->title, room->rotation[i]->course->title);
        }
        peer_channel_send(peer_channel, &message);
    }
}

void vote_send(ClientView *view)
{
    const Member *member = view->member;
    const Vote *vote = &member->room->vote;
    const uint8_t own = member->has_voted ? member->choice : NO_CHOICE;
    if (view->vote_options_version != vote->options_version)
        send_choices(member->room, view->peer_channel);
    if (view->vote_version != vote->version || view->vote_choice != own) {
        Message message = {MESSAGE_VOTE_STATUS, .vote_status = vote->vote_status};
        message.vote_status.own = own;
        peer_channel_send(view->peer_channel, &message);
    }
    view->vote_options_version = vote->options_version;
    view->vote_version = vote->version;
    view->vote_choice = own;
}
