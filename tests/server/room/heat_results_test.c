#include "server/room/heat_results.h"
#include "shared/store/sqlite/sqlite_store.h"
#include "tests/support/map_file.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <stdlib.h>

static InputChange at_once[] = {{0, {{{.move = 127}}}}};
static InputChange later[] = {{10, {{{.move = 127}}}}};
static const InputTrack quick = {at_once, 1, 1}, slow = {later, 1, 1};

static World *open_race(RoomSettings room)
{
    ServerSettings settings = world_settings(map_file("dash.tmj", MAP_DASH));
    settings.data = "data";
    text_copy(room.name, sizeof room.name, "race");
    settings.rooms[settings.room_count++] = room;
    World *world = world_create(settings);
    if (room.bots > 0)
        world_find_routes(world->hosted);
    return world;
}

/* A bot is always ready, so warm-ups are short. */
static Guest *enter(World *world, const char *name, const InputTrack *track)
{
    Guest *guest = world_join(world, (SessionConfig){.name = name, .bot = true}, "");
    guest->track = track;
    return guest;
}

static void run_to_podium(World *world)
{
    const Room *room = world_room(world, "race");
    RUN_UNTIL(world, 60, room->heat.phase == PHASE_HEAT);
    RUN_UNTIL(world, 60, room->heat.phase == PHASE_PODIUM);
}

static ResultList stored(World *world, ResultQuery query)
{
    Error error;
    ck_assert_msg(records_drain(world->server->records, &error), "%s", error.text);
    RecordStore *store = sqlite_store_open("data", STORE_READ, &error);
    ResultList list = {0};
    ck_assert_msg(store && result_list_read(&list, store, query, &error), "%s", error.text);
    store_close(store);
    return list;
}

static void assert_scored(const StoredResult *result, const char *name, uint32_t place,
                          uint32_t points)
{
    ck_assert_str_eq(result->players[0].name, name);
    ck_assert_uint_eq(result->place, place);
    ck_assert_uint_eq(result->points, points);
    ck_assert(result->has_replay);
}

START_TEST(a_cup_is_stored_heat_by_heat_with_the_rooms_own_points)
{
    World *world = open_race((RoomSettings){0});
    Guest *ann = enter(world, "Ann", &slow), *bo = enter(world, "Bo", &quick);
    run_to_podium(world);
    ann->track = &quick;
    bo->track = &slow;
    for (int heat = 2; heat <= 4; heat++)
        run_to_podium(world);

    ResultList all = stored(world, (ResultQuery){0});
    ck_assert_uint_eq(all.count, 8);
    assert_scored(&all.items[0], "Bo", 1, 10);
    assert_scored(&all.items[1], "Ann", 2, 8);
    assert_scored(&all.items[6], "Ann", 1, 10);
    for (size_t i = 0; i < all.count; i++) {
        const StoredResult *result = &all.items[i];
        ck_assert(result->cup == all.items[0].cup && result->heat == i / 2 + 1);
        ck_assert(result->entrants == 2 && result->cup_size == 4 && !result->is_private);
        ck_assert(result->leads_heat == (i % 2 == 0) && result->leads_cup == (i == 6));
    }
    const CupStandings cup = cup_standings(&all);
    ck_assert_uint_eq(cup.count, 2);
    ck_assert_str_eq(cup.rows[0].last->players[0].name, "Ann");
    ck_assert(cup.rows[0].place == 1 && cup.rows[0].last->cup_points == 8 + 3 * 10);
    ck_assert(cup.rows[1].place == 2 && cup.rows[1].last->cup_points == 10 + 3 * 8);
    free(cup.rows);
    result_list_clear(&all);
    world_destroy(world);
}
END_TEST

START_TEST(the_servers_bots_alone_store_nothing)
{
    World *world = open_race((RoomSettings){.bots = 2, .keep_attempts = true});
    world_watch(world, "race", "");
    run_to_podium(world);
    ck_assert_uint_eq(stored(world, (ResultQuery){0}).count, 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_big_heat_has_every_row_but_only_its_leaders_replays)
{
    enum { GUESTS = HEAT_REPLAYS_MAX - BOTS_MAX + 2 };
    World *world = open_race((RoomSettings){.bots = BOTS_MAX});
    for (int i = 0; i < GUESTS; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "racer %d", i);
        enter(world, name, &quick);
    }
    run_to_podium(world);
    ResultList all = stored(world, (ResultQuery){0});
    ck_assert_uint_eq(all.count, HEAT_REPLAYS_MAX + 2);
    for (size_t i = 0; i < all.count; i++) {
        ck_assert(all.items[i].has_replay == (i < HEAT_REPLAYS_MAX));
        ck_assert(i == 0 || all.items[i].place >= all.items[i - 1].place);
    }
    result_list_clear(&all);
    world_destroy(world);
}
END_TEST

START_TEST(one_who_leaves_has_no_place_and_a_heat_cut_short_has_none_at_all)
{
    World *world = open_race((RoomSettings){0});
    const Guest *ann = enter(world, "Ann", &quick);
    Guest *bo = enter(world, "Bo", NULL);
    RUN_UNTIL(world, 30, ann->status->round.phase == PHASE_HEAT);
    world_leave(bo);
    run_to_podium(world);
    enter(world, "Cy", NULL);
    const Room *room = world_room(world, "race");
    RUN_UNTIL(world, 60, heat_results_are_due(room));
    server_disconnect_all(world->server);

    ResultList all = stored(world, (ResultQuery){0});
    ck_assert_uint_eq(all.count, 3);
    assert_scored(&all.items[0], "Ann", 1, 10);
    assert_scored(&all.items[1], "Bo", 0, 0);
    ck_assert_int_eq(all.items[1].ending, ENDING_LEFT);
    assert_scored(&all.items[2], "Ann", 0, 0);
    ck_assert(all.items[2].heat == 2 && all.items[2].entrants == 0 && !all.items[2].leads_heat);
    result_list_clear(&all);
    world_destroy(world);
}
END_TEST

START_TEST(a_kept_attempt_is_stored_at_once_and_then_gets_its_place)
{
    World *world = open_race((RoomSettings){
        .keep_attempts = true, .heat_seconds = 2, .tournament.closed_to_spectators = true});
    enter(world, "Ann", &quick);
    enter(world, "Bo", NULL);
    RUN_UNTIL(world, 30, heat_results_are_due(world_room(world, "race")));
    ResultList early = stored(world, (ResultQuery){.heat = 1});
    ck_assert_uint_eq(early.count, 1);
    assert_scored(&early.items[0], "Ann", 0, 0);
    run_to_podium(world);
    ResultList placed = stored(world, (ResultQuery){.heat = 1});
    ck_assert_uint_eq(placed.count, 2);
    assert_scored(&placed.items[0], "Ann", 1, 10);
    ck_assert(placed.items[0].is_private && placed.items[1].is_private);
    result_list_clear(&early);
    result_list_clear(&placed);
    world_destroy(world);
}
END_TEST

RUN_TESTS("heat_results", a_cup_is_stored_heat_by_heat_with_the_rooms_own_points,
          the_servers_bots_alone_store_nothing,
          a_big_heat_has_every_row_but_only_its_leaders_replays,
          one_who_leaves_has_no_place_and_a_heat_cut_short_has_none_at_all,
          a_kept_attempt_is_stored_at_once_and_then_gets_its_place)
