/* Nanoseconds per racer-tick in each kit, under random play, on a yard and on one ten times as
 * long. Prints a Markdown table. */
#include "shared/base/memory.h"
#include "shared/sim/game.h"
#include "tests/support/masher.h"
#include "tests/support/yard.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TICKS = 1000000, REPEATS = 5, SMALL_BAYS = 4 };

static double nanoseconds_per_tick(Kit kit, int bays, const Input *inputs)
{
    Level level = yard_of_length(kit, 1, bays);
    double best = INFINITY;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        RunState state;
        game_start(&state, &level);
        const clock_t began = clock();
        for (int tick = 0; tick < TICKS; tick++) {
            game_step(&state, input_alone(inputs[tick]), &level);
            if (state.progress.finished)
                game_start(&state, &level);
        }
        best = min_real(best, (double)(clock() - began) / CLOCKS_PER_SEC * 1e9 / TICKS);
    }
    level_destroy(&level);
    return best;
}

int main(void)
{
    Input *inputs = allocate(TICKS, sizeof *inputs);
    Masher masher = masher_create(1);
    for (int tick = 0; tick < TICKS; tick++)
        inputs[tick] = masher_next(&masher);

    puts("| Kit | ns per racer-tick, 120 m yard | 1,200 m yard |\n|---|---|---|");
    for (Kit kit = 0; kit < KIT_COUNT; kit++)
        if (kit_game(kit) == GAME_RACE)
            printf("| %s | %.0f | %.0f |\n", kit_name(kit),
                   nanoseconds_per_tick(kit, SMALL_BAYS, inputs),
                   nanoseconds_per_tick(kit, 10 * SMALL_BAYS, inputs));
    free(inputs);
    return EXIT_SUCCESS;
}
