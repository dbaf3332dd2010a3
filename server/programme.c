#include "server/programme.h"

#include "server/config/config_file.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/courses/catalogue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Track *programme_match(Track *const *tracks, size_t count, const Course *course)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(tracks[i]->course->name, course->name) == 0 &&
            memcmp(&tracks[i]->course->hash, &course->hash, sizeof course->hash) == 0)
            return tracks[i];
    return NULL;
}

static Track *open_track(Programme *programme, const char *name, Error *error)
{
    Course *course = catalogue_open(name, error);
    if (!course)
        return NULL;
    Track *known = programme_match(programme->tracks, programme->track_count, course);
    if (known) {
        course_destroy(course);
        return known;
    }
    for (size_t i = 0; i < course->warnings.count; i++)
        log_line("warning: %s", course->warnings.items[i].text);
    programme->tracks = reserve(programme->tracks, &programme->track_capacity,
                                programme->track_count + 1, sizeof(Track *));
    return programme->tracks[programme->track_count++] = track_create(course);
}

static GameKind game_of(RoomMode mode)
{
    return mode == MODE_CRANE ? GAME_CRANE : GAME_RACE;
}

/* Passes over a course of the other game. */
static bool offer(Programme *programme, ProgrammeRoom *room, const char *name, Error *error)
{
    Track *track = open_track(programme, name, error);
    if (track && kit_game(track->course->level.kit) == game_of(room->mode)) {
        room->sources[room->plan.rotation_count] = name;
        room->plan.rotation[room->plan.rotation_count++] = track;
    }
    return track != NULL;
}

static bool add_rotation(Programme *programme, ProgrammeRoom *room, const RoomSettings *wanted,
                         Error *error)
{
    for (int i = 0; i < wanted->rotation.count; i++) {
        const char *name = wanted->rotation.items[i];
        const bool opened = offer(programme, room, name, error);
        if (opened && room->plan.rotation_count > (size_t)i)
            continue;
        if (opened)
            error_set(error, "%s is a %s course, but the room's mode is %s", name,
                      room->mode == MODE_CRANE ? "race" : "crane", mode_names[room->mode]);
        return error_within(error, "%s:%d: rotation", wanted->file, wanted->lines[i]);
    }
    return true;
}

static bool add_room(Programme *programme, const Settings *settings, const RoomSettings *wanted,
                     Error *error)
{
    ProgrammeRoom *room = &programme->rooms[programme->room_count++];
    text_copy(room->name, sizeof room->name, wanted->name);
    room->mode = wanted->mode;
    room->plan.heats = wanted->mode == MODE_RACE;
    room->plan.bots = wanted->bots == BOTS_UNSET ? settings->bots : wanted->bots;
    for (int i = 0; i < settings->courses.count; i++)
        if (!offer(programme, room, settings->courses.items[i], error))
            return false;
    if (room->plan.rotation_count == 0 && !add_rotation(programme, room, wanted, error))
        return false;
    if (room->plan.rotation_count > 0)
        return true;
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++)
        if (entry->in_rotation && kit_game(entry->kit) == game_of(room->mode) &&
            !offer(programme, room, entry->name, error))
            return false;
    return true;
}

/* Where another course of the same name came from, or NULL. */
static const char *find_namesake(const Programme *programme, const Track *track)
{
    for (size_t i = 0; i < programme->room_count; i++) {
        const ProgrammeRoom *room = &programme->rooms[i];
        for (size_t k = 0; k < room->plan.rotation_count; k++) {
            const Track *other = room->plan.rotation[k];
            if (other != track && strcmp(other->course->name, track->course->name) == 0)
                return room->sources[k];
        }
    }
    return NULL;
}

/* Players and admins could not tell two such courses apart. */
static bool check_names(const Programme *programme, Error *error)
{
    for (size_t i = 0; i < programme->room_count; i++) {
        const ProgrammeRoom *room = &programme->rooms[i];
        for (size_t k = 0; k < room->plan.rotation_count; k++) {
            const Track *track = room->plan.rotation[k];
            const char *namesake = find_namesake(programme, track);
            if (namesake)
                return error_set(error, "%s and %s are both called \"%s\": rename one of the files",
                                 room->sources[k], namesake, track->course->name);
        }
    }
    return true;
}

bool programme_load(Programme *programme, const Settings *settings, Error *error)
{
    *programme = (Programme){0};
    for (size_t i = 0; i < settings->room_count; i++)
        if (!add_room(programme, settings, &settings->rooms[i], error))
            return false;
    for (RoomMode mode = 0; settings->room_count == 0 && mode < MODE_COUNT; mode++) {
        RoomSettings usual = {.mode = mode, .bots = BOTS_UNSET};
        text_copy(usual.name, sizeof usual.name, mode_names[mode]);
        if (!add_room(programme, settings, &usual, error))
            return false;
    }
    if (check_names(programme, error))
        return true;
    if (!settings->strict)
        log_line("warning: %s", error->text);
    return !settings->strict;
}

void programme_clear(Programme *programme)
{
    for (size_t i = 0; i < programme->track_count; i++)
        track_destroy(programme->tracks[i]);
    free(programme->tracks);
    *programme = (Programme){0};
}

void programme_print(const Programme *programme)
{
    for (size_t i = 0; i < programme->room_count; i++) {
        const ProgrammeRoom *room = &programme->rooms[i];
        printf("[room %s]\nmode = %s\nbots = %u\n", room->name, mode_names[room->mode],
               room->plan.bots);
        config_file_print_rotation(room->sources, room->plan.rotation_count);
    }
}
