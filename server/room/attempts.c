#include "server/room/attempts.h"

#include "server/room/heat_results.h"
#include "shared/platform/clock.h"
#include "shared/platform/log.h"

static bool is_in_heat(const Member *member)
{
    return member->entry.entrant && member->run->start == member->room->heat.start;
}

static bool is_attempt(const Member *member)
{
    if (is_in_heat(member))
        return member->room->tick >= member->run->start;
    return member->kind == MEMBER_PLAYER &&
           (member->run->touched || member->run->confirmed.progress.finished);
}

static Ending ending_of(Member *member, Ending cause)
{
    if (member->run->confirmed.progress.finished)
        return ENDING_FINISHED;
    for (int seat = 0; seat < member->run->seat_count; seat++) {
        const Member *player = member_in_seat(member, seat);
        if (player->connection_lost)
            return ENDING_DISCONNECTED;
        if (player->departed)
            return ENDING_LEFT;
    }
    return cause;
}

/* A client can restart with every packet, and each attempt is a file. */
static bool may_keep_restart(Member *member)
{
    static const Rate rate = {RESTARTS_KEPT_PER_MINUTE / 60.0, RESTARTS_KEPT_AT_ONCE};
    MemberAttempts *attempts = &member->attempts;
    Room *room = member->room;
    if (rate_limiter_take(&attempts->restarts, rate, room->tick * TICK_SECONDS))
        return true;
    if (!attempts->warned) {
        room_notify(room, member, "You restart too often for all of your attempts to be kept.");
        log_line("unkept room=%s name=%s: too many restarts", room->name, member->info.name);
    }
    attempts->warned = true;
    return false;
}

static StoredResult result_of(Member *member, Ending ending)
{
    const Room *room = member->room;
    const Course *course = room_course(room)->course;
    const Run *run = member->run;
    const Progress *progress = &run->confirmed.progress;
    StoredResult result = {.course = course->hash,
                           .player_count = run->seat_count,
                           .ending = ending,
                           .time_ms = progress->time_ms,
                           .ticks = progress->ticks,
                           .stage = progress->stage,
                           .hash = game_hash(&run->confirmed, &course->level),
                           .date = clock_unix_time(),
                           .is_private = room->is_private};
    result.started = result.date - run_age(run, room->tick) / TICK_HZ;
    if (is_in_heat(member)) {
        result.started = room->heat.date;
        result.cup = room->heat.cup_id;
        result.heat = room->heat.number + 1U;
    }
    text_copy(result.room, sizeof result.room, room->name);
    text_copy(result.course_name, sizeof result.course_name, course->name);
    for (int seat = 0; seat < run->seat_count; seat++) {
        const Member *player = member_in_seat(member, seat);
        result.players[seat] = (ResultPlayer){.key = player->keys.key, .driver = player->driver};
        text_copy(result.players[seat].name, NAME_SIZE, player->info.name);
    }
    return result;
}

static void keep(const Member *member, const StoredResult *result)
{
    KeptRuns kept = {0};
    InputLog inputs = input_log_copy(&member->run->inputs);
    kept_runs_add(&kept, room_course(member->room)->course, result, &inputs);
    records_keep_results(member->room->records, kept);
}

void attempt_end(Member *member, Ending cause)
{
    Room *room = member->room;
    Run *run = member->run;
    if (!member->has_run || run->attempt_ended)
        return;
    /* A team's attempt ends when its first player goes, so every seat is still taken here. */
    run->attempt_ended = true;
    const bool keeps_attempts = room->rotation.active.keep_attempts;
    if (!(keeps_attempts || is_in_heat(member)) || !is_attempt(member))
        return;
    const StoredResult result = result_of(member, ending_of(member, cause));
    if (is_in_heat(member)) {
        /* A class's heat is long, so its attempts do not wait for their places. The store knows
         * them again by their replays. */
        const bool at_once =
            keeps_attempts && member->kind == MEMBER_PLAYER && !run->inputs.overflowed;
        heat_results_add(member, &result, at_once);
        if (at_once)
            keep(member, &result);
    } else if (result.ending != ENDING_RESTARTED || may_keep_restart(member)) {
        keep(member, &result);
    }
}

void attempts_end_all(Room *room, Ending cause)
{
    for (uint32_t i = 0; i < room->member_count; i++)
        attempt_end(room->members[i], cause);
    heat_results_abandon(room);
}
