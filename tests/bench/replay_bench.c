/* How many times faster than real time a replay is read from its bytes and verified, for the
 * pilot's run of each built-in course. Prints a Markdown table. */
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/replay/replay.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { BATCH = 20, REPEATS = 5 };

static void verify(Bytes bytes)
{
    Replay replay;
    RunState state;
    Error error;
    if (!replay_read(&replay, bytes.data, bytes.size, &error) ||
        !replay_verify(&replay, &state, &error))
        exit(error_report("replay_bench", &error));
    replay_destroy(&replay);
}

static double seconds_to_verify(Bytes bytes)
{
    double best = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        const clock_t began = clock();
        for (int i = 0; i < BATCH; i++)
            verify(bytes);
        best = min_real(best, (double)(clock() - began) / CLOCKS_PER_SEC / BATCH);
    }
    return best;
}

static void measure(const Course *course, const Route *route)
{
    Replay replay = replay_create(course, &route->track, route->progress.ticks, &(Author){0});
    const Bytes bytes = replay_write(&replay);
    const double played = replay.progress.ticks * TICK_SECONDS;
    const double taken = seconds_to_verify(bytes);
    printf("| %s | %.1f | %zu | %.2f | %.0f |\n", course->name, played, bytes.size, taken * 1000,
           played / taken);
    free(bytes.data);
    replay_destroy(&replay);
}

int main(void)
{
    puts("| Course | Run, s | File, bytes | Verifying, ms | Times real time |\n"
         "|---|---|---|---|---|");
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        Course *course = catalogue_builtin(entry->name);
        Route route = {0};
        if (kit_game(entry->kit) == GAME_CRANE)
            route = pilot_route(&course->level, NULL, NULL);
        if (route.progress.finished || kept_routes_find(course, SKILL_ACE, &route))
            measure(course, &route);
        input_track_destroy(&route.track);
        course_release(course);
    }
    return EXIT_SUCCESS;
}
