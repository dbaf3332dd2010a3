#include "shared/course/tiled/role_warnings.h"

#include "shared/base/suggest.h"
#include "shared/course/tiled/json.h"
#include "shared/course/tiled/moving.h"
#include "shared/course/tiled/tile_check.h"

#include <string.h>

/* These are one letter from a role, but are likely names for scenery. */
static bool is_ordinary_word(const char *typed)
{
    static const char *const words[] = {"star",   "stars",  "stare",  "stark", "stat",   "smart",
                                        "tart",   "stick",  "slice",  "slack", "click",  "flick",
                                        "sick",   "sold",   "place",  "plane", "slate",  "sprig",
                                        "sprint", "string", "stitch", "witch", "mortal", "rooster"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (tiled_word_is(typed, words[i]))
            return true;
    return false;
}

/* A label as it reads: without wide or invisible letters, and without punctuation around it. */
static FoldedName bare_label(const char *typed)
{
    static const char marks[] = " .,;:'\"";
    const char *beyond_ascii = typed;
    while (*beyond_ascii >= ' ' && *beyond_ascii <= '~')
        beyond_ascii++;
    FoldedName bare = {0};
    if (*beyond_ascii)
        bare = name_fold(typed);
    else
        memcpy(bare.text, typed, strnlen(typed, NAME_SIZE));
    const char *first = bare.text + strspn(bare.text, marks);
    size_t size = strlen(first);
    while (size > 0 && strchr(marks, first[size - 1]))
        size--;
    memmove(bare.text, first, size);
    bare.text[size] = '\0';
    return bare;
}

typedef struct {
    const char *typed;
    const TiledPart *meant; /* NULL unless it looks like a typo */
} Typo;

static Typo find_typo(const LayerScope *scope, const json_t *owner)
{
    const TiledPart *parts = scope->parts;
    for (size_t label = 0; label < ROLE_LABEL_COUNT; label++) {
        const char *typed = tiled_text(owner, tiled_role_labels[label]);
        if (!*typed)
            continue;
        const FoldedName bare = bare_label(typed);
        for (size_t i = 0; i < scope->part_count; i++) {
            if (!tiled_label_can_give(tiled_role_labels[label], &parts[i]))
                continue;
            if (tiled_word_is(typed, parts[i].word))
                return (Typo){0};
            if (suggest_matches(bare.text, parts[i].word) ||
                (suggest_is_near(bare.text, parts[i].word) && !is_ordinary_word(bare.text)))
                return (Typo){typed, &parts[i]};
        }
    }
    return (Typo){0};
}

/* Warns if `part`, which `owner` ends up with, is not the one that it seems to ask for. */
static void warn_of_typo(RoleWarner *warner, const LayerScope *scope, const json_t *owner,
                         const char *kind, const TiledPart *part)
{
    const Typo typo = find_typo(scope, owner);
    if (typo.meant && typo.meant != part)
        warnings_add(warner->warnings, "%s %.0f: \"%.60s\" is not a role: did you mean \"%s\"?",
                     kind, tiled_number_in(owner, "id"), typo.typed, typo.meant->word);
}

void role_warnings_check_tile(RoleWarner *warner, const LayerScope *scope, const Tile *tile,
                              const TiledPart *part)
{
    const Typo typo = find_typo(scope, tile->json);
    if (typo.meant && typo.meant != part)
        warnings_add(
            warner->warnings,
            "tile %u of the tileset \"%.60s\": \"%.60s\" is not a role: did you mean \"%s\"?",
            tile->id, tiled_text(tile->tileset, "name"), typo.typed, typo.meant->word);
}

void role_warnings_check_layer(RoleWarner *warner, const LayerScope *scope)
{
    if (scope->misspelt && scope->misspelt != warner->last_warned) {
        warn_of_typo(warner, scope, scope->misspelt, "layer", scope->part);
        warner->last_warned = scope->misspelt;
    }
}

void role_warnings_check_object(RoleWarner *warner, const json_t *json, const LayerScope *scope)
{
    const TiledPart *part = tiled_part_of_object(json, scope);
    warn_of_typo(warner, scope, json, "object", part);
    if (!tiled_part_of(scope, json, NULL))
        role_warnings_check_layer(warner, scope);
    uint32_t gid = 0;
    if (tiled_tile(json_object_get(json, "gid"), &gid) && gid != 0) {
        const Tile tile = tile_find(scope->frame.map, gid);
        if (!*tiled_class(json))
            role_warnings_check_tile(warner, scope, &tile, part);
        tile_check(
            &tile,
            (TileUse){tiled_part_word(part), .is_shaped = tiled_object_is_shaped(json, scope)},
            scope->frame.tile, warner->warnings);
    }
    if ((!part || part->kind != PART_DEVICE) && !tiled_object_moves(json) &&
        tiled_property(json, "channel"))
        warnings_add(warner->warnings,
                     "object %.0f has a channel, but its class is not \"plate\" or \"door\": a "
                     "name is not enough for these",
                     tiled_number_in(json, "id"));
    if (!part && tiled_member(json, "template"))
        warnings_add(warner->warnings, "object %.0f is ignored: %s", tiled_number_in(json, "id"),
                     tiled_text(json, "fault"));
}

void role_warnings_enter(LayerScope *scope, const json_t *layer)
{
    if (find_typo(scope, layer).meant)
        scope->misspelt = layer;
    else if (tiled_part_of(scope, layer, NULL))
        scope->misspelt = NULL;
}
