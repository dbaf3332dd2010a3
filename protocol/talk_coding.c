#include "protocol/coding.h"

void code_say(Bits *bits, Message *message)
{
    bits_text(bits, message->say, sizeof message->say);
}

void code_list(Bits *bits, Message *message)
{
    (void)bits;
    (void)message;
}

void code_switch(Bits *bits, Message *message)
{
    bits_text(bits, message->wish.room, sizeof message->wish.room);
    bits_bool(bits, &message->wish.spectator);
}

void code_vote(Bits *bits, Message *message)
{
    bits_u8(bits, &message->ballot.round);
    bits_u8(bits, &message->ballot.choice);
}

void code_chat(Bits *bits, Message *message)
{
    ChatLine *line = &message->chat;
    line->voice = (Voice)bits_up_to(bits, line->voice, VOICE_COUNT - 1);
    if (line->voice == VOICE_PLAYER || line->voice == VOICE_SPECTATOR)
        bits_text(bits, line->name, sizeof line->name);
    bits_text(bits, line->text, sizeof line->text);
}

void code_room_list(Bits *bits, RoomList *list)
{
    list->count = (uint8_t)bits_up_to(bits, list->count, ROOM_LIST_MAX);
    for (int i = 0; i < list->count; i++) {
        RoomEntry *room = &list->rooms[i];
        bits_text(bits, room->name, sizeof room->name);
        bits_text(bits, room->course, sizeof room->course);
        room->game = (GameKind)bits_up_to(bits, room->game, GAME_COUNT - 1);
        bits_bool(bits, &room->heats);
        code_slot(bits, &room->players);
        code_slot(bits, &room->spectators);
    }
}

void code_rooms(Bits *bits, Message *message)
{
    code_room_list(bits, &message->rooms);
}

void code_moved(Bits *bits, Message *message)
{
    bits_u32(bits, &message->moved.tick);
    bits_bool(bits, &message->moved.spectator);
}

void code_choices(Bits *bits, Message *message)
{
    ChoicePage *page = &message->page;
    bits_u8(bits, &page->first);
    page->count = (uint8_t)bits_up_to(bits, page->count, CHOICES_PER_PAGE);
    bits->failed |= page->first + page->count > CHOICES_MAX;
    for (int i = 0; i < page->count; i++) {
        bits_text(bits, page->choices[i].name, sizeof page->choices[i].name);
        bits_text(bits, page->choices[i].title, sizeof page->choices[i].title);
    }
}

static void code_choice(Bits *bits, uint8_t *choice, uint8_t count)
{
    bits_u8(bits, choice);
    bits->failed |= *choice >= count && *choice != NO_CHOICE;
}

void code_tally(Bits *bits, Message *message)
{
    Tally *tally = &message->tally;
    bits_u8(bits, &tally->count);
    for (int i = 0; i < tally->count; i++)
        if (bits_word(bits, tally->votes[i] > 0, 1))
            code_slot(bits, &tally->votes[i]);
    bits_u8(bits, &tally->current);
    bits->failed |= tally->current >= tally->count;
    code_choice(bits, &tally->own, tally->count);
    code_choice(bits, &tally->next, tally->count);
    bits_bool(bits, &tally->decided);
    code_slot(bits, &tally->needed);
    bits_u32(bits, &tally->change_by);
    code_slot(bits, &tally->running);
}
