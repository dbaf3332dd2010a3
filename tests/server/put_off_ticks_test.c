/* When a server may sleep through the ticks that send nothing. */
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

static World *world_with(int racers)
{
    ServerSettings settings = world_settings("girders");
    settings.max_per_address = 100;
    World *world = world_create(settings);
    for (int i = 0; i < racers; i++)
        world_play(world, "practice", NULL, "");
    RUN_UNTIL(world, 10, (int)world->server->joined == racers);
    return world;
}

static uint32_t put_off_after_snapshots(World *world)
{
    RUN_UNTIL(world, 1, world->server->tick % SNAPSHOT_EVERY == 0);
    return server_ticks_to_put_off(world->server);
}

START_TEST(it_takes_sixteen_clients_and_rooms_that_send_in_one_tick)
{
    static const uint32_t cases[][2] = {{15, 0}, {16, 2}, {64, 2}, {65, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        World *world = world_with((int)cases[i][0]);
        ck_assert_uint_eq(put_off_after_snapshots(world), cases[i][1]);
        world_destroy(world);
    }
}
END_TEST

START_TEST(a_team_room_with_anybody_in_it_keeps_every_tick)
{
    World *world = world_with(16);
    world_play(world, "team", NULL, "");
    RUN_UNTIL(world, 10, world->server->joined == 17);
    ck_assert_uint_eq(put_off_after_snapshots(world), 0);
    world_destroy(world);
}
END_TEST

START_TEST(it_wakes_for_the_next_snapshots)
{
    World *world = world_with(16);
    for (uint32_t phase = 0; phase < SNAPSHOT_EVERY; phase++) {
        RUN_UNTIL(world, 1, world->server->tick % SNAPSHOT_EVERY == phase);
        const uint32_t waking = world->server->tick + server_ticks_to_put_off(world->server) + 1;
        ck_assert_uint_eq(waking, world->server->tick - phase + SNAPSHOT_EVERY);
    }
    world_destroy(world);
}
END_TEST

RUN_TESTS("put-off ticks", it_takes_sixteen_clients_and_rooms_that_send_in_one_tick,
          a_team_room_with_anybody_in_it_keeps_every_tick, it_wakes_for_the_next_snapshots)
