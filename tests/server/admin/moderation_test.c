#include "client/net/session_requests.h"
#include "shared/platform/file_system.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/virtual/admin.h"
#include "tests/virtual/world.h"

#include <stdlib.h>
#include <string.h>

/* Each name has a data folder, and so a key, of its own. */
static Guest *knock(World *world, const char *name, const char *room)
{
    char folder[PATH_SIZE];
    text_format(folder, sizeof folder, "%s/%s", getenv("HOME"), name);
    setenv("XDG_DATA_HOME", folder, 1);
    Guest *guest = world_join(world, (SessionConfig){.room = room, .name = name}, "");
    RUN_UNTIL(world, 5, guest->status->state != SESSION_CONNECTING);
    return guest;
}

static Guest *arrive(World *world, const char *name)
{
    Guest *guest = knock(world, name, "practice");
    ck_assert_msg(guest->status->state == SESSION_JOINED, "%s", guest->status->failure.text);
    return guest;
}

static Guest *arrive_as(World *world, const char *name, const char *role)
{
    Guest *guest = arrive(world, name);
    char request[128];
    text_format(request, sizeof request,
                "{\"command\": \"role\", \"player\": \"%s\", \"role\": \"%s\"}", name, role);
    run_admin_command(world, request);
    RUN_UNTIL(world, 1, strstr(guest->chat.text, role));
    return guest;
}

static void tell(Guest *guest, const char *line)
{
    Error error;
    ck_assert_msg(session_say(guest->session, line, &error), "%s", error.text);
}

/* The last line of the server's answer. */
static const char *ask(World *world, Guest *guest, const char *line)
{
    world_run(world, 1);
    const int heard = guest->heard[SENDER_SERVER];
    tell(guest, line);
    RUN_UNTIL(world, 2, guest->heard[SENDER_SERVER] > heard);
    world_run(world, 0.1);
    return guest->chat.text;
}

static void expect_answer(World *world, Guest *guest, const char *line, const char *part)
{
    const char *answer = ask(world, guest, line);
    ASSERT_MENTIONS(answer, part);
}

static World *open_world(void)
{
    ServerSettings settings = world_settings("girders");
    settings.data = "data";
    return world_create(settings);
}

static const ListingClient *fetch(World *world, Guest *guest, ListingSubject subject,
                                  const char *filter)
{
    world_run(world, 1.1);
    session_ask_listing(guest->session, subject, filter);
    world_run(world, 0.2);
    ck_assert(guest->status->listing.answered);
    return &guest->status->listing;
}

START_TEST(a_role_decides_which_commands_run_and_each_act_is_logged)
{
    World *world = open_world();
    Guest *referee = arrive_as(world, "Rae", "referee");
    Guest *moderator = arrive_as(world, "Mo", "moderator");
    Guest *player = arrive(world, "Pat Lee");
    expect_answer(world, player, "/kick Rae", "takes the role referee");
    expect_answer(world, player, "/kcik Rae", "no command /kcik");
    expect_answer(world, player, "/Help", "/votekick PLAYER");
    expect_answer(world, player, "/help ban", "you have no command /ban");
    expect_answer(world, moderator, "/help ban", "/ban TARGET [REASON] [--for 30m]");
    expect_answer(world, referee, "/ban 3", "takes the role moderator");
    expect_answer(world, referee, "/kick Mo", "is not below yours");
    expect_answer(world, moderator, "/role 3 admin", "takes the role admin");
    expect_answer(world, moderator, "/close", "only the host");
    expect_answer(world, moderator, "/ban 3 --for", "--for needs a value");
    ck_assert_int_eq(referee->heard[SENDER_PLAYER], 0);
    tell(player, "/\\o/\\");
    RUN_UNTIL(world, 1, referee->heard[SENDER_PLAYER] == 1);

    expect_answer(world, referee, "/kick \"Pat Lee\" too --for -- loud", "not a time");
    expect_answer(world, referee, "/kick \"Pat Lee\" -- too --loud", "Done");
    ASSERT_MENTIONS(player->status->failure.text, "Rae removed you: too --loud");
    expect_answer(world, moderator, "/log 1", "by Rae · kick Pat Lee, too --loud");
    run_admin_command(world, "{\"command\": \"role\", \"player\": \"Mo\", \"role\": \"none\"}");
    expect_answer(world, moderator, "/log", "takes the role moderator");
    world_destroy(world);
}
END_TEST

START_TEST(a_listing_holds_what_the_role_may_see)
{
    World *world = open_world();
    Guest *moderator = arrive_as(world, "Mo", "moderator");
    Guest *player = arrive(world, "Pat");
    for (const char *const *name = (const char *[]){"Ann", "Bo", "Cy", NULL}; *name; name++)
        knock(world, *name, "crane");
    ask(world, moderator, "/ban 192.0.2.77/24 spam");
    ck_assert_uint_eq(fetch(world, player, LISTING_PEOPLE, "")->count, 2);
    ck_assert_uint_eq(fetch(world, player, LISTING_BANS, "")->count, 0);
    ck_assert_uint_eq(fetch(world, player, LISTING_COMMANDS, "")->count, 0);
    const ListingClient *listing = fetch(world, moderator, LISTING_PEOPLE, "");
    ck_assert(listing->count == 5 && listing->role == STAFF_MODERATOR && listing->rows[0].own);
    ck_assert_str_eq(listing->rows[4].detail, "crane");
    ck_assert_str_eq(fetch(world, moderator, LISTING_PEOPLE, "BO")->rows[0].target, "4");
    ck_assert_str_eq(fetch(world, moderator, LISTING_BANS, "")->rows[0].target, "192.0.2.0/24");
    ck_assert_str_eq(listing->rows[0].detail, "for ever · by Mo · spam");
    ck_assert_uint_eq(fetch(world, moderator, LISTING_COMMANDS, "unban")->count, 1);
    ck_assert_uint_eq(fetch(world, moderator, LISTING_COMMANDS, "reload")->count, 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_player_mutes_another_only_for_themselves)
{
    World *world = open_world();
    Guest *ann = arrive(world, "Ann");
    Guest *bo = arrive(world, "Bo");
    Guest *loud = arrive(world, "loud one");
    expect_answer(world, ann, "/mute loud one", "no longer hear loud one");
    tell(loud, "hello");
    session_emote(loud->session, (Emote)(EMOTE_NONE + 1));
    RUN_UNTIL(world, 1, bo->heard[SENDER_PLAYER] == 1 && bo->emote_count == 1);
    expect_answer(world, ann, "/unignore 3", "hear loud one again");
    ck_assert(ann->heard[SENDER_PLAYER] == 0 && ann->emote_count == 0);
    tell(loud, "again");
    RUN_UNTIL(world, 1, ann->heard[SENDER_PLAYER] == 1);
    world_destroy(world);
}
END_TEST

static void place(World *world, int index, const char *host)
{
    ck_assert(address_parse_host(host, &world->server->clients[index].address));
}

START_TEST(a_majority_of_networks_votes_a_player_out_for_a_while)
{
    World *world = open_world();
    Guest *ann = arrive(world, "Ann");
    Guest *twin = arrive(world, "twin");
    Guest *bo = arrive(world, "Bo");
    Guest *pest = arrive(world, "pest");
    arrive_as(world, "Rae", "referee");
    place(world, 0, "192.0.2.1");
    place(world, 1, "192.0.2.1");
    expect_answer(world, bo, "/yes", "there is no vote");
    expect_answer(world, pest, "/votekick Rae", "they have a role");
    expect_answer(world, ann, "/votekick pest", "Ann votes to kick pest (1 of 2)");
    expect_answer(world, twin, "/yes", "(1 of 2)");
    world_run(world, 60);
    expect_answer(world, bo, "/votekick pest", "(1 of 2)");
    expect_answer(world, ann, "/yes", "pest is voted out");
    ASSERT_MENTIONS(pest->status->failure.text, "for 10 minutes: the other players voted you out");
    ck_assert_int_eq(knock(world, "pest", NULL)->status->cause, DISCONNECT_BANNED);
    world->server->date += 600;
    arrive(world, "pest");
    world_destroy(world);
}
END_TEST

START_TEST(roles_mutes_and_the_bans_of_absent_players_outlive_a_restart)
{
    World *world = open_world();
    Guest *moderator = arrive_as(world, "Mo", "moderator");
    arrive(world, "loud");
    world_leave(arrive(world, "gone"));
    expect_answer(world, moderator, "/mute loud --for 3w", "Done");
    expect_answer(world, moderator, "/ban gone ran away", "Done");
    expect_answer(world, moderator, "/ban nobody", "nobody here is called");
    world_destroy(world);

    world = open_world();
    moderator = arrive(world, "Mo");
    expect_answer(world, arrive(world, "loud"), "hello", "You are muted for 21 days");
    ASSERT_MENTIONS(knock(world, "gone", NULL)->status->failure.text, "ran away");
    expect_answer(world, moderator, "/unban gone", "Done");
    arrive(world, "gone");
    expect_answer(world, moderator, "/unmute loud", "Done");
    expect_answer(world, moderator, "/mutes", "None");
    world_destroy(world);
}
END_TEST

START_TEST(a_ban_of_a_range_reaches_another_server_and_spares_the_staff)
{
    World *world = open_world();
    Guest *moderator = arrive_as(world, "Mo", "moderator");
    Guest *inside = arrive(world, "inside");
    Guest *outside = arrive(world, "outside");
    place(world, 0, "198.51.100.1");
    place(world, 1, "198.51.101.255");
    place(world, 2, "198.51.102.0");
    World *other = open_world();
    run_admin_command(other, "{\"command\": \"ban\", \"target\": \"198.51.100.9/23\"}");
    world_destroy(other);
    RUN_UNTIL(world, 2, inside->status->cause == DISCONNECT_BANNED);
    expect_answer(world, moderator, "/bans", "198.51.100.0/23");
    ck_assert_int_eq(outside->status->state, SESSION_JOINED);
    expect_answer(world, moderator, "/ban 10.0.0.0/7", "too wide");
    expect_answer(world, moderator, "/ban 10.0.0.0/33", "neither a key, an address nor a range");
    expect_answer(world, moderator, "/ban 2001:DB8:ffff::/33", "2001:db8:8000::/33");
    world_destroy(world);
}
END_TEST

START_TEST(lifting_a_ban_deletes_its_file_whatever_that_is_called)
{
    ck_assert(fs_make_folder("data/bans", &(Error){0}));
    scratch_write("data/bans/school.json",
                  "{\"target\": \"127.0.0.0/8\", \"expires\": null, \"reason\": \"exams\"}");
    World *world = open_world();
    ASSERT_MENTIONS(knock(world, "Ann", NULL)->status->failure.text, "exams");
    run_admin_command(world, "{\"command\": \"unban\", \"target\": \"127.0.0.1/8\"}");
    ck_assert(!fs_exists("data/bans/school.json"));
    arrive(world, "Ann");
    world_destroy(world);
}
END_TEST

static uint32_t ranked(const Guest *guest)
{
    return guest->status->board.people.total;
}

START_TEST(a_ban_withholds_records_that_can_be_put_back_after_a_restart)
{
    World *world = open_world();
    Guest *cheat = arrive(world, "cheat");
    cheat->track = world_route(world, SKILL_ACE);
    session_restart(cheat->session);
    RUN_UNTIL(world, 90, cheat->saved_count == 1);
    ck_assert_int_eq(cheat->saved.outcome, SAVE_BEST);
    const uint32_t time_ms = cheat->saved.time_ms;
    world_destroy(world);

    world = open_world();
    Guest *moderator = arrive_as(world, "Mo", "moderator");
    RUN_UNTIL(world, 2, ranked(moderator) == 1);
    expect_answer(world, moderator, "/ban cheat --withhold-records a script", "withheld 1");
    RUN_UNTIL(world, 2, ranked(moderator) == 0);
    world_destroy(world);

    world = open_world();
    moderator = arrive(world, "Mo");
    expect_answer(world, moderator, "/withheld", "a script");
    expect_answer(world, moderator, "/restore-records cheat", "restored 1");
    RUN_UNTIL(world, 2, ranked(moderator) == 1);
    expect_answer(world, moderator, "/withheld", "None");
    expect_answer(world, moderator, "/withhold-records cheat", "withheld 1");
    RUN_UNTIL(world, 2, ranked(moderator) == 0);
    expect_answer(world, moderator, "/restore-records cheat", "restored 1");
    RUN_UNTIL(world, 2, ranked(moderator) == 1);
    const Replay *replay = NULL;
    RUN_UNTIL(world, 5, (replay = session_replay(moderator->session, DOWNLOAD_RECORD)));
    ck_assert_uint_eq(replay->progress.time_ms, time_ms);
    world_destroy(world);
}
END_TEST

RUN_TESTS("moderation", a_role_decides_which_commands_run_and_each_act_is_logged,
          a_listing_holds_what_the_role_may_see, a_player_mutes_another_only_for_themselves,
          a_majority_of_networks_votes_a_player_out_for_a_while,
          roles_mutes_and_the_bans_of_absent_players_outlive_a_restart,
          a_ban_of_a_range_reaches_another_server_and_spares_the_staff,
          lifting_a_ban_deletes_its_file_whatever_that_is_called,
          a_ban_withholds_records_that_can_be_put_back_after_a_restart)
