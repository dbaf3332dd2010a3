/* Swings from a girder, lets go on the way up, and flies on. It is both C and C++. */
#include <hawser/grappler.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static const double step_seconds = 1.0 / 240;

static void check(HawserStatus status)
{
    if (status == HAWSER_OK)
        return;
    fprintf(stderr, "grappler: %s\n", hawser_status_text(status));
    exit(EXIT_FAILURE);
}

int main(void)
{
    HawserGrappler *grappler = hawser_grappler_create();
    if (!grappler)
        return EXIT_FAILURE;
    check(hawser_grappler_set_tuning(grappler, "gravity", 9.81));
    check(hawser_grappler_place(grappler, 0, 10, 4, 0));
    check(hawser_grappler_attach(grappler, 8, 16));

    while (hawser_grappler_read(grappler, HAWSER_GRAPPLER_X) < 12)
        check(hawser_grappler_step(grappler, step_seconds, 1, -0.25));
    check(hawser_grappler_release(grappler, 1));
    while (hawser_grappler_read(grappler, HAWSER_GRAPPLER_Y) > 0)
        check(hawser_grappler_step(grappler, step_seconds, 0, 0));

    printf("landed at x = %.2f m\n", hawser_grappler_read(grappler, HAWSER_GRAPPLER_X));
    printf("hash %016" PRIx64 "\n", hawser_grappler_hash(grappler));
    hawser_grappler_destroy(grappler);
    return EXIT_SUCCESS;
}
