#include "server/room/room_state.h"

#include "shared/base/memory.h"

const char *const qualifying_state_names[] = {"none", "coming", "open", "closed"};

HostedCourse *room_course(const Room *room)
{
    return room->rotation.active.rotation[room->rotation.index];
}

const Level *room_level(const Room *room)
{
    return &room_course(room)->course->level;
}

bool room_is_between_heats(const Room *room)
{
    return room->heat.phase == PHASE_OPEN || room->heat.phase == PHASE_WARMUP;
}

void room_notify(Room *room, const Member *member, const char *text)
{
    room->notices =
        reserve(room->notices, &room->notice_capacity, room->notice_count + 1, sizeof(RoomNotice));
    RoomNotice *notice = &room->notices[room->notice_count++];
    notice->to = member_ref(member);
    text_copy(notice->text, sizeof notice->text, text);
}

MemberRef member_ref(const Member *member)
{
    return member ? (MemberRef){member->info.slot, member->serial} : (MemberRef){0};
}

Member *member_find(const Room *room, MemberRef ref)
{
    Member *member = room->slots[ref.slot];
    return member && member->serial == ref.serial && (!member->departed || member->has_run) ? member
                                                                                            : NULL;
}

bool member_has_client(const Member *member)
{
    return member->kind != MEMBER_SERVER_BOT && !member->departed;
}

bool member_sees_gathering(const Member *member)
{
    return member->protocol >= 2 && !member->info.bot && !member->departed;
}

bool member_is_sidelined(const Member *member)
{
    const Heat *heat = &member->room->heat;
    return member->cup.out_in != 0 && member->cup.out_in <= heat->number && heat->start != 0 &&
           (member_sees_gathering(member) || member->kind == MEMBER_SERVER_BOT);
}

bool member_is_in_tournament(const Member *member)
{
    return member->room->rotation.active.tournament && member->kind == MEMBER_PLAYER &&
           member->cup.entered;
}

bool member_finish_is_held(const Member *member)
{
    return member->copy_check.held && member->copy_check.start == member->room->heat.start;
}

Member *member_in_seat(Member *member, int seat)
{
    return member->team_run ? member->team_run->crew[seat] : member;
}

PlayerInfo member_shown_info(const Member *member)
{
    const RoomConfig *config = &member->room->rotation.active;
    PlayerInfo info = member->info;
    if (member->driver == DRIVER_PILOT && (config->keep_attempts || config->host_starts))
        driver_mark_pilot(info.name);
    return info;
}

Score member_score(const Member *member)
{
    const RunState *state = &member->run->confirmed;
    return (Score){state->progress.finished, state->progress.time_ms, state->progress.stage,
                   game_distance_left(state, room_level(member->room))};
}
