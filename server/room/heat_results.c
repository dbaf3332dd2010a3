#include "server/room/heat_results.h"

#include "server/room/cup.h"
#include "shared/base/memory.h"

#include <stdlib.h>

struct EndedRun {
    StoredResult result;
    InputLog inputs;
    MemberRef players[SEATS_MAX];
    uint16_t points_before[SEATS_MAX];
    bool played; /* by a client that touched its controls, or finished */
    bool stored;
    size_t order; /* in which it ended */
};

void heat_results_add(Member *member, const StoredResult *result, bool stored)
{
    Room *room = member->room;
    EndedRuns *ended = &room->ended_runs;
    if (ended->start != room->heat.start)
        heat_results_abandon(room);
    if (!ended->course)
        ended->course = course_retain(room_course(room)->course);
    ended->start = room->heat.start;
    ended->items = reserve(ended->items, &ended->capacity, ended->count + 1, sizeof(EndedRun));
    EndedRun *run = &ended->items[ended->count];
    const bool finished = result->ending == ENDING_FINISHED;
    *run = (EndedRun){.result = *result,
                      .inputs = input_log_copy(&member->run->inputs),
                      .played = member->kind == MEMBER_PLAYER && (member->run->touched || finished),
                      .stored = stored,
                      .order = ended->count++};
    for (int seat = 0; seat < result->player_count; seat++) {
        const Member *player = member_in_seat(member, seat);
        run->players[seat] = member_ref(player);
        run->points_before[seat] = player->points;
    }
    ended->due |= run->played && finished;
}

/* A team has the place of any of its players who is still ranked. */
static void score(const Room *room, EndedRun *run)
{
    StoredResult *result = &run->result;
    result->entrants = (uint32_t)room->ended_runs.count;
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
    const EndedRun *a = left, *b = right;
    if (a->result.place != b->result.place)
        return is_better(a->result.place, b->result.place) ? -1 : 1;
    return COMPARE(a->order, b->order);
}

static void choose_leaders(const Room *room, EndedRuns *ended)
{
    StoredResult *champion = &ended->items[0].result;
    champion->leads_heat = true;
    for (size_t i = 1; i < ended->count; i++)
        if (is_better(ended->items[i].result.cup_place, champion->cup_place))
            champion = &ended->items[i].result;
    const bool stands_alone = room->rotation.active.host_starts && cup_size(room) == 1;
    champion->leads_cup = room->cup.table.over && !stands_alone;
}

static bool has_had_a_player(const Room *room)
{
    for (size_t i = 0; i < room->ended_runs.count; i++)
        if (room->ended_runs.items[i].played)
            return true;
    for (uint32_t i = 0; i < room->member_count; i++)
        if (room->members[i]->kind == MEMBER_PLAYER && room->members[i]->cup.entered)
            return true;
    return false;
}

void heat_results_store(Room *room)
{
    EndedRuns *ended = &room->ended_runs;
    if (ended->start != room->heat.start)
        heat_results_abandon(room);
    if (ended->count > 0 && has_had_a_player(room)) {
        for (size_t i = 0; i < ended->count; i++)
            score(room, &ended->items[i]);
        qsort(ended->items, ended->count, sizeof(EndedRun), compare_runs);
        choose_leaders(room, ended);
        KeptRuns kept = {0};
        for (size_t i = 0; i < ended->count; i++) {
            EndedRun *run = &ended->items[i];
            const bool with_replay = run->stored || i < HEAT_REPLAYS_MAX;
            kept_runs_add(&kept, ended->course, &run->result, with_replay ? &run->inputs : NULL);
        }
        records_keep_results(room->records, kept);
    }
    heat_results_clear(room);
}

void heat_results_abandon(Room *room)
{
    EndedRuns *ended = &room->ended_runs;
    KeptRuns kept = {0};
    for (size_t i = 0; i < ended->count; i++) {
        EndedRun *run = &ended->items[i];
        if (run->played && !run->stored)
            kept_runs_add(&kept, ended->course, &run->result,
                          kept.count < HEAT_REPLAYS_MAX ? &run->inputs : NULL);
    }
    if (kept.count > 0)
        records_keep_results(room->records, kept);
    heat_results_clear(room);
}

bool heat_results_are_due(const Room *room)
{
    return room->ended_runs.due;
}

void heat_results_clear(Room *room)
{
    EndedRuns *ended = &room->ended_runs;
    for (size_t i = 0; i < ended->count; i++)
        input_log_clear(&ended->items[i].inputs);
    free(ended->items);
    course_release(ended->course);
    *ended = (EndedRuns){0};
}
