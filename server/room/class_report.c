#include "server/room/class_report.h"

#include "server/room/member_run.h"
#include "shared/sim/crane/instruments.h"

/* A team's crane goes by the first of its operators who is still there. */
static bool stands_for_crane(const Member *member)
{
    for (int seat = 0; member->team_run && seat < member->run_seat; seat++)
        if (member->team_run->crew[seat])
            return false;
    return member->has_run && !member->departed;
}

static CraneSummary summarise(const Member *member)
{
    const Crane *crane = &run_shown(member->run)->crane;
    const Crew crew = member_crew(member);
    return (CraneSummary){
        .slot = member->info.slot,
        .partner = crew.seat + 1 < crew.count ? crew.slots[crew.seat + 1] : (uint16_t)NO_SLOT,
        .driver = member->driver,
        .away = member_has_client(member) && !member->connected,
        .carrying = crane->carrying,
        .finished = crane->progress.finished,
        .seated = crane->progress.stage,
        .scuffs = crane->scuffs,
        .strikes = crane->strikes,
        .ticks = crane->progress.ticks,
        .time_ms = crane->progress.time_ms,
        .trolley_x = (float)crane->trolley_x,
        .rope = (float)crane->swing.length,
        .theta = (float)crane->swing.theta,
        .swing = (float)instruments_read(crane, room_level(member->room)).amplitude,
    };
}

void class_report_make(ClassReport *report, const Room *room)
{
    *report = (ClassReport){.tick = room->tick, .round = room->round};
    for (uint32_t i = 0; i < room->member_count; i++) {
        if (!stands_for_crane(room->members[i]))
            continue;
        report->total++;
        if (report->count < CLASS_CRANES_MAX)
            report->cranes[report->count++] = summarise(room->members[i]);
    }
}
