#include "tests/support/art_map.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <string.h>

#define FACTS                                                                         \
    "'properties':[{'name':'author','value':'Ann'},{'name':'license','value':'CC0'}," \
    "{'name':'place','value':'caves'},{'name':'difficulty','value':4}],"
#define FLOOR                                                                \
    "{'class':'solid','x':-100,'y':0,'width':2000,'height':10,'properties':" \
    "[{'name':'material','value':'wood'}]}"

static World *host_painted_course(int side)
{
    picture_file("sheet.png", side, side);
    return world_create(world_settings(map_file(
        "pier.tmj", ART_MAP(FACTS, ART_CELLS("", 1, "1") "," ART_ROLES "," MAP_LAYER(FLOOR)))));
}

static const Course *shown_to(const Guest *guest)
{
    static Scene scene;
    session_scene(guest->session, &scene);
    return scene.course;
}

static bool has_art(const Guest *guest)
{
    return shown_to(guest) && shown_to(guest)->art.data;
}

static uint64_t bytes_to_hold_art(World *world)
{
    Guest *guest = world_watch(world, "practice", "");
    RUN_UNTIL(world, 10, has_art(guest));
    const Bytes sent = world->hosted->course->art;
    ck_assert_uint_eq(shown_to(guest)->art.size, sent.size);
    ck_assert(memcmp(shown_to(guest)->art.data, sent.data, sent.size) == 0);
    return guest->status->stats.down_bytes;
}

START_TEST(a_run_starts_before_the_art_has_come_over_a_bad_link)
{
    World *world = host_painted_course(300);
    InputTrack track = {0};
    input_track_set(&track, 0, input_alone((Input){.move = AXIS_MAX}));
    Guest *guest = world_play(world, "practice", &track, "rtt=150,loss=5");
    RUN_UNTIL(world, 10,
              shown_to(guest) && shown_to(guest)->credits.author[0] &&
                  world_member(world, guest)->has_run);
    ck_assert(!has_art(guest));
    const Course *course = shown_to(guest);
    ck_assert_str_eq(credits_line(&course->credits).text, "by Ann · CC0");
    ck_assert(course->look.place == PLACE_CAVES && course->look.difficulty == 4);
    ck_assert(course->look.area_count == 1 && course->look.areas[0].material == MATERIAL_WOOD);
    RUN_UNTIL(world, 60, has_art(guest) && guest->result_count == 1);
    ck_assert_uint_eq(guest->status->stats.corrections, 0);
    input_track_destroy(&track);
    world_destroy(world);
}
END_TEST

static void spoil(void *context, const FileEntry *entry)
{
    (void)context;
    scratch_write(entry->path, "spoilt");
}

START_TEST(cached_art_is_fetched_again_only_if_it_is_damaged_or_has_changed)
{
    World *world = host_painted_course(100);
    const size_t size = world->hosted->course->art.size;
    ck_assert_uint_gt(bytes_to_hold_art(world), size);
    ck_assert_uint_lt(bytes_to_hold_art(world), size / 4);
    char folder[PATH_SIZE];
    ck_assert(fs_user_path(folder, FOLDER_CACHE, "art", &(Error){0}));
    fs_list(folder, "", spoil, NULL);
    ck_assert_uint_gt(bytes_to_hold_art(world), size);
    world_destroy(world);

    world = host_painted_course(101);
    ck_assert_uint_gt(bytes_to_hold_art(world), size);
    world_destroy(world);
}
END_TEST

START_TEST(art_that_is_not_the_one_announced_costs_only_the_art)
{
    World *world = host_painted_course(40);
    world->hosted->course->art.data[100] ^= 1;
    Guest *guest = world_watch(world, "practice", "");
    const Download *download = &guest->session->downloads.files[DOWNLOAD_ART];
    RUN_UNTIL(world, 5, download->active);
    RUN_UNTIL(world, 5, !download->active && !guest->session->art_download.load);
    ck_assert(!has_art(guest) && guest->status->state != SESSION_FAILED);
    world_destroy(world);
}
END_TEST

RUN_TESTS("art_download", a_run_starts_before_the_art_has_come_over_a_bad_link,
          cached_art_is_fetched_again_only_if_it_is_damaged_or_has_changed,
          art_that_is_not_the_one_announced_costs_only_the_art)
