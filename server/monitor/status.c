#include "server/monitor/status.h"

#include "shared/platform/log.h"

static RoomStatus room_status(const Room *room)
{
    const RosterCount count = roster_count(room);
    RoomStatus status = {.players = count.players,
                         .spectators = count.spectators,
                         .server_bots = count.server_bots,
                         .finishes = room->finishes};
    text_copy(status.name, sizeof status.name, room->name);
    text_copy(status.course, sizeof status.course, room_course(room)->course->name);
    return status;
}

ServerStatus status_of(const Server *server)
{
    ServerStatus status = {.port =
                               server->transport ? transport_address(server->transport).port : 0,
                           .clients = server->joined,
                           .max_clients = server->settings.max_clients,
                           .draining = server->drain_tick != 0,
                           .listing = server->listing,
                           .room_count = server->room_manager.room_count,
                           .traffic = server_traffic(server),
                           .saves = records_health(server->records),
                           .dropped_log_lines = log_dropped()};
    text_copy(status.name, sizeof status.name, server->settings.name);
    for (size_t i = 0; i < status.room_count; i++)
        status.rooms[i] = room_status(server->room_manager.rooms[i]);
    for (RejectReason kind = REJECT_NONE + 1; kind < REJECT_COUNT; kind++)
        status.rejected[kind] = server->rejected[kind];
    return status;
}

static json_t *room_json(const RoomStatus *room)
{
    return json_pack("{ss ss sI sI sI sI}", "name", room->name, "course", room->course, "players",
                     (json_int_t)room->players, "spectators", (json_int_t)room->spectators,
                     "house_bots", (json_int_t)room->server_bots, "finishes",
                     (json_int_t)room->finishes);
}

json_t *status_json(const ServerStatus *status)
{
    json_t *rooms = json_array();
    for (size_t i = 0; i < status->room_count; i++)
        json_array_append_new(rooms, room_json(&status->rooms[i]));
    json_t *rejected = json_object();
    for (RejectReason kind = REJECT_NONE + 1; kind < REJECT_COUNT; kind++)
        json_object_set_new(rejected, reject_reason_name(kind),
                            json_integer((json_int_t)status->rejected[kind]));
    const RecordHealth *health = &status->saves;
    json_t *saves = json_pack("{sb sI sI sI}", "failing", health->failing, "waiting",
                              (json_int_t)health->waiting, "failures", (json_int_t)health->failures,
                              "lost", (json_int_t)health->lost);
    return json_pack(
        "{ss si sI sI so sI sI so so sI sb}", "name", status->name, "port", status->port, "clients",
        (json_int_t)status->clients, "max_clients", (json_int_t)status->max_clients, "rooms", rooms,
        "received_bytes", (json_int_t)status->traffic.received_bytes, "sent_bytes",
        (json_int_t)status->traffic.sent_bytes, "rejected", rejected, "saves", saves,
        "dropped_log_lines", (json_int_t)status->dropped_log_lines, "draining", status->draining);
}
