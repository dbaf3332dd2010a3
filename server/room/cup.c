#include "server/room/cup.h"

#include "server/room/closest_finish.h"
#include "server/room/ranking.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t points_by_place[] = {10, 8, 6, 5, 4, 3, 2, 1};

bool cup_is_knockout(const Room *room)
{
    const bool begun = room->heat.number > 0 || room->heat.start != 0;
    return begun ? room->cup.knockout : room->rotation.active.knockout;
}

uint8_t cup_size(const Room *room)
{
    if (cup_is_knockout(room) && room->cup.size > 0)
        return room->cup.size;
    const uint32_t heats = room->rotation.active.rules.cup_heats;
    return heats != 0 ? (uint8_t)heats : CUP_SIZE;
}

static bool is_survivor(const Member *member)
{
    return member->cup.entered && member->cup.out_in == 0 && !member->departed;
}

static uint32_t count_survivors(const Room *room)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < room->member_count; i++)
        count += is_survivor(room->members[i]) && !room->members[i]->presence.idle;
    return count;
}

bool cup_admits(const Member *member)
{
    const Room *room = member->room;
    return !room->cup.knockout || room->heat.number == 0 || is_survivor(member);
}

bool cup_is_deserted(const Room *room)
{
    return room->cup.knockout && room->heat.number > 0 && count_survivors(room) < 2;
}

static uint8_t at_most_all_heats(uint32_t heats)
{
    return (uint8_t)(heats < CUP_HEATS_MAX ? heats : CUP_HEATS_MAX);
}

static uint8_t size_for(const Room *room, uint32_t racers)
{
    return at_most_all_heats(room->heat.number + (racers > 1 ? racers - 1 : 1));
}

void cup_expect(Room *room, uint32_t racers)
{
    if (room->heat.number > 0 || !cup_is_knockout(room))
        return;
    const uint8_t size = size_for(room, racers);
    room->round_version += size != room->cup.size;
    room->cup.size = size;
}

void cup_begin_heat(Room *room)
{
    if (room->heat.number == 0)
        room->cup.knockout = room->rotation.active.knockout;
    uint32_t entrants = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        room->members[i]->cup.entered |= room->members[i]->entry.entrant;
        entrants += room->members[i]->entry.entrant;
    }
    room->cup.size = size_for(room, entrants);
}

static bool has_forfeited(const Member *member)
{
    return member->presence.idle || member_finish_is_held(member);
}

static void award_points(Room *room)
{
    const TournamentRules *rules = &room->rotation.active.rules;
    const uint8_t *points = rules->scoring_places ? rules->points : points_by_place;
    const size_t places = rules->scoring_places ? rules->scoring_places : COUNT_OF(points_by_place);
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        const uint16_t place = member->rank.place;
        if (place >= 1 && place <= places && !has_forfeited(member))
            member->points += points[place - 1];
    }
}

/* The worst place that goes through. Of a big field several drop out, so that CUP_HEATS_MAX heats
 * leave one. Those who tie with somebody who drops out go too, unless they won. */
static uint16_t last_safe_place(const Room *room, Member *const *ranked, uint16_t count)
{
    if (count < 2)
        return 1;
    /* A racer who left the heat was its last. */
    if (room->heat.number + count <= room->cup.size)
        return ranked[count - 1]->rank.place;
    const int heats_left = CUP_HEATS_MAX - room->heat.number;
    const int dropping = (count - 1 + heats_left - 1) / heats_left;
    const uint16_t cut = ranked[count - dropping]->rank.place;
    return cut > 1 ? cut - 1 : 1;
}

static void announce_drop_outs(Room *room, const Member *first, uint32_t count)
{
    char text[CHAT_SIZE];
    if (count == 1)
        text_format(text, sizeof text, "%s is knocked out.", first->info.name);
    else
        text_format(text, sizeof text, "%s and %u more are knocked out.", first->info.name,
                    count - 1);
    room_notify(room, NULL, text);
}

/* A point for each heat survived makes the leader on points the winner. */
static void knock_out(Room *room, uint16_t safe_place)
{
    const Member *first = NULL;
    uint32_t dropped = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (!member->cup.entered || member->cup.out_in != 0)
            continue;
        if (member->rank.place >= 1 && member->rank.place <= safe_place && !has_forfeited(member)) {
            member->points++;
            continue;
        }
        member->cup.out_in = (uint8_t)(room->heat.number + 1);
        first = first ? first : member;
        dropped++;
    }
    if (first)
        announce_drop_outs(room, first, dropped);
    const uint32_t survivors = count_survivors(room);
    room->cup.size = at_most_all_heats(room->heat.number + (survivors > 1 ? survivors : 1));
}

/* Of those who dropped out of a knockout together, the better placed come first. */
static int compare_rows(const void *left, const void *right)
{
    const Member *a = *(Member *const *)left;
    const Member *b = *(Member *const *)right;
    if (a->points != b->points)
        return a->points > b->points ? -1 : 1;
    const int last = (a->cup.out_in ? a->cup.out_in : a->room->cup.table.heats) - 1;
    const uint16_t place_a = a->cup.places[last] ? a->cup.places[last] : UINT16_MAX;
    const uint16_t place_b = b->cup.places[last] ? b->cup.places[last] : UINT16_MAX;
    if (place_a != place_b)
        return place_a < place_b ? -1 : 1;
    return COMPARE(a->serial, b->serial);
}

static CupRow row_of(const Member *member)
{
    CupRow row = {.slot = member->info.slot,
                  .place = member->cup.place,
                  .points = member->points,
                  .out_in = member->cup.out_in};
    memcpy(row.places, member->cup.places, sizeof row.places);
    return row;
}

uint16_t cup_order(const Room *room, Member **order)
{
    uint16_t count = 0;
    for (uint32_t i = 0; room->cup.table.heats > 0 && i < room->member_count; i++)
        if (room->members[i]->cup.entered && ranking_is_in_cup(room->members[i]))
            order[count++] = room->members[i];
    qsort(order, count, sizeof(Member *), compare_rows);
    return count;
}

static void make_table(Room *room)
{
    CupTable *table = &room->cup.table;
    Member **order = room->ranking.order;
    for (uint32_t i = 0; i < room->member_count; i++)
        room->members[i]->cup.place = 0;
    table->total = cup_order(room, order);
    table->count = 0;
    for (uint16_t i = 0; i < table->total; i++) {
        const bool tied = i > 0 && order[i]->points == order[i - 1]->points;
        order[i]->cup.place = tied ? order[i - 1]->cup.place : (uint16_t)(i + 1);
        if (table->count < CUP_ROWS_MAX)
            table->rows[table->count++] = row_of(order[i]);
    }
    room->cup.stale = false;
    room->cup.version++;
}

void cup_score_heat(Room *room)
{
    const uint8_t heat = room->heat.number;
    Member *const *ranked = room->ranking.order;
    const uint16_t count = room->ranking.table.ranked;
    for (uint32_t i = 0; i < room->member_count; i++)
        room->members[i]->cup.places[heat] = room->members[i]->rank.place;
    closest_judge_heat(room, ranked, count);
    if (room->cup.knockout)
        knock_out(room, last_safe_place(room, ranked, count));
    else
        award_points(room);
    CupTable *table = &room->cup.table;
    table->heats = (uint8_t)(heat + 1);
    table->over = table->heats >= cup_size(room);
    text_copy(table->courses[heat], NAME_SIZE, room_course(room)->course->name);
    make_table(room);
}

void cup_update(Room *room)
{
    closest_update(room);
    if (room->cup.stale && room->cup.table.heats > 0)
        make_table(room);
}

void cup_reset(Room *room)
{
    room->heat.number = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        room->members[i]->points = 0;
        room->members[i]->cup = (MemberCup){0};
    }
    closest_clear(room);
    room->cup = (Cup){.version = room->cup.version + 1};
}

CupTable cup_table(const Member *member)
{
    CupTable table = member->room->cup.table;
    table.own = row_of(member);
    table.closest = member->room->closest.finish;
    return table;
}
