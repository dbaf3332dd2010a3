#include "shared/course/tiled/tiled.h"

#include "shared/base/suggest.h"
#include "shared/course/playtest.h"
#include "shared/course/task_settings.h"
#include "shared/course/tick_cost.h"
#include "shared/course/tiled/art.h"
#include "shared/course/tiled/crane_ignored.h"
#include "shared/course/tiled/document.h"
#include "shared/course/tiled/hints.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/layers.h"
#include "shared/course/tiled/look.h"
#include "shared/course/tiled/task.h"
#include "shared/platform/file_system.h"
#include "shared/platform/text_file.h"

#include <stdlib.h>
#include <string.h>

static bool read_grid(const json_t *map, Vec2 *tile, Error *error)
{
    if (!json_is_array(json_object_get(map, "layers")))
        return error_set(error, "it has no layers, so it is not a Tiled map");
    const char *orientation = tiled_text(map, "orientation");
    if (*orientation && !tiled_word_is(orientation, "orthogonal"))
        return error_set(error, "the map is %s: set its orientation to orthogonal", orientation);
    if (!tiled_number(map, "tilewidth", &tile->x, error) ||
        !tiled_number(map, "tileheight", &tile->y, error))
        return false;
    return tile->x > 0 || error_set(error, "the map needs a \"tilewidth\" above 0");
}

static bool read_kit(const json_t *map, Kit *kit, Error *error)
{
    const json_t *property = tiled_property(map, "kit");
    const char *name = property ? json_string_value(property) : kit_name(KIT_CLASSIC);
    char known[128] = "";
    for (Kit each = 0; each < KIT_COUNT; each++) {
        if (name && tiled_word_is(name, kit_name(each))) {
            *kit = each;
            return true;
        }
        text_append(known, sizeof known, ", ", kit_name(each));
    }
    return error_set(error, "there is no kit \"%s\": set the property \"kit\" to one of: %s",
                     name ? name : "", known);
}

/* Older maps may have a note of this name, so what is no ruleset's number is only warned of. */
static bool read_ruleset(const json_t *map, Ruleset *ruleset, Warnings *warnings, Error *error)
{
    *ruleset = RULESET_1;
    double number = RULESET_1;
    if (!tiled_property_number(map, "ruleset", &number, &(Error){0}) || number < RULESET_1 ||
        number > UINT32_MAX || number != floor(number)) {
        warnings_add(warnings,
                     "the property \"ruleset\" is ignored: it must be a whole number, 1 or more");
        return true;
    }
    if (!ruleset_check((uint32_t)number, error))
        return false;
    *ruleset = (Ruleset)number;
    return true;
}

typedef struct {
    Course *course;
    bool is_task;
    WarningList unknown;
} PropertyCheck;

/* For a property that is misplaced or misspelt. Returns whether it is a task's. */
static bool warn_of_task_setting(const PropertyCheck *check, const char *name)
{
    for (const TaskSetting *setting = task_settings; setting->name; setting++) {
        const bool same = tiled_word_is(name, setting->name);
        if (!same && !(check->is_task && suggest_is_near(name, setting->name)))
            continue;
        if (same)
            warnings_add(&check->course->warnings, "the property \"%.60s\" is ignored: %s", name,
                         setting->of_ship ? "give it to an object of the class \"ship\""
                                          : "it needs a drawn task, with a box");
        else
            warnings_add(&check->course->warnings,
                         "the property \"%.60s\" is ignored: did you mean \"%s\"?", name,
                         setting->name);
        return true;
    }
    return false;
}

/* A race map may carry notes of its own. In a crane map each property counts. */
static void check_property(const char *name, void *context)
{
    PropertyCheck *check = context;
    Course *course = check->course;
    if (tiled_word_is(name, "kit") || tiled_word_is(name, "title") ||
        tiled_word_is(name, "ruleset") || tiled_is_cue(name) || tiled_is_look_property(name) ||
        tiled_is_credit_property(name) || (check->is_task && tiled_is_task_property(name)))
        return;
    if (kit_game(course->level.kit) == GAME_CRANE && warn_of_task_setting(check, name))
        return;
    const char *meant = suggest_is_near(name, "kit") ? "kit" : NULL;
    if (suggest_is_near(name, "title"))
        meant = "title";
    if (suggest_is_near(name, "ruleset"))
        meant = "ruleset";
    if (!tiled_word_is(name, "tile_shapes") && suggest_is_near(name, "tile_shapes"))
        meant = "tile_shapes";
    bool of_other_game = false;
    for (const TuningKey *key = tuning_keys; key->name; key++) {
        const bool applies = key->game == kit_game(course->level.kit);
        if (tiled_word_is(name, key->name)) {
            if (applies)
                return;
            of_other_game = true;
        } else if (applies && suggest_is_near(name, key->name)) {
            meant = key->name;
        }
    }
    if (of_other_game)
        warnings_add(&course->warnings, "the property \"%.60s\" does nothing in the kit \"%s\"",
                     name, kit_name(course->level.kit));
    else if (meant)
        warnings_add(&course->warnings, "the property \"%.60s\" is ignored: did you mean \"%s\"?",
                     name, meant);
    else if (kit_game(course->level.kit) == GAME_CRANE)
        warning_list_add(&check->unknown, "\"%.60s\"", name);
}

static bool read_tuning(const json_t *map, bool is_task, Course *course, Error *error)
{
    course->level = level_for_kit(course->level.kit, course->level.ruleset);
    for (const TuningKey *key = tuning_keys; key->name; key++) {
        if (key->game != kit_game(course->level.kit) || !tiled_property(map, key->name))
            continue;
        double value = 0;
        if (!tiled_property_number(map, key->name, &value, error) ||
            !course_tune(course, key->name, value, error))
            return false;
    }
    PropertyCheck check = {
        course,
        is_task,
        {&course->warnings, .lead = "a crane level has no such properties, so these are ignored"}};
    tiled_each_property(map, check_property, &check);
    warning_list_flush(&check.unknown);
    return true;
}

static bool read_map(const json_t *map, Course *course, Error *error)
{
    const char *title = json_string_value(tiled_property(map, "title"));
    text_copy(course->title, sizeof course->title, title && *title ? title : course->name);
    tiled_credits_read(map, &course->credits);
    tiled_look_read(map, &course->look, &course->warnings);
    Vec2 tile = {0, 0};
    if (!read_grid(map, &tile, error) ||
        !read_ruleset(map, &course->level.ruleset, &course->warnings, error) ||
        !read_kit(map, &course->level.kit, error))
        return false;
    const bool is_task = kit_game(course->level.kit) == GAME_CRANE && tiled_layers_draw_task(map);
    if (!read_tuning(map, is_task, course, error) || !tiled_cues_read(map, &course->hints, error))
        return false;
    if (kit_game(course->level.kit) == GAME_RACE || is_task)
        return tiled_layers_read(map, tile, course, error);
    crane_ignored_warn_of_all(map, &course->warnings);
    return true;
}

/* `folder` is where the map's other files lie, or NULL. */
static Course *import(const char *name, const char *text, size_t size, const char *folder,
                      Error *error)
{
    Course *course = course_create();
    text_copy(course->name, sizeof course->name, name);
    CourseDocument document;
    const bool playable = document_read(text, size, folder, &document, &course->warnings, error) &&
                          read_map(document.map, course, error) && course_finalize(course, error) &&
                          tick_cost_check_own(&course->level, error);
    if (playable && kit_game(course->level.kit) == GAME_RACE)
        playtest_level(&course->level, &course->warnings);
    if (playable && folder && kit_game(course->level.kit) == GAME_RACE)
        tiled_art_read(document.map, folder, course);
    /* A misspelt role is the likeliest reason for a missing one. */
    for (size_t i = 0; !playable && i < course->warnings.count; i++)
        text_append(error->text, sizeof error->text, "; also, ", course->warnings.items[i].text);
    document_clear(&document);
    if (playable)
        return course;
    course_release(course);
    return NULL;
}

Course *tiled_import(const char *name, const char *text, size_t size, Error *error)
{
    return import(name, text, size, NULL, error);
}

static void name_from_path(char name[NAME_SIZE], const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *file = slash ? slash + 1 : path;
    const char *dot = strrchr(file, '.');
    const size_t length = dot && dot > file ? (size_t)(dot - file) : strlen(file);
    text_format(name, NAME_SIZE, "%.*s", (int)length, file);
}

Course *tiled_load(const char *path, Error *error)
{
    char name[NAME_SIZE];
    name_from_path(name, path);
    char folder[PATH_SIZE];
    fs_parent(folder, path);
    TextFile file;
    Course *course = NULL;
    if (text_file_read(path, MAP_MEBIBYTES_MAX, &file, error))
        course = import(name, file.text, file.size, folder, error);
    free(file.text);
    if (!course)
        error_within(error, "%s", path);
    for (size_t i = 0; course && i < course->warnings.count; i++)
        error_within(&course->warnings.items[i], "%s", path);
    return course;
}
