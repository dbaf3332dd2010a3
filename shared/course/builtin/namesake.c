#include "shared/course/builtin/namesake.h"

#include "shared/course/builtin/catalogue.h"

const Course *namesake_find(const Course *course)
{
    const CatalogueEntry *entry = catalogue_entry(course->name);
    return entry && kit_game(entry->kit) == kit_game(course->level.kit) ? catalogue_course(entry)
                                                                        : NULL;
}

Tuning namesake_tuning(const Course *course)
{
    const Course *namesake = namesake_find(course);
    return namesake ? namesake->level.tuning
                    : tuning_for_kit(course->level.kit, course->level.ruleset);
}

const TuningKey *namesake_next_change(const Level *level, const Tuning *usual, const TuningKey *key)
{
    for (key = key ? key + 1 : tuning_keys; key->name; key++)
        if (key->game == kit_game(level->kit) &&
            tuning_get(&level->tuning, key) != tuning_get(usual, key))
            return key;
    return NULL;
}

bool namesake_has_other_layout(const Course *course)
{
    const Course *namesake = namesake_find(course);
    if (!namesake)
        return false;
    Level retuned = namesake->level;
    retuned.tuning = course->level.tuning;
    return !course_hash_equal(level_hash(&retuned), course->hash);
}
