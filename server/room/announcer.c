#include "server/room/announcer.h"

static bool has_news(const Announcer *announcer)
{
    return announcer->joined.count > 0 || announcer->left.count > 0;
}

static void note(const Member *member, Movers *movers)
{
    Room *room = member->room;
    if (!room->rotation.active.announce_joins || member->kind != MEMBER_PLAYER || member->info.bot)
        return;
    if (!has_news(&room->announcer)) {
        room->announcer.since = room->tick;
        room->announcer.left_first = movers == &room->announcer.left;
    }
    if (movers->count++ == 0)
        text_copy(movers->first, sizeof movers->first, member->info.name);
}

void announcer_note_join(const Member *member)
{
    note(member, &member->room->announcer.joined);
}

void announcer_note_leave(const Member *member)
{
    note(member, &member->room->announcer.left);
}

/* Those who are part of the news, or came after it, are not told. */
static void announce(Room *room, const Movers *movers, const char *verb)
{
    if (movers->count == 0)
        return;
    char text[CHAT_SIZE];
    if (movers->count == 1)
        text_format(text, sizeof text, "%s %s.", movers->first, verb);
    else
        text_format(text, sizeof text, "%s and %u more %s.", movers->first, movers->count - 1,
                    verb);
    for (uint32_t i = 0; i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (member_sees_gathering(member) && member->joined < room->announcer.since)
            room_notify(room, member, text);
    }
}

void announcer_update(Room *room)
{
    Announcer *announcer = &room->announcer;
    if (!has_news(announcer) || room->tick < announcer->last_tick + ANNOUNCE_EVERY)
        return;
    if (announcer->left_first)
        announce(room, &announcer->left, "left");
    announce(room, &announcer->joined, "joined");
    if (!announcer->left_first)
        announce(room, &announcer->left, "left");
    *announcer = (Announcer){.last_tick = room->tick};
}
