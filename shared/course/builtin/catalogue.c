#include "shared/course/builtin/catalogue.h"

#include "shared/base/embedded.h"
#include "shared/base/memory.h"
#include "shared/course/daily.h"
#include "shared/course/tiled/tiled.h"
#include "shared/platform/clock.h"
#include "shared/platform/file_system.h"

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

extern const Embedded embedded_maps[];

const CatalogueEntry catalogue[] = {
    {"girders", KIT_CLASSIC, true, 1},
    {"ropeway", KIT_CLASSIC, true, 1},
    {"bridge", KIT_TENDRIL, true, 1},
    {"regatta", KIT_CLASSIC, true, 1},
    {"icehouse", KIT_TONGUE, true, 1},
    {"drydock", KIT_TENDRIL, true, 1},
    {"smugglers", KIT_CLASSIC, true, 1},
    {"wreck", KIT_TONGUE, true, 1},
    {"lighthouse", KIT_TENDRIL, true, 1},
    {"quay", KIT_CRANE, true, 1},
    {"calm", KIT_CRANE, false, 1},
    {"gale", KIT_CRANE, false, 1},
    {"workshop-classic", KIT_CLASSIC, false, 1},
    {"workshop-tendril", KIT_TENDRIL, false, 1},
    {"workshop-tongue", KIT_TONGUE, false, 1},
    {"workshop-swing", KIT_CLASSIC, false, 1},
    {"workshop-dash", KIT_TENDRIL, false, 1},
    {"workshop-wrap", KIT_TONGUE, false, 1},
    {"workshop-crane", KIT_CRANE, false, 1},
    {"cast-off", KIT_CLASSIC, true, 1},
    {"make-fast", KIT_CLASSIC, true, 1},
    {"skerries", KIT_CLASSIC, true, 1},
    {"thin-ice", KIT_TONGUE, true, 1},
    {"fog-bells", KIT_CLASSIC, true, 1},
    {"salvage", KIT_CLASSIC, true, 1},
    {"squall", KIT_CLASSIC, true, 1},
    {"sinkholes", KIT_CLASSIC, true, 1},
    {"sluices", KIT_TONGUE, true, 1},
    {"moonpool", KIT_TENDRIL, true, 1},
    {"millrace", KIT_CLASSIC, true, 1},
    {"supply-run", KIT_TONGUE, true, 1},
    {"derricks", KIT_CLASSIC, true, 1},
    {"turbines", KIT_TENDRIL, true, 1},
    {"blowout", KIT_CLASSIC, true, 1},
    {"single-move", KIT_CRANE, true, 1},
    {"over-the-stack", KIT_CRANE, true, 1},
    {"unloading", KIT_CRANE, true, 1},
    {"catch-the-swing", KIT_CRANE, true, 1},
    {"narrow-hold", KIT_CRANE, true, 1},
    {"keep-out", KIT_CRANE, true, 1},
    {"swell", KIT_CRANE, true, 1},
    {"gusts", KIT_CRANE, true, 1},
    {"heavy-lift", KIT_CRANE, true, 1},
    {"by-eye", KIT_CRANE, true, 1},
    {"leg-up", KIT_CLASSIC, true, 2},
    {"belay", KIT_CLASSIC, true, 2},
    {"leapfrog", KIT_CLASSIC, true, 2},
    {"slingshot", KIT_CLASSIC, true, 2},
    {"lock-keepers", KIT_CLASSIC, true, 3},
    {"human-chain", KIT_CLASSIC, true, 4},
    {"quay-duo", KIT_CRANE, true, 2},
    {"workshop-team", KIT_CLASSIC, false, 2},
    {0},
};

const CatalogueEntry *catalogue_entry(const char *name)
{
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        if (strcmp(entry->name, name) == 0)
            return entry;
    return NULL;
}

bool catalogue_is_workshop(const char *name)
{
    static const char prefix[] = "workshop-";
    return catalogue_entry(name) && strncmp(name, prefix, strlen(prefix)) == 0;
}

bool catalogue_is_superseded(const CatalogueEntry *entry)
{
    static const char *const names[] = {"workshop-classic", "workshop-tendril", "workshop-tongue"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(entry->name, names[i]) == 0)
            return true;
    return false;
}

Course *catalogue_builtin(const char *name)
{
    for (const Embedded *map = embedded_maps; map->name; map++) {
        if (strcmp(map->name, name) != 0)
            continue;
        Error error;
        Course *course = tiled_import(name, (const char *)map->bytes, map->size, &error);
        assert(course);
        return course;
    }
    char today[NAME_SIZE];
    return daily_course(strcmp(name, DAILY_NAME) == 0 ? daily_name(today, clock_unix_time())
                                                      : name);
}

const Course *catalogue_course(const CatalogueEntry *entry)
{
    static Course *_Atomic imported[COUNT_OF(catalogue)];
    Course *_Atomic *slot = &imported[entry - catalogue];
    if (!*slot) {
        Course *course = catalogue_builtin(entry->name);
        if (!atomic_compare_exchange_strong(slot, &(Course *){NULL}, course))
            course_release(course);
    }
    return *slot;
}

static bool is_course_of(const CatalogueEntry *entry, const Course *course)
{
    return entry->kit == course->level.kit && entry->seats == level_seats(&course->level) &&
           course_hash_equal(catalogue_course(entry)->hash, course->hash);
}

static const CatalogueEntry *find_by_name(const Course *course)
{
    const CatalogueEntry *entry = catalogue_entry(course->name);
    return entry && is_course_of(entry, course) ? entry : NULL;
}

/* The name is tried first, which usually saves importing the others. */
const CatalogueEntry *catalogue_find(const Course *course)
{
    const CatalogueEntry *found = find_by_name(course);
    for (const CatalogueEntry *entry = catalogue; !found && entry->name; entry++)
        if (is_course_of(entry, course))
            found = entry;
    return found;
}

const Look *catalogue_look(const Course *course)
{
    const CatalogueEntry *entry = find_by_name(course);
    return entry ? &catalogue_course(entry)->look : &course->look;
}

Course *catalogue_open(const char *name_or_path, Error *error)
{
    Course *course = catalogue_builtin(name_or_path);
    if (course)
        return course;
    if (fs_exists(name_or_path))
        return tiled_load(name_or_path, error);
    char names[sizeof error->text] = "";
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        text_append(names, sizeof names, ", ", entry->name);
    text_append(names, sizeof names, ", ", DAILY_NAME);
    error_set(error, "%s: no such file or built-in course; the built-in ones are: %s", name_or_path,
              names);
    return NULL;
}
