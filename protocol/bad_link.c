#include "protocol/bad_link.h"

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

struct BadLink {
    BadLinkSpec spec;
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

bool bad_link_parse(const char *text, BadLinkSpec *spec, Error *error)
{
    *spec = (BadLinkSpec){0};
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

bool bad_link_is_perfect(const BadLinkSpec *spec)
{
    return spec->rtt + spec->jitter + spec->loss + spec->duplicate + spec->reorder == 0;
}

BadLink *bad_link_create(const BadLinkSpec *spec, uint32_t stream)
{
    BadLink *link = allocate(1, sizeof *link);
    link->spec = *spec;
    link->random.state = hash_mix(hash_mix(0, spec->seed), stream);
    return link;
}

void bad_link_destroy(BadLink *link)
{
    while (link->first) {
        Held *held = link->first;
        link->first = held->next;
        free(held);
    }
    free(link);
}

static bool happens(BadLink *link, double percent)
{
    return random_between(&link->random, 0, 100) < percent;
}

/* With bursts, a two-state chain whose long-run share of losses is still `loss`. Bursts
 * are longer than asked if even one delivery between them would be too many. */
static bool is_lost(BadLink *link)
{
    const BadLinkSpec *spec = &link->spec;
    if (spec->burst <= 1 || spec->loss >= 100)
        return happens(link, spec->loss);
    const double recovery = 100 / greater(spec->burst, spec->loss / (100 - spec->loss));
    link->losing = link->losing ? !happens(link, recovery)
                                : happens(link, recovery * spec->loss / (100 - spec->loss));
    return link->losing;
}

static void hold(BadLink *link, const uint8_t *bytes, size_t size, double now)
{
    if (link->count == HELD_MAX)
        return;
    Held *held = allocate(1, sizeof *held + size);
    held->due =
        now + (link->spec.rtt / 2 + random_between(&link->random, 0, link->spec.jitter)) / 1000;
    if (happens(link, link->spec.reorder))
        held->due += reorder_seconds;
    held->size = size;
    memcpy(held->bytes, bytes, size);

    Held **place = &link->first;
    while (*place && (*place)->due <= held->due)
        place = &(*place)->next;
    held->next = *place;
    *place = held;
    link->count++;
}

void bad_link_push(BadLink *link, const uint8_t *bytes, size_t size, double now)
{
    if (is_lost(link))
        return;
    hold(link, bytes, size, now);
    if (happens(link, link->spec.duplicate))
        hold(link, bytes, size, now);
}

size_t bad_link_pop(BadLink *link, uint8_t *out, size_t capacity, double now)
{
    Held *held = link->first;
    if (!held || held->due > now)
        return 0;
    const size_t size = held->size < capacity ? held->size : capacity;
    memcpy(out, held->bytes, size);
    link->first = held->next;
    link->count--;
    free(held);
    return size;
}
