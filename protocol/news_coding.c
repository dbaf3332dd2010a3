#include "protocol/coding.h"

static void code_standing(Bits *bits, Standing *standing)
{
    code_slot(bits, &standing->slot);
    code_slot(bits, &standing->place);
    if (bits_bool(bits, &standing->finished))
        bits_u32(bits, &standing->time_ms);
    bits_u8(bits, &standing->stage);
    standing->points = (uint16_t)bits_word(bits, standing->points, 10);
}

static void code_table(Bits *bits, Standings *standings)
{
    bits_u32(bits, &standings->tick);
    code_slot(bits, &standings->ranked);
    standings->count = (uint8_t)bits_up_to(bits, standings->count, LEADERS_MAX);
    for (int i = 0; i < standings->count; i++)
        code_standing(bits, &standings->leaders[i]);
    code_standing(bits, &standings->followed);
    code_slot(bits, &standings->cup_leader);
    standings->cup_points = (uint16_t)bits_word(bits, standings->cup_points, 10);
    code_slot(bits, &standings->watcher_count);
    for (int i = 0; i < standings->watcher_count && i < WATCHERS_MAX; i++)
        code_slot(bits, &standings->watchers[i]);
}

void code_standings(Bits *bits, Message *message)
{
    code_table(bits, &message->standings);
}

void code_round(Bits *bits, Message *message)
{
    Round *round = &message->news.round;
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
        code_table(bits, &message->news.podium);
}

static void code_badge(Bits *bits, Badge *badge)
{
    badge->slot = (uint16_t)bits_up_to(bits, badge->slot, NO_SLOT - 1);
    bits_bool(bits, &badge->bot);
    bits_text(bits, badge->name, sizeof badge->name);
}

void code_badges(Bits *bits, Message *message)
{
    Badges *badges = &message->badges;
    badges->count = (uint8_t)bits_up_to(bits, badges->count, BADGES_MAX);
    for (int i = 0; i < badges->count; i++)
        code_badge(bits, &badges->badges[i]);
}

void code_result(Bits *bits, Message *message)
{
    Result *result = &message->result;
    bits_u32(bits, &result->start);
    bits_u32(bits, &result->ticks);
    bits_u32(bits, &result->time_ms);
    bits_u64(bits, &result->hash);
    bits_bool(bits, &result->in_heat);
    code_badge(bits, &result->who);
}

static void code_leaderboard(Bits *bits, Leaderboard *board)
{
    code_count(bits, &board->total);
    board->count = (uint8_t)bits_up_to(bits, board->count, LEADERS_MAX);
    for (int i = 0; i < board->count; i++) {
        BoardEntry *entry = &board->top[i];
        code_count(bits, &entry->place);
        code_count(bits, &entry->time_ms);
        bits_text(bits, entry->name, sizeof entry->name);
    }
}

void code_board(Bits *bits, Message *message)
{
    Board *board = &message->board;
    bits_bytes(bits, board->course.bytes, sizeof board->course.bytes);
    code_leaderboard(bits, &board->people);
    code_leaderboard(bits, &board->bots);
    code_count(bits, &board->own_place);
    code_count(bits, &board->own_ms);
    code_count(bits, &board->par_ms);
}

void code_saved(Bits *bits, Message *message)
{
    Saved *saved = &message->saved;
    bits_bytes(bits, saved->course.bytes, sizeof saved->course.bytes);
    bits_u32(bits, &saved->start);
    code_count(bits, &saved->time_ms);
    saved->outcome = (SavedOutcome)bits_up_to(bits, saved->outcome, SAVED_OUTCOME_COUNT - 1);
    code_count(bits, &saved->best_ms);
    code_count(bits, &saved->place);
}
