#include "server/bots/server_bot.h"

#include "server/room/member_run.h"
#include "server/room/room.h"

/* Outside a heat, bots rest after a finish, and set off one by one. */
enum { REST_TICKS = 2 * TICK_HZ, STAGGER_TICKS = 7, STAGGER_STEPS = 16 };

static bool is_due_to_restart(const Member *bot, uint32_t tick)
{
    if (bot->entry.entrant)
        return false;
    return !bot->has_run ||
           (bot->run->confirmed.progress.finished && tick >= bot->result_tick + REST_TICKS);
}

static Input next_input(Member *bot, const HostedCourse *hosted)
{
    const Run *run = bot->run;
    const Level *level = &hosted->course->level;
    if (run->seats[0].received == 0) {
        const uint64_t seed = (uint64_t)run->start << 32 | bot->serial;
        bot->plan = bot_plan_draw(level, bot->room->rotation.latest.bot_level, bot->skill, seed);
    }
    const Route *route = &hosted->routes.by_skill[bot->plan.skill];
    return bot_plan_next(&bot->plan, route, &run->confirmed, level);
}

static void drive(Member *bot, uint32_t tick)
{
    if (member_is_sidelined(bot))
        return;
    room_note_course_loaded(bot, bot->room->round);
    if (is_due_to_restart(bot, tick))
        member_begin_run(bot, tick + bot->info.slot % STAGGER_STEPS * STAGGER_TICKS);
    Run *run = bot->run;
    if (run->seats[0].received < run_age(run, tick) && !run->confirmed.progress.finished)
        run_push(run, 0, next_input(bot, room_course(bot->room)));
}

void server_bots_drive(Room *room)
{
    const CourseRoutes *routes = &room_course(room)->routes;
    uint32_t left = routes->state == ROUTES_READY ? room->rotation.active.bots : 0;
    for (uint32_t i = 0; left > 0 && i < room->member_count; i++) {
        Member *member = room->members[i];
        if (member->kind == MEMBER_SERVER_BOT && !member->departed) {
            drive(member, room->tick + 1);
            left--;
        }
    }
}
