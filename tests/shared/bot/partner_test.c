#include "shared/base/memory.h"
#include "shared/bot/footing.h"
#include "shared/bot/partner.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/sim/random.h"
#include "tests/support/racing.h"
#include "tests/support/suite.h"

static const Input idle, left = {.move = -AXIS_MAX}, right = {.move = AXIS_MAX},
                         brace = {.buttons = BUTTON_CLIMB},
                         haul = {.reel = -AXIS_MAX, .buttons = BUTTON_CLIMB};

static const Level *level;
static RunState state;
static PartnerBot bot;
static const Racer *person, *partner;
static Random whim;
static int trial;
static Vec2 origin; /* the workshop's first quay begins here */

static void start(const Level *played, int persons_seat)
{
    level = played;
    game_start(&state, level);
    bot = partner_bot_create(1 - persons_seat, 1U << persons_seat);
    person = &state.race.racers[persons_seat];
    partner = &state.race.racers[bot.seat];
}

static Vec2 place(const Racer *racer)
{
    return vec_sub(racer->body.pos, origin);
}

static void tick(Input input)
{
    RunInput both = {0};
    both.seats[bot.leader] = input;
    both.seats[bot.seat] = partner_bot_next(&bot, &state, level);
    game_step(&state, both, level);
}

static void check_patience(int ticks, const char *awaited)
{
    if (ticks > 15 * TICK_HZ || state.race.respawns > 0)
        ck_abort_msg("trial %d: %u respawns, awaiting %s at (%.1f, %.1f), the bot at (%.1f, %.1f)",
                     trial, state.race.respawns, awaited, place(person).x, place(person).y,
                     place(partner).x, place(partner).y);
}

#define PLAY_UNTIL(input, condition)                                       \
    for (int ticks = 0; !(condition); check_patience(++ticks, #condition)) \
    tick(input)

/* The person is slow to act, by up to `seconds`, except in trial 0. */
static void dither(Input input, double seconds)
{
    for (uint32_t n = trial == 0 ? 0 : ticks_in(random_between(&whim, 0, seconds)); n > 0; n--)
        tick(input);
}

/* With keys, which are down or up. */
static Input towards(double x)
{
    const double steering = footing_steer(person, origin.x + x);
    return fabs(steering) < 0.2 ? idle : steering < 0 ? left : right;
}

static void walk_to(double x)
{
    PLAY_UNTIL(towards(x), fabs(place(person).x - x) < 0.4 && racer_is_grounded(person) &&
                               fabs(person->body.vel.x) < 2);
    dither(idle, 1.5);
}

static void jump_to(double x)
{
    tick((Input){.move = towards(x).move, .buttons = BUTTON_JUMP});
    PLAY_UNTIL(towards(x), racer_is_grounded(person));
}

static bool stands_at(const Racer *racer, double height)
{
    return racer_is_grounded(racer) && fabs(place(racer).y - RACER_RADIUS - height) < 0.01;
}

static void climb_wall(double x, double top, Input help)
{
    walk_to(x - 1);
    for (int tries = 0; !stands_at(person, top); tries++) {
        ck_assert_msg(tries < 5, "trial %d: the wall at %.0f is not climbed", trial, x);
        PLAY_UNTIL(idle, fabs(partner->body.vel.x) < 0.1);
        jump_to(place(partner).x);
        dither(idle, 0.3);
        jump_to(x + 1.5);
    }
    walk_to(x + random_between(&whim, 1.8, 3));
    PLAY_UNTIL(help, stands_at(partner, top));
    dither(help, 1);
}

static void be_rescued_and_cross(void)
{
    walk_to(70);
    PLAY_UNTIL(right, !racer_is_grounded(person));
    PLAY_UNTIL(towards(73), person->down);
    PLAY_UNTIL(idle, !person->down && stands_at(person, 7.8));
    dither(idle, 1);
    walk_to(70.5);
    PLAY_UNTIL(right, place(person).x > 71);
    jump_to(79);
    dither(idle, 1);
    PLAY_UNTIL(partner->down ? haul : idle, stands_at(partner, 7.8) && place(partner).x > 77);
}

static void swing_across(void)
{
    walk_to(random_between(&whim, 92.8, 94.3));
    PLAY_UNTIL(brace, partner->body.attached && place(partner).x > 97);
    dither(brace, 2);
    PLAY_UNTIL(right, racer_is_grounded(person) && place(person).x > 109);
    dither(right, 0.25);
    dither(brace, 1);
    PLAY_UNTIL(haul, stands_at(partner, 7.8));
}

static void play_workshop(void)
{
    PLAY_UNTIL(right, place(person).x > 16);
    jump_to(24);
    climb_wall(36, 3.9, brace);
    climb_wall(54, 7.8, haul);
    be_rescued_and_cross();
    swing_across();
    walk_to(127);
    PLAY_UNTIL(idle, fabs(place(partner).x - 125) < 0.75 && racer_is_grounded(partner));
    walk_to(131);
    PLAY_UNTIL(idle, place(partner).x > 129);
    PLAY_UNTIL(towards(140), state.progress.finished);
}

START_TEST(a_person_who_does_as_the_hints_say_finishes_the_workshop_with_the_bot)
{
    Course *course = catalogue_builtin("workshop-team");
    origin = vec_sub(course->level.geometry.start, (Vec2){6, 0.5});
    for (trial = 0; trial < 40; trial++) {
        whim = (Random){(uint64_t)trial + 1};
        start(&course->level, 1 - trial % 2);
        if (bot.seat == 1)
            jump_to(10);
        play_workshop();
    }
    course_release(course);
}
END_TEST

static Level finish_pair(Sketch *sketch, Vec2 from)
{
    sketch_box(sketch, ROLE_FINISH, (Bounds){{40, 0}, {41, 9}});
    Level made = sketch_finish(sketch, KIT_CLASSIC, from);
    level_tune(&made, "seats", 2);
    origin = (Vec2){0, 0};
    return made;
}

START_TEST(it_hauls_a_person_up_a_ledge_that_is_too_high_to_jump)
{
    Sketch *sketch = sketch_with_floor();
    sketch_box(sketch, ROLE_SOLID, (Bounds){{2, 0}, {50, 4.5}});
    Level ledge = finish_pair(sketch, (Vec2){0, 0.5});
    start(&ledge, 0);
    state.race.racers[0].body.pos = (Vec2){1.4, 5};
    state.race.racers[1].body.pos = (Vec2){3.5, 5};
    PLAY_UNTIL(idle, stands_at(person, 0));
    ck_assert(stands_at(partner, 4.5));
    jump_to(2.5);
    PLAY_UNTIL(idle, stands_at(person, 4.5));
    level_destroy(&ledge);
}
END_TEST

START_TEST(when_both_fall_it_hooks_and_holds_them_clear_of_the_water)
{
    Sketch *sketch = geometry_builder_create();
    sketch_anchor(sketch, (Vec2){3, 5});
    sketch_box(sketch, ROLE_HAZARD, (Bounds){{-50, -20}, {50, -10}});
    Level drop = finish_pair(sketch, (Vec2){0, 0});
    start(&drop, 0);
    PLAY_UNTIL(idle, state.progress.ticks > 10 * TICK_HZ);
    ck_assert(partner->body.attached);
    ck_assert(!person->down);
    level_destroy(&drop);
}
END_TEST

/* The person is an autopilot of another pace, which knows nothing of the bot's plans. */
START_TEST(in_the_crane_it_works_either_lever)
{
    Course *course = catalogue_builtin("quay-duo");
    for (int seat = 0; seat < 2; seat++) {
        start(&course->level, seat);
        Autopilot other = {.skill = SKILL_FAIR};
        while (!state.progress.finished && state.progress.ticks < 600 * TICK_HZ)
            tick(autopilot_next(&other, &state.crane, level));
        ck_assert(state.progress.finished);
    }
    course_release(course);
}
END_TEST

RUN_TESTS("partner bot", a_person_who_does_as_the_hints_say_finishes_the_workshop_with_the_bot,
          it_hauls_a_person_up_a_ledge_that_is_too_high_to_jump,
          when_both_fall_it_hooks_and_holds_them_clear_of_the_water,
          in_the_crane_it_works_either_lever)
