#include "shared/course/art/cover.h"
#include "shared/course/art/picture.h"
#include "tests/support/art_map.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#define IMAGE(name) "{'type':'imagelayer','image':'" name "'}"
#define PLAIN_MAP ART_MAP("", ART_CELLS("", 4, "1,0,2147483650,4") "," ART_ROLES)

static Art art_of(const Course *course)
{
    Art art;
    ck_assert(art_read(&art, course->art));
    return art;
}

static void finish(Art *art, Course *course)
{
    art_destroy(art);
    course_release(course);
}

START_TEST(cells_keep_their_places_flips_and_animations_outside_the_hash)
{
    Course *course = art_map_load(PLAIN_MAP);
    ck_assert_uint_eq(course->warnings.count, 0);
    ck_assert(map_hashes_match(PLAIN_MAP, ART_MAP("", ART_ROLES)));
    Art art = art_of(course);
    ck_assert_uint_eq(art.layers[0].cell_count, 3);
    const ArtCell *cells = art.layers[0].cells;
    ck_assert(cells[1].column == 2 && cells[1].flips == ART_FLIP_X && cells[2].column == 3);
    ck_assert_uint_eq(art.tiles[cells[1].tile].x, 10);
    ck_assert_uint_eq(art_tile_at(&art, cells[2].tile, 99)->x, 0);
    ck_assert_uint_eq(art_tile_at(&art, cells[2].tile, 100)->x, 10);
    ck_assert_uint_eq(art_tile_at(&art, cells[2].tile, 400)->x, 0);
    uint8_t *pixels = picture_decode(&art.pictures[0], &(Error){0});
    ck_assert(pixels[3] == 0 && pixels[7] == 255); /* magenta is clear */
    free(pixels);
    finish(&art, course);
}
END_TEST

#define GROUP(members, layers) "{" members "'type':'group','layers':[" layers "]}"
#define STYLE "'offsetx':3,'parallaxx':0.5,'opacity':0.5,'tintcolor':'#ff8000',"

START_TEST(groups_pass_their_style_on_and_layers_above_the_start_are_in_front)
{
    Course *course = art_map_load(
        ART_MAP("", GROUP(STYLE, ART_CELLS(STYLE, 1, "1")) "," GROUP(
                        "'visible':false,", ART_CELLS("", 1, "1")) "," ART_ROLES
                                                                   "," ART_CELLS("", 1, "2")));
    Art art = art_of(course);
    ck_assert_uint_eq(art.layer_count, 2);
    ck_assert(art.layers[0].offset.x == 6 && art.layers[0].parallax.x == 0.25);
    ck_assert_uint_eq(art.layers[0].tint, 0x40ff4000);
    ck_assert(art.layers[0].flags == 0 && art.layers[1].flags == ART_LAYER_FRONT);
    finish(&art, course);
}
END_TEST

#define FRONT(value) ART_CELLS("'properties':[{'name':'front','value':" value "}],", 1, "1")

START_TEST(the_property_front_overrules_the_order_whatever_its_type)
{
    Course *course = art_map_load(ART_MAP(
        "", FRONT("true") "," FRONT("'true'") "," FRONT("1") "," ART_CELLS(
                "", 1, "1") "," ART_ROLES "," FRONT("false") "," FRONT("'False'") "," FRONT("0")));
    Art art = art_of(course);
    ck_assert_uint_eq(art.layer_count, 7);
    for (size_t i = 0; i < art.layer_count; i++)
        ck_assert_uint_eq(art.layers[i].flags, i < 3 ? ART_LAYER_FRONT : 0);
    finish(&art, course);
}
END_TEST

START_TEST(a_bad_picture_costs_only_its_own_art)
{
    picture_file("good.jpg", 8, 8);
    picture_file("wide.png", ART_PICTURE_SIDE_MAX + 1, 1);
    picture_file("cut.png", 30, 30);
    char *whole = scratch_read("cut.png");
    scratch_write_bytes("cut.png", whole, 200);
    free(whole);
    scratch_write("secret.png", "a password");
    Course *course = art_map_load(
        ART_MAP("", IMAGE("wide.png") "," IMAGE("cut.png") "," IMAGE("secret.png") "," IMAGE(
                        ".") "," IMAGE("gone.png") "," IMAGE("good.jpg") "," ART_ROLES));
    const char *const causes[] = {"limit is 4096", "damaged", "no PNG or JPEG", "not a file",
                                  "left out: \"gone.png\""};
    ck_assert_uint_eq(course->warnings.count, COUNT_OF(causes));
    for (size_t i = 0; i < COUNT_OF(causes); i++)
        ASSERT_MENTIONS(course->warnings.items[i].text, causes[i]);
    Art art = art_of(course);
    ck_assert(art.picture_count == 1 && art.layer_count == 1 && art.pictures[0].width == 8);
    finish(&art, course);
}
END_TEST

START_TEST(only_shapes_under_tiles_are_covered)
{
    Course *course = art_map_load(
        ART_MAP("", ART_CELLS("'class':'solid',", 2, "1,2") "," ART_ROLES "," MAP_LAYER(
                        "{'class':'solid','x':50,'y':0,'width':90,'height':20},"
                        "{'gid':1,'x':90,'y':20}")));
    Art art = art_of(course);
    const Geometry *geometry = &course->level.geometry;
    bool *covered = art_cover(&art, geometry);
    ck_assert_uint_eq(geometry->shape_count, 3);
    for (uint32_t i = 0; i < geometry->shape_count; i++)
        ck_assert(covered[i] == (geometry->shapes[i].bounds.min.x == 0));
    free(covered);
    finish(&art, course);
}
END_TEST

START_TEST(a_cut_file_is_refused_and_a_later_section_is_skipped)
{
    Course *course = art_map_load(PLAIN_MAP);
    const size_t size = course->art.size;
    uint8_t *bytes = memcpy(allocate(size + 3, 1), course->art.data, size);
    bytes[size] = 9;
    bytes[size + 1] = 1;
    for (size_t cut = 0; cut <= size + 3; cut++) {
        Art art;
        if (art_read(&art, (Bytes){bytes, cut}) != (cut == size || cut == size + 3))
            ck_abort_msg("misjudged %zu of %zu bytes", cut, size);
        art_destroy(&art);
    }
    free(bytes);
    course_release(course);
}
END_TEST

START_TEST(indices_and_sizes_out_of_range_are_refused)
{
    Course *course = art_map_load(PLAIN_MAP);
    Art art = art_of(course);
    uint32_t *const fields[] = {&art.tiles[0].picture, &art.tiles[0].x, &art.tiles[0].height,
                                &art.tiles[2].frames[0].tile, &art.layers[0].cells[0].tile};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const uint32_t sound = *fields[i];
        *fields[i] = 41;
        const Bytes file = art_write(&art);
        Art spoilt;
        ck_assert(!art_read(&spoilt, file));
        art_destroy(&spoilt);
        free(file.data);
        *fields[i] = sound;
    }
    finish(&art, course);
}
END_TEST

#define TILE_WITH(x, name, value) \
    "{'class':'solid','gid':1,'x':" #x ",'properties':[{'name':'" name "','value':" #value "}]}"

/* Tiled saves a path that names no object as 0. */
START_TEST(only_a_tile_object_that_moves_loses_its_art)
{
    Course *course =
        art_map_load(ART_MAP("", ART_ROLES "," MAP_LAYER(TILE_WITH(100, "path", 0) "," TILE_WITH(
                                     200, "spin", 0) "," TILE_WITH(300, "spin", 9))));
    ck_assert_uint_eq(course->level.moving.count, 1);
    Art art = art_of(course);
    ck_assert_uint_eq(art.layers[0].sprite_count, 2);
    ck_assert(art.layers[0].sprites[0].corner.x == 100 && art.layers[0].sprites[1].corner.x == 200);
    finish(&art, course);
}
END_TEST

RUN_TESTS("art", cells_keep_their_places_flips_and_animations_outside_the_hash,
          groups_pass_their_style_on_and_layers_above_the_start_are_in_front,
          the_property_front_overrules_the_order_whatever_its_type,
          a_bad_picture_costs_only_its_own_art, only_shapes_under_tiles_are_covered,
          a_cut_file_is_refused_and_a_later_section_is_skipped,
          indices_and_sizes_out_of_range_are_refused, only_a_tile_object_that_moves_loses_its_art)
