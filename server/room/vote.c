#include "server/room/vote.h"

#include "server/room/playable.h"
#include "server/room/presence.h"
#include "server/room/roster.h"
#include "server/room/team.h"

#include <assert.h>

void vote_cast(Member *member, const Ballot *ballot)
{
    Room *room = member->room;
    presence_note(member);
    if (ballot->round != room->round || room->rotation.decided || member->info.bot)
        return;
    if (room->rotation.active.host_starts || room->rotation.active.rules.no_votes) {
        room_notify(member->room, member, "The host chooses this room's course.");
        return;
    }
    const bool cast = ballot->choice < room->rotation.active.rotation_count;
    Error error;
    if (cast && !playable_check_course(room, ballot->choice, &error)) {
        error_within(&error, "Not counted");
        room_notify(room, member, error.text);
        return;
    }
    member->vote = (MemberVote){cast, ballot->choice};
}

void vote_reset(Room *room)
{
    for (uint32_t i = 0; i < room->member_count; i++)
        room->members[i]->vote.cast = false;
}

/* A player who holds a key while their partners play, as in bracing, is there too. */
static uint32_t last_seen(const Member *member)
{
    const bool holding =
        member->team_run && !input_is_neutral(member->run->seats[member->run_seat].held);
    const uint32_t played = holding ? presence_last_play(member) : 0;
    return played > member->presence.present ? played : member->presence.present;
}

static bool is_voter(const Member *member)
{
    if (member->info.bot || member->departed)
        return false;
    return member->vote.cast || (member->kind == MEMBER_PLAYER &&
                                 member->room->tick < last_seen(member) + VOTE_ABSENT_TICKS);
}

/* Of the courses with the most votes, the one that the rotation would reach first. It takes a vote
 * to go to one with more seats than the room has players. */
static uint8_t favourite(const Room *room, const VoteStatus *status, uint16_t protocol)
{
    const RoomConfig *config = &room->rotation.active;
    const uint32_t players = config->teams ? roster_count(room).players : 1;
    int best = status->current, best_merit = -1;
    for (int step = 1; step <= status->count; step++) {
        const int choice = (status->current + step) % status->count;
        const HostedCourse *hosted = config->rotation[choice];
        const int merit =
            2 * status->votes[choice] + ((uint32_t)level_seats(&hosted->course->level) <= players);
        if (hosted->min_protocol <= protocol && merit > best_merit) {
            best = choice;
            best_merit = merit;
        }
    }
    return (uint8_t)best;
}

/* Without a full team there will be no heat, so a majority may change the course before it. */
static bool awaits_heat(const Room *room)
{
    const RoomConfig *config = &room->rotation.active;
    return config->heats &&
           (!config->teams || room->heat.phase != PHASE_WARMUP || teams_any_full(room));
}

VoteStatus vote_count(const Room *room)
{
    const RoomConfig *config = &room->rotation.active;
    assert(config->rotation_count <= CHOICES_MAX);
    VoteStatus status = {.count = (uint8_t)config->rotation_count,
                         .current = (uint8_t)room->rotation.index};
    const uint16_t protocol = playable_protocol(room);
    uint32_t voters = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        voters += is_voter(member);
        if (is_voter(member) && member->vote.cast &&
            config->rotation[member->vote.choice]->min_protocol <= protocol)
            status.votes[member->vote.choice]++;
    }
    const bool after_heat = awaits_heat(room);
    status.needed = after_heat ? 0 : (uint16_t)(voters / 2 + 1);
    const uint8_t best = favourite(room, &status, protocol);
    const bool won = after_heat || (best != status.current && status.votes[best] >= status.needed);
    status.next = won ? best : NO_CHOICE;
    return status;
}
