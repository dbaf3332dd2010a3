#include "client/net/session_requests.h"
#include "server/clients/drain.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

/* Two servers that keep one time. The guests all belong to the first's world. */
typedef struct {
    World *old, *next;
} Pair;

static ListedServer listing_of(const World *world)
{
    ListedServer listing = {
        .name = "next", .rooms = {"race", "practice"}, .room_count = 2, .max_clients = 10};
    text_copy(listing.address, sizeof listing.address, world->address);
    return listing;
}

static void add_sibling(World *world, ListedServer sibling)
{
    server_list_add(&world->server->siblings, &sibling);
}

static Pair pair_create(ServerSettings settings)
{
    Pair pair = {.old = world_create(settings)};
    settings.data = "next";
    pair.next = world_create(settings);
    add_sibling(pair.old, listing_of(pair.next));
    return pair;
}

static void pair_destroy(Pair pair)
{
    world_destroy(pair.old);
    world_destroy(pair.next);
}

#define RUN_PAIR_UNTIL(pair, seconds, condition) \
    RUN_UNTIL((pair).old, seconds, (world_step((pair).next), (condition)))

static bool is_in(const Guest *guest, Phase phase)
{
    return guest->session->in_round && guest->status->round.phase == phase;
}

static bool has_moved(const Guest *guest)
{
    return guest->status->redirected_to[0] && guest->session->in_round;
}

START_TEST(a_heat_ends_and_is_saved_before_its_room_moves)
{
    Pair pair = pair_create(world_settings("girders"));
    Guest *racer = world_play(pair.old, "race", world_route(pair.old, SKILL_ACE), "rtt=80,loss=5");
    Guest *watcher = world_watch(pair.old, "race", "");
    RUN_PAIR_UNTIL(pair, 5, is_in(racer, PHASE_WARMUP));
    session_ready(racer->session);
    RUN_PAIR_UNTIL(pair, 5, is_in(racer, PHASE_COUNTDOWN));
    drain_begin(pair.old->server, "test");

    RUN_PAIR_UNTIL(pair, 30, is_in(racer, PHASE_PODIUM) && racer->saved_count == 1);
    ck_assert(racer->results[0].in_heat);
    assert_same_as_offline(racer, &racer->results[0], racer->track);
    ck_assert_uint_eq(pair.old->server->joined, 2);
    ck_assert(!drain_is_over(pair.old->server));

    RUN_PAIR_UNTIL(pair, 10, has_moved(racer) && has_moved(watcher));
    ck_assert(drain_is_over(pair.old->server));
    ck_assert_str_eq(racer->status->redirected_to, pair.next->address);
    ck_assert_int_eq(world_member(pair.next, watcher)->kind, MEMBER_SPECTATOR);
    session_ready(racer->session);
    RUN_PAIR_UNTIL(pair, 30, racer->result_count == 2);
    assert_same_as_offline(racer, &racer->results[1], racer->track);
    pair_destroy(pair);
}
END_TEST

START_TEST(a_practice_run_is_finished_while_the_idle_and_newcomers_move_on)
{
    Pair pair = pair_create(world_settings("girders"));
    Guest *runner = world_play(pair.old, "practice", world_route(pair.old, SKILL_ACE), "");
    Guest *idle = world_play(pair.old, "practice", NULL, "");
    RUN_PAIR_UNTIL(pair, 5, is_in(runner, PHASE_OPEN) && is_in(idle, PHASE_OPEN));
    RUN_PAIR_UNTIL(pair, 5, world_member(pair.old, runner)->run->confirmed.progress.ticks > 30);
    drain_begin(pair.old->server, "test");
    Guest *newcomer = world_play(pair.old, "practice", NULL, "");

    RUN_PAIR_UNTIL(pair, 5, has_moved(idle) && has_moved(newcomer));
    ck_assert_str_eq(newcomer->status->round.room, "practice");
    ck_assert_uint_eq(pair.old->server->last_client_id, 2);
    RUN_PAIR_UNTIL(pair, 30, runner->result_count == 1);
    ck_assert(!has_moved(runner));
    session_restart(runner->session);
    RUN_PAIR_UNTIL(pair, 3, has_moved(runner));
    ck_assert_int_eq(runner->saved_count, 1);
    pair_destroy(pair);
}
END_TEST

START_TEST(a_team_is_together_again_on_the_sibling)
{
    Pair pair = pair_create(world_settings("girders"));
    text_copy(pair.old->server->siblings.items[0].rooms[1], NAME_SIZE, "team");
    Guest *first = world_join(pair.old, (SessionConfig){.team = "crew"}, "");
    Guest *second = world_join(pair.old, (SessionConfig){.team = "crew"}, "");
    RUN_PAIR_UNTIL(pair, 5, first->status->teams.own.name[0] && second->status->teams.own.name[0]);
    const uint8_t seat = second->status->teams.own.seat;
    drain_begin(pair.old->server, "test");
    RUN_PAIR_UNTIL(pair, 6, has_moved(first) && has_moved(second));
    RUN_PAIR_UNTIL(pair, 5, first->status->teams.own.name[0] && second->status->teams.own.name[0]);
    ck_assert_str_eq(second->status->teams.own.name, "crew");
    ck_assert_int_eq(second->status->teams.own.seat, seat);
    ck_assert_ptr_eq(world_member(pair.next, first)->team, world_member(pair.next, second)->team);
    pair_destroy(pair);
}
END_TEST

START_TEST(a_private_servers_players_prove_the_password_to_the_sibling)
{
    ServerSettings settings = world_settings("girders");
    ck_assert(password_parse(&settings.password, "five random words", &(Error){0}));
    Pair pair = pair_create(settings);
    pair.old->server->siblings.items[0].password = true;
    drain_begin(pair.old->server, "test");
    Guest *member = world_join(pair.old, (SessionConfig){.password = settings.password}, "");
    Guest *stranger = world_join(pair.old, (SessionConfig){0}, "");
    RUN_PAIR_UNTIL(pair, 5, has_moved(member) && stranger->status->state == SESSION_FAILED);
    ck_assert_int_eq(stranger->status->cause, DISCONNECT_PASSWORD);
    ck_assert_str_eq(stranger->status->redirected_to, "");
    pair_destroy(pair);
}
END_TEST

START_TEST(a_sibling_that_is_full_closing_or_locked_is_not_named)
{
    Pair pair = pair_create(world_settings("girders"));
    add_sibling(pair.old, listing_of(pair.next));
    add_sibling(pair.old, listing_of(pair.next));
    ListedServer *siblings = pair.old->server->siblings.items;
    siblings[0].clients = siblings[0].max_clients;
    siblings[1].draining = true;
    siblings[2].password = true;
    drain_begin(pair.old->server, "test");
    Guest *guest = world_play(pair.old, "race", NULL, "");
    RUN_PAIR_UNTIL(pair, 5, guest->status->state == SESSION_FAILED);
    ck_assert_int_eq(guest->status->cause, DISCONNECT_SHUTDOWN);
    ASSERT_MENTIONS(guest->status->failure.text, "try again later");
    pair_destroy(pair);
}
END_TEST

START_TEST(the_newest_sibling_with_the_room_is_chosen)
{
    Pair pair = pair_create(world_settings("girders"));
    pair.old->server->siblings.items[0].started = 200;
    ListedServer older = listing_of(pair.old), roomless = older;
    older.started = 100;
    roomless.started = 300;
    roomless.room_count = 1;
    add_sibling(pair.old, older);
    add_sibling(pair.old, roomless);
    drain_begin(pair.old->server, "test");
    Guest *guest = world_play(pair.old, "practice", NULL, "");
    RUN_PAIR_UNTIL(pair, 5, has_moved(guest));
    ck_assert_str_eq(guest->status->redirected_to, pair.next->address);
    pair_destroy(pair);
}
END_TEST

START_TEST(a_client_of_protocol_1_is_told_the_address_in_words)
{
    Pair pair = pair_create(world_settings("girders"));
    Guest *guest = world_play(pair.old, "race", NULL, "");
    guest->session->params.version = 1;
    RUN_PAIR_UNTIL(pair, 5, is_in(guest, PHASE_WARMUP));
    drain_begin(pair.old->server, "test");
    RUN_PAIR_UNTIL(pair, 5, guest->status->state == SESSION_FAILED);
    ck_assert_int_eq(guest->status->cause, DISCONNECT_SHUTDOWN);
    ASSERT_MENTIONS(guest->status->failure.text, pair.next->address);
    pair_destroy(pair);
}
END_TEST

START_TEST(servers_that_name_each_other_do_not_pass_a_client_round_for_ever)
{
    Pair pair = pair_create(world_settings("girders"));
    add_sibling(pair.next, listing_of(pair.old));
    drain_begin(pair.old->server, "test");
    drain_begin(pair.next->server, "test");
    Guest *guest = world_play(pair.old, "race", NULL, "");
    RUN_PAIR_UNTIL(pair, 10, guest->status->state == SESSION_FAILED);
    ck_assert_int_eq(guest->status->cause, DISCONNECT_REDIRECT);
    pair_destroy(pair);
}
END_TEST

RUN_TESTS("drain", a_heat_ends_and_is_saved_before_its_room_moves,
          a_practice_run_is_finished_while_the_idle_and_newcomers_move_on,
          a_team_is_together_again_on_the_sibling,
          a_private_servers_players_prove_the_password_to_the_sibling,
          a_sibling_that_is_full_closing_or_locked_is_not_named,
          the_newest_sibling_with_the_room_is_chosen,
          a_client_of_protocol_1_is_told_the_address_in_words,
          servers_that_name_each_other_do_not_pass_a_client_round_for_ever)
