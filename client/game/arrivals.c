#include "client/game/arrivals.h"

#include <string.h>

/* A slot may have gone to somebody else since the last list. */
static int index_of(const KnownPerson *person, const Gathering *gathering, const PlayerInfo *names)
{
    for (int i = 0; i < gathering->count; i++)
        if (gathering->people[i].slot == person->slot &&
            (!person->name[0] || !names[i].name[0] || strcmp(person->name, names[i].name) == 0))
            return i;
    return -1;
}

static void add_newcomers(Arrivals *arrivals, const Gathering *gathering)
{
    const bool news = arrivals->count > 0 && !arrivals->crowded;
    for (int i = 0; i < gathering->count; i++) {
        bool known = false;
        for (int j = 0; j < arrivals->count; j++)
            known |= arrivals->people[j].slot == gathering->people[i].slot;
        if (!known && arrivals->count < LISTED_PEOPLE_MAX)
            arrivals->people[arrivals->count++] =
                (KnownPerson){gathering->people[i].slot, .unannounced = news};
    }
    arrivals->crowded = gathering->total > gathering->count;
}

bool arrivals_next(Arrivals *arrivals, const Gathering *gathering, const PlayerInfo *names,
                   char text[ARRIVAL_TEXT_SIZE])
{
    if (gathering->count == 0)
        *arrivals = (Arrivals){0};
    for (int i = arrivals->count - 1; i >= 0; i--) {
        const KnownPerson person = arrivals->people[i];
        if (index_of(&person, gathering, names) >= 0)
            continue;
        arrivals->people[i] = arrivals->people[--arrivals->count];
        if (person.name[0]) {
            text_format(text, ARRIVAL_TEXT_SIZE, "%s has left.", person.name);
            return true;
        }
    }
    add_newcomers(arrivals, gathering);
    for (int i = 0; i < arrivals->count; i++) {
        KnownPerson *person = &arrivals->people[i];
        const int index = index_of(person, gathering, names);
        if (index < 0 || person->name[0] || !names[index].name[0])
            continue;
        text_copy(person->name, sizeof person->name, names[index].name);
        if (person->unannounced) {
            text_format(text, ARRIVAL_TEXT_SIZE, "%s has %s.", person->name,
                        gathering->people[index].spectator ? "come to watch" : "joined");
            return true;
        }
    }
    return false;
}
