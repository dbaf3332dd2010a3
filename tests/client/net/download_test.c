#include "shared/base/memory.h"
#include "shared/course/level_writer.h"
#include "tests/support/map_file.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

#include <stdio.h>
#include <stdlib.h>

#define HINT                                                                                       \
    "{'class':'hint','x':-15,'y':-40,'width':50,'height':40,'properties':[{'name':'text','value':" \
    "'Run!'}]}"

/* A floor to run along, under enough pegs to fill many chunks. */
static World *host_custom_course(int pegs)
{
    const size_t size = (size_t)pegs * 80 + 1;
    char *objects = allocate(size, 1);
    for (int i = 0, used = 0; i < pegs; i++)
        used += snprintf(objects + used, size - (size_t)used,
                         ",{'class':'solid','x':%d,'y':%d,'width':3,'height':3}", i % 200 * 7,
                         -400 - i / 200 * 7);
    char *json = allocate(size + 1000, 1);
    snprintf(
        json, size + 1000,
        MAP_WITH("{'name':'title','value':'The Long Pier'}",
                 MAP_LAYER("{'class':'solid','x':-100,'y':0,'width':2000,'height':10}," HINT "%s")),
        objects);
    World *world = world_create(world_settings(map_file("pier.tmj", json)));
    free(objects);
    free(json);
    return world;
}

static uint64_t bytes_to_hold_course(World *world)
{
    Guest *guest = world_watch(world, "practice", "");
    RUN_UNTIL(world, 10, guest->session->course);
    ck_assert(course_hash_equal(guest->session->course->hash, world->hosted->course->hash));
    return guest->status->stats.down_bytes;
}

START_TEST(a_client_fetches_a_large_course_over_a_bad_link_and_finishes_it)
{
    World *world = host_custom_course(20000);
    InputTrack track = {0};
    input_track_set(&track, 0, input_alone((Input){.move = AXIS_MAX}));
    Guest *guest = world_play(world, "practice", &track, "rtt=150,loss=10");
    RUN_UNTIL(world, 30, guest->status->downloaded > 0.5);
    ck_assert_uint_lt(transport_backlog(world->server->transport, 0), 40000);
    RUN_UNTIL(world, 60, guest->result_count == 1);
    assert_same_as_offline(guest, &guest->results[0], &track);
    ck_assert_uint_eq(guest->status->stats.corrections, 0);
    ck_assert_str_eq(guest->session->course->title, "The Long Pier");
    Scene scene;
    session_scene(guest->session, &scene);
    ck_assert_uint_eq(scene.course->hints.placed_count, 0); /* the cached course is unchanged */
    ck_assert_str_eq(hints_at(scene_hints(&scene), (Vec2){-1.4, 1}), "Run!");
    ck_assert_str_eq(hints_at(scene_hints(&scene), (Vec2){-1.6, 1}), "");
    input_track_destroy(&track);
    world_destroy(world);
}
END_TEST

static void spoil(void *context, const FileEntry *entry)
{
    ++*(int *)context;
    scratch_write(entry->path, "spoilt");
}

START_TEST(a_cached_course_is_not_fetched_again_unless_it_is_damaged)
{
    World *world = host_custom_course(2000);
    size_t size = 0;
    free(level_bytes_write(&world->hosted->course->level, &size));
    ck_assert_uint_gt(bytes_to_hold_course(world), size);
    ck_assert_uint_lt(bytes_to_hold_course(world), size / 10);

    char folder[PATH_SIZE];
    Error error;
    ck_assert(fs_user_path(folder, FOLDER_CACHE, "courses", &error));
    int files = 0;
    fs_list(folder, "", spoil, &files);
    ck_assert_int_eq(files, 1);
    ck_assert_uint_gt(bytes_to_hold_course(world), size);
    ck_assert_uint_lt(bytes_to_hold_course(world), size / 10);
    world_destroy(world);
}
END_TEST

START_TEST(a_cache_that_cannot_be_written_stops_nobody)
{
    World *world = host_custom_course(1);
    setenv("XDG_CACHE_HOME", "/dev/null", 1);
    ck_assert_uint_gt(bytes_to_hold_course(world), 0);
    world_destroy(world);
}
END_TEST

START_TEST(a_course_that_is_not_the_one_announced_is_refused)
{
    World *world = host_custom_course(10);
    world->hosted->course->level.geometry.start.x += 1;
    Guest *guest = world_watch(world, "practice", "");
    RUN_UNTIL(world, 5, guest->status->state == SESSION_FAILED);
    ASSERT_MENTIONS(guest->status->failure.text, "\"pier\": what arrived does not match its hash");
    world_destroy(world);
}
END_TEST

RUN_TESTS("download", a_client_fetches_a_large_course_over_a_bad_link_and_finishes_it,
          a_cached_course_is_not_fetched_again_unless_it_is_damaged,
          a_cache_that_cannot_be_written_stops_nobody,
          a_course_that_is_not_the_one_announced_is_refused)
