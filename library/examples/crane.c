/* Picks up the first box, and carries it over the ship. Each change of speed comes in two halves,
 * half a swing apart, so that the second cancels the swing of the first. It is both C and C++.
 *
 * This gives the same hash: hawser-cli sim quay --inputs crane.jsonl --ticks 900 */
#include <hawser/crane.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(HawserStatus status)
{
    if (status == HAWSER_OK)
        return;
    fprintf(stderr, "crane: %s\n", hawser_status_text(status));
    exit(EXIT_FAILURE);
}

static void hold(HawserCrane *crane, int ticks, double trolley, double hoist)
{
    for (int i = 0; i < ticks; i++)
        check(hawser_crane_step(crane, trolley, hoist));
}

int main(void)
{
    const int half_swing = 124; /* ticks: pi sqrt(L / g), on 13 m of rope */
    HawserCrane *crane = hawser_crane_create();
    if (!crane)
        return EXIT_FAILURE;

    hold(crane, 210, 0, 0.4);
    hold(crane, 90, 0, -1);
    hold(crane, 60, 0, 0);
    hold(crane, half_swing, 0.3, 0);
    hold(crane, 152, 0.6, 0);
    hold(crane, half_swing, 0.3, 0);
    hold(crane, 140, 0, 0);

    printf("carrying %.0f box at x = %.2f m, with a swing of %.3f rad\n",
           hawser_crane_read(crane, HAWSER_CRANE_CARRYING),
           hawser_crane_read(crane, HAWSER_CRANE_LOAD_X),
           hawser_crane_read(crane, HAWSER_CRANE_AMPLITUDE));
    printf("hash %016" PRIx64 "\n", hawser_crane_hash(crane));
    hawser_crane_destroy(crane);
    return EXIT_SUCCESS;
}
