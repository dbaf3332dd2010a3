#include "server/clients/ban_files.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

START_TEST(a_banned_client_gets_only_the_reason_and_its_slot_is_freed)
{
    World *world = world_create(world_settings("girders"));
    Guest *first = world_play(world, "race", NULL, "");
    RUN_UNTIL(world, 2, first->status->state == SESSION_JOINED);
    Guest *guest = world_play(world, "race", NULL, "");
    Client *client = &world->server->clients[1];
    RUN_UNTIL(world, 2, client->state == CLIENT_CHALLENGED);
    Ban ban = {.reason = "spam"};
    ban_target_of_address(ban.target, client->address);
    bans_put(&world->server->bans, &ban);
    RUN_UNTIL(world, 2, client->state == CLIENT_LEAVING);
    guest->frozen = true;
    RUN_UNTIL(world, 3, transport_peers_held(world->server->transport) == 1);
    guest->frozen = false;
    RUN_UNTIL(world, 2, guest->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(guest->status->failure.text, "you are banned from this server: spam");
    ck_assert_uint_eq(world->server->rejected[REJECT_BANNED], 1);
    ck_assert_uint_eq(world->server->last_client_id, 1);
    world_destroy(world);
}
END_TEST

START_TEST(a_stored_ban_holds_until_it_expires)
{
    const int64_t expires = 4102444800;
    const Address address = address_loopback(1);
    Bans bans = {0};
    Error error;
    ck_assert(ban_files_load(&bans, HAWSER_SOURCE_DIR "/tests/fixtures", 0, &error));
    const Ban *ban = bans_match_address(&bans, address, expires - 1);
    ck_assert_ptr_nonnull(ban);
    const Error notice = ban_notice(ban, expires - 1800);
    ASSERT_MENTIONS(notice.text, "for 30 minutes: <b>\"spam\"</b> 100%s");
    ck_assert_ptr_null(bans_match_address(&bans, address, expires));

    ck_assert(fs_make_folder("bans", &error));
    scratch_write("bans/127.0.0.1.json",
                  "{\"target\": \"127.0.0.1\", \"expires\": 4102444800, \"reason\": \"\"}");
    bans_clear(&bans);
    ck_assert(ban_files_load(&bans, ".", expires, &error));
    ck_assert(!bans.by_target && !fs_exists("bans/127.0.0.1.json"));
    scratch_write("bans/cut.json", "{\"target\":");
    ck_assert(!ban_files_load(&bans, ".", 0, &error));
    ASSERT_MENTIONS(error.text, "cut.json");
    ASSERT_MENTIONS(error.text, "line 1");
    scratch_write("bans/cut.json",
                  "\ufeff{\"target\": \"127.0.0.1\",\r\n\"expires\": null, \"reason\": \"\"}\r\n");
    ck_assert_msg(ban_files_load(&bans, ".", 0, &error), "%s", error.text);
    ck_assert_ptr_nonnull(bans_match_address(&bans, address, 0));
    scratch_write("bans/cut.json", "{\"target\": \"127.0.0.1\", \"expires\": 4102444800.0}");
    ck_assert_msg(ban_files_load(&bans, ".", 0, &error), "%s", error.text);
    ck_assert_int_eq(bans_match_address(&bans, address, 0)->expires, expires);
    scratch_write("bans/cut.json", "{\"target\": null, \"expires\": null}");
    ck_assert(!ban_files_load(&bans, ".", 0, &error));
    ASSERT_MENTIONS(error.text, "it needs a \"target\"");
    bans_clear(&bans);
}
END_TEST

START_TEST(each_target_has_one_ban_through_replacing_and_lifting)
{
    Bans bans = {0};
    bans_drop(&bans, "a");
    bans_put(&bans, &(Ban){.target = "a"});
    bans_put(&bans, &(Ban){.target = "b", .reason = "first"});
    bans_put(&bans, &(Ban){.target = "c", .reason = "last"});
    bans_drop(&bans, "a");
    bans_put(&bans, &(Ban){.target = "b", .reason = "second"});
    ck_assert(HASH_COUNT(bans.by_target) == 2 && !bans_find(&bans, "a", 0));
    ck_assert_str_eq(bans_find(&bans, "b", 0)->reason, "second");
    ck_assert_str_eq(bans_find(&bans, "c", 0)->reason, "last");
    bans_clear(&bans);
}
END_TEST

START_TEST(a_stored_ban_on_an_ipv6_address_covers_its_network)
{
    Ban ban = {0};
    Bans bans = {0};
    Error error;
    ck_assert(ban_target_parse(ban.target, "2001:DB8:0:1::5", &error));
    bans_put(&bans, &ban);
    Address address;
    ck_assert(address_parse_host("2001:db8:0:1:ffff::6", &address));
    ck_assert_ptr_nonnull(bans_match_address(&bans, address, 0));
    ck_assert(address_parse_host("2001:db8:0:2::5", &address));
    ck_assert_ptr_null(bans_match_address(&bans, address, 0));
    bans_clear(&bans);
}
END_TEST

RUN_TESTS("bans", a_stored_ban_on_an_ipv6_address_covers_its_network,
          each_target_has_one_ban_through_replacing_and_lifting,
          a_banned_client_gets_only_the_reason_and_its_slot_is_freed,
          a_stored_ban_holds_until_it_expires)
