#include "server/room/closest_finish.h"

#include "shared/base/memory.h"
#include "shared/platform/clock.h"
#include "shared/replay/replay.h"

#include <stdlib.h>

typedef struct {
    ClosestFinish finish;
    Course *course;
    InputLog inputs[2];
    Author authors[2][SEATS_MAX];
    Bytes replays[2];
} ReplayPair;

void closest_note_finish(Member *member)
{
    input_log_clear(&member->heat_inputs);
    member->heat_inputs = input_log_copy(&member->run->inputs);
}

static void make_replays(void *data)
{
    ReplayPair *pair = data;
    for (int i = 0; i < 2; i++) {
        Replay replay =
            input_log_replay(&pair->inputs[i], pair->course, REPLAY_TICKS_MAX, pair->authors[i]);
        pair->replays[i] = replay_write(&replay);
        replay_destroy(&replay);
    }
}

static void clear_pair(void *data)
{
    ReplayPair *pair = data;
    course_release(pair->course);
    for (int i = 0; i < 2; i++) {
        input_log_clear(&pair->inputs[i]);
        free(pair->replays[i].data);
    }
}

static Author author_of(const Member *member)
{
    Author author = {.key = member->keys.key, .bot = member->info.bot, .date = clock_unix_time()};
    text_copy(author.name, sizeof author.name, member->info.name);
    return author;
}

static void start_replays(Room *room, Member *const *runners)
{
    static const JobKind kind = {.work = make_replays, .clear = clear_pair, .low_priority = true};
    ReplayPair *pair = allocate(1, sizeof *pair);
    pair->course = course_retain(room_course(room)->course);
    pair->finish =
        (ClosestFinish){.heat = (uint8_t)(room->heat.number + 1), .course = pair->course->hash};
    for (int i = 0; i < 2; i++) {
        Member *member = runners[i];
        text_copy(pair->finish.names[i], NAME_SIZE, member->info.name);
        pair->finish.times_ms[i] = member->rank.score.time_ms;
        pair->inputs[i] = member->heat_inputs;
        member->heat_inputs = (InputLog){0};
        pair->authors[i][0] = author_of(member);
        for (int k = 0; k < member->rank.partners.count; k++)
            pair->authors[i][k + 1] = author_of(room->slots[member->rank.partners.slots[k]]);
    }
    job_release(&room->closest.job);
    room->closest.job = job_start(&kind, pair);
}

static bool has_replay(const Member *member)
{
    return member->rank.score.finished && !member->heat_inputs.overflowed;
}

/* A duel between bots is not what people want to see again. */
void closest_judge_heat(Room *room, Member *const *ranked, uint16_t count)
{
    const ClosestFinish *known = &room->closest.finish;
    uint32_t least = known->heat ? known->times_ms[1] - known->times_ms[0] : UINT32_MAX;
    Member *const *runners = NULL;
    for (int i = 0; i + 1 < count; i++) {
        const Member *first = ranked[i], *second = ranked[i + 1];
        if (!has_replay(first) || !has_replay(second) || (first->info.bot && second->info.bot))
            continue;
        const uint32_t gap = second->rank.score.time_ms - first->rank.score.time_ms;
        if (gap < least) {
            least = gap;
            runners = &ranked[i];
        }
    }
    if (runners)
        start_replays(room, runners);
    for (uint32_t i = 0; i < room->member_count; i++)
        input_log_clear(&room->members[i]->heat_inputs);
}

void closest_update(Room *room)
{
    Closest *closest = &room->closest;
    ReplayPair *pair = job_result(closest->job);
    if (!pair)
        return;
    closest->finish = pair->finish;
    for (int i = 0; i < 2; i++) {
        free(closest->replays[i].data);
        closest->replays[i] = pair->replays[i];
        pair->replays[i] = (Bytes){0};
    }
    job_release(&closest->job);
    room->cup.version++;
}

void closest_clear(Room *room)
{
    job_release(&room->closest.job);
    free(room->closest.replays[0].data);
    free(room->closest.replays[1].data);
    room->closest = (Closest){0};
}
