/* What the files that code messages share. Each function both writes and reads. */
#pragma once

#include "protocol/codec/message.h"

void serialize_count(BitStream *bits, uint32_t *count);
void serialize_slot(BitStream *bits, uint16_t *slot);

/* room_messages.c: rounds, standings and records. */
void serialize_standings(BitStream *bits, Message *message);
void serialize_round(BitStream *bits, Message *message);
void serialize_player_infos(BitStream *bits, Message *message);
void serialize_result(BitStream *bits, Message *message);
void serialize_board(BitStream *bits, Message *message);
void serialize_saved(BitStream *bits, Message *message);

/* lobby_messages.c: chat, rooms and the vote. */
void serialize_say(BitStream *bits, Message *message);
void serialize_list(BitStream *bits, Message *message);
void serialize_switch(BitStream *bits, Message *message);
void serialize_vote(BitStream *bits, Message *message);
void serialize_chat(BitStream *bits, Message *message);
void serialize_room_list(BitStream *bits, RoomList *list);
void serialize_rooms(BitStream *bits, Message *message);
void serialize_moved(BitStream *bits, Message *message);
void serialize_choices(BitStream *bits, Message *message);
void serialize_tally(BitStream *bits, Message *message);
