/* Prints the ticks that the bare step makes in a second of CPU time, for 256 cranes on a course,
 * under inputs like those of gymnasium_rate.py. */
#include "shared/base/memory.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/sim/game.h"
#include "shared/sim/random.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { CRANES = 256, TICKS = 1000 };

int main(int argc, char **argv)
{
    Course *course = catalogue_builtin(argc > 1 ? argv[1] : "quay");
    if (!course) {
        fputs("usage: crane_rate_bench [BUILT-IN COURSE]\n", stderr);
        return EXIT_USAGE;
    }
    RunState *states = allocate(CRANES, sizeof *states);
    Input *inputs = allocate((size_t)CRANES * TICKS, sizeof *inputs);
    Random random = {1};
    for (int i = 0; i < CRANES * TICKS; i++) {
        inputs[i].move = axis_from(random_between(&random, -1, 1));
        inputs[i].reel = axis_from(random_between(&random, -1, 1));
    }
    for (int i = 0; i < CRANES; i++)
        game_start(&states[i], &course->level);

    const clock_t began = clock();
    for (int i = 0; i < CRANES * TICKS; i++)
        game_step(&states[i % CRANES], input_alone(inputs[i]), &course->level);
    printf("%.0f\n", (double)CRANES * TICKS * CLOCKS_PER_SEC / (double)(clock() - began));
    free(inputs);
    free(states);
    course_release(course);
    return EXIT_SUCCESS;
}
