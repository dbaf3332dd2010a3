#include "tests/support/sketch.h"

#include "shared/base/memory.h"
#include "shared/sim/trig.h"

#include <stdio.h>
#include <stdlib.h>

static void require(bool accepted, const char *what)
{
    if (accepted)
        return;
    fprintf(stderr, "a test's level was refused: %s\n", what);
    abort();
}

static void add(Sketch *sketch, Role role, double order, const Vec2 *points, size_t count)
{
    Error error;
    require(geometry_builder_add(sketch, role, order, points, count, &error), error.text);
}

static void add_box(Sketch *sketch, Role role, double order, Bounds box)
{
    const Vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    add(sketch, role, order, corners, COUNT_OF(corners));
}

void sketch_polygon(Sketch *sketch, Role role, const Vec2 *points, size_t count)
{
    add(sketch, role, 0, points, count);
}

void sketch_anchor(Sketch *sketch, Vec2 pos)
{
    add(sketch, ROLE_ANCHOR, 0, &pos, 1);
}

void sketch_box(Sketch *sketch, Role role, Bounds box)
{
    add_box(sketch, role, 0, box);
}

void sketch_checkpoint(Sketch *sketch, double order, Bounds box)
{
    add_box(sketch, ROLE_CHECKPOINT, order, box);
}

void sketch_turned_box(Sketch *sketch, Role role, Vec2 centre, Vec2 size, double degrees)
{
    const Vec2 half = vec_scale(size, 0.5);
    const Vec2 turn = trig_direction_degrees(degrees);
    Vec2 corners[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        corners[i] = vec_add(centre, vec_rotate(corners[i], turn));
    add(sketch, role, 0, corners, COUNT_OF(corners));
}

Level sketch_finish(Sketch *sketch, Kit kit, Vec2 start)
{
    Level level = level_for_kit(kit, RULESET_1);
    Error error;
    require(geometry_builder_finish(sketch, start, &level.geometry, &error), error.text);
    geometry_builder_destroy(sketch);
    return level;
}

void level_furnish(Level *level, const PropDraft *props, size_t prop_count, const TieDraft *ties,
                   size_t tie_count)
{
    LayoutBuilder builder = {0};
    Error error;
    for (size_t i = 0; i < prop_count; i++)
        require(layout_builder_add_prop(&builder, props[i], &error), error.text);
    for (size_t i = 0; i < tie_count; i++)
        require(layout_builder_add_tie(&builder, ties[i], &error), error.text);
    require(layout_builder_finish(&builder, &level->geometry, &level->layout, &error), error.text);
}

void level_equip(Level *level, const DeviceSketch *devices, size_t count)
{
    DeviceBuilder builder = {0};
    Error error;
    for (const DeviceSketch *device = devices; device < devices + count; device++) {
        const Bounds box = device->box;
        const Vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
        require(device_builder_add(&builder, device->kind, device->channel, 0, &error) &&
                    device_builder_add_shape(&builder, corners, COUNT_OF(corners), &error),
                error.text);
        for (DeviceParameter i = 0; i < PARAMETER_COUNT; i++)
            require(device->parameters[i] == 0 ||
                        device_builder_set(&builder, i, device->parameters[i], &error),
                    error.text);
    }
    require(device_builder_finish(&builder, level, &error), error.text);
    device_builder_clear(&builder);
}

void level_animate(Level *level, const MovingSketch *parts, size_t count)
{
    MovingBuilder builder = {0};
    Error error;
    for (const MovingSketch *part = parts; part < parts + count; part++) {
        const Bounds box = part->box;
        const Vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
        require(moving_builder_add(&builder, part->role, &part->motion,
                                   part->driven ? 0 : NO_CHANNEL, 0, &error) &&
                    moving_builder_add_shape(&builder, corners, COUNT_OF(corners), &error),
                error.text);
    }
    require(moving_builder_finish(&builder, level, &error), error.text);
    moving_builder_clear(&builder);
}

void level_tune(Level *level, const char *key, double value)
{
    const TuningKey *found = tuning_find(kit_game(level->kit), key);
    require(found && tuning_set(&level->tuning, found, value), key);
}

void level_tune_zone(Level *level, const char *key, double value)
{
    Device *zone = (Device *)level->devices.items;
    while (zone->kind != DEVICE_ZONE)
        zone++;
    zone->settings.keys[zone->settings.count] = tuning_find(GAME_RACE, key);
    zone->settings.values[zone->settings.count++] = value;
}

void level_destroy(Level *level)
{
    geometry_destroy(&level->geometry);
    devices_destroy(&level->devices);
    moving_parts_destroy(&level->moving);
}
