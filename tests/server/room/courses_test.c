#include "shared/course/builtin/catalogue.h"
#include "shared/sim/ticks.h"
#include "tests/support/suite.h"
#include "tests/virtual/world.h"

static const char bad_link[] = "rtt=120,jitter=40,loss=10,burst=4,duplicate=10,reorder=10";
/* Without bursts, in which a spectator hears nothing and can only guess where the props went. */
static const char watching_link[] = "rtt=100,loss=5";

/* The run offline, kept level with what a spectator is shown. */
typedef struct {
    const InputTrack *route;
    RunState truth;
    uint32_t snapshots, true_frames;
    double farthest_travel; /* of any prop, as the spectator saw it */
} Audit;

static void audit_props(Audit *audit, const Guest *spectator, uint32_t run_start)
{
    Scene scene;
    session_scene(spectator->session, &scene);
    if (!scene.has_focus || scene.focus.progress.finished || scene.focus_tick < run_start)
        return;
    const Level *level = &scene.course->level;
    RunState *truth = &audit->truth;
    while (!truth->progress.finished && truth->progress.ticks + 0.5 < scene.focus_tick - run_start)
        game_step(truth, input_track_at(audit->route, truth->progress.ticks), level);

    bool all_true = true;
    for (PropIndex i = 0; i < level->layout.prop_count; i++) {
        const Vec2 seen = scene.focus.race.props.bodies[i].pos;
        const Prop *real = &truth->race.props.bodies[i];
        const double leeway = 0.05 + vec_length(real->vel) * TICK_SECONDS;
        all_true = all_true && vec_distance(seen, real->pos) <= leeway;
        audit->farthest_travel =
            max_real(audit->farthest_travel, vec_distance(seen, level->layout.props[i].pos));
    }
    audit->snapshots++;
    audit->true_frames += all_true;
}

static void race(const char *name)
{
    World *world = world_create(world_settings(name));
    const Level *level = &world->hosted->course->level;
    Audit audit = {.route = world_route(world, SKILL_ACE)};
    game_start(&audit.truth, level);
    Guest *spectator = world_watch(world, "practice", watching_link);
    Guest *player = world_play(world, "practice", audit.route, bad_link);
    RUN_UNTIL(world, 10, player->session->prediction.accepted);
    const uint32_t start = world_member(world, player)->run->start;
    const double deadline = world->now + 90;
    while (player->result_count == 0 && world->now < deadline) {
        world_step(world);
        audit_props(&audit, spectator, start);
    }
    RUN_UNTIL(world, 5, player->result_count == 1 && spectator->result_count == 1);

    assert_same_as_offline(player, &player->results[0], audit.route);
    assert_same_as_offline(spectator, &spectator->results[0], audit.route);
    ck_assert_msg(player->status->stats.corrections == 0, "%s was corrected", name);
    if (level->layout.prop_count > 0) {
        ck_assert_double_gt(audit.farthest_travel, 2);
        ck_assert_uint_gt(audit.snapshots, 10 * WORLD_HZ);
        ck_assert_double_ge(audit.true_frames, 0.97 * audit.snapshots);
    }
    world_destroy(world);
}

START_TEST(every_race_course_runs_as_offline_over_a_bad_link_props_and_all)
{
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        if (kit_game(entry->kit) == GAME_RACE && entry->in_rotation && entry->seats == 1)
            race(entry->name);
}
END_TEST

RUN_TESTS("courses", every_race_course_runs_as_offline_over_a_bad_link_props_and_all)
