#include "server/lobby.h"

#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/courses/catalogue.h"

#include <string.h>

static bool add_track(Lobby *lobby, const char *name, Error *error)
{
    Course *course = catalogue_open(name, error);
    if (!course)
        return false;
    for (size_t i = 0; i < course->warnings.count; i++)
        log_line("warning: %s", course->warnings.items[i].text);
    Rotation *rotation = &lobby->rotations[kit_game(course->level.kit)];
    Track *track = track_create(course);
    rotation->tracks[rotation->count++] = track;
    return archive_load(lobby->archive, track, error);
}

static bool fill_rotations(Lobby *lobby, const Words *courses, Error *error)
{
    for (int i = 0; i < courses->count; i++)
        if (!add_track(lobby, courses->items[i], error))
            return false;
    for (GameKind game = 0; game < GAME_COUNT; game++) {
        const bool given = lobby->rotations[game].count > 0;
        for (const CatalogueEntry *entry = catalogue; !given && entry->name; entry++)
            if (entry->in_rotation && kit_game(entry->kit) == game &&
                !add_track(lobby, entry->name, error))
                return false;
    }
    return true;
}

bool lobby_open(Lobby *lobby, const Settings *settings, Archive *archive, uint32_t tick,
                Error *error)
{
    static const struct {
        const char *name;
        GameKind game;
        bool heats;
    } rooms[] = {
        {"race", GAME_RACE, true}, {"practice", GAME_RACE, false}, {"crane", GAME_CRANE, false}};

    *lobby = (Lobby){.archive = archive, .has_bots = settings->bots > 0};
    if (!fill_rotations(lobby, &settings->courses, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        const Rotation *rotation = &lobby->rotations[rooms[i].game];
        /* Twice the clients, since those who finish a heat and leave keep their slots until it
         * ends. */
        const RoomDef def = {rooms[i].name,    rooms[i].heats,
                             rotation->tracks, rotation->count,
                             settings->bots,   2 * settings->max_clients + settings->bots,
                             archive};
        lobby->rooms[lobby->room_count++] = room_create(&def, tick);
    }
    return true;
}

void lobby_find_routes(const Lobby *lobby, const atomic_bool *stop)
{
    void (*find)(Track *, const atomic_bool *) =
        lobby->has_bots ? track_find_routes : track_find_par;
    /* Side by side, so that each room's first course is done before any room's second. */
    for (size_t i = 0; i < WORDS_MAX; i++)
        for (int game = GAME_COUNT - 1; game >= 0 && !*stop; game--)
            if (i < lobby->rotations[game].count)
                find(lobby->rotations[game].tracks[i], stop);
}

void lobby_close(Lobby *lobby)
{
    for (size_t i = 0; i < lobby->room_count; i++)
        room_destroy(lobby->rooms[i]);
    for (GameKind game = 0; game < GAME_COUNT; game++)
        for (size_t i = 0; i < lobby->rotations[game].count; i++)
            track_destroy(lobby->rotations[game].tracks[i]);
}

Room *lobby_find(const Lobby *lobby, const char *name, Error *error)
{
    char names[ROOMS_MAX * (NAME_SIZE + 2)] = "";
    for (size_t i = 0; i < lobby->room_count; i++) {
        Room *room = lobby->rooms[i];
        if (!name[0] || strcmp(room->name, name) == 0)
            return room;
        text_append(names, sizeof names, ", ", room->name);
    }
    error_set(error, "there is no room \"%s\": this server has %s", name, names);
    return NULL;
}
