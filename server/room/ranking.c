#include "server/room/ranking.h"

#include "server/replication/client_view.h"
#include "server/room/room.h"
#include "shared/base/memory.h"

#include <stdlib.h>

/* The camera stays this long on a finisher. */
enum { LINGER_TICKS = 2 * TICK_HZ };

MemberRef member_ref(const Member *member)
{
    return member ? (MemberRef){member->info.slot, member->serial} : (MemberRef){0};
}

Member *member_find(const Room *room, MemberRef ref)
{
    Member *member = room->slots[ref.slot];
    return member && member->serial == ref.serial && (!member->departed || member->has_run) ? member
                                                                                            : NULL;
}

void ranking_create(Ranking *ranking, uint32_t capacity)
{
    *ranking = (Ranking){.scratch = allocate(capacity, sizeof(Member *))};
}

void ranking_destroy(Ranking *ranking)
{
    free(ranking->scratch);
}

Score ranking_score(const Member *member)
{
    const RunState *state = &member->run.confirmed;
    return (Score){state->progress.finished, state->progress.time_ms, state->progress.stage,
                   game_distance_left(state, room_level(member->room))};
}

static int compare_scores(const Score *a, const Score *b)
{
    if (a->finished != b->finished)
        return a->finished ? -1 : 1;
    if (a->finished)
        return (a->time_ms > b->time_ms) - (a->time_ms < b->time_ms);
    if (a->stage != b->stage)
        return a->stage > b->stage ? -1 : 1;
    return (a->distance_left > b->distance_left) - (a->distance_left < b->distance_left);
}

void ranking_note_practice(Member *member)
{
    const Score score = ranking_score(member);
    if (!member->entry.entrant && compare_scores(&score, &member->entry.score) < 0)
        member->entry.score = score;
}

static int compare_members(const void *left, const void *right)
{
    const Member *a = *(Member *const *)left;
    const Member *b = *(Member *const *)right;
    const int order = compare_scores(&a->entry.score, &b->entry.score);
    return order != 0 ? order : (a->serial > b->serial) - (a->serial < b->serial);
}

Standing ranking_standing(const Member *member)
{
    if (!member)
        return (Standing){.slot = NO_SLOT};
    const HeatEntry *entry = &member->entry;
    const bool live = member->has_run && !entry->settled;
    return (Standing){
        .slot = member->info.slot,
        .place = entry->place,
        .finished = entry->score.finished,
        .time_ms = entry->score.finished ? entry->score.time_ms : 0,
        .stage = (uint8_t)(live ? member->run.confirmed.progress.stage : entry->score.stage),
        .points = member->points};
}

static uint16_t sort_contenders(Room *room)
{
    const bool in_heat = room->heat.start != 0;
    Member **order = room->ranking.scratch;
    uint16_t count = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        member->entry.place = 0;
        if (!member->has_run || member->entry.entrant != in_heat)
            continue;
        if (!member->entry.settled && !member->entry.score.finished)
            member->entry.score = ranking_score(member);
        order[count++] = member;
    }
    qsort(order, count, sizeof(Member *), compare_members);
    for (uint16_t i = 0; i < count; i++) {
        HeatEntry *entry = &order[i]->entry;
        const bool tied = i > 0 && compare_scores(&entry->score, &order[i - 1]->entry.score) == 0;
        entry->place = tied ? order[i - 1]->entry.place : (uint16_t)(i + 1);
    }
    return count;
}

/* People before bots, and a run in progress before one that is over. */
static int appeal(const Member *member)
{
    if (!member || !member->has_run)
        return -1;
    const bool over = member->run.confirmed.progress.finished &&
                      member->room->tick >= member->result_tick + LINGER_TICKS;
    const bool done_with_heat = over && member->entry.entrant;
    return (done_with_heat ? 0 : 8) + (member->info.bot || member->idle ? 0 : 4) +
           (member->kind == MEMBER_SERVER_BOT ? 0 : 2) + (over ? 0 : 1);
}

static void choose_featured(Room *room, uint16_t count)
{
    Ranking *ranking = &room->ranking;
    const Member *featured = member_find(room, ranking->featured);
    for (uint16_t i = 0; i < count; i++)
        if (appeal(ranking->scratch[i]) > appeal(featured))
            featured = ranking->scratch[i];
    ranking->featured = member_ref(featured);
}

static void count_watchers(const Room *room)
{
    for (uint32_t i = 0; i < room->member_count; i++)
        room->members[i]->watcher_count = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *watcher = room->members[i];
        Member *watched = watcher->view ? follow_target(watcher) : NULL;
        if (watched && watched->watcher_count++ < WATCHERS_MAX)
            watched->watchers[watched->watcher_count - 1] = watcher->info.slot;
    }
}

bool ranking_is_in_cup(const Member *member)
{
    return !member->departed || member->entry.entrant;
}

void ranking_update(Room *room)
{
    Ranking *ranking = &room->ranking;
    const uint16_t count = sort_contenders(room);
    Standings *table = &ranking->table;
    *table = (Standings){.tick = room->tick, .ranked = count, .cup_leader = NO_SLOT};
    for (; table->count < count && table->count < LEADERS_MAX; table->count++)
        table->leaders[table->count] = ranking_standing(ranking->scratch[table->count]);
    for (uint32_t i = 0; room->heat.phase == PHASE_PODIUM && i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (ranking_is_in_cup(member) && member->points > table->cup_points) {
            table->cup_leader = member->info.slot;
            table->cup_points = member->points;
        }
    }
    choose_featured(room, count);
    count_watchers(room);
}
