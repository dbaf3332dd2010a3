#include "server/room/gathering.h"

#include "server/room/cup.h"
#include "server/room/heat.h"

#include <string.h>

enum { GATHERING_EVERY = TICK_HZ / 5 }; /* which bounds how often a busy room sends it */

static void list_people(const Room *room, Gathering *status)
{
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member->info.bot || member->departed)
            continue;
        const bool ready = heat_is_ready(member);
        if (heat_waits_for(member)) {
            status->players++;
            status->ready += ready;
        }
        status->total++;
        if (status->count < LISTED_PEOPLE_MAX)
            status->people[status->count++] =
                (Attendee){.slot = member->info.slot,
                           .spectator = member->kind == MEMBER_SPECTATOR,
                           .ready = ready,
                           .away = !member->connected || member->presence.idle};
    }
}

static Gathering describe(const Room *room)
{
    if (!room->rotation.active.heats)
        return (Gathering){0};
    const Heat *heat = &room->heat;
    Gathering status = {.lobby = heat->lobby,
                        .untimed = heat->untimed,
                        .knockout = cup_is_knockout(room),
                        .flight_start = heat->flight_start,
                        .flight_end = heat->flight_start ? heat->start - COUNTDOWN_TICKS : 0,
                        .ceremony_start = heat->ceremony_start};
    list_people(room, &status);
    text_copy(status.link, sizeof status.link, room->link ? room->link : "");
    return status;
}

static size_t encode(Gathering *status, uint8_t out[MESSAGE_MAX])
{
    BitStream bits = bits_writer(out, MESSAGE_MAX);
    serialize_gathering(&bits, status);
    return bits_finish(&bits);
}

static bool gatherings_equal(Gathering *a, Gathering *b)
{
    uint8_t bytes_a[MESSAGE_MAX], bytes_b[MESSAGE_MAX];
    const size_t size = encode(a, bytes_a);
    return encode(b, bytes_b) == size && memcmp(bytes_a, bytes_b, size) == 0;
}

void gathering_update(Room *room)
{
    RoomGathering *gathering = &room->gathering;
    const bool moved_on = gathering->round_version != room->round_version ||
                          gathering->status.lobby != room->heat.lobby;
    if (!moved_on && room->tick % GATHERING_EVERY != 0)
        return;
    Gathering status = describe(room);
    gathering->version +=
        (moved_on && status.knockout) || !gatherings_equal(&status, &gathering->status);
    gathering->status = status;
    gathering->round_version = room->round_version;
}

Gathering gathering_status(const Member *member)
{
    Gathering status = member->room->gathering.status;
    status.watching = member_is_sidelined(member);
    return status;
}
