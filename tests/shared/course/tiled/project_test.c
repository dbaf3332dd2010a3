/* Keeps the Tiled project in docs/examples in step with the importer. */
#include "shared/course/task_settings.h"
#include "shared/course/tiled/roles.h"
#include "shared/course/tiled/tiled.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <string.h>

#define EXAMPLES HAWSER_SOURCE_DIR "/docs/examples/"

static const json_t *types(void)
{
    static json_t *project;
    if (!project)
        project = json_load_file(EXAMPLES "hawser.tiled-project", JSON_REJECT_DUPLICATES, NULL);
    ck_assert(project);
    return json_object_get(project, "propertyTypes");
}

static const char *text_of(const json_t *owner, const char *key)
{
    return json_string_value(json_object_get(owner, key));
}

static json_t *find(const json_t *list, const char *name)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(text_of(json_array_get(list, i), "name"), name) == 0)
            return json_array_get(list, i);
    return NULL;
}

static json_t *members_of(const char *class)
{
    ck_assert_msg(find(types(), class), "the project lacks the class \"%s\"", class);
    return json_object_get(find(types(), class), "members");
}

static double default_of(const char *class, const char *property)
{
    const json_t *member = find(members_of(class), property);
    ck_assert_msg(member, "the project's \"%s\" lacks \"%s\"", class, property);
    return json_number_value(json_object_get(member, "value"));
}

START_TEST(every_role_is_a_class_for_old_and_new_tiled_alike)
{
    json_t *old_types = json_load_file(EXAMPLES "hawser-object-types.json", 0, NULL);
    size_t count = 0;
    for (const char *role; (role = tiled_role_word(count)); count++) {
        const json_t *members = members_of(role);
        const json_t *properties = json_object_get(find(old_types, role), "properties");
        ck_assert_msg(properties, "the object types lack \"%s\"", role);
        ck_assert_uint_eq(json_array_size(properties), json_array_size(members));
        for (size_t i = 0; i < json_array_size(members); i++) {
            const json_t *member = json_array_get(members, i);
            const json_t *twin = find(properties, text_of(member, "name"));
            ck_assert(json_equal(json_object_get(member, "value"), json_object_get(twin, "value")));
        }
    }
    ck_assert_uint_eq(json_array_size(old_types), count);
    json_decref(old_types);
}
END_TEST

/* Tiled saves no default in a map, so those that it shows must be the importer's. */
START_TEST(each_device_has_its_parameters_and_their_defaults)
{
    for (const DeviceKindInfo *kind = device_kinds; kind < device_kinds + DEVICE_KIND_COUNT;
         kind++) {
        for (DeviceParameter parameter = 0; parameter < PARAMETER_COUNT; parameter++) {
            const char *name = device_parameters[parameter].name;
            if (kind->parameters >> parameter & 1)
                ck_assert_double_eq(default_of(kind->name, name),
                                    fmod(kind->defaults[parameter], 360));
            else
                ck_assert_ptr_null(find(members_of(kind->name), name));
        }
    }
}
END_TEST

/* A map of these properties, with one object of `class` that has `own`. It takes over both. */
static Course *import(json_t *properties, const char *class, json_t *own)
{
    json_t *map =
        json_pack("{ss si si so s[{ss s[{ss sb si si} {ss si si si si} {ss si si si si so}]}]}",
                  "orientation", "orthogonal", "tilewidth", 1, "tileheight", 1, "properties",
                  properties, "layers", "type", "objectgroup", "objects", "type", "start", "point",
                  1, "x", 0, "y", 0, "type", "finish", "x", 50, "y", 0, "width", 1, "height", 9,
                  "type", class, "x", 9, "y", 0, "width", 4, "height", 4, "properties", own);
    char *text = json_dumps(map, 0);
    Course *course = tiled_import("project", text, strlen(text), &(Error){0});
    free(text);
    json_decref(map);
    return course;
}

START_TEST(every_tuning_key_is_offered_where_it_can_be_set)
{
    for (const TuningKey *key = tuning_keys; key->name; key++) {
        const bool race = key->game == GAME_RACE;
        const Tuning preset = tuning_for_kit(race ? KIT_CLASSIC : KIT_CRANE, 1);
        const double value = tuning_get(&preset, key);
        ck_assert_double_eq(default_of(race ? "race course" : "crane course", key->name), value);
        if (!race)
            continue;
        Course *zoned =
            import(json_array(), "zone", json_pack("[{ss sf}]", "name", key->name, "value", value));
        ck_assert_msg(!zoned == !find(members_of("zone"), key->name), "zone: %s", key->name);
        course_release(zoned);
    }
}
END_TEST

START_TEST(the_importer_knows_what_the_project_offers_and_its_defaults_change_nothing)
{
    Course *bare = import(json_array(), "solid", json_array());
    Course *full = import(json_incref(members_of("race course")), "solid", json_array());
    ck_assert_msg(full->warnings.count == 0, "%s", full->warnings.items[0].text);
    ck_assert(course_hash_equal(bare->hash, full->hash));
    course_release(full);
    full = import(json_array(), "solid", json_incref(members_of("solid")));
    ck_assert(course_hash_equal(bare->hash, full->hash));
    course_release(full);
    course_release(bare);
}
END_TEST

START_TEST(a_tasks_settings_are_offered_with_their_defaults)
{
    for (const TaskSetting *setting = task_settings; setting->name; setting++)
        ck_assert_double_eq(default_of(setting->of_ship ? "ship" : "crane course", setting->name),
                            setting->standard);
}
END_TEST

static void assert_choices(const char *type, const char *const *words, size_t count)
{
    const json_t *values = json_object_get(find(types(), type), "values");
    ck_assert_uint_eq(json_array_size(values), count);
    for (size_t i = 0; i < count; i++)
        ck_assert_str_eq(json_string_value(json_array_get(values, i)), words[i]);
}

START_TEST(the_choices_are_the_importers)
{
    const char *kits[KIT_COUNT];
    for (Kit kit = 0; kit < KIT_COUNT; kit++)
        kits[kit] = kit_name(kit);
    assert_choices("Kit", kits, KIT_COUNT);
    assert_choices("Place", place_names, PLACE_COUNT);
    assert_choices("Material", material_names, MATERIAL_COUNT);
}
END_TEST

RUN_TESTS("project", every_role_is_a_class_for_old_and_new_tiled_alike,
          each_device_has_its_parameters_and_their_defaults,
          every_tuning_key_is_offered_where_it_can_be_set,
          the_importer_knows_what_the_project_offers_and_its_defaults_change_nothing,
          a_tasks_settings_are_offered_with_their_defaults, the_choices_are_the_importers)
