#include "protocol/codec/lobby_messages.h"

/* The ranges on the wire. They stay as they are when the enums grow. */
enum { WIRE_SENDER_MAX = 3, WIRE_GAME_MAX = 1 };

void serialize_say(BitStream *bits, char (*text)[CHAT_SIZE])
{
    bits_text(bits, *text, sizeof *text);
}

void serialize_room_switch(BitStream *bits, RoomSwitch *request)
{
    bits_text(bits, request->room, sizeof request->room);
    bits_bool(bits, &request->spectator);
}

void serialize_vote(BitStream *bits, Ballot *ballot)
{
    bits_u8(bits, &ballot->round);
    bits_u8(bits, &ballot->choice);
}

void serialize_chat(BitStream *bits, ChatLine *line)
{
    line->sender = (ChatSender)bits_up_to(bits, line->sender, WIRE_SENDER_MAX);
    if (line->sender == SENDER_PLAYER || line->sender == SENDER_SPECTATOR)
        bits_text(bits, line->name, sizeof line->name);
    bits_text(bits, line->text, sizeof line->text);
}

void serialize_room_entry(BitStream *bits, RoomEntry *room)
{
    bits_text(bits, room->name, sizeof room->name);
    bits_text(bits, room->course, sizeof room->course);
    room->game = (GameKind)bits_up_to(bits, room->game, WIRE_GAME_MAX);
    bits_bool(bits, &room->heats);
    bits_slot(bits, &room->players);
    bits_slot(bits, &room->spectators);
}

void serialize_room_list(BitStream *bits, RoomList *list)
{
    list->count = (uint8_t)bits_up_to(bits, list->count, ROOM_LIST_MAX);
    for (int i = 0; i < list->count; i++)
        serialize_room_entry(bits, &list->rooms[i]);
}

void serialize_room_changed(BitStream *bits, RoomChanged *change)
{
    bits_u32(bits, &change->tick);
    bits_bool(bits, &change->spectator);
}

void serialize_vote_options(BitStream *bits, VoteOptionPage *page)
{
    bits_u8(bits, &page->first);
    page->count = (uint8_t)bits_up_to(bits, page->count, CHOICES_PER_PAGE);
    bits->failed |= page->first + page->count > CHOICES_MAX;
    for (int i = 0; i < page->count; i++) {
        bits_text(bits, page->choices[i].name, sizeof page->choices[i].name);
        bits_text(bits, page->choices[i].title, sizeof page->choices[i].title);
    }
}

static void serialize_choice(BitStream *bits, uint8_t *choice, uint8_t count)
{
    bits_u8(bits, choice);
    bits->failed |= *choice >= count && *choice != NO_CHOICE;
}

void serialize_vote_status(BitStream *bits, VoteStatus *status)
{
    bits_u8(bits, &status->count);
    for (int i = 0; i < status->count; i++)
        if (bits_word(bits, status->votes[i] > 0, 1))
            bits_slot(bits, &status->votes[i]);
    bits_u8(bits, &status->current);
    bits->failed |= status->current >= status->count;
    serialize_choice(bits, &status->own, status->count);
    serialize_choice(bits, &status->next, status->count);
    bits_bool(bits, &status->decided);
    bits_slot(bits, &status->needed);
    bits_u32(bits, &status->change_by);
    bits_slot(bits, &status->running);
}
