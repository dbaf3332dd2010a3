#include "client/app/render/flight.h"
#include "shared/course/builtin/catalogue.h"
#include "tests/support/suite.h"

static bool shows(Framing view, Vec2 point)
{
    return fabs(point.x - view.centre.x) < view.span.x / 2 &&
           fabs(point.y - view.centre.y) < view.span.y / 2;
}

static void check_flight(const Course *course)
{
    enum { FRAMES = 240 };
    const Geometry *geometry = &course->level.geometry;
    const Framing home = {vec_add(geometry->start, (Vec2){6, 3}), {40, 28}};
    for (uint32_t gate = 0; gate <= geometry->checkpoint_count; gate++) {
        bool seen = false;
        for (int i = 0; i <= FRAMES; i++)
            seen |= shows(flight_framing(geometry, home, (double)i / FRAMES),
                          bounds_centre(geometry->gates[gate]));
        ck_assert_msg(seen, "%s: gate %u is never in view", course->name, gate);
    }
    const Framing last = flight_framing(geometry, home, 1);
    ck_assert_double_lt(vec_distance(last.centre, home.centre), 0.01);
    ck_assert_double_lt(vec_distance(last.span, home.span), 0.01);
}

START_TEST(it_shows_every_gate_and_ends_in_the_view_of_the_start)
{
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        if (kit_game(catalogue_course(entry)->level.kit) == GAME_RACE)
            check_flight(catalogue_course(entry));
}
END_TEST

START_TEST(a_key_skips_it_but_not_in_its_first_moment)
{
    const SDL_Event press = {.key = {SDL_KEYDOWN, .keysym.scancode = SDL_SCANCODE_SPACE}};
    Flight flight = {.flying = true, .elapsed = 0.1, .length = 4};
    flight_event(&flight, &press);
    ck_assert(flight.flying);
    flight.elapsed = 1;
    flight_event(&flight, &(SDL_Event){.type = SDL_MOUSEMOTION});
    ck_assert(flight.flying);
    flight_event(&flight, &press);
    ck_assert(!flight.flying);
}
END_TEST

RUN_TESTS("flight", it_shows_every_gate_and_ends_in_the_view_of_the_start,
          a_key_skips_it_but_not_in_its_first_moment)
