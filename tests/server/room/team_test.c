#include "client/net/session_requests.h"
#include "server/room/rotation.h"
#include "server/room/team.h"
#include "server/room/vote.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#define TEAM_MAP(seats)                                                              \
    MAP_OF("{'name':'seats','type':'int','value':" #seats "}",                       \
           MAP_LAYER("{'class':'start','point':true,'x':0,'y':-6},"                  \
                     "{'class':'finish','x':100,'y':-200,'width':900,'height':200}," \
                     "{'class':'solid','x':-100,'y':0,'width':2000,'height':10}"))

/* One room, whose courses have two, four and three seats. */
static World *team_world(bool heats)
{
    ServerSettings settings = world_settings(map_file("two.tmj", TEAM_MAP(2)));
    settings.courses.items[settings.courses.count++] = map_file("four.tmj", TEAM_MAP(4));
    settings.courses.items[settings.courses.count++] = map_file("three.tmj", TEAM_MAP(3));
    settings.rooms[settings.room_count++] =
        (RoomSettings){.name = "team", .mode = MODE_TEAM, .heats = heats};
    return world_create(settings);
}

static const TeamStatus *team_of(const Guest *guest)
{
    return &guest->status->teams.own;
}

static bool is_ready(const Guest *guest)
{
    return team_client_is_full(&guest->status->teams);
}

static const char *refusal(const Guest *guest)
{
    return guest->status->teams.refusal.text;
}

static Guest *arrive_with(World *world, SessionConfig config)
{
    Guest *guest = world_join(world, config, "");
    RUN_UNTIL(world, 3,
              guest->session->course && team_of(guest)->seat_count > 0 &&
                  (!config.team || team_of(guest)->name[0] || refusal(guest)[0]));
    return guest;
}

static Guest *arrive(World *world, const char *name, const char *team, int seat)
{
    return arrive_with(world, (SessionConfig){.name = name,
                                              .team = team,
                                              .has_seat = seat != ANY_SEAT,
                                              .seat = (uint8_t)seat});
}

static void go_to(World *world, const Guest *guest, const char *course)
{
    Error error;
    ck_assert_msg(rotation_skip_to(world_room(world, "team"), course, &error), "%s", error.text);
    RUN_UNTIL(world, 20, strcmp(guest->status->round.course, course) == 0);
    world_run(world, 1);
}

START_TEST(a_team_course_goes_to_the_team_room_only)
{
    World *world = world_create(world_settings(map_file("two.tmj", TEAM_MAP(2))));
    const RoomList list = room_manager_list(&world->server->room_manager);
    ck_assert_int_eq(list.count, 4);
    for (int i = 0; i < list.count; i++)
        ck_assert_int_eq(strcmp(list.rooms[i].course, "two") == 0, i == 3);
    ck_assert_str_eq(arrive(world, "Ann", "red", 0)->status->round.room, "team");
    Guest *lost = world_join(world, (SessionConfig){.room = "race", .team = "red"}, "");
    RUN_UNTIL(world, 3, refusal(lost)[0]);
    ASSERT_MENTIONS(refusal(lost), "\"race\" has no teams");
    world_destroy(world);
}
END_TEST

START_TEST(players_get_the_seats_they_ask_for_or_hear_why_not)
{
    World *world = team_world(false);
    Guest *ann = arrive(world, "Ann", "red", ANY_SEAT);
    ASSERT_MENTIONS(refusal(arrive(world, "Di", "red", 2)), "seats 0 to 1");
    Guest *bo = arrive(world, "Bo", "RED", 0);
    RUN_UNTIL(world, 1, is_ready(ann) && is_ready(bo));
    ck_assert(team_of(bo)->seat == 0 && team_of(ann)->seat == 1);
    ck_assert_str_eq(team_of(ann)->seats[0].who.name, "Bo");
    ASSERT_MENTIONS(refusal(arrive(world, "Cy", "red", 1)), "is full");
    world_leave(ann);
    RUN_UNTIL(world, 1, !is_ready(bo));
    ASSERT_MENTIONS(bo->chat.text, "Ann has left");
    ASSERT_MENTIONS(refusal(arrive(world, "Ed", "red", 0)), "Bo has that seat");
    session_team_leave(bo->session);
    RUN_UNTIL(world, 1, world_room(world, "team")->teams.count == 0);
    world_destroy(world);
}
END_TEST

START_TEST(those_who_wait_are_paired_but_not_into_named_teams)
{
    World *world = team_world(false);
    Guest *named = arrive(world, "Ann", "red", ANY_SEAT);
    Guest *first = arrive(world, "Bo", "", 1), *second = arrive(world, "Cy", "", 1);
    const TeamList *list = &named->status->teams.list;
    RUN_UNTIL(world, 1, list->team_count == 3 && list->player_count == 3);
    ck_assert(!list->teams[0].open && list->teams[1].open && list->teams[1].taken == 2);
    Guest *third = arrive(world, "Di", "", ANY_SEAT);
    RUN_UNTIL(world, 1, is_ready(third) && is_ready(first) && list->team_count == 2);
    ck_assert(team_of(first)->seat == 1 && !is_ready(second) && !is_ready(named));
    session_team_join(named->session, "", ANY_SEAT);
    RUN_UNTIL(world, 1, is_ready(named) && is_ready(second) && list->player_total == 0);
    world_destroy(world);
}
END_TEST

START_TEST(an_invitation_is_accepted_or_declined_or_runs_out)
{
    World *world = team_world(false);
    Guest *ann = arrive(world, "Ann", NULL, 0), *bo = arrive(world, "Bo", NULL, 0);
    session_team_invite(ann->session, bo->status->slot);
    RUN_UNTIL(world, 1, team_of(bo)->invitation_count == 1 && team_of(ann)->name[0]);
    ck_assert_str_eq(team_of(bo)->invitations[0].from, "Ann");
    session_team_answer(bo->session, team_of(ann)->name, false);
    RUN_UNTIL(world, 1,
              strstr(ann->chat.text, "Bo has declined") && team_of(bo)->invitation_count == 0);
    session_team_invite(ann->session, bo->status->slot);
    world_run(world, 59);
    ck_assert_int_eq(team_of(bo)->invitation_count, 1);
    RUN_UNTIL(world, 2, team_of(bo)->invitation_count == 0);
    session_team_answer(bo->session, team_of(ann)->name, true);
    RUN_UNTIL(world, 1, strstr(refusal(bo), "run out"));
    session_team_invite(ann->session, bo->status->slot);
    RUN_UNTIL(world, 1, team_of(bo)->invitation_count == 1);
    session_team_answer(bo->session, team_of(bo)->invitations[0].team, true);
    RUN_UNTIL(world, 1, is_ready(ann) && is_ready(bo));
    world_destroy(world);
}
END_TEST

START_TEST(invitations_requests_and_signals_are_limited)
{
    World *world = team_world(false);
    Guest *ann = arrive(world, "Ann", "red", 0), *bo = arrive(world, "Bo", NULL, 0);
    session_team_invite(ann->session, NO_SLOT);
    RUN_UNTIL(world, 1, strstr(refusal(ann), "not here"));
    for (int i = 0; i < 5; i++)
        session_team_invite(ann->session, bo->status->slot);
    RUN_UNTIL(world, 1,
              strstr(refusal(ann), "inviting too often") && team_of(bo)->invitation_count == 1);
    for (int i = 0; i < 9; i++)
        session_team_leave(bo->session);
    RUN_UNTIL(world, 1, strstr(refusal(bo), "asking too often"));
    for (int i = 1; i <= 10; i++)
        session_signal(ann->session, SIGNAL_LOOK, (Vec2){i, 0});
    world_run(world, 0.5);
    ck_assert_double_eq(ann->status->teams.looks[0].point.x, 4);
    world_destroy(world);
}
END_TEST

START_TEST(partners_see_the_whole_count_at_the_same_ticks_and_strangers_nothing)
{
    World *world = team_world(false);
    Guest *ann = arrive(world, "Ann", "red", 0), *other = arrive(world, "Cy", "blue", 0);
    Guest *bo = world_join(world, (SessionConfig){.team = "red"}, "rtt=200");
    RUN_UNTIL(world, 5, is_ready(bo));
    const TeamClient *seen = &bo->status->teams;
    session_signal(ann->session, SIGNAL_COUNT_IN, (Vec2){0, 0});
    session_signal(bo->session, SIGNAL_COUNT_IN, (Vec2){0, 0});
    session_signal(ann->session, SIGNAL_LOOK, (Vec2){-12.5, 300.03});
    RUN_UNTIL(world, 1, seen->count.tick != 0);
    ck_assert_int_eq(team_client_count(seen, bo->status->tick), NO_COUNT);
    for (int count = 3; count >= NO_COUNT; count--)
        RUN_UNTIL(world, 0.75, team_client_count(seen, bo->status->tick) == count);
    ck_assert(seen->count.seat == 0 && seen->count.tick == ann->status->teams.count.tick);
    ck_assert_double_eq(seen->looks[0].point.x, -12.5);
    ck_assert_double_eq_tol(seen->looks[0].point.y, 300.03, 1.0 / 64);
    ck_assert_double_eq(team_client_look_left(seen, 0, seen->looks[0].tick + 1.5 * TICK_HZ), 0.5);
    ck_assert(other->status->teams.count.tick == 0 && other->status->teams.looks[0].tick == 0);
    world_destroy(world);
}
END_TEST

START_TEST(teams_split_and_join_as_the_seats_change)
{
    World *world = team_world(false);
    Guest *guests[] = {arrive(world, "Ann", "", ANY_SEAT), arrive(world, "Bo", "", ANY_SEAT),
                       arrive(world, "Cy", "", ANY_SEAT), arrive(world, "Di", "", ANY_SEAT)};
    const Teams *teams = &world_room(world, "team")->teams;
    RUN_UNTIL(world, 2, is_ready(guests[3]) && teams->count == 2);
    go_to(world, guests[0], "four");
    ck_assert(teams->count == 1 && is_ready(guests[3]) && team_of(guests[3])->seat_count == 4);
    go_to(world, guests[0], "three");
    ck_assert(teams->count == 2 && is_ready(guests[0]) && !is_ready(guests[3]));
    ASSERT_MENTIONS(guests[3]->chat.text, "fewer seats");
    go_to(world, guests[0], "two");
    for (int i = 0; i < 4; i++)
        ck_assert(is_ready(guests[i]));
    ck_assert_str_eq(team_of(guests[0])->name, team_of(guests[1])->name);
    world_destroy(world);
}
END_TEST

START_TEST(a_dropped_partner_has_a_minute_and_the_others_are_told)
{
    World *world = team_world(false);
    Guest *ann = arrive(world, "Ann", "red", 0), *bo = arrive(world, "Bo", "red", 1);
    const TeamClient *seen = &ann->status->teams;
    bo->frozen = true;
    RUN_UNTIL(world, 15, seen->own.seats[1].back_by != 0);
    ASSERT_MENTIONS(ann->chat.text, "Bo has lost the connection, and has 60 s");
    ck_assert_double_eq_tol(team_client_seconds_to_return(seen, 1, ann->status->tick), 60, 0.5);
    ASSERT_MENTIONS(refusal(arrive(world, "Cy", "red", 1)), "is full");
    bo->frozen = false;
    RUN_UNTIL(world, 5, seen->own.seats[1].back_by == 0);
    ASSERT_MENTIONS(ann->chat.text, "Bo is back");
    bo->frozen = true;
    RUN_UNTIL(world, 15, seen->own.seats[1].back_by != 0);
    world_run(world, 59);
    ck_assert(is_ready(ann));
    RUN_UNTIL(world, 2, !is_ready(ann));
    world_destroy(world);
}
END_TEST

START_TEST(a_game_that_is_killed_and_started_again_has_its_seat_back)
{
    World *world = team_world(false);
    Guest *ann = arrive(world, "Ann", "red", 0), *bo = arrive(world, "Bo", "red", 1);
    bo->frozen = true;
    world_run(world, 3);
    Guest *again = arrive(world, "Bo", "", ANY_SEAT);
    world_run(world, 1);
    ck_assert(is_ready(ann) && is_ready(again) && team_of(again)->seat == 1);
    world_destroy(world);
}
END_TEST

START_TEST(a_majority_leaves_a_course_on_which_no_heat_can_start)
{
    World *world = team_world(true);
    Guest *ann = arrive(world, "Ann", "red", 0);
    go_to(world, ann, "four");
    session_vote(ann->session, 0);
    RUN_UNTIL(world, 7, team_of(ann)->seat_count == 2);
    world_destroy(world);
}
END_TEST

static Input run_right(void *context, const RunState *state, const Course *course)
{
    (void)course;
    const uint32_t *wait_ticks = context;
    return (Input){.move = state->progress.ticks >= *wait_ticks ? AXIS_MAX : 0};
}

static Guest *enter(World *world, const char *name, const char *team, uint32_t *wait_ticks)
{
    return arrive_with(
        world,
        (SessionConfig){.name = name, .team = team, .input = run_right, .context = wait_ticks});
}

START_TEST(a_team_takes_one_place_in_a_heat_and_each_player_its_points)
{
    World *world = team_world(true);
    uint32_t prompt = 0, late = 30;
    Guest *ann = enter(world, "Ann", "red", &late), *bo = enter(world, "Bo", "red", &late);
    enter(world, "Cy", "blue", &prompt);
    Guest *di = enter(world, "Di", "blue", &prompt), *alone = enter(world, "Ed", "green", &prompt);
    RUN_UNTIL(world, 30, bo->status->round.phase == PHASE_PODIUM);
    world_run(world, 0.2);
    const Standings *table = &bo->status->standings;
    const Standing *first = &table->leaders[0];
    char names[JOINT_NAME_SIZE];
    ck_assert(table->ranked == 2 && first->finished && !alone->status->round.entrant);
    ck_assert_str_eq(session_joint_name(bo->session, first->slot, &first->partners, names),
                     "Cy + Di");
    ck_assert(table->leaders[1].place == 2 && table->leaders[1].slot == bo->status->slot);
    ck_assert(table->followed.points == 8 && ann->status->standings.followed.points == 8);
    ck_assert_int_eq(di->status->standings.followed.points, 10);
    ck_assert(bo->results[0].partners.count == 1 &&
              bo->results[0].partners.slots[0] == ann->status->slot);
    world_destroy(world);
}
END_TEST

static Input hop(void *context, const RunState *state, const Course *course)
{
    (void)context;
    (void)course;
    return (Input){.buttons = state->progress.ticks / TICK_HZ % 2 ? BUTTON_JUMP : 0};
}

START_TEST(a_partner_who_keeps_still_is_not_idle_and_one_who_quits_ends_the_heat)
{
    World *world = team_world(true);
    Guest *still = arrive(world, "Ann", "red", 0);
    Guest *busy = arrive_with(world, (SessionConfig){.team = "red", .input = hop});
    RUN_UNTIL(world, 25, still->status->round.phase == PHASE_HEAT);
    const int notices = still->heard[SENDER_SERVER];
    world_run(world, 1.2 * IDLE_TICKS * TICK_SECONDS);
    ck_assert(still->status->round.phase == PHASE_HEAT && still->heard[SENDER_SERVER] == notices);
    world_leave(busy);
    RUN_UNTIL(world, 1, still->status->round.phase == PHASE_WARMUP);
    ck_assert_int_eq(world_member(world, still)->points, 0);
    world_destroy(world);
}
END_TEST

static Input brace(void *context, const RunState *state, const Course *course)
{
    (void)context;
    (void)state;
    (void)course;
    return (Input){.buttons = BUTTON_CLIMB};
}

START_TEST(a_bracing_partner_is_still_needed_for_a_majority)
{
    World *world = team_world(false);
    Guest *ann = arrive_with(world, (SessionConfig){.team = "red", .input = brace});
    arrive_with(world, (SessionConfig){.team = "red", .input = hop});
    world_run(world, VOTE_ABSENT_TICKS * TICK_SECONDS + 3);
    ck_assert_int_eq(ann->status->lobby.vote_status.needed, 2);
    world_destroy(world);
}
END_TEST

RUN_TESTS("team", a_bracing_partner_is_still_needed_for_a_majority,
          a_team_takes_one_place_in_a_heat_and_each_player_its_points,
          a_partner_who_keeps_still_is_not_idle_and_one_who_quits_ends_the_heat,
          a_team_course_goes_to_the_team_room_only,
          players_get_the_seats_they_ask_for_or_hear_why_not,
          those_who_wait_are_paired_but_not_into_named_teams,
          an_invitation_is_accepted_or_declined_or_runs_out,
          invitations_requests_and_signals_are_limited,
          partners_see_the_whole_count_at_the_same_ticks_and_strangers_nothing,
          teams_split_and_join_as_the_seats_change,
          a_dropped_partner_has_a_minute_and_the_others_are_told,
          a_game_that_is_killed_and_started_again_has_its_seat_back,
          a_majority_leaves_a_course_on_which_no_heat_can_start)
