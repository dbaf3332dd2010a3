#include "client/app/hud/cup/vote_strip.h"
#include "client/app/input/touch.h"
#include "tests/support/suite.h"

enum { NO_VOTE = -1 };

/* Six courses, of which the room is on the fifth, so the cards are 5, 0, 1, 2, 3 and 4. */
static VoteStatus vote = {.count = 6, .current = 4, .own = NO_CHOICE};
/* Three cards are in view, each about 200 wide, between two arrows. */
static VoteStrip strip = {.shown = 3, .box = {{0, 100}, {680, 200}}, .scale = 2};

static int outcome(const SDL_Event *event, Action action)
{
    uint8_t choice = 0;
    return vote_strip_event(&strip, &vote, event, action, &choice) ? choice : NO_VOTE;
}

static int act(Action action)
{
    return outcome(&(SDL_Event){0}, action);
}

static int click(int x, int y)
{
    return outcome(&(SDL_Event){.button = {SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT,
                                           .x = 2 * x, .y = 2 * y}},
                   ACTION_NONE);
}

static int tap(float x, float y)
{
    Touch touch = {0};
    SDL_Event down = {.tfinger = {SDL_FINGERDOWN, .x = x, .y = y}};
    SDL_Event up = {.tfinger = {SDL_FINGERUP, .x = x, .y = y}};
    touch_translate(&touch, &down);
    ck_assert_int_eq(outcome(&down, ACTION_NONE), NO_VOTE);
    touch_translate(&touch, &up);
    return outcome(&up, ACTION_NONE);
}

START_TEST(keys_and_pads_step_through_the_courses_from_the_next_one)
{
    ck_assert_int_eq(act(ACTION_READY), 5);
    ck_assert_int_eq(act(ACTION_RIGHT), NO_VOTE);
    ck_assert_int_eq(act(ACTION_STEP_ON), NO_VOTE);
    ck_assert_int_eq(act(ACTION_READY), 1);
    for (int i = 0; i < 3; i++)
        act(ACTION_LEFT);
    ck_assert_int_eq(act(ACTION_READY), 4);
}
END_TEST

START_TEST(a_click_or_a_tap_votes_for_a_card_and_an_arrow_turns_the_page)
{
    ck_assert_int_eq(click(340, 150), 0);
    ck_assert_int_eq(tap(540, 150), 1);
    ck_assert_int_eq(tap(540, 50), NO_VOTE);
    ck_assert_int_eq(tap(670, 150), NO_VOTE);
    ck_assert_int_eq(tap(140, 150), 2);
    ck_assert_int_eq(click(670, 150), NO_VOTE);
    ck_assert_int_eq(click(140, 150), 5);
}
END_TEST

START_TEST(a_second_vote_takes_it_back_and_a_decided_vote_takes_none)
{
    vote.own = 5;
    ck_assert_int_eq(act(ACTION_READY), NO_CHOICE);
    vote.decided = true;
    ck_assert_int_eq(act(ACTION_READY), NO_VOTE);
}
END_TEST

RUN_TESTS("vote_strip", keys_and_pads_step_through_the_courses_from_the_next_one,
          a_click_or_a_tap_votes_for_a_card_and_an_arrow_turns_the_page,
          a_second_vote_takes_it_back_and_a_decided_vote_takes_none)
