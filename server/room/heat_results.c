#include "server/room/heat_results.h"

#include "server/room/cup.h"
#include "shared/base/memory.h"

#include <stdlib.h>

struct HeldRun {
    StoredResult result;
    InputLog inputs;
    MemberRef players[SEATS_MAX];
    uint16_t points_before[SEATS_MAX];
    bool played; /* by a client that touched its controls, or finished */
    bool stored;
    size_t order; /* in which it was held */
};

void heat_results_hold(Member *member, const StoredResult *result, bool stored)
{
    Room *room = member->room;
    HeldRuns *held = &room->held_runs;
    if (held->start != room->heat.start)
        heat_results_abandon(room);
    if (!held->course)
        held->course = course_retain(room_course(room)->course);
    held->start = room->heat.start;
    held->items = reserve(held->items, &held->capacity, held->count + 1, sizeof(HeldRun));
    HeldRun *run = &held->items[held->count];
    const bool finished = result->ending == ENDING_FINISHED;
    *run = (HeldRun){.result = *result,
                     .inputs = input_log_copy(&member->run->inputs),
                     .played = member->kind == MEMBER_PLAYER && (member->run->touched || finished),
                     .stored = stored,
                     .order = held->count++};
    for (int seat = 0; seat < result->player_count; seat++) {
        const Member *player = member_in_seat(member, seat);
        run->players[seat] = member_ref(player);
        run->points_before[seat] = player->points;
    }
    held->due |= run->played && finished;
}

/* A team has the place of any of its players who is still ranked. */
static void score(const Room *room, HeldRun *run)
{
    StoredResult *result = &run->result;
    result->entrants = (uint32_t)room->held_runs.count;
    result->cup_size = room->cup.table.over ? result->heat : cup_size(room);
    result->cup_points = run->points_before[0];
    for (int seat = 0; seat < result->player_count && result->place == 0; seat++) {
        const Member *player = member_find(room, run->players[seat]);
        if (!player)
            continue;
        const uint16_t before = run->points_before[seat];
        result->place = player->rank.place;
        result->points = player->points > before ? (uint32_t)(player->points - before) : 0;
        result->cup_place = player->cup.place;
        result->cup_points = player->points;
    }
}

/* It puts 0, which is no place, last. */
static bool is_better(uint32_t place, uint32_t other)
{
    return place != 0 && (other == 0 || place < other);
}

static int compare_runs(const void *left, const void *right)
{
    const HeldRun *a = left, *b = right;
    if (a->result.place != b->result.place)
        return is_better(a->result.place, b->result.place) ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void choose_leaders(const Room *room, HeldRuns *held)
{
    StoredResult *champion = &held->items[0].result;
    champion->leads_heat = true;
    for (size_t i = 1; i < held->count; i++)
        if (is_better(held->items[i].result.cup_place, champion->cup_place))
            champion = &held->items[i].result;
    const bool stands_alone = room->rotation.active.host_starts && cup_size(room) == 1;
    champion->leads_cup = room->cup.table.over && !stands_alone;
}

static bool has_had_a_player(const Room *room)
{
    for (size_t i = 0; i < room->held_runs.count; i++)
        if (room->held_runs.items[i].played)
            return true;
    for (uint32_t i = 0; i < room->member_count; i++)
        if (room->members[i]->kind == MEMBER_PLAYER && room->members[i]->cup.entered)
            return true;
    return false;
}

void heat_results_store(Room *room)
{
    HeldRuns *held = &room->held_runs;
    if (held->start != room->heat.start)
        heat_results_abandon(room);
    if (held->count > 0 && has_had_a_player(room)) {
        for (size_t i = 0; i < held->count; i++)
            score(room, &held->items[i]);
        qsort(held->items, held->count, sizeof(HeldRun), compare_runs);
        choose_leaders(room, held);
        KeptRuns kept = {0};
        for (size_t i = 0; i < held->count; i++) {
            HeldRun *run = &held->items[i];
            const bool with_replay = run->stored || i < HEAT_REPLAYS_MAX;
            kept_runs_add(&kept, held->course, &run->result, with_replay ? &run->inputs : NULL);
        }
        records_keep_results(room->records, kept);
    }
    heat_results_clear(room);
}

void heat_results_abandon(Room *room)
{
    HeldRuns *held = &room->held_runs;
    KeptRuns kept = {0};
    for (size_t i = 0; i < held->count; i++) {
        HeldRun *run = &held->items[i];
        if (run->played && !run->stored)
            kept_runs_add(&kept, held->course, &run->result,
                          kept.count < HEAT_REPLAYS_MAX ? &run->inputs : NULL);
    }
    if (kept.count > 0)
        records_keep_results(room->records, kept);
    heat_results_clear(room);
}

bool heat_results_are_due(const Room *room)
{
    return room->held_runs.due;
}

void heat_results_clear(Room *room)
{
    HeldRuns *held = &room->held_runs;
    for (size_t i = 0; i < held->count; i++)
        input_log_clear(&held->items[i].inputs);
    free(held->items);
    course_release(held->course);
    *held = (HeldRuns){0};
}
