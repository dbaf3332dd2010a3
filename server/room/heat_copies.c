#include "server/room/heat_copies.h"

#include "server/room/ranking.h"

static bool is_of_present_heat(const Member *member)
{
    return member->entry.entrant && member->copy_check.start == member->room->heat.start;
}

void heat_copies_expect(Member *member)
{
    if (member->result.in_heat)
        member->copy_check =
            (MemberCopyCheck){.ticket = member->ticket.id,
                              .start = member->result.start,
                              .awaited_until = member->room->tick + COPY_CHECK_TICKS};
}

/* The player may have left since, and is then still in the heat. */
void heat_copies_note_outcome(Room *room, const RecordOutcome *outcome)
{
    const uint16_t slot = outcome->ticket.slot;
    Member *member = slot < room->slots_used ? room->slots[slot] : NULL;
    if (outcome->kind != OUTCOME_FINISH || room->heat.phase != PHASE_HEAT || !member ||
        !is_of_present_heat(member) || member->copy_check.ticket != outcome->ticket.id ||
        member->copy_check.start != outcome->saved.start)
        return;
    member->copy_check.awaited_until = 0;
    if (outcome->saved.outcome != SAVE_HELD)
        return;
    member->copy_check.held = true;
    ranking_put_last(member);
    char text[CHAT_SIZE];
    text_format(text, sizeof text,
                "%s's run is held for review, so it scores nothing in this heat.",
                member->info.name);
    room_notify(room, NULL, text);
}

bool heat_copies_are_pending(const Room *room)
{
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (is_of_present_heat(member) && room->tick < member->copy_check.awaited_until)
            return true;
    }
    return false;
}
