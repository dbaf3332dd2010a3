#include "protocol/transport/network_simulator.h"

#include "shared/base/memory.h"
#include "shared/base/options.h"
#include "shared/base/text.h"
#include "shared/sim/random.h"
#include "shared/sim/vec.h"

#include <stdlib.h>
#include <string.h>

enum { HELD_MAX = 4096 }; /* like a router's queue, it then drops */

static const double reorder_seconds = 0.05;

typedef struct Held {
    struct Held *next;
    double due;
    size_t size;
    uint8_t bytes[];
} Held;

struct NetworkSimulator {
    NetworkConditions spec;
    Random random;
    bool losing;
    Held *first; /* in the order they are due */
    size_t count;
};

static bool parse_setting(char *setting, const Option *options, Error *error)
{
    char *value = strchr(setting, '=');
    if (value)
        *value++ = '\0';
    for (const Option *option = options; value && option->name; option++)
        if (strcmp(option->name, setting) == 0)
            return option_assign(option, value, error) || error_within(error, "%s", setting);
    return error_set(error, "\"%s\" is not a setting: expected %s", setting, BAD_LINK_HELP);
}

bool network_conditions_parse(const char *text, NetworkConditions *spec, Error *error)
{
    *spec = (NetworkConditions){0};
    const Option options[] = {
        {"rtt", .real = &spec->rtt, .max = 5000},
        {"jitter", .real = &spec->jitter, .max = 5000},
        {"loss", .real = &spec->loss, .max = 100},
        {"burst", .real = &spec->burst, .max = 1000},
        {"duplicate", .real = &spec->duplicate, .max = 100},
        {"reorder", .real = &spec->reorder, .max = 100},
        {"seed", .whole = &spec->seed, .max = UINT32_MAX},
        {0},
    };
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        char setting[64];
        const size_t length = strcspn(text, ", ");
        text_format(setting, sizeof setting, "%.*s", (int)length, text);
        if (!parse_setting(setting, options, error))
            return false;
        text += length;
    }
    return true;
}

bool network_conditions_are_perfect(const NetworkConditions *spec)
{
    return spec->rtt + spec->jitter + spec->loss + spec->duplicate + spec->reorder == 0;
}

NetworkSimulator *network_simulator_create(const NetworkConditions *spec, uint32_t stream)
{
    NetworkSimulator *simulator = allocate(1, sizeof *simulator);
    simulator->spec = *spec;
    simulator->random.state = hash_mix(hash_mix(0, spec->seed), stream);
    return simulator;
}

void network_simulator_destroy(NetworkSimulator *simulator)
{
    while (simulator->first) {
        Held *held = simulator->first;
        simulator->first = held->next;
        free(held);
    }
    free(simulator);
}

static bool happens(NetworkSimulator *simulator, double percent)
{
    return random_between(&simulator->random, 0, 100) < percent;
}

/* With bursts, a two-state chain whose long-run share of losses is still `loss`. Bursts
 * are longer than asked if even one delivery between them would be too many. */
static bool is_lost(NetworkSimulator *simulator)
{
    const NetworkConditions *spec = &simulator->spec;
    if (spec->burst <= 1 || spec->loss >= 100)
        return happens(simulator, spec->loss);
    const double recovery = 100 / max_real(spec->burst, spec->loss / (100 - spec->loss));
    simulator->losing = simulator->losing
                            ? !happens(simulator, recovery)
                            : happens(simulator, recovery * spec->loss / (100 - spec->loss));
    return simulator->losing;
}

static void hold(NetworkSimulator *simulator, const uint8_t *bytes, size_t size, double now)
{
    if (simulator->count == HELD_MAX)
        return;
    Held *held = allocate(1, sizeof *held + size);
    held->due = now + (simulator->spec.rtt / 2 +
                       random_between(&simulator->random, 0, simulator->spec.jitter)) /
                          1000;
    if (happens(simulator, simulator->spec.reorder))
        held->due += reorder_seconds;
    held->size = size;
    memcpy(held->bytes, bytes, size);

    Held **place = &simulator->first;
    while (*place && (*place)->due <= held->due)
        place = &(*place)->next;
    held->next = *place;
    *place = held;
    simulator->count++;
}

void network_simulator_push(NetworkSimulator *simulator, const uint8_t *bytes, size_t size,
                            double now)
{
    if (is_lost(simulator))
        return;
    hold(simulator, bytes, size, now);
    if (happens(simulator, simulator->spec.duplicate))
        hold(simulator, bytes, size, now);
}

size_t network_simulator_pop(NetworkSimulator *simulator, uint8_t *out, size_t capacity, double now)
{
    Held *held = simulator->first;
    if (!held || held->due > now)
        return 0;
    const size_t size = held->size < capacity ? held->size : capacity;
    memcpy(out, held->bytes, size);
    simulator->first = held->next;
    simulator->count--;
    free(held);
    return size;
}
