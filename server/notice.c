#include "server/notice.h"

_Static_assert((int)ROOMS_MAX <= (int)NOTICE_ROOMS_MAX, "a notice must hold every room");

static NoticeRoom describe(const Room *room)
{
    NoticeRoom entry = {0};
    text_copy(entry.name, sizeof entry.name, room->name);
    text_copy(entry.course, sizeof entry.course, room_track(room)->course->name);
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->viewer && member->kind == MEMBER_SPECTATOR)
            entry.spectators++;
        else if (member->viewer)
            entry.players++;
    }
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
