#include "server/room/vote.h"

#include "server/room/presence.h"

#include <assert.h>

void vote_cast(Member *member, const Ballot *ballot)
{
    const Room *room = member->room;
    presence_note(member);
    if (ballot->round == room->round && !room->rotation.decided && !member->info.bot)
        member->vote =
            (MemberVote){ballot->choice < room->rotation.active.rotation_count, ballot->choice};
}

void vote_reset(Room *room)
{
    for (uint32_t i = 0; i < room->member_count; i++)
        room->members[i]->vote.cast = false;
}

static bool is_voter(const Member *member)
{
    if (member->info.bot || member->departed)
        return false;
    return member->vote.cast || (member->kind == MEMBER_PLAYER &&
                                 member->room->tick < member->presence.present + VOTE_ABSENT_TICKS);
}

/* Of the courses with the most votes, the one that the rotation would reach first. */
static uint8_t favourite(const VoteStatus *status)
{
    int best = (status->current + 1) % status->count;
    for (int step = 2; step <= status->count; step++) {
        const int choice = (status->current + step) % status->count;
        if (status->votes[choice] > status->votes[best])
            best = choice;
    }
    return (uint8_t)best;
}

VoteStatus vote_count(const Room *room)
{
    const RoomConfig *config = &room->rotation.active;
    assert(config->rotation_count <= CHOICES_MAX);
    VoteStatus status = {.count = (uint8_t)config->rotation_count,
                         .current = (uint8_t)room->rotation.index};
    uint32_t voters = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        voters += is_voter(member);
        if (is_voter(member) && member->vote.cast)
            status.votes[member->vote.choice]++;
    }
    status.needed = config->heats ? 0 : (uint16_t)(voters / 2 + 1);
    const uint8_t best = favourite(&status);
    const bool won =
        config->heats || (best != status.current && status.votes[best] >= status.needed);
    status.next = won ? best : NO_CHOICE;
    return status;
}
