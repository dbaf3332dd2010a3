#include "server/notice.h"

_Static_assert((int)ROOMS_MAX <= (int)NOTICE_ROOMS_MAX, "a notice must hold every room");

static NoticeRoom describe(const Room *room)
{
    const RoomEntry listed = room_entry(room);
    NoticeRoom entry = {.players = listed.players, .spectators = listed.spectators};
    text_copy(entry.name, sizeof entry.name, listed.name);
    text_copy(entry.course, sizeof entry.course, listed.course);
    return entry;
}

Notice notice_of(const Server *server)
{
    const Settings *settings = &server->settings;
    Notice notice = {.release = HAWSER_VERSION,
                     .password = settings->password.set,
                     .clients = (uint16_t)server->joined,
                     .max_clients = (uint16_t)settings->max_clients};
    text_copy(notice.name, sizeof notice.name, settings->name);
    for (size_t i = 0; i < server->lobby.room_count; i++)
        notice.rooms[notice.room_count++] = describe(server->lobby.rooms[i]);
    return notice;
}
