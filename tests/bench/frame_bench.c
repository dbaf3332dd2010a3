/* The window's own work in each frame of a race among 63 rivals who are all in view, with a real
 * server on loopback. Rasterising is the graphics card's, and is left out. Prints a Markdown table,
 * and fails if a frame's mean is over the budget. An argument names the one course to measure. */
#include "client/app/gfx/glyph_atlas.h"
#include "client/app/hud/hud.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/ui/layout.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/platform/clock.h"
#include "tests/support/errors.h"
#include "tests/support/hosting.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <uv.h>

enum { RACERS = 64, SETTLING_FRAMES = 2 * TICK_HZ, FRAMES = 10 * TICK_HZ };

static const char *only; /* the one course to measure, or NULL */
static int table;        /* standard output, which Check's own report is kept out of */

static const double budget_ms = 2;
static const Vec2 window = {1920, 1080};

typedef struct {
    Session *session;
    Canvas canvas;
    GlyphAtlas *glyphs;
    Scene scene;
    SceneRenderer renderer;
    Hud hud;
    TimeTrial trial;
} Player;

typedef struct {
    double update, scene, drawing, triangles, in_view; /* summed over the frames */
    Errors totals;
} Costs;

static double cpu_ms(void)
{
    return 1000.0 * (double)clock() / CLOCKS_PER_SEC;
}

static void draw(Player *player, double now)
{
    canvas_begin(&player->canvas, window);
    glyph_atlas_begin(player->glyphs);
    const Frame frame = {&player->canvas, player->glyphs, canvas_use_layout(&player->canvas),
                         .now = now};
    scene_renderer_draw(&player->renderer, &frame, &player->scene);
    hud_draw(&player->hud, &frame, layout_foot(&frame, false), player->session, &player->scene,
             &player->trial);
}

static int racers_in_view(const Player *player)
{
    int count = player->scene.has_focus;
    for (int i = 0; i < player->scene.rival_count; i++) {
        const Vec2 at =
            transform_to_pixels(player->renderer.world, player->scene.rivals[i].pose.pos);
        count += bounds_contain((Bounds){{0, 0}, window}, at);
    }
    return count;
}

static void measure_frame(Player *player, double now, Costs *costs)
{
    const double began = cpu_ms();
    session_update(player->session, now);
    const double updated = cpu_ms();
    session_scene(player->session, &player->scene);
    const double interpolated = cpu_ms();
    draw(player, now);
    const double drawn = cpu_ms();
    costs->update += updated - began;
    costs->scene += interpolated - updated;
    costs->drawing += drawn - interpolated;
    costs->triangles += (double)player->canvas.index_count / 3;
    costs->in_view += racers_in_view(player);
    errors_add(&costs->totals, drawn - began);
}

static Input follow_route(void *track, const RunState *state, const Course *course)
{
    (void)course;
    return input_track_at(track, state->progress.ticks).seats[0];
}

static Session *join(const Host *host, Route *route, int number)
{
    char name[NAME_SIZE];
    text_format(name, sizeof name, "racer %d", number);
    const SessionConfig config = {host->address,
                                  "practice",
                                  name,
                                  .bot = true,
                                  .own_server = true,
                                  .input = follow_route,
                                  .context = &route->track};
    Error error;
    Session *session = session_create(&config, clock_seconds(), &error);
    ck_assert_msg(session, "%s", error.text);
    return session;
}

/* All take the same route, and so stay together. The first session is the player's. */
static Costs race(Session *const *sessions)
{
    Player *player = allocate(1, sizeof *player);
    Error error;
    player->session = sessions[0];
    player->glyphs = glyph_atlas_create(&error);
    ck_assert_msg(player->glyphs, "%s", error.text);
    Costs costs = {0};
    const double began = clock_seconds();
    for (int frame = 0; frame < SETTLING_FRAMES + FRAMES; frame++) {
        uv_sleep((unsigned)(1000 * max_real(began + frame * TICK_SECONDS - clock_seconds(), 0)));
        for (int i = frame < SETTLING_FRAMES ? 0 : 1; i < RACERS; i++)
            session_update(sessions[i], clock_seconds());
        if (frame >= SETTLING_FRAMES)
            measure_frame(player, clock_seconds(), &costs);
    }
    canvas_release(&player->canvas);
    glyph_atlas_destroy(player->glyphs);
    free(player);
    return costs;
}

/* Returns whether the frame kept to its budget with all the racers in view. */
static bool report(const char *name, Costs *costs)
{
    const double mean = (costs->update + costs->scene + costs->drawing) / FRAMES;
    dprintf(table, "| %s | %.1f | %.0f | %.3f | %.3f | %.2f | %.2f | %.2f |\n", name,
            costs->in_view / FRAMES, costs->triangles / FRAMES, costs->update / FRAMES,
            costs->scene / FRAMES, costs->drawing / FRAMES, mean,
            errors_percentile(&costs->totals, 99));
    return costs->in_view / FRAMES > RACERS - 1 && mean < budget_ms;
}

static bool measure(const char *name)
{
    Course *course = catalogue_builtin(name);
    Route route = {0};
    ck_assert(kept_routes_find(course, SKILL_ACE, &route));
    Host host = host_start(ARGV("--course", name));
    Session *sessions[RACERS];
    for (int i = 0; i < RACERS; i++)
        sessions[i] = join(&host, &route, i);
    Costs costs = race(sessions);
    for (int i = 0; i < RACERS; i++)
        session_destroy(sessions[i]);
    host_stop(&host);
    const bool met = report(name, &costs);
    free(costs.totals.values);
    input_track_destroy(&route.track);
    course_release(course);
    return met;
}

START_TEST(crowds)
{
    const char *courses[] = {"ropeway", "bridge",  "icehouse",  "smugglers",
                             "wreck",   "drydock", "lighthouse"};
    int missed = 0;
    for (size_t i = 0; i < (only ? 1 : COUNT_OF(courses)); i++)
        missed += !measure(only ? only : courses[i]);
    ck_assert_msg(missed == 0, "%d courses were over the budget, or had racers out of view",
                  missed);
}
END_TEST

int main(int argc, char **argv)
{
    only = argc > 1 ? argv[1] : NULL;
    table = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    dprintf(table, "| Course | Racers in view | Triangles | Network and prediction, ms | "
                   "Interpolation, ms | Geometry, ms | Frame, ms | 99th percentile |\n"
                   "|---|---|---|---|---|---|---|---|\n");
    return suite_run("frame", (const TTest *const[]){crowds, NULL});
}
