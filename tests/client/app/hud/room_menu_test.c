/* When the team's page opens and closes by itself. */
#include "client/app/hud/menu/room_menu.h"
#include "tests/support/suite.h"
#include "tests/virtual/team_trials.h"

#include <string.h>

static RoomMenu room_menu;

static void attach_menu(const Guest *guest)
{
    room_menu = (RoomMenu){.session = guest->session, .team = {guest->session, .address = ""}};
}

/* Does what the screen does in each frame, and returns whether the page is open. */
static bool follow(const World *world)
{
    room_menu_follow_team(&room_menu, world->now);
    return room_menu.open;
}

START_TEST(one_whose_link_fills_a_team_never_sees_the_page)
{
    World *world = world_create(world_settings("leg-up"));
    const Guest *first = world_take_seat(world, "Crew", 0, NULL, "");
    RUN_UNTIL(world, 3, first->status->teams.own.name[0]);
    const Guest *second = world_take_seat(world, "Crew", 1, NULL, "rtt=200");
    attach_menu(second);
    RUN_UNTIL(world, 5, follow(world) || team_client_is_full(&second->status->teams));
    ck_assert(!room_menu.open);
    world_destroy(world);
}
END_TEST

START_TEST(the_first_of_a_team_sees_it_until_the_seats_are_full)
{
    World *world = world_create(world_settings("leg-up"));
    const Guest *first = world_take_seat(world, "Crew", 0, NULL, "rtt=200");
    attach_menu(first);
    RUN_UNTIL(world, 5, follow(world));
    ck_assert_str_eq(first->status->teams.own.name, "Crew");
    world_take_seat(world, "Crew", 1, NULL, "");
    RUN_UNTIL(world, 5, !follow(world));
    ck_assert(team_client_is_full(&first->status->teams));
    world_destroy(world);
}
END_TEST

START_TEST(one_whose_link_is_refused_sees_it_with_the_reason)
{
    World *world = world_create(world_settings("leg-up"));
    attach_menu(world_take_seat(world, "Crew", 3, NULL, "rtt=200"));
    RUN_UNTIL(world, 5, follow(world));
    ck_assert_ptr_nonnull(strstr(room_menu.menu.message, "no seat 3"));
    world_destroy(world);
}
END_TEST

RUN_TESTS("room menu", one_whose_link_fills_a_team_never_sees_the_page,
          the_first_of_a_team_sees_it_until_the_seats_are_full,
          one_whose_link_is_refused_sees_it_with_the_reason)
