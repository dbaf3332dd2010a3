#include "protocol/codec/serialize.h"

static void serialize_standing(BitStream *bits, Standing *standing)
{
    serialize_slot(bits, &standing->slot);
    serialize_slot(bits, &standing->place);
    if (bits_bool(bits, &standing->finished))
        bits_u32(bits, &standing->time_ms);
    bits_u8(bits, &standing->stage);
    standing->points = (uint16_t)bits_word(bits, standing->points, 10);
}

static void serialize_table(BitStream *bits, Standings *standings)
{
    bits_u32(bits, &standings->tick);
    serialize_slot(bits, &standings->ranked);
    standings->count = (uint8_t)bits_up_to(bits, standings->count, LEADERS_MAX);
    for (int i = 0; i < standings->count; i++)
        serialize_standing(bits, &standings->leaders[i]);
    serialize_standing(bits, &standings->followed);
    serialize_slot(bits, &standings->cup_leader);
    standings->cup_points = (uint16_t)bits_word(bits, standings->cup_points, 10);
    serialize_slot(bits, &standings->watcher_count);
    for (int i = 0; i < standings->watcher_count && i < WATCHERS_MAX; i++)
        serialize_slot(bits, &standings->watchers[i]);
}

void serialize_standings(BitStream *bits, Message *message)
{
    serialize_table(bits, &message->standings);
}

void serialize_round(BitStream *bits, Message *message)
{
    Round *round = &message->round_update.round;
    bits_u8(bits, &round->number);
    bits_bytes(bits, round->hash.bytes, sizeof round->hash.bytes);
    bits_text(bits, round->room, sizeof round->room);
    bits_text(bits, round->course, sizeof round->course);
    round->phase = (Phase)bits_up_to(bits, round->phase, PHASE_COUNT - 1);
    bits_u32(bits, &round->phase_tick);
    bits_u32(bits, &round->heat_start);
    bits_bool(bits, &round->entrant);
    bits_u8(bits, &round->heat);
    bits_u8(bits, &round->cup_size);
    bits_text(bits, round->title, sizeof round->title);
    if (round->phase == PHASE_PODIUM)
        serialize_table(bits, &message->round_update.podium);
}

static void serialize_badge(BitStream *bits, PlayerInfo *info)
{
    info->slot = (uint16_t)bits_up_to(bits, info->slot, NO_SLOT - 1);
    bits_bool(bits, &info->bot);
    bits_text(bits, info->name, sizeof info->name);
}

void serialize_player_infos(BitStream *bits, Message *message)
{
    PlayerInfoList *player_infos = &message->player_infos;
    player_infos->count = (uint8_t)bits_up_to(bits, player_infos->count, PLAYER_INFOS_MAX);
    for (int i = 0; i < player_infos->count; i++)
        serialize_badge(bits, &player_infos->player_infos[i]);
}

void serialize_result(BitStream *bits, Message *message)
{
    Result *result = &message->result;
    bits_u32(bits, &result->start);
    bits_u32(bits, &result->ticks);
    bits_u32(bits, &result->time_ms);
    bits_u64(bits, &result->hash);
    bits_bool(bits, &result->in_heat);
    serialize_badge(bits, &result->who);
}

static void serialize_leaderboard(BitStream *bits, Leaderboard *board)
{
    serialize_count(bits, &board->total);
    board->count = (uint8_t)bits_up_to(bits, board->count, LEADERS_MAX);
    for (int i = 0; i < board->count; i++) {
        BoardEntry *entry = &board->top[i];
        serialize_count(bits, &entry->place);
        serialize_count(bits, &entry->time_ms);
        bits_text(bits, entry->name, sizeof entry->name);
    }
}

void serialize_board(BitStream *bits, Message *message)
{
    Board *board = &message->board;
    bits_bytes(bits, board->course.bytes, sizeof board->course.bytes);
    serialize_leaderboard(bits, &board->people);
    serialize_leaderboard(bits, &board->bots);
    serialize_count(bits, &board->own_place);
    serialize_count(bits, &board->own_ms);
    serialize_count(bits, &board->par_ms);
}

void serialize_saved(BitStream *bits, Message *message)
{
    SaveResult *saved = &message->saved;
    bits_bytes(bits, saved->course.bytes, sizeof saved->course.bytes);
    bits_u32(bits, &saved->start);
    serialize_count(bits, &saved->time_ms);
    saved->outcome = (SaveOutcome)bits_up_to(bits, saved->outcome, SAVE_OUTCOME_COUNT - 1);
    serialize_count(bits, &saved->best_ms);
    serialize_count(bits, &saved->place);
}
