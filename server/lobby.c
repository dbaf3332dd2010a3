#include "server/lobby.h"

#include "shared/courses/catalogue.h"

#include <string.h>

static bool add_track(Lobby *lobby, const char *name, Error *error)
{
    Course *course = catalogue_open(name, error);
    if (course)
        lobby->tracks[lobby->track_count++] = track_create(course);
    return course != NULL;
}

static void add_room(Lobby *lobby, const Settings *settings, const char *name, bool heats,
                     uint32_t tick)
{
    /* Twice the clients, since those who finish a heat and leave keep their slots until it ends. */
    const RoomDef def = {name,           heats,
                         lobby->tracks,  lobby->track_count,
                         settings->bots, 2 * settings->max_clients + settings->bots};
    lobby->rooms[lobby->room_count++] = room_create(&def, tick);
}

bool lobby_open(Lobby *lobby, const Settings *settings, uint32_t tick, Error *error)
{
    *lobby = (Lobby){0};
    for (int i = 0; i < settings->courses.count; i++)
        if (!add_track(lobby, settings->courses.items[i], error))
            return false;
    for (const CatalogueEntry *entry = catalogue; !settings->courses.count && entry->name; entry++)
        if (entry->in_rotation && !add_track(lobby, entry->name, error))
            return false;
    add_room(lobby, settings, "race", true, tick);
    add_room(lobby, settings, "practice", false, tick);
    return true;
}

void lobby_close(Lobby *lobby)
{
    for (size_t i = 0; i < lobby->room_count; i++)
        room_destroy(lobby->rooms[i]);
    for (size_t i = 0; i < lobby->track_count; i++)
        track_destroy(lobby->tracks[i]);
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
