/* Nanoseconds per racer-tick in each kit, under random play, on a yard and on one ten times as
 * long. Prints a Markdown table. */
#include "shared/base/memory.h"
#include "shared/sim/game.h"
#include "tests/support/masher.h"
#include "tests/support/yard.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TICKS = 1000000, ROUNDS = 5, SMALL_BAYS = 4, LARGE_BAYS = 10 * SMALL_BAYS };

static double nanoseconds_per_tick(Kit kit, int bays, const Input *inputs)
{
    Level level = yard_of_length(kit, 1, bays);
    RunState state;
    game_start(&state, &level);
    const clock_t began = clock();
    for (int tick = 0; tick < TICKS; tick++) {
        game_step(&state, input_alone(inputs[tick]), &level);
        if (state.progress.finished)
            game_start(&state, &level);
    }
    const double seconds = (double)(clock() - began) / CLOCKS_PER_SEC;
    level_destroy(&level);
    return seconds * 1e9 / TICKS;
}

int main(void)
{
    Input *inputs = allocate(TICKS, sizeof *inputs);
    Masher masher = masher_create(1);
    for (int tick = 0; tick < TICKS; tick++)
        inputs[tick] = masher_next(&masher);

    double small[KIT_COUNT], large[KIT_COUNT];
    for (Kit kit = 0; kit < KIT_COUNT; kit++)
        small[kit] = large[kit] = INFINITY;
    /* The kits take turns, so that a slow spell of the machine cannot spoil every round of one. */
    for (int round = 0; round < ROUNDS; round++)
        for (Kit kit = 0; kit < KIT_COUNT; kit++)
            if (kit_game(kit) == GAME_RACE) {
                small[kit] = min_real(small[kit], nanoseconds_per_tick(kit, SMALL_BAYS, inputs));
                large[kit] = min_real(large[kit], nanoseconds_per_tick(kit, LARGE_BAYS, inputs));
            }

    puts("| Kit | ns per racer-tick, 120 m yard | 1,200 m yard |\n|---|---|---|");
    for (Kit kit = 0; kit < KIT_COUNT; kit++)
        if (kit_game(kit) == GAME_RACE)
            printf("| %s | %.0f | %.0f |\n", kit_name(kit), small[kit], large[kit]);
    free(inputs);
    return EXIT_SUCCESS;
}
