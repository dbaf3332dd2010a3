#include "tests/support/suite.h"
#include "tests/virtual/world.h"

enum { RACERS = 2 * BATCHED_RESULTS_MAX + 1 };

START_TEST(a_crowd_that_finishes_in_one_tick_is_told_once_each_and_in_few_messages)
{
    ServerSettings settings = world_settings("girders");
    settings.max_per_address = RACERS + 1;
    World *world = world_create(settings);
    const InputTrack *route = world_route(world, SKILL_ACE);
    Guest *spectator = world_watch(world, "race", "");
    for (int i = 0; i < RACERS; i++)
        world_play(world, "race", route, "");
    RUN_UNTIL(world, 30, world_room(world, "race")->heat.phase == PHASE_HEAT);
    spectator->result_count = 0; /* they also finished in the warm-up */
    const PacketCipher *cipher = &world_view(world, spectator)->peer_channel->cipher;
    const uint64_t sent_before = cipher->sent[CHANNEL_CONTROL];
    RUN_UNTIL(world, 30, spectator->status->round.phase == PHASE_PODIUM);

    ck_assert_int_eq(spectator->result_count, RACERS);
    ck_assert_uint_lt(cipher->sent[CHANNEL_CONTROL] - sent_before, RACERS / 2);
    uint64_t slots = 0;
    for (int i = 0; i < RACERS; i++) {
        assert_same_as_offline(spectator, &spectator->results[i], route);
        slots |= UINT64_C(1) << spectator->results[i].who.slot;
    }
    ck_assert_int_eq(__builtin_popcountll(slots), RACERS);
    world_destroy(world);
}
END_TEST

RUN_TESTS("results", a_crowd_that_finishes_in_one_tick_is_told_once_each_and_in_few_messages)
