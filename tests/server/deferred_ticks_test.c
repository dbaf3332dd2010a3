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

static uint32_t deferred_after_snapshots(World *world)
{
    RUN_UNTIL(world, 1, world->server->tick % SNAPSHOT_EVERY == 0);
    return server_ticks_to_defer(world->server);
}

START_TEST(it_takes_sixteen_clients_and_rooms_that_send_in_one_tick)
{
    static const uint32_t cases[][2] = {{15, 0}, {16, 2}, {64, 2}, {65, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        World *world = world_with((int)cases[i][0]);
        ck_assert_uint_eq(deferred_after_snapshots(world), cases[i][1]);
        world_destroy(world);
    }
}
END_TEST

START_TEST(a_team_room_with_anybody_in_it_keeps_every_tick)
{
    World *world = world_with(16);
    world_play(world, "team", NULL, "");
    RUN_UNTIL(world, 10, world->server->joined == 17);
    ck_assert_uint_eq(deferred_after_snapshots(world), 0);
    world_destroy(world);
}
END_TEST

START_TEST(it_wakes_for_the_next_snapshots)
{
    World *world = world_with(16);
    for (int i = 0; i < SNAPSHOT_EVERY; i++) {
        server_advance(world->server, 1, world->now);
        const uint32_t phase = world->server->tick % SNAPSHOT_EVERY;
        const uint32_t waking = world->server->tick + server_ticks_to_defer(world->server) + 1;
        ck_assert_uint_eq(waking, world->server->tick - phase + SNAPSHOT_EVERY);
    }
    world_destroy(world);
}
END_TEST

/* On this link, answers to snapshots arrive midway between two wakings. */
static double round_trip_among(int racers)
{
    World *world = world_with(racers - 1);
    const Guest *guest = world_play(world, "practice", NULL, "rtt=125");
    world_run(world, 5);
    const double rtt = guest->status->stats.rtt;
    world_destroy(world);
    return rtt;
}

START_TEST(clients_measure_the_same_round_trip)
{
    ck_assert_double_eq_tol(round_trip_among(DEFER_CLIENTS_MIN), round_trip_among(2),
                            TICK_SECONDS / 2);
}
END_TEST

RUN_TESTS("deferred ticks", clients_measure_the_same_round_trip,
          it_takes_sixteen_clients_and_rooms_that_send_in_one_tick,
          a_team_room_with_anybody_in_it_keeps_every_tick, it_wakes_for_the_next_snapshots)
