#include "shared/course/builtin/catalogue.h"

#include "shared/base/embedded.h"
#include "shared/course/tiled/tiled.h"
#include "shared/platform/file_system.h"

#include <assert.h>
#include <string.h>

extern const Embedded embedded_maps[];

const CatalogueEntry catalogue[] = {
    {"girders", KIT_CLASSIC, true},
    {"ropeway", KIT_CLASSIC, true},
    {"bridge", KIT_TENDRIL, true},
    {"regatta", KIT_CLASSIC, true},
    {"icehouse", KIT_TONGUE, true},
    {"drydock", KIT_TENDRIL, true},
    {"smugglers", KIT_CLASSIC, true},
    {"wreck", KIT_TONGUE, true},
    {"lighthouse", KIT_TENDRIL, true},
    {"quay", KIT_CRANE, true},
    {"calm", KIT_CRANE, false},
    {"gale", KIT_CRANE, false},
    {"workshop-classic", KIT_CLASSIC, false},
    {"workshop-tendril", KIT_TENDRIL, false},
    {"workshop-tongue", KIT_TONGUE, false},
    {"workshop-crane", KIT_CRANE, false},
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
