#include "shared/course/tiled/map_size.h"

#include "shared/course/tick_cost.h"
#include "shared/course/tiled/map_limits.h"

bool map_size_add(MapSize *total, MapSize more, Error *error)
{
    total->values += more.values;
    total->containers += more.containers;
    total->memory += more.memory;
    if (total->values > MAP_VALUES_MAX)
        return error_set_code(error, ERROR_TOO_LARGE,
                              "it has more than the limit of %d values: in Map Properties, choose "
                              "a compressed Tile Layer Format",
                              MAP_VALUES_MAX);
    if (total->containers > MAP_CONTAINERS_MAX)
        return error_set_code(
            error, ERROR_TOO_LARGE,
            "it has more than the limit of %d objects, corners and lists: simplify it",
            MAP_CONTAINERS_MAX);
    return total->memory >> 20 < MAP_PARSED_MEBIBYTES_MAX || heavy_courses_are_allowed() ||
           error_set_code(error, ERROR_TOO_LARGE,
                          "it is too heavy: reading it could take more than the limit of %d MiB "
                          "of memory: simplify it, or give --" ALLOW_HEAVY_FLAG,
                          MAP_PARSED_MEBIBYTES_MAX);
}

/* Bytes that Jansson and malloc take, at most, for what each character stands for. */
static const uint16_t parsed_bytes[UINT8_MAX + 1] = {
    [','] = 48, ['"'] = 24, [':'] = 40, ['['] = 176, ['{'] = 272};

bool map_size_add_json(MapSize *total, const char *text, size_t size, Error *error)
{
    MapSize more = {.memory = size};
    for (size_t i = 0; i < size; i++) {
        more.memory += parsed_bytes[(uint8_t)text[i]];
        more.values += text[i] == ',';
        more.containers += text[i] == '{' || text[i] == '[';
    }
    return map_size_add(total, more, error);
}
