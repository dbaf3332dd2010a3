#include "server/room/playable.h"

uint16_t playable_min_protocol(const Room *room)
{
    const RoomConfig *config = &room->rotation.active;
    uint16_t least = PROTOCOL_VERSION;
    for (size_t i = 0; i < config->rotation_count; i++)
        if (config->rotation[i]->min_protocol < least)
            least = config->rotation[i]->min_protocol;
    return least;
}

bool playable_check_room(const Room *room, uint16_t protocol, Error *error)
{
    return protocol >= playable_min_protocol(room) ||
           error_set(error, "the courses of the room \"%s\" need a newer game: update Hawser",
                     room->name);
}

/* NULL if none that counts speaks an earlier protocol than the server. */
static const Member *oldest_client(const Room *room)
{
    const uint16_t least = playable_min_protocol(room);
    const Member *oldest = NULL;
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member_has_client(member) && member->protocol >= least &&
            member->protocol < (oldest ? oldest->protocol : PROTOCOL_VERSION))
            oldest = member;
    }
    return oldest;
}

uint16_t playable_protocol(const Room *room)
{
    const Member *oldest = oldest_client(room);
    return oldest ? oldest->protocol : PROTOCOL_VERSION;
}

bool playable_check_course(const Room *room, size_t index, Error *error)
{
    const HostedCourse *hosted = room->rotation.active.rotation[index];
    const Member *oldest = hosted->min_protocol > 1 ? oldest_client(room) : NULL;
    return !oldest || oldest->protocol >= hosted->min_protocol ||
           error_set(error, "%s has an older game, which cannot load the course \"%s\"",
                     oldest->info.name, hosted->course->name);
}

size_t playable_from(const Room *room, size_t index)
{
    const RoomConfig *config = &room->rotation.active;
    const uint16_t protocol = playable_protocol(room);
    while (config->rotation[index % config->rotation_count]->min_protocol > protocol)
        index++;
    return index % config->rotation_count;
}

bool playable_sits_out(const Member *member)
{
    return member_has_client(member) && member->protocol < room_course(member->room)->min_protocol;
}

void playable_note_arrival(const Member *member)
{
    if (!playable_sits_out(member))
        return;
    char text[CHAT_SIZE];
    text_format(text, sizeof text,
                "The course \"%s\" needs a newer Hawser, so you sit it out. The room moves on to "
                "one that you can play as soon as the runs in progress are over.",
                room_course(member->room)->course->name);
    room_notify(member->room, member, text);
}
