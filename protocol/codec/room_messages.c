#include "protocol/codec/room_messages.h"

/* The ranges on the wire. They stay as they are when the enums grow. */
enum { WIRE_PHASE_MAX = 4, WIRE_OUTCOME_MAX_1 = 4, WIRE_OUTCOME_MAX = 5 };

static void serialize_partner_slots(BitStream *bits, Partners *partners)
{
    if (bits->protocol.version < 2)
        return;
    partners->count = (uint8_t)bits_up_to(bits, partners->count, SEATS_MAX - 1);
    for (int i = 0; i < partners->count; i++)
        bits_slot(bits, &partners->slots[i]);
}

static void serialize_standing(BitStream *bits, Standing *standing)
{
    bits_slot(bits, &standing->slot);
    bits_slot(bits, &standing->place);
    if (bits_bool(bits, &standing->finished))
        bits_u32(bits, &standing->time_ms);
    bits_u8(bits, &standing->stage);
    standing->points = (uint16_t)bits_word(bits, standing->points, 10);
    serialize_partner_slots(bits, &standing->partners);
}

void serialize_standings(BitStream *bits, Standings *standings)
{
    bits_u32(bits, &standings->tick);
    bits_slot(bits, &standings->ranked);
    standings->count = (uint8_t)bits_up_to(bits, standings->count, LEADERS_MAX);
    for (int i = 0; i < standings->count; i++)
        serialize_standing(bits, &standings->leaders[i]);
    serialize_standing(bits, &standings->followed);
    bits_slot(bits, &standings->cup_leader);
    standings->cup_points = (uint16_t)bits_word(bits, standings->cup_points, 10);
    bits_slot(bits, &standings->watcher_count);
    for (int i = 0; i < standings->watcher_count && i < WATCHERS_MAX; i++)
        bits_slot(bits, &standings->watchers[i]);
}

void serialize_round(BitStream *bits, RoundUpdate *update)
{
    Round *round = &update->round;
    bits_u8(bits, &round->number);
    bits_bytes(bits, round->hash.bytes, sizeof round->hash.bytes);
    bits_text(bits, round->room, sizeof round->room);
    bits_text(bits, round->course, sizeof round->course);
    round->phase = (Phase)bits_up_to(bits, round->phase, WIRE_PHASE_MAX);
    bits_u32(bits, &round->phase_tick);
    bits_u32(bits, &round->heat_start);
    bits_bool(bits, &round->entrant);
    bits_u8(bits, &round->heat);
    bits_u8(bits, &round->cup_size);
    bits_text(bits, round->title, sizeof round->title);
    if (round->phase == PHASE_PODIUM)
        serialize_standings(bits, &update->podium);
    if (bits->protocol.version >= 2)
        bits_bool(bits, &round->host_starts);
}

static void serialize_player_info(BitStream *bits, PlayerInfo *info)
{
    info->slot = (uint16_t)bits_up_to(bits, info->slot, NO_SLOT - 1);
    bits_bool(bits, &info->bot);
    bits_text(bits, info->name, sizeof info->name);
    serialize_outfit(bits, &info->outfit);
}

void serialize_player_infos(BitStream *bits, PlayerInfoList *player_infos)
{
    player_infos->count = (uint8_t)bits_up_to(bits, player_infos->count, PLAYER_INFOS_MAX);
    for (int i = 0; i < player_infos->count; i++)
        serialize_player_info(bits, &player_infos->player_infos[i]);
}

void serialize_result(BitStream *bits, Result *result)
{
    bits_u32(bits, &result->start);
    bits_u32(bits, &result->ticks);
    bits_u32(bits, &result->time_ms);
    bits_u64(bits, &result->hash);
    bits_bool(bits, &result->in_heat);
    serialize_player_info(bits, &result->who);
    serialize_partner_slots(bits, &result->partners);
}

void serialize_result_batch(BitStream *bits, ResultBatch *batch)
{
    batch->count = (uint8_t)bits_up_to(bits, batch->count, BATCHED_RESULTS_MAX);
    for (int i = 0; i < batch->count; i++)
        serialize_result(bits, &batch->items[i]);
}

static void serialize_leaderboard(BitStream *bits, Leaderboard *board)
{
    bits_count(bits, &board->total);
    board->count = (uint8_t)bits_up_to(bits, board->count, LEADERS_MAX);
    for (int i = 0; i < board->count; i++) {
        BoardEntry *entry = &board->top[i];
        bits_count(bits, &entry->place);
        bits_count(bits, &entry->time_ms);
        bits_text(bits, entry->name, sizeof entry->name);
    }
}

static bool has_teams(const Leaderboard *board)
{
    return board->count > 0 && board->top[0].partner_count > 0;
}

static void serialize_partners(BitStream *bits, Leaderboard *board)
{
    for (int i = 0; i < board->count; i++) {
        BoardEntry *entry = &board->top[i];
        entry->partner_count = (uint8_t)bits_up_to(bits, entry->partner_count, SEATS_MAX - 1);
        for (int partner = 0; partner < entry->partner_count; partner++)
            bits_text(bits, entry->partners[partner], NAME_SIZE);
    }
}

void serialize_board(BitStream *bits, Board *board)
{
    bits_bytes(bits, board->course.bytes, sizeof board->course.bytes);
    serialize_leaderboard(bits, &board->people);
    serialize_leaderboard(bits, &board->bots);
    bits_count(bits, &board->own_place);
    bits_count(bits, &board->own_ms);
    bits_count(bits, &board->par_ms);
    bool teams = has_teams(&board->people) || has_teams(&board->bots);
    if (bits->protocol.version >= 2 && bits_bool(bits, &teams)) {
        serialize_partners(bits, &board->people);
        serialize_partners(bits, &board->bots);
    }
}

static bool board_fits(Board *board)
{
    uint8_t bytes[MESSAGE_MAX - 1]; /* the message's type takes one */
    BitStream bits = bits_writer(bytes, sizeof bytes);
    bits.protocol.version = 2;
    serialize_board(&bits, board);
    return bits_finish(&bits) > 0;
}

void board_fit(Board *board)
{
    while ((has_teams(&board->people) || has_teams(&board->bots)) && !board_fits(board))
        (board->people.count > board->bots.count ? &board->people : &board->bots)->count--;
}

void serialize_save_result(BitStream *bits, SaveResult *saved)
{
    bits_bytes(bits, saved->course.bytes, sizeof saved->course.bytes);
    bits_u32(bits, &saved->start);
    bits_count(bits, &saved->time_ms);
    saved->outcome = (SaveOutcome)bits_up_to(
        bits, saved->outcome, bits->protocol.version < 2 ? WIRE_OUTCOME_MAX_1 : WIRE_OUTCOME_MAX);
    bits_count(bits, &saved->best_ms);
    bits_count(bits, &saved->place);
}
