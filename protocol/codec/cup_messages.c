#include "protocol/codec/cup_messages.h"

void serialize_gathering(BitStream *bits, Gathering *gathering)
{
    bits_bool(bits, &gathering->lobby);
    bits_bool(bits, &gathering->untimed);
    bits_bool(bits, &gathering->knockout);
    bits_bool(bits, &gathering->watching);
    bits_count(bits, &gathering->flight_start);
    bits_count(bits, &gathering->flight_end);
    bits_count(bits, &gathering->ceremony_start);
    bits_slot(bits, &gathering->players);
    bits_slot(bits, &gathering->ready);
    bits_slot(bits, &gathering->total);
    gathering->count = (uint8_t)bits_up_to(bits, gathering->count, LISTED_PEOPLE_MAX);
    for (int i = 0; i < gathering->count; i++) {
        Attendee *person = &gathering->people[i];
        bits_slot(bits, &person->slot);
        bits_bool(bits, &person->spectator);
        bits_bool(bits, &person->ready);
        bits_bool(bits, &person->away);
    }
    bits_text(bits, gathering->link, sizeof gathering->link);
}

static void serialize_row(BitStream *bits, CupRow *row, int heats)
{
    bits_slot(bits, &row->slot);
    bits_slot(bits, &row->place);
    row->points = (uint16_t)bits_word(bits, row->points, 10);
    row->out_in = (uint8_t)bits_up_to(bits, row->out_in, CUP_HEATS_MAX);
    for (int heat = 0; heat < heats; heat++)
        bits_slot(bits, &row->places[heat]);
}

static void serialize_closest(BitStream *bits, ClosestFinish *closest)
{
    closest->heat = (uint8_t)bits_up_to(bits, closest->heat, CUP_HEATS_MAX);
    if (closest->heat == 0)
        return;
    bits_bytes(bits, closest->course.bytes, sizeof closest->course.bytes);
    for (int i = 0; i < 2; i++) {
        bits_text(bits, closest->names[i], NAME_SIZE);
        bits_count(bits, &closest->times_ms[i]);
    }
}

void serialize_cup_table(BitStream *bits, CupTable *table)
{
    table->heats = (uint8_t)bits_up_to(bits, table->heats, CUP_HEATS_MAX);
    bits_bool(bits, &table->over);
    for (int heat = 0; heat < table->heats; heat++)
        bits_text(bits, table->courses[heat], NAME_SIZE);
    bits_slot(bits, &table->total);
    table->count = (uint8_t)bits_up_to(bits, table->count, CUP_ROWS_MAX);
    for (int i = 0; i < table->count; i++)
        serialize_row(bits, &table->rows[i], table->heats);
    serialize_row(bits, &table->own, table->heats);
    serialize_closest(bits, &table->closest);
}
