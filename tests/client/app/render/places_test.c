#include "client/app/gfx/rasteriser.h"
#include "client/app/render/course_picture.h"
#include "client/app/render/places/backdrop.h"
#include "client/app/render/places/surfaces.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 128, HEIGHT = 72, PIXELS = WIDTH * HEIGHT };

static Frame begin(Canvas *canvas, const Look *look)
{
    *canvas = (Canvas){.density = 0.01};
    canvas_begin(canvas, (Vec2){WIDTH, HEIGHT});
    return (Frame){canvas, .size = canvas_use_layout(canvas), .look = look};
}

static void finish(Canvas *canvas, Colour pixels[PIXELS])
{
    SDL_Surface *surface = rasterise(canvas);
    memcpy(pixels, surface->pixels, PIXELS * sizeof *pixels);
    SDL_FreeSurface(surface);
    canvas_release(canvas);
}

static void draw_place(Place place, double now, bool reduced_motion, Colour pixels[PIXELS])
{
    Canvas canvas;
    const Look look = {.place = place};
    Frame frame = begin(&canvas, &look);
    frame.now = now;
    frame.reduced_motion = reduced_motion;
    backdrop_draw(&frame, (Vec2){0, 0});
    backdrop_draw_weather(&frame, (Vec2){0, 0});
    finish(&canvas, pixels);
}

/* Per pixel, summed over red, green and blue. */
static double difference(const Colour a[PIXELS], const Colour b[PIXELS])
{
    double sum = 0;
    for (int i = 0; i < PIXELS; i++)
        sum += abs(a[i].r - b[i].r) + abs(a[i].g - b[i].g) + abs(a[i].b - b[i].b);
    return sum / PIXELS;
}

START_TEST(no_two_places_look_alike)
{
    static Colour pixels[PLACE_COUNT][PIXELS];
    for (Place place = 0; place < PLACE_COUNT; place++) {
        draw_place(place, 0, false, pixels[place]);
        for (Place other = 0; other < place; other++)
            ck_assert_double_gt(difference(pixels[place], pixels[other]), 50);
    }
}
END_TEST

/* The most that a place's picture departs from its first, over the time between two strikes. */
static double greatest_change(Place place, bool reduced_motion)
{
    static Colour first[PIXELS], later[PIXELS];
    draw_place(place, 0, reduced_motion, first);
    double greatest = 0;
    for (int i = 1; i <= 42; i++) {
        draw_place(place, i / 6.0, reduced_motion, later);
        greatest = max_real(greatest, difference(first, later));
    }
    return greatest;
}

START_TEST(reduced_motion_stills_the_weather_and_the_lightning)
{
    ck_assert_double_gt(greatest_change(PLACE_RIG, false), 40);
    for (Place place = 0; place < PLACE_COUNT; place++)
        ck_assert_double_eq(greatest_change(place, true), 0);
}
END_TEST

START_TEST(a_material_fills_its_shape_and_stays_inside_it)
{
    static Colour pixels[PIXELS];
    const Vec2 wedge[] = {{0, 0}, {9, 0}, {0, 9}};
    for (Material material = 0; material < MATERIAL_COUNT; material++) {
        Canvas canvas;
        const Frame frame = begin(&canvas, NULL);
        canvas.space = (Transform){{0, HEIGHT}, 8, true};
        surface_draw(&frame, wedge, 3, (MaterialArea){{{0, 0}, {9, 9}}, material});
        finish(&canvas, pixels);
        for (int i = 0; i < PIXELS; i++) {
            const int beyond = i % WIDTH - i / WIDTH;
            const bool painted = pixels[i].r || pixels[i].g || pixels[i].b;
            if (abs(beyond) > 2 && painted != (beyond < 0))
                ck_abort_msg("%s at %d, %d", material_names[material], i % WIDTH, i / WIDTH);
        }
    }
}
END_TEST

START_TEST(pictures_come_one_a_frame_and_are_kept)
{
    ck_assert_ptr_null(course_picture(&catalogue[0]));
    ck_assert_ptr_null(course_picture(&catalogue[1]));
    course_pictures_update();
    ck_assert_ptr_null(course_picture(&catalogue[1]));
    course_pictures_update();
    const SDL_Surface *first = course_picture(&catalogue[0]);
    ck_assert_ptr_nonnull(first);
    ck_assert_ptr_null(course_picture(&catalogue[1]));
    course_pictures_update();
    ck_assert_ptr_nonnull(course_picture(&catalogue[1]));
    ck_assert_ptr_eq(course_picture(&catalogue[0]), first);
}
END_TEST

RUN_TESTS("places", no_two_places_look_alike, reduced_motion_stills_the_weather_and_the_lightning,
          a_material_fills_its_shape_and_stays_inside_it, pictures_come_one_a_frame_and_are_kept)
