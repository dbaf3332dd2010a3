#include "server/bots/server_bot.h"

#include "server/room/room.h"
#include "shared/base/memory.h"

enum { REST_TICKS = 2 * TICK_HZ, HESITATION_TICKS = 7, HESITATIONS = 16 };

static const struct {
    const char *name;
    Skill skill;
} crew[] = {
    {"Barnacle", SKILL_NOVICE},
    {"Bowline", SKILL_GOOD},
    {"Capstan", SKILL_FAIR},
    {"Halyard", SKILL_ACE},
};

void server_bot_add(Room *room, uint32_t index)
{
    const size_t which = index % COUNT_OF(crew);
    char name[NAME_SIZE];
    if (index < COUNT_OF(crew))
        text_copy(name, sizeof name, crew[which].name);
    else
        text_format(name, sizeof name, "%s %zu", crew[which].name, index / COUNT_OF(crew) + 1);
    room_join(room, MEMBER_SERVER_BOT, name, true, NULL)->skill = crew[which].skill;
}

static bool is_due_to_restart(const Member *bot)
{
    if (bot->entry.entrant)
        return false;
    return !bot->has_run || (bot->run.confirmed.progress.finished &&
                             bot->room->tick >= bot->result_tick + REST_TICKS);
}

void server_bot_drive(Member *bot)
{
    const Room *room = bot->room;
    const HostedCourse *hosted = room_course(room);
    if (hosted->state != ROUTES_READY)
        return;
    bot->entry.holds_course = true;
    if (is_due_to_restart(bot))
        room_begin_run(bot, room->tick + bot->info.slot % HESITATIONS * HESITATION_TICKS);
    Run *run = &bot->run;
    if (run->received < run_age(run, room->tick) && !run->confirmed.progress.finished)
        run_push(run, input_track_at(&hosted->routes[bot->skill], run->received));
}
