#include "protocol/transport/network_simulator.h"

#include "shared/base/memory.h"
#include "shared/base/options.h"
#include "shared/base/text.h"
#include "shared/sim/random.h"
#include "shared/sim/vec.h"

#include <stdlib.h>
#include <string.h>

enum { HELD_MAX = 4096 }; /* more datagrams than this are dropped, as by a router */

static const double reorder_seconds = 0.05;

typedef struct DelayedDatagram {
    struct DelayedDatagram *next;
    double due;
    size_t size;
    uint8_t bytes[];
} DelayedDatagram;

struct NetworkSimulator {
    NetworkConditions conditions;
    Random random;
    bool losing;
    DelayedDatagram *first; /* in the order they are due */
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

bool network_conditions_parse(const char *text, NetworkConditions *conditions, Error *error)
{
    *conditions = (NetworkConditions){0};
    const Option options[] = {
        {"rtt", .real = &conditions->rtt, .max = 5000},
        {"jitter", .real = &conditions->jitter, .max = 5000},
        {"loss", .real = &conditions->loss, .max = 100},
        {"burst", .real = &conditions->burst, .max = 1000},
        {"duplicate", .real = &conditions->duplicate, .max = 100},
        {"reorder", .real = &conditions->reorder, .max = 100},
        {"seed", .whole = &conditions->seed, .max = UINT32_MAX},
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

bool network_conditions_are_perfect(const NetworkConditions *conditions)
{
    return conditions->rtt + conditions->jitter + conditions->loss + conditions->duplicate +
               conditions->reorder ==
           0;
}

NetworkSimulator *network_simulator_create(const NetworkConditions *conditions, uint32_t stream)
{
    NetworkSimulator *simulator = allocate(1, sizeof *simulator);
    simulator->conditions = *conditions;
    simulator->random.state = hash_mix(hash_mix(0, conditions->seed), stream);
    return simulator;
}

void network_simulator_destroy(NetworkSimulator *simulator)
{
    while (simulator->first) {
        DelayedDatagram *held = simulator->first;
        simulator->first = held->next;
        free(held);
    }
    free(simulator);
}

static bool happens(NetworkSimulator *simulator, double percent)
{
    return random_between(&simulator->random, 0, 100) < percent;
}

/* Bursts come from a two-state Markov chain whose long-run share of losses is still `loss`. They
 * are made longer than asked where that share could not be reached otherwise. */
static bool is_lost(NetworkSimulator *simulator)
{
    const NetworkConditions *conditions = &simulator->conditions;
    if (conditions->burst <= 1 || conditions->loss >= 100)
        return happens(simulator, conditions->loss);
    const double recovery =
        100 / max_real(conditions->burst, conditions->loss / (100 - conditions->loss));
    simulator->losing =
        simulator->losing
            ? !happens(simulator, recovery)
            : happens(simulator, recovery * conditions->loss / (100 - conditions->loss));
    return simulator->losing;
}

static void hold(NetworkSimulator *simulator, const uint8_t *bytes, size_t size, double now)
{
    if (simulator->count == HELD_MAX)
        return;
    DelayedDatagram *held = allocate(1, sizeof *held + size);
    held->due = now + (simulator->conditions.rtt / 2 +
                       random_between(&simulator->random, 0, simulator->conditions.jitter)) /
                          1000;
    if (happens(simulator, simulator->conditions.reorder))
        held->due += reorder_seconds;
    held->size = size;
    memcpy(held->bytes, bytes, size);

    DelayedDatagram **place = &simulator->first;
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
    if (happens(simulator, simulator->conditions.duplicate))
        hold(simulator, bytes, size, now);
}

size_t network_simulator_pop(NetworkSimulator *simulator, uint8_t *out, size_t capacity, double now)
{
    DelayedDatagram *held = simulator->first;
    if (!held || held->due > now)
        return 0;
    const size_t size = held->size < capacity ? held->size : capacity;
    memcpy(out, held->bytes, size);
    simulator->first = held->next;
    simulator->count--;
    free(held);
    return size;
}
