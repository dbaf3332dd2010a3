#include "shared/replay/input_timing.h"

#include "shared/base/memory.h"

#include <stdlib.h>

enum {
    ZONE_WIDTH = 32, /* an axis counts as changed when it enters another zone */
    ZONE_SLACK = 4,  /* and it must be this far in, so that a trembling stick makes no changes */
    ZONES = 9,
    SUDDEN_STEP = 6, /* of an axis, in one tick */
    NEAR_TICKS = 4,  /* changes this close together are not timed independently */
    SAMPLES_MAX = 128,
    SHIFTS_MAX = 4,
};

/* Of changes in one tick the first here is sampled, as the likeliest to matter to the run. */
static const Button buttons[] = {BUTTON_GRAPPLE, BUTTON_JUMP, BUTTON_SHOOT, BUTTON_TIE,
                                 BUTTON_CLIMB};
enum { MOVE = COUNT_OF(buttons), REEL, CONTROLS };

typedef enum { MATCH_EXACT, MATCH_ONE_OFF, MATCH_NONE, MATCH_UNCLEAR } Match;

/* Evidence is the natural logarithm of how much likelier the matches are for a copy than for a
 * person. One whose timing spreads by only 27 ms about the other's matches exactly, one tick off
 * and not at all in 25%, 40% and 35% of the samples. */
static const double copy_weights[][MATCH_UNCLEAR + 1] = {
    {1.1632, -1.0498, -1.7636, 0}, /* 80%, 14% and 6%: a copy with a few changes moved */
    {0.3920, 0.4055, -2.4567, 0},  /* 37%, 60% and 3%: one with each moved by up to a tick */
};
static const double evidence_needed = 13.8; /* a million to one */
static const double shift_cost = 6;         /* for each stretch that needs a shift of its own */
static const double share_needed = 0.6;     /* of the samples, matched */

static int zone_of(int axis, int previous)
{
    if (abs(axis - (previous - ZONES / 2) * ZONE_WIDTH) <= ZONE_WIDTH / 2 + ZONE_SLACK)
        return previous;
    return (axis + ZONES * ZONE_WIDTH / 2) / ZONE_WIDTH;
}

static int axis_of(Input input, int control)
{
    return control == MOVE ? input.move : input.reel;
}

static int control_value(Input input, int control, int previous)
{
    if (control < MOVE)
        return (input.buttons & buttons[control]) != 0;
    return zone_of(axis_of(input, control), previous);
}

/* By tick. What is held from the start takes no timing, so it is no change. */
static void list_changes(InputTiming *timing, const InputTrack *track, int seat)
{
    int values[CONTROLS] = {[MOVE] = ZONES / 2, [REEL] = ZONES / 2};
    size_t capacity = 0;
    Input before = {0};
    for (size_t i = 0; i < track->count && track->changes[i].tick < TIMING_TICKS_MAX; i++) {
        const InputChange *change = &track->changes[i];
        const Input input = change->input.seats[seat];
        for (int control = 0; control < CONTROLS; control++) {
            const int value = control_value(input, control, values[control]);
            if (value != values[control] && change->tick > 0) {
                timing->changes = reserve(timing->changes, &capacity, timing->change_count + 1,
                                          sizeof(ControlChange));
                timing->changes[timing->change_count++] = (ControlChange){
                    .tick = (uint16_t)change->tick,
                    .kind = (uint8_t)(control * ZONES + value),
                    .gradual = control >= MOVE && abs(axis_of(input, control) -
                                                      axis_of(before, control)) < SUDDEN_STEP};
            }
            values[control] = value;
        }
        before = input;
    }
}

static void mark_crowded(InputTiming *timing)
{
    ControlChange *latest[CONTROLS * ZONES] = {0};
    for (size_t i = 0; i < timing->change_count; i++) {
        ControlChange *change = &timing->changes[i], *before = latest[change->kind];
        if (before && change->tick - before->tick <= NEAR_TICKS)
            before->crowded = change->crowded = true;
        latest[change->kind] = change;
    }
}

static void take_samples(InputTiming *timing)
{
    ControlChange *apart = allocate(timing->change_count, sizeof *apart);
    size_t count = 0;
    for (size_t i = 0; i < timing->change_count; i++) {
        const ControlChange change = timing->changes[i];
        if (!change.crowded && (count == 0 || change.tick - apart[count - 1].tick >= NEAR_TICKS))
            apart[count++] = change;
    }
    timing->sample_count = count < SAMPLES_MAX ? count : SAMPLES_MAX;
    timing->samples = allocate(timing->sample_count + 1, sizeof *apart);
    for (size_t i = 0; i < timing->sample_count; i++)
        timing->samples[i] = apart[i * count / timing->sample_count];
    free(apart);
}

static int compare_changes(const void *a, const void *b)
{
    const ControlChange *first = a, *second = b;
    return first->kind != second->kind ? first->kind - second->kind : first->tick - second->tick;
}

InputTiming input_timing_create(const InputTrack *track, int seat)
{
    InputTiming timing = {0};
    list_changes(&timing, track, seat);
    if (timing.change_count == 0)
        return timing;
    mark_crowded(&timing);
    take_samples(&timing);
    qsort(timing.changes, timing.change_count, sizeof(ControlChange), compare_changes);
    return timing;
}

void input_timing_destroy(InputTiming *timing)
{
    free(timing->changes);
    free(timing->samples);
    *timing = (InputTiming){0};
}

/* The index of the first change of that kind from `tick` on, or else of whatever follows. */
static size_t seek(const InputTiming *timing, uint8_t kind, int tick)
{
    size_t low = 0;
    for (size_t high = timing->change_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const ControlChange change = timing->changes[middle];
        if (change.kind < kind || (change.kind == kind && change.tick < tick))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool has_kind(const InputTiming *timing, size_t index, uint8_t kind)
{
    return index < timing->change_count && timing->changes[index].kind == kind;
}

static Match match_of(const InputTiming *other, ControlChange sample, int shift)
{
    const int tick = sample.tick + shift;
    const size_t index = seek(other, sample.kind, tick - 1);
    if (!has_kind(other, index, sample.kind) || other->changes[index].tick > tick + 1)
        return MATCH_NONE;
    if (other->changes[index].crowded)
        return MATCH_UNCLEAR;
    return other->changes[index].tick == tick ? MATCH_EXACT : MATCH_ONE_OFF;
}

typedef struct {
    int ticks, votes;
} Shift;

static void keep_if_among_best(Shift best[SHIFTS_MAX], Shift shift)
{
    for (int i = 0; i < SHIFTS_MAX; i++) {
        if (shift.votes > best[i].votes) {
            const Shift displaced = best[i];
            best[i] = shift;
            shift = displaced;
        }
    }
}

/* Each sample votes for every shift that would lay it on a change of its kind. */
static void find_shifts(const InputTiming *sampled, const InputTiming *other,
                        Shift best[SHIFTS_MAX])
{
    const int lowest = -sampled->samples[sampled->sample_count - 1].tick - 1;
    int highest = 0;
    for (size_t i = 0; i < other->change_count; i++)
        highest = other->changes[i].tick > highest ? other->changes[i].tick : highest;
    const int count = highest - lowest + 2;
    uint8_t *votes = allocate((size_t)count, 1);
    for (size_t i = 0; i < sampled->sample_count; i++) {
        const ControlChange sample = sampled->samples[i];
        for (size_t at = seek(other, sample.kind, 0); has_kind(other, at, sample.kind); at++)
            if (!other->changes[at].crowded)
                votes[other->changes[at].tick - sample.tick - lowest]++;
    }
    for (int i = 1; i + 1 < count; i++) {
        const Shift shift = {i + lowest, votes[i - 1] + 2 * votes[i] + votes[i + 1]};
        if (shift.votes > best[SHIFTS_MAX - 1].votes && votes[i] > 0)
            keep_if_among_best(best, shift);
    }
    free(votes);
}

/* One way to lay the samples so far on the other's changes. */
typedef struct {
    double evidence;
    int matched, unclear;
} Alignment;

typedef struct {
    Match by_shift[SHIFTS_MAX];
} SampleMatches;

/* Finds the alignment with the most evidence (Viterbi's algorithm). At any sample it may take up
 * another shift, or stop matching for a stretch that was played afresh. */
static bool fits(const SampleMatches *matches, size_t count, const double *weights)
{
    Alignment best = {0}, by_shift[SHIFTS_MAX] = {0};
    for (size_t i = 0; i < count; i++) {
        const Alignment switched = {best.evidence - shift_cost, best.matched, best.unclear};
        for (int shift = 0; shift < SHIFTS_MAX; shift++) {
            Alignment *alignment = &by_shift[shift];
            const Match match = matches[i].by_shift[shift];
            if (switched.evidence > alignment->evidence)
                *alignment = switched;
            alignment->evidence += weights[match];
            alignment->matched += match < MATCH_NONE;
            alignment->unclear += match == MATCH_UNCLEAR;
            if (alignment->evidence >= best.evidence)
                best = *alignment;
        }
    }
    return best.evidence >= evidence_needed &&
           best.matched >= share_needed * ((int)count - best.unclear);
}

static bool shows_copy(const SampleMatches *matches, size_t count)
{
    for (size_t i = 0; i < COUNT_OF(copy_weights); i++)
        if (fits(matches, count, copy_weights[i]))
            return true;
    return false;
}

static bool is_found_in(const InputTiming *sampled, const InputTiming *other)
{
    if (sampled->sample_count < TIMING_CHANGES_MIN || other->change_count < TIMING_CHANGES_MIN)
        return false;
    Shift shifts[SHIFTS_MAX] = {0};
    find_shifts(sampled, other, shifts);
    SampleMatches all[SAMPLES_MAX], sudden[SAMPLES_MAX];
    size_t sudden_count = 0;
    for (size_t i = 0; i < sampled->sample_count; i++) {
        for (int shift = 0; shift < SHIFTS_MAX; shift++)
            all[i].by_shift[shift] = match_of(other, sampled->samples[i], shifts[shift].ticks);
        if (!sampled->samples[i].gradual)
            sudden[sudden_count++] = all[i];
    }
    return shows_copy(all, sampled->sample_count) ||
           (sudden_count < sampled->sample_count && shows_copy(sudden, sudden_count));
}

bool input_timing_is_copy(const InputTiming *a, const InputTiming *b)
{
    return is_found_in(a, b) || is_found_in(b, a);
}
