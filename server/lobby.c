#include "server/lobby.h"

#include "server/replication/leaderboard_sender.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

bool lobby_open(Lobby *lobby, const Settings *settings, RecordQueue *records, uint32_t tick,
                Error *error)
{
    /* Twice the clients, since those who finish a heat and leave keep their slots until it ends. */
    *lobby = (Lobby){.records = records, .room_capacity = 2 * settings->max_clients + BOTS_MAX};
    Programme programme;
    const bool loaded = programme_load(&programme, settings, error);
    if (loaded)
        lobby_adopt(lobby, &programme, tick);
    programme_clear(&programme);
    return loaded && records_await_boards(records, error);
}

void lobby_close(Lobby *lobby)
{
    for (size_t i = 0; i < lobby->room_count; i++)
        room_destroy(lobby->rooms[i]);
    for (size_t i = 0; i < lobby->closing_count; i++)
        room_destroy(lobby->closing[i]);
    for (size_t i = 0; i < lobby->track_count; i++)
        track_destroy(lobby->tracks[i]);
    free(lobby->closing);
    free(lobby->tracks);
}

/* A course that plays as before keeps its track, and so its routes and its runs. */
static void adopt_track(Lobby *lobby, Programme *programme, Track *track)
{
    Track *known = programme_match(lobby->tracks, lobby->track_count, track->course);
    if (!known) {
        lobby->tracks =
            reserve(lobby->tracks, &lobby->track_capacity, lobby->track_count + 1, sizeof(Track *));
        lobby->tracks[lobby->track_count++] = track;
        track->boards = records_hold_boards(lobby->records, track->course->hash);
        return;
    }
    records_refresh_boards(lobby->records, known->course->hash);
    for (size_t i = 0; i < programme->room_count; i++) {
        RoomPlan *plan = &programme->rooms[i].plan;
        for (size_t k = 0; k < plan->rotation_count; k++)
            if (plan->rotation[k] == track)
                plan->rotation[k] = known;
    }
    track_absorb(known, track);
}

/* Takes it off the list. NULL if there is none. */
static Room *take_room(Lobby *lobby, const char *name)
{
    for (size_t i = 0; i < lobby->room_count; i++) {
        Room *room = lobby->rooms[i];
        if (strcmp(room->name, name) == 0) {
            lobby->rooms[i] = lobby->rooms[--lobby->room_count];
            return room;
        }
    }
    return NULL;
}

void lobby_adopt(Lobby *lobby, Programme *programme, uint32_t tick)
{
    for (size_t i = 0; i < programme->track_count; i++)
        adopt_track(lobby, programme, programme->tracks[i]);
    programme->track_count = 0;
    Room *rooms[ROOMS_MAX] = {0};
    for (size_t i = 0; i < programme->room_count; i++) {
        const ProgrammeRoom *wanted = &programme->rooms[i];
        const RoomDef def = {wanted->name, &wanted->plan, lobby->room_capacity, lobby->records};
        rooms[i] = take_room(lobby, wanted->name);
        if (rooms[i])
            plan_propose(rooms[i], &wanted->plan);
        else
            rooms[i] = room_create(&def, tick);
    }
    for (size_t i = 0; i < lobby->room_count; i++) {
        log_line("closing room=%s", lobby->rooms[i]->name);
        lobby->closing = reserve(lobby->closing, &lobby->closing_capacity, lobby->closing_count + 1,
                                 sizeof(Room *));
        lobby->closing[lobby->closing_count++] = lobby->rooms[i];
    }
    memcpy(lobby->rooms, rooms, sizeof rooms);
    lobby->room_count = programme->room_count;
}

bool lobby_is_closing(const Lobby *lobby, const Room *room)
{
    for (size_t i = 0; i < lobby->closing_count; i++)
        if (lobby->closing[i] == room)
            return true;
    return false;
}

static bool has_visitors(const Room *room)
{
    for (uint32_t i = 0; i < room->member_count; i++)
        if (room->members[i]->viewer)
            return true;
    return false;
}

static bool is_in_use(const Lobby *lobby, const Track *track)
{
    for (size_t i = 0; i < lobby->room_count; i++)
        if (plan_uses(lobby->rooms[i], track))
            return true;
    for (size_t i = 0; i < lobby->closing_count; i++)
        if (plan_uses(lobby->closing[i], track))
            return true;
    return track == lobby->searching;
}

void lobby_wind_down(Lobby *lobby)
{
    for (size_t i = 0; i < lobby->closing_count; i++)
        room_tick(lobby->closing[i]);
    if (lobby->rooms[0]->tick % TICK_HZ != 0)
        return;
    for (size_t i = lobby->closing_count; i-- > 0;) {
        if (!has_visitors(lobby->closing[i])) {
            room_destroy(lobby->closing[i]);
            lobby->closing[i] = lobby->closing[--lobby->closing_count];
        }
    }
    for (size_t i = lobby->track_count; i-- > 0;) {
        if (!is_in_use(lobby, lobby->tracks[i])) {
            records_release_boards(lobby->records, lobby->tracks[i]->course->hash);
            track_destroy(lobby->tracks[i]);
            lobby->tracks[i] = lobby->tracks[--lobby->track_count];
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

void lobby_deliver_outcomes(Lobby *lobby)
{
    for (RecordOutcome outcome; records_poll(lobby->records, &outcome); free(outcome.replay.data))
        if (!deliver_in(lobby->rooms, lobby->room_count, &outcome))
            deliver_in(lobby->closing, lobby->closing_count, &outcome);
}

static Search search_needed(const Lobby *lobby, const Track *track)
{
    for (size_t i = 0; i < lobby->room_count; i++)
        if (lobby->rooms[i]->plan.bots > 0 && plan_uses(lobby->rooms[i], track))
            return SEARCH_ROUTES;
    return SEARCH_PAR;
}

Track *lobby_next_search(Lobby *lobby, bool *for_bots)
{
    /* Side by side, so that each room's first course is done before any room's second. */
    for (size_t turn = 0; turn < WORDS_MAX; turn++) {
        for (size_t i = lobby->room_count; i-- > 0;) {
            const RoomPlan *plan = &lobby->rooms[i]->plan;
            Track *track = turn < plan->rotation_count ? plan->rotation[turn] : NULL;
            if (!track || track->searched >= search_needed(lobby, track))
                continue;
            track->searched = search_needed(lobby, track);
            *for_bots = track->searched == SEARCH_ROUTES;
            lobby->searching = track;
            return track;
        }
    }
    lobby->searching = NULL;
    return NULL;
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

RoomList lobby_list(const Lobby *lobby)
{
    _Static_assert((int)ROOMS_MAX <= (int)ROOM_LIST_MAX, "the list must hold every room");
    RoomList list = {.count = (uint8_t)lobby->room_count};
    for (size_t i = 0; i < lobby->room_count; i++)
        list.rooms[i] = room_entry(lobby->rooms[i]);
    return list;
}
