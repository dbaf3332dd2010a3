#include "client/net/known_servers.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <sched.h>
#include <stdio.h>
#include <string.h>

static const PublicKey real = {{1}};
static const PublicKey impostor = {{2}};
static const Address here = {{[10] = 0xff, 0xff, 1, 1, 1, 1}, 7390};
static const Address there = {{[10] = 0xff, 0xff, 2, 2, 2, 2}, 7390};

static KeyStatus meet(const char *typed, Address server, PublicKey key)
{
    return known_servers_check(typed, server, key, &(Error){0});
}

START_TEST(another_spelling_is_no_first_visit)
{
    ck_assert_int_eq(meet("pier.example", here, real), KEY_KNOWN);
    const char *const spellings[] = {"PIER.example:7390", "pier.example.", "1.1.1.1", "1.1.257",
                                     "pier"};
    for (int i = 0; i < 5; i++)
        ck_assert_int_eq(meet(spellings[i], here, impostor), KEY_CHANGED);
    ck_assert_int_eq(meet("pier.example.", there, impostor), KEY_CHANGED);
    ck_assert_int_eq(meet("pier.example", address_from_ipv4(address_ipv4(here), 7391), impostor),
                     KEY_KNOWN);
}
END_TEST

START_TEST(a_known_name_may_move_to_an_address_that_had_another_key)
{
    ck_assert_int_eq(meet("pier.example", here, real), KEY_KNOWN);
    ck_assert_int_eq(meet("2.2.2.2", there, impostor), KEY_KNOWN);
    ck_assert_int_eq(meet("pier.example", there, real), KEY_KNOWN);
    ck_assert_int_eq(meet("2.2.2.2", there, impostor), KEY_KNOWN);
}
END_TEST

START_TEST(a_pin_of_the_first_release_holds_until_the_named_files_are_deleted)
{
    char path[PATH_SIZE];
    char text[KEY_TEXT_SIZE];
    Error error;
    key_text(text, real);
    /* The start of the 32-byte BLAKE2b of "pier.example:7390". */
    ck_assert(fs_user_path(path, FOLDER_DATA, "servers/2a0f6b88b8fce0fbe7ab", &error) &&
              fs_write(path, text, strlen(text), 0, &error));
    ck_assert_int_eq(meet("pier.example", here, impostor), KEY_CHANGED);
    ck_assert_int_eq(meet("pier.example", here, real), KEY_KNOWN);

    ck_assert_int_eq(known_servers_check("pier.example", here, impostor, &error), KEY_CHANGED);
    ASSERT_MENTIONS(error.text, path);
    ck_assert(fs_remove(path) && fs_remove(strstr(error.text, " and ") + strlen(" and ")));
    ck_assert_int_eq(meet("pier.example", here, impostor), KEY_KNOWN);
}
END_TEST

START_TEST(a_pin_may_be_saved_by_an_editor_and_a_damaged_one_is_named)
{
    char path[PATH_SIZE];
    char hex[KEY_TEXT_SIZE];
    char text[2 * KEY_TEXT_SIZE];
    Error error;
    snprintf(text, sizeof text, "\ufeff%s\r\n", key_text(hex, real));
    ck_assert(fs_user_path(path, FOLDER_DATA, "servers/2a0f6b88b8fce0fbe7ab", &error) &&
              fs_write(path, text, strlen(text), 0, &error));
    ck_assert_int_eq(meet("pier.example", here, real), KEY_KNOWN);
    scratch_write(path, "oops");
    ck_assert_int_eq(known_servers_check("pier.example", here, real, &error), KEY_CHANGED);
    ASSERT_MENTIONS(error.text, "2a0f6b88b8fce0fbe7ab: it does not hold a key");
}
END_TEST

START_TEST(no_proof_of_the_password_goes_to_a_server_whose_key_cannot_be_stored)
{
    char path[PATH_SIZE];
    Error error;
    ck_assert(fs_user_path(path, FOLDER_DATA, "servers", &error) &&
              fs_write(path, "not a folder", 12, 0, &error));
    ServerSettings settings = world_settings("girders");
    ck_assert(password_parse(&settings.password, "bowline", &error));
    World *world = world_create(settings);
    SessionConfig config = {0};
    const Guest *open = world_join(world, config, "");
    ck_assert(password_parse(&config.password, "bowline", &error));
    const Guest *secret = world_join(world, config, "");
    RUN_UNTIL(world, 2,
              open->status->state == SESSION_FAILED && secret->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(open->status->failure.text, "needs a password");
    ASSERT_MENTIONS(secret->status->failure.text, "password was not used");
    ck_assert_uint_eq(secret->session->connection.peer_channel.cipher.sent[CHANNEL_CONTROL], 0);

    world->server->settings.password = (Password){0};
    open = world_join(world, (SessionConfig){0}, "");
    RUN_UNTIL(world, 2, open->status->state == SESSION_JOINED);
    ASSERT_MENTIONS(open->status->warning.text, "cannot be remembered");
    world_destroy(world);
}
END_TEST

static atomic_bool disk_is_back;

static void hang(void *data)
{
    (void)data;
    while (!disk_is_back)
        sched_yield();
}

START_TEST(a_session_keeps_updating_while_the_disk_hangs)
{
    static const JobKind slow_write = {hang, .ordered = true};
    World *world = world_create(world_settings("girders"));
    jobs_start_threads();
    Job *job = job_start(&slow_write, NULL);
    const Guest *guest = world_watch(world, "practice", "");
    while (guest->session->lookup && !job_result(guest->session->lookup))
        sched_yield();
    RUN_UNTIL(world, 2, guest->session->connection.key_check);
    world_run(world, 1);
    ck_assert_int_eq(guest->status->state, SESSION_CONNECTING);
    disk_is_back = true;
    jobs_finish();
    RUN_UNTIL(world, 2, guest->status->state == SESSION_JOINED);
    job_release(&job);
    world_destroy(world);
}
END_TEST

RUN_TESTS("known_servers", a_pin_may_be_saved_by_an_editor_and_a_damaged_one_is_named,
          another_spelling_is_no_first_visit,
          a_known_name_may_move_to_an_address_that_had_another_key,
          a_pin_of_the_first_release_holds_until_the_named_files_are_deleted,
          no_proof_of_the_password_goes_to_a_server_whose_key_cannot_be_stored,
          a_session_keeps_updating_while_the_disk_hangs)
