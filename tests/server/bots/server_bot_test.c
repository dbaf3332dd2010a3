#include "server/bots/server_bot.h"
#include "server/room/heat.h"
#include "server/room/room.h"
#include "server/room/roster.h"
#include "shared/platform/log.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <stdio.h>

enum { CUPS = 20, BOTS = 4 };

typedef struct {
    int novice_wins, orders;
} Season;

/* The room is ticked without the network, and the novice is a member fed with the novice's route.
 */
static void race_a_heat(World *world, Room *room, Member *novice)
{
    const InputTrack *route = world_route(world, SKILL_NOVICE);
    for (bool raced = false; !raced || room->heat.phase != PHASE_PODIUM;) {
        raced |= room->heat.phase == PHASE_HEAT;
        room_note_course_loaded(novice, room->round);
        roster_set_connected(novice, true);
        Run *run = novice->run;
        if (novice->entry.entrant && run->seats[0].received < run_age(run, room->tick + 1) &&
            !run->confirmed.progress.finished)
            run_push(run, 0, input_track_at(route, run->seats[0].received).seats[0]);
        server_bots_drive(room);
        room_tick(room);
    }
}

/* The bots' places among themselves, a digit each. */
static int order_of_bots(const Room *room)
{
    int order = 0;
    for (int i = 0; i < BOTS; i++) {
        order *= 10;
        for (int j = 0; j < BOTS; j++)
            order += room->members[j]->points > room->members[i]->points;
    }
    return order;
}

static Season play_season(BotLevel level)
{
    ServerSettings settings = world_settings("girders");
    log_disable();
    settings.lobby = false;
    settings.bots = BOTS;
    settings.bot_level = level;
    World *world = world_create(settings);
    Room *room = world_room(world, "race");
    Member *novice = roster_join(room, &(MemberDef){.kind = MEMBER_PLAYER, .name = "Ada"});
    Season season = {0};
    bool seen[BOTS * 1111] = {0};
    for (int cup = 0; cup < CUPS; cup++) {
        for (int heat = 0; heat < CUP_SIZE; heat++)
            race_a_heat(world, room, novice);
        bool wins = true;
        for (int i = 0; i < BOTS; i++)
            wins &= novice->points > room->members[i]->points;
        season.novice_wins += wins;
        season.orders += !seen[order_of_bots(room)];
        seen[order_of_bots(room)] = true;
    }
    world_destroy(world);
    printf("%s bots: the novice won %d of %d cups, and the bots came in %d orders\n",
           bot_level_names[level], season.novice_wins, CUPS, season.orders);
    fflush(stdout);
    return season;
}

START_TEST(a_novice_wins_some_cups_against_easy_bots)
{
    const Season season = play_season(BOTS_EASY);
    ck_assert_int_gt(season.novice_wins, 0);
    ck_assert_int_lt(season.novice_wins, CUPS);
    ck_assert_int_ge(season.orders, CUPS / 2);
}
END_TEST

START_TEST(a_novice_wins_no_cup_against_expert_bots)
{
    const Season season = play_season(BOTS_EXPERT);
    ck_assert_int_eq(season.novice_wins, 0);
    ck_assert_int_ge(season.orders, CUPS / 2);
}
END_TEST

START_TEST(the_order_of_mixed_bots_varies)
{
    ck_assert_int_ge(play_season(BOTS_MIXED).orders, 3);
}
END_TEST

RUN_TESTS("server bots", a_novice_wins_some_cups_against_easy_bots,
          a_novice_wins_no_cup_against_expert_bots, the_order_of_mixed_bots_varies)
