#include "shared/course/builtin/catalogue.h"

#include "shared/base/embedded.h"
#include "shared/course/tiled/tiled.h"
#include "shared/platform/file_system.h"

#include <assert.h>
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
    {"workshop-crane", KIT_CRANE, false, 1},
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

bool catalogue_is_workshop(const char *name)
{
    static const char prefix[] = "workshop-";
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        if (strcmp(entry->name, name) == 0)
            return strncmp(name, prefix, strlen(prefix)) == 0;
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
    return NULL;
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
    error_set(error, "%s: no such file or built-in course; the built-in ones are: %s", name_or_path,
              names);
    return NULL;
}
