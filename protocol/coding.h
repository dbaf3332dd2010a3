/* What the files that code messages share. Each function both writes and reads. */
#pragma once

#include "protocol/message.h"

void code_count(Bits *bits, uint32_t *count);
void code_slot(Bits *bits, uint16_t *slot);

/* news_coding.c: rounds, standings and records. */
void code_standings(Bits *bits, Message *message);
void code_round(Bits *bits, Message *message);
void code_badges(Bits *bits, Message *message);
void code_result(Bits *bits, Message *message);
void code_board(Bits *bits, Message *message);
void code_saved(Bits *bits, Message *message);

/* talk_coding.c: chat, rooms and the vote. */
void code_say(Bits *bits, Message *message);
void code_list(Bits *bits, Message *message);
void code_switch(Bits *bits, Message *message);
void code_vote(Bits *bits, Message *message);
void code_chat(Bits *bits, Message *message);
void code_room_list(Bits *bits, RoomList *list);
void code_rooms(Bits *bits, Message *message);
void code_moved(Bits *bits, Message *message);
void code_choices(Bits *bits, Message *message);
void code_tally(Bits *bits, Message *message);
