#include "server/room/room_manager.h"

#include "server/room/playable.h"
#include "server/room/rotation.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <stdlib.h>
#include <string.h>

void room_manager_open(RoomManager *room_manager, uint32_t max_clients, RecordQueue *records)
{
    /* Twice the clients, since those who finish a heat and leave keep their slots until it ends. */
    *room_manager = (RoomManager){.records = records, .room_capacity = 2 * max_clients + BOTS_MAX};
}

void room_manager_close(RoomManager *room_manager)
{
    for (size_t i = 0; room_manager_at(room_manager, i); i++)
        room_destroy(room_manager_at(room_manager, i));
    for (size_t i = 0; i < room_manager->hosted_count; i++)
        hosted_course_destroy(room_manager->hosted_courses[i]);
    free(room_manager->closing);
    free(room_manager->hosted_courses);
}

HostedCourse *room_manager_host(RoomManager *room_manager, HostedCourse *hosted)
{
    HostedCourse *known = hosted_course_find(room_manager->hosted_courses,
                                             room_manager->hosted_count, hosted->course);
    if (!known) {
        room_manager->hosted_courses =
            reserve(room_manager->hosted_courses, &room_manager->hosted_capacity,
                    room_manager->hosted_count + 1, sizeof(HostedCourse *));
        room_manager->hosted_courses[room_manager->hosted_count++] = hosted;
        hosted->boards = records_hold_boards(room_manager->records, hosted->course->hash);
        return hosted;
    }
    records_refresh_boards(room_manager->records, known->course->hash);
    Course *outdated = known->course;
    known->course = hosted->course;
    hosted->course = outdated;
    hosted_course_destroy(hosted);
    return known;
}

static void adopt_course(RoomManager *room_manager, RoomSet *room_set, HostedCourse *hosted)
{
    HostedCourse *known = hosted_course_find(room_manager->hosted_courses,
                                             room_manager->hosted_count, hosted->course);
    for (size_t i = 0; known && i < room_set->room_count; i++) {
        RoomConfig *config = &room_set->rooms[i].config;
        for (size_t k = 0; k < config->rotation_count; k++)
            if (config->rotation[k] == hosted)
                config->rotation[k] = known;
    }
    room_manager_host(room_manager, hosted);
}

/* Takes the room of that name off the list. NULL if there is none. */
static Room *take_room(RoomManager *room_manager, const char *name)
{
    for (size_t i = 0; i < room_manager->room_count; i++) {
        Room *room = room_manager->rooms[i];
        if (strcmp(room->name, name) == 0) {
            room_manager->rooms[i] = room_manager->rooms[--room_manager->room_count];
            return room;
        }
    }
    return NULL;
}

void room_manager_adopt(RoomManager *room_manager, RoomSet *room_set, uint32_t tick)
{
    for (size_t i = 0; i < room_set->hosted_count; i++)
        adopt_course(room_manager, room_set, room_set->hosted_courses[i]);
    room_set->hosted_count = 0;
    Room *rooms[ROOMS_MAX] = {0};
    for (size_t i = 0; i < room_set->room_count; i++) {
        const RoomSpec *wanted = &room_set->rooms[i];
        const RoomDef def = {wanted->name, &wanted->config, room_manager->room_capacity,
                             room_manager->records};
        rooms[i] = take_room(room_manager, wanted->name);
        if (rooms[i])
            rotation_set_pending(rooms[i], &wanted->config);
        else
            rooms[i] = room_create(&def, tick);
    }
    for (size_t i = 0; i < room_manager->room_count; i++) {
        log_line("closing room=%s", room_manager->rooms[i]->name);
        room_manager->closing = reserve(room_manager->closing, &room_manager->closing_capacity,
                                        room_manager->closing_count + 1, sizeof(Room *));
        room_manager->closing[room_manager->closing_count++] = room_manager->rooms[i];
    }
    memcpy(room_manager->rooms, rooms, sizeof rooms);
    room_manager->room_count = room_set->room_count;
}

bool room_manager_is_closing(const RoomManager *room_manager, const Room *room)
{
    for (size_t i = 0; i < room_manager->closing_count; i++)
        if (room_manager->closing[i] == room)
            return true;
    return false;
}

static bool has_clients(const Room *room)
{
    for (uint32_t i = 0; i < room->member_count; i++)
        if (member_has_client(room->members[i]))
            return true;
    return false;
}

static bool is_in_use(const RoomManager *room_manager, const HostedCourse *hosted)
{
    for (size_t i = 0; room_manager_at(room_manager, i); i++)
        if (rotation_uses(room_manager_at(room_manager, i), hosted))
            return true;
    return false;
}

bool room_manager_has_unused(const RoomManager *room_manager)
{
    for (size_t i = 0; i < room_manager->hosted_count; i++)
        if (!is_in_use(room_manager, room_manager->hosted_courses[i]))
            return true;
    return false;
}

void room_manager_collect(RoomManager *room_manager)
{
    if (room_manager->rooms[0]->tick % TICK_HZ != 0)
        return;
    for (size_t i = room_manager->closing_count; i-- > 0;) {
        if (!has_clients(room_manager->closing[i])) {
            room_destroy(room_manager->closing[i]);
            room_manager->closing[i] = room_manager->closing[--room_manager->closing_count];
        }
    }
    for (size_t i = room_manager->hosted_count; i-- > 0;) {
        if (!is_in_use(room_manager, room_manager->hosted_courses[i])) {
            records_release_boards(room_manager->records,
                                   room_manager->hosted_courses[i]->course->hash);
            hosted_course_destroy(room_manager->hosted_courses[i]);
            room_manager->hosted_courses[i] =
                room_manager->hosted_courses[--room_manager->hosted_count];
        }
    }
}

Room *room_manager_at(const RoomManager *room_manager, size_t index)
{
    if (index < room_manager->room_count)
        return room_manager->rooms[index];
    index -= room_manager->room_count;
    return index < room_manager->closing_count ? room_manager->closing[index] : NULL;
}

bool room_manager_is_settled(const RoomManager *room_manager)
{
    for (size_t i = 0; i < room_manager->room_count; i++)
        if (rotation_is_changing(room_manager->rooms[i]))
            return false;
    return room_manager->closing_count == 0;
}

Room *room_manager_find(const RoomManager *room_manager, const char *name, Error *error)
{
    char names[ROOMS_MAX * (NAME_SIZE + 2)] = "";
    for (size_t i = 0; i < room_manager->room_count; i++) {
        Room *room = room_manager->rooms[i];
        if (!name[0] || strcmp(room->name, name) == 0)
            return room;
        text_append(names, sizeof names, ", ", room->name);
    }
    error_set(error, "there is no room \"%s\": this server has %s", name, names);
    return NULL;
}

Room *room_manager_first(const RoomManager *room_manager, uint16_t protocol)
{
    for (size_t i = 0; i < room_manager->room_count; i++)
        if (protocol >= playable_min_protocol(room_manager->rooms[i]))
            return room_manager->rooms[i];
    return room_manager->rooms[0];
}

RoomList room_manager_list(const RoomManager *room_manager)
{
    _Static_assert((int)ROOMS_MAX <= (int)ROOM_LIST_MAX, "the list must hold every room");
    RoomList list = {.count = (uint8_t)room_manager->room_count};
    for (size_t i = 0; i < room_manager->room_count; i++)
        list.rooms[i] = room_entry(room_manager->rooms[i]);
    return list;
}
