#include "protocol/codec/serialize.h"

void serialize_say(BitStream *bits, Message *message)
{
    bits_text(bits, message->say, sizeof message->say);
}

void serialize_list(BitStream *bits, Message *message)
{
    (void)bits;
    (void)message;
}

void serialize_switch(BitStream *bits, Message *message)
{
    bits_text(bits, message->room_switch.room, sizeof message->room_switch.room);
    bits_bool(bits, &message->room_switch.spectator);
}

void serialize_vote(BitStream *bits, Message *message)
{
    bits_u8(bits, &message->ballot.round);
    bits_u8(bits, &message->ballot.choice);
}

void serialize_chat(BitStream *bits, Message *message)
{
    ChatLine *line = &message->chat;
    line->sender = (ChatSender)bits_up_to(bits, line->sender, SENDER_COUNT - 1);
    if (line->sender == SENDER_PLAYER || line->sender == SENDER_SPECTATOR)
        bits_text(bits, line->name, sizeof line->name);
    bits_text(bits, line->text, sizeof line->text);
}

void serialize_room_list(BitStream *bits, RoomList *list)
{
    list->count = (uint8_t)bits_up_to(bits, list->count, ROOM_LIST_MAX);
    for (int i = 0; i < list->count; i++) {
        RoomEntry *room = &list->rooms[i];
        bits_text(bits, room->name, sizeof room->name);
        bits_text(bits, room->course, sizeof room->course);
        room->game = (GameKind)bits_up_to(bits, room->game, GAME_COUNT - 1);
        bits_bool(bits, &room->heats);
        serialize_slot(bits, &room->players);
        serialize_slot(bits, &room->spectators);
    }
}

void serialize_rooms(BitStream *bits, Message *message)
{
    serialize_room_list(bits, &message->rooms);
}

void serialize_moved(BitStream *bits, Message *message)
{
    bits_u32(bits, &message->moved.tick);
    bits_bool(bits, &message->moved.spectator);
}

void serialize_choices(BitStream *bits, Message *message)
{
    VoteOptionPage *page = &message->page;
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

void serialize_tally(BitStream *bits, Message *message)
{
    VoteStatus *vote_status = &message->vote_status;
    bits_u8(bits, &vote_status->count);
    for (int i = 0; i < vote_status->count; i++)
        if (bits_word(bits, vote_status->votes[i] > 0, 1))
            serialize_slot(bits, &vote_status->votes[i]);
    bits_u8(bits, &vote_status->current);
    bits->failed |= vote_status->current >= vote_status->count;
    serialize_choice(bits, &vote_status->own, vote_status->count);
    serialize_choice(bits, &vote_status->next, vote_status->count);
    bits_bool(bits, &vote_status->decided);
    serialize_slot(bits, &vote_status->needed);
    bits_u32(bits, &vote_status->change_by);
    serialize_slot(bits, &vote_status->running);
}
