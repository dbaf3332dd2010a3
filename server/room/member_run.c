#include "server/room/member_run.h"

#include "server/room/attempts.h"
#include "shared/base/memory.h"

#include <math.h>
#include <stdlib.h>

Crew member_crew(const Member *member)
{
    const TeamRun *shared = member->team_run;
    if (!shared)
        return (Crew){0};
    Crew crew = {.count = (uint8_t)shared->run.seat_count, .seat = (uint8_t)member->run_seat};
    for (int seat = 0; seat < crew.count; seat++)
        crew.slots[seat] = shared->crew[seat] ? shared->crew[seat]->info.slot : NO_SLOT;
    return crew;
}

static void note_new_run(Member *member)
{
    member->room->roster_version += !member->has_run;
    member->has_run = true;
    member->runs_begun++;
    member->presence.furthest = (Score){.distance_left = INFINITY};
}

static void leave_seat(Member *member)
{
    TeamRun *shared = member->team_run;
    if (!shared)
        return;
    shared->crew[member->run_seat] = NULL;
    member->team_run = NULL;
    member->run = &member->own_run;
    member->run_seat = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (shared->crew[seat])
            return;
    run_destroy(&shared->run);
    free(shared);
}

static void take_seat(Member *member, TeamRun *shared)
{
    leave_seat(member);
    shared->crew[member->seat] = member;
    member->team_run = shared;
    member->run = &shared->run;
    member->run_seat = member->seat;
    note_new_run(member);
}

static void begin_team_run(const Team *team, const Level *level, uint32_t start)
{
    TeamRun *shared = allocate(1, sizeof *shared);
    run_begin(&shared->run, level, start);
    for (int seat = 0; seat < level_seats(level); seat++) {
        Member *member = team->seats[seat];
        attempt_end(member, ENDING_RESTARTED);
        shared->run.seats[seat].held = member->run->seats[member->run_seat].held;
        take_seat(member, shared);
    }
}

void member_begin_run(Member *member, uint32_t start)
{
    const Level *level = room_level(member->room);
    if (level_seats(level) == 1) {
        attempt_end(member, ENDING_RESTARTED);
        note_new_run(member);
        run_begin(member->run, level, start);
    } else if (!member->team_run || member->run->start != start) {
        begin_team_run(member->team, level, start);
    }
}

void member_end_run(Member *member)
{
    attempt_end(member, ENDING_LEFT);
    leave_seat(member);
    member->room->roster_version += member->has_run;
    member->has_run = member->holds_course = false;
    member->entry = (HeatEntry){0};
    member->rank = (MemberRank){0};
}

static bool can_begin(const Team *team, int seats)
{
    for (int seat = 0; seat < seats; seat++) {
        const Member *member = team->seats[seat];
        if (!member || !member->holds_course || member->entry.entrant)
            return false;
    }
    return true;
}

void member_start_team(Member *member)
{
    const Room *room = member->room;
    if (member->team && can_begin(member->team, level_seats(room_level(room))))
        begin_team_run(member->team, room_level(room), room->tick + TEAM_START_TICKS);
}
