#include "server/room/ranking.h"

#include "server/room/spectate.h"

#include <float.h>
#include <stdlib.h>

static int compare_scores(const Score *a, const Score *b)
{
    if (a->finished != b->finished)
        return a->finished ? -1 : 1;
    if (a->finished)
        return COMPARE(a->time_ms, b->time_ms);
    if (a->stage != b->stage)
        return a->stage > b->stage ? -1 : 1;
    return COMPARE(a->distance_left, b->distance_left);
}

void ranking_note_score(Member *member)
{
    member->rank.score = member_score(member);
}

void ranking_put_last(Member *member)
{
    member->rank.score = (Score){.distance_left = DBL_MAX};
}

void ranking_forget(Member *member)
{
    member->rank = (MemberRank){0};
}

void ranking_note_practice(Member *member)
{
    const Score score = member_score(member);
    if (!member->entry.entrant && compare_scores(&score, &member->rank.score) < 0)
        member->rank.score = score;
}

/* The serial of the team that it is ranked with, or 0. A heat's result outlasts the team. */
static uint32_t team_of(const Member *member)
{
    if (member->entry.entrant)
        return member->entry.team;
    return member->team ? member->team->serial : 0;
}

static int compare_members(const void *left, const void *right)
{
    const Member *a = *(Member *const *)left;
    const Member *b = *(Member *const *)right;
    const int order = compare_scores(&a->rank.score, &b->rank.score);
    if (order != 0)
        return order;
    if (team_of(a) != team_of(b))
        return team_of(a) < team_of(b) ? -1 : 1;
    if (a->seat != b->seat)
        return a->seat < b->seat ? -1 : 1;
    return COMPARE(a->serial, b->serial);
}

Standing ranking_standing(const Member *member)
{
    if (!member)
        return (Standing){.slot = NO_SLOT};
    const MemberRank *rank = &member->rank;
    const bool live = member->has_run && !member->entry.settled;
    return (Standing){
        .slot = member->info.slot,
        .place = rank->place,
        .finished = rank->score.finished,
        .time_ms = rank->score.finished ? rank->score.time_ms : 0,
        .stage = (uint8_t)(live ? member->run->confirmed.progress.stage : rank->score.stage),
        .points = member->points,
        .partners = rank->partners};
}

static void pair_up(Member *const *team, int size)
{
    for (int i = 0; i < size; i++) {
        Partners *partners = &team[i]->rank.partners;
        for (int k = 0; k < size; k++)
            if (k != i)
                partners->slots[partners->count++] = team[k]->info.slot;
    }
}

/* Gives the sorted members their places, and keeps one of each team. Returns how many it kept. */
static uint16_t assign_places(Member **order, uint16_t count)
{
    uint16_t kept = 0;
    for (int first = 0, end = 1; first < count; first = end++) {
        const uint32_t team = team_of(order[first]);
        while (team != 0 && end < count && end - first < SEATS_MAX && team_of(order[end]) == team)
            end++;
        const MemberRank *above = kept > 0 ? &order[kept - 1]->rank : NULL;
        const bool tied = above && compare_scores(&order[first]->rank.score, &above->score) == 0;
        const uint16_t place = tied ? above->place : (uint16_t)(kept + 1);
        for (int i = first; i < end; i++)
            order[i]->rank.place = place;
        pair_up(order + first, end - first);
        order[kept++] = order[first];
    }
    return kept;
}

static uint16_t sort_contenders(Room *room)
{
    const bool in_heat = room->heat.start != 0;
    Member **order = room->ranking.order;
    uint16_t count = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        member->rank.place = 0;
        member->rank.partners.count = 0;
        if (!member->has_run || member->entry.entrant != in_heat)
            continue;
        if (!member->entry.settled && !member->rank.score.finished)
            ranking_note_score(member);
        order[count++] = member;
    }
    qsort(order, count, sizeof(Member *), compare_members);
    return assign_places(order, count);
}

bool ranking_is_in_cup(const Member *member)
{
    return !member->departed || member->entry.entrant || member_is_in_tournament(member);
}

void ranking_update(Room *room)
{
    Ranking *ranking = &room->ranking;
    const uint16_t count = sort_contenders(room);
    Standings *table = &ranking->table;
    *table = (Standings){.tick = room->tick, .ranked = count, .cup_leader = NO_SLOT};
    for (; table->count < count && table->count < LEADERS_MAX; table->count++)
        table->leaders[table->count] = ranking_standing(ranking->order[table->count]);
    for (uint32_t i = 0; room->heat.phase == PHASE_PODIUM && i < room->member_count; i++) {
        const Member *member = room->members[i];
        if (ranking_is_in_cup(member) && member->points > table->cup_points) {
            table->cup_leader = member->info.slot;
            table->cup_points = member->points;
        }
    }
    spectate_update(room, ranking->order, count);
}
