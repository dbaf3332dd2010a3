#include "server/room/room_manager.h"

#include "server/replication/leaderboard_sender.h"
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
    for (size_t i = 0; i < room_manager->room_count; i++)
        room_destroy(room_manager->rooms[i]);
    for (size_t i = 0; i < room_manager->closing_count; i++)
        room_destroy(room_manager->closing[i]);
    for (size_t i = 0; i < room_manager->hosted_count; i++)
        hosted_course_destroy(room_manager->hosted_courses[i]);
    free(room_manager->closing);
    free(room_manager->hosted_courses);
}

/* A course that plays as before keeps its track, and so its routes and its runs. */
static void adopt_track(RoomManager *room_manager, RoomSet *room_set, HostedCourse *hosted)
{
    HostedCourse *known =
        room_set_match(room_manager->hosted_courses, room_manager->hosted_count, hosted->course);
    if (!known) {
        room_manager->hosted_courses =
            reserve(room_manager->hosted_courses, &room_manager->hosted_capacity,
                    room_manager->hosted_count + 1, sizeof(HostedCourse *));
        room_manager->hosted_courses[room_manager->hosted_count++] = hosted;
        hosted->boards = records_hold_boards(room_manager->records, hosted->course->hash);
        return;
    }
    records_refresh_boards(room_manager->records, known->course->hash);
    for (size_t i = 0; i < room_set->room_count; i++) {
        RoomConfig *config = &room_set->rooms[i].config;
        for (size_t k = 0; k < config->rotation_count; k++)
            if (config->rotation[k] == hosted)
                config->rotation[k] = known;
    }
    hosted_course_absorb(known, hosted);
}

/* Takes it off the list. NULL if there is none. */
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
        adopt_track(room_manager, room_set, room_set->hosted_courses[i]);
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

static bool has_visitors(const Room *room)
{
    for (uint32_t i = 0; i < room->member_count; i++)
        if (room->members[i]->view)
            return true;
    return false;
}

static bool is_in_use(const RoomManager *room_manager, const HostedCourse *hosted)
{
    for (size_t i = 0; i < room_manager->room_count; i++)
        if (rotation_uses(room_manager->rooms[i], hosted))
            return true;
    for (size_t i = 0; i < room_manager->closing_count; i++)
        if (rotation_uses(room_manager->closing[i], hosted))
            return true;
    return hosted == room_manager->searching;
}

void room_manager_collect(RoomManager *room_manager)
{
    for (size_t i = 0; i < room_manager->closing_count; i++)
        room_tick(room_manager->closing[i]);
    if (room_manager->rooms[0]->tick % TICK_HZ != 0)
        return;
    for (size_t i = room_manager->closing_count; i-- > 0;) {
        if (!has_visitors(room_manager->closing[i])) {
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

static bool deliver_in(Room *const *rooms, size_t count, RecordOutcome *outcome)
{
    for (size_t i = 0; i < count; i++)
        if (leaderboard_deliver(rooms[i], outcome))
            return true;
    return false;
}

void room_manager_deliver_outcomes(RoomManager *room_manager)
{
    for (RecordOutcome outcome; records_poll(room_manager->records, &outcome);
         free(outcome.replay.data))
        if (!deliver_in(room_manager->rooms, room_manager->room_count, &outcome))
            deliver_in(room_manager->closing, room_manager->closing_count, &outcome);
}

static RouteSearchKind search_needed(const RoomManager *room_manager, const HostedCourse *hosted)
{
    for (size_t i = 0; i < room_manager->room_count; i++)
        if (room_manager->rooms[i]->config.bots > 0 &&
            rotation_uses(room_manager->rooms[i], hosted))
            return SEARCH_ROUTES;
    return SEARCH_PAR;
}

HostedCourse *room_manager_next_search(RoomManager *room_manager, bool *for_bots)
{
    /* Side by side, so that each room's first course is done before any room's second. */
    for (size_t turn = 0; turn < STRING_LIST_MAX; turn++) {
        for (size_t i = room_manager->room_count; i-- > 0;) {
            const RoomConfig *config = &room_manager->rooms[i]->config;
            HostedCourse *hosted = turn < config->rotation_count ? config->rotation[turn] : NULL;
            if (!hosted || hosted->searched >= search_needed(room_manager, hosted))
                continue;
            hosted->searched = search_needed(room_manager, hosted);
            *for_bots = hosted->searched == SEARCH_ROUTES;
            room_manager->searching = hosted;
            return hosted;
        }
    }
    room_manager->searching = NULL;
    return NULL;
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

RoomList room_manager_list(const RoomManager *room_manager)
{
    _Static_assert((int)ROOMS_MAX <= (int)ROOM_LIST_MAX, "the list must hold every room");
    RoomList list = {.count = (uint8_t)room_manager->room_count};
    for (size_t i = 0; i < room_manager->room_count; i++)
        list.rooms[i] = room_entry(room_manager->rooms[i]);
    return list;
}
