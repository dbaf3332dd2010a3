#include "client/app/ui/team_link.h"
#include "tests/support/suite.h"

START_TEST(a_page_links_to_the_site_that_it_came_from)
{
    ck_assert_str_eq(team_link("", "ws://pier.example:7777/ws", "team", "gulls").text,
                     "http://pier.example:7777/play?room=team&team=gulls");
    ck_assert_str_eq(team_link("", "wss://pier.example/games/ws", "team", "gulls").text,
                     "https://pier.example/games/play?room=team&team=gulls");
}
END_TEST

START_TEST(a_name_stays_one_value_in_a_link)
{
    const TeamLink link = team_link("http://pier.example", "127.0.0.1:7777", "team", "A&B é");
    ck_assert(link.for_browsers);
    ck_assert_str_eq(link.text, "http://pier.example/play?room=team&team=A%26B%20%C3%A9");
}
END_TEST

START_TEST(with_no_site_it_is_a_command_in_which_a_name_stays_one_word)
{
    const TeamLink link = team_link("", "pier.example:7777", "team", "Ada's $crew");
    ck_assert(!link.for_browsers);
    ck_assert_str_eq(link.text,
                     "hawser join pier.example:7777 --room team --team 'Ada'\\''s $crew'");
}
END_TEST

RUN_TESTS("team_link", a_page_links_to_the_site_that_it_came_from, a_name_stays_one_value_in_a_link,
          with_no_site_it_is_a_command_in_which_a_name_stays_one_word)
