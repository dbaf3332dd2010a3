#include "client/net/session_requests.h"
#include "server/clients/chat.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <string.h>

static Guest *arrive(World *world, const char *room, const char *name, bool bot)
{
    Guest *guest = world_join(world, (SessionConfig){.room = room, .name = name, .bot = bot}, "");
    RUN_UNTIL(world, 5, guest->status->state == SESSION_JOINED);
    return guest;
}

static void say(World *world, Guest *guest, const char *text, int times)
{
    Error error;
    for (int i = 0; i < times; i++)
        ck_assert_msg(session_say(guest->session, text, &error), "%s", error.text);
    world_run(world, 0.1);
}

START_TEST(a_line_reaches_its_room_and_an_announcement_every_room)
{
    World *world = world_create(world_settings("girders"));
    Guest *chat_limits = arrive(world, "race", "Zoë", false);
    Guest *near = arrive(world, "race", "near", false);
    Guest *far = arrive(world, "crane", "far", false);
    say(world, chat_limits, "grüß 100%s 🪢", 1);
    ck_assert_str_eq(near->chat.name, "Zoë");
    ck_assert_str_eq(near->chat.text, "grüß 100%s 🪢");
    ck_assert_int_eq(chat_limits->heard[SENDER_PLAYER], 1);
    ck_assert_int_eq(far->heard[SENDER_PLAYER], 0);
    chat_announce(world->server, "closing soon");
    RUN_UNTIL(world, 1, far->heard[SENDER_SERVER] == 1 && near->heard[SENDER_SERVER] == 1);

    Error error;
    ck_assert(!session_say(chat_limits->session, "two\nlines", &error));
    Message broken = {MESSAGE_SAY, .say = "\xc3("};
    session_send(chat_limits->session, &broken);
    RUN_UNTIL(world, 1, world->server->rejected[REJECT_MALFORMED] == 1);
    ck_assert_int_eq(near->heard[SENDER_PLAYER], 1);
    world_destroy(world);
}
END_TEST

START_TEST(the_welcome_keeps_its_lines_and_a_long_one_breaks_between_characters)
{
    ServerSettings settings = world_settings("girders");
    char *end = stpcpy(settings.welcome, "Hello\r\n\r\n");
    for (int i = 0; i < 128; i++)
        end = stpcpy(end, "é");
    World *world = world_create(settings);
    const Guest *guest = arrive(world, "race", "Ada", false);
    ck_assert_int_eq(guest->heard[SENDER_WELCOME], 4);
    ck_assert_mem_eq(guest->status->lobby.welcome, "Hello\n\né", 9);
    ck_assert_str_eq(guest->chat.text, "é");
    world_destroy(world);
}
END_TEST

START_TEST(a_flood_is_warned_then_muted_and_rejoining_does_not_lift_it)
{
    World *world = world_create(world_settings("girders"));
    Guest *loud = arrive(world, "race", "loud", true);
    const Guest *listener = arrive(world, "race", "listener", false);
    say(world, loud, "spam", 6);
    ck_assert_ptr_nonnull(strstr(loud->chat.text, "slow down"));
    say(world, loud, "spam", 200);
    ck_assert_str_eq(loud->chat.text, "You are muted for 60 s.");
    ck_assert_int_lt(loud->heard[SENDER_SERVER], 10);
    world_leave(loud);
    loud = arrive(world, "race", "loud", true);
    say(world, loud, "spam", 1);
    ck_assert_int_eq(listener->heard[SENDER_PLAYER], 5);
    world_run(world, 60);
    say(world, loud, "sorry", 1);
    ck_assert_str_eq(listener->chat.text, "sorry");
    world_destroy(world);
}
END_TEST

START_TEST(a_crowd_cannot_multiply_what_each_is_sent)
{
    World *world = world_create(world_settings("girders"));
    for (int i = 0; i < 30; i++)
        world_watch(world, "race", "");
    world_run(world, 1);
    Error error;
    for (int i = 0; i < 30; i++)
        ck_assert(session_say(world->guests[i].session, "hello", &error));
    world_run(world, 0.2);
    int refused = 0;
    for (int i = 0; i < 30; i++) {
        ck_assert_int_eq(world->guests[i].heard[SENDER_SPECTATOR], 20);
        refused += world->guests[i].heard[SENDER_SERVER];
    }
    ck_assert_int_eq(refused, 10);
    world_destroy(world);
}
END_TEST

START_TEST(nobody_speaks_as_the_server_or_under_the_name_of_another_key)
{
    World *world = world_create(world_settings("girders"));
    Guest *ada = arrive(world, "practice", "Ada", true);
    say(world, arrive(world, "practice", "Admin\u200d", false), "obey", 1);
    Guest *second = world_join(world, (SessionConfig){.room = "practice", .name = "ada"}, "");
    Identity *stranger = &second->session->params.identity;
    *stranger = identity_derive(stranger, "stranger");
    world_run(world, 1);
    say(world, second, "I came second", 1);
    ck_assert_ptr_nonnull(strstr(second->chat.text, "your name is taken"));
    ck_assert_int_eq(ada->heard[SENDER_PLAYER], 0);

    ada->track = world_route(world, SKILL_ACE);
    session_restart(ada->session);
    RUN_UNTIL(world, 30, ada->saved_count > 0);
    world_leave(ada);
    world_leave(&world->guests[2]);
    Guest *mimic = world_join(world, (SessionConfig){.name = "Ada", .spectator = true}, "");
    stranger = &mimic->session->params.identity;
    *stranger = identity_derive(stranger, "stranger");
    world_run(world, 1);
    say(world, mimic, "it is me", 1);
    ck_assert_ptr_nonnull(strstr(mimic->chat.text, "your name is taken"));
    session_switch(mimic->session, NULL, false);
    RUN_UNTIL(world, 1, strstr(mimic->chat.text, "belongs to another player"));
    world_destroy(world);
}
END_TEST

RUN_TESTS("chat", a_line_reaches_its_room_and_an_announcement_every_room,
          the_welcome_keeps_its_lines_and_a_long_one_breaks_between_characters,
          a_flood_is_warned_then_muted_and_rejoining_does_not_lift_it,
          a_crowd_cannot_multiply_what_each_is_sent,
          nobody_speaks_as_the_server_or_under_the_name_of_another_key)
