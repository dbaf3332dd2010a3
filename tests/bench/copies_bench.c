/* The copy check's rates on the built-in routes, and its cost on a board of 100,000, for
 * docs/copied-runs.md. Given an empty folder for the store it measures the cost, and otherwise the
 * rates. */
#include "server/records/copy_check.h"
#include "shared/base/memory.h"
#include "shared/bot/beam_search.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/replay/input_timing.h"
#include "shared/store/sqlite/database.h"
#include "shared/store/sqlite/sqlite_store.h"
#include "tests/support/imitation.h"
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { TRIALS = 40, SHORT_CHANGES = 40, BOARD = 100000 };

typedef enum { SHORT_RACE, LONG_RACE, TEAM, CRANE, GROUPS } Group;

typedef enum {
    EXACT,
    SHIFTED,
    PAUSED,
    PADDED,
    TREMBLING,
    SOME_MOVED,
    ALL_MOVED,
    ALL_MOVED_FAR,
    COPY_KINDS
} CopyKind;

static const char *const copy_names[COPY_KINDS] = {"exact",
                                                   "shifted",
                                                   "a pause halfway",
                                                   "padded",
                                                   "axes off by 2",
                                                   "a fifth moved by 0-2",
                                                   "all moved by 0-1 tick",
                                                   "all moved by 0-2 ticks"};

static const Hand hands[] = {{30, 0, 1},   {50, 0, 1}, {80, 0, 1}, {30, 0.5, 1},
                             {50, 0.5, 1}, {30, 0, 2}, {50, 0, 2}};

typedef struct {
    unsigned held[GROUPS], tried[GROUPS];
} Rate;

typedef struct {
    Rate copies[COPY_KINDS], against_route[COUNT_OF(hands)], against_person[COUNT_OF(hands)];
    Rate searches, widths, too_short;
    Random random;
} Rates;

static void tally(Rate *rate, Group group, bool held)
{
    rate->tried[group]++;
    rate->held[group] += held;
}

static bool is_copy(const InputTrack *a, const InputTrack *b)
{
    bool copy = false;
    for (int seat = 0, seats = input_track_seats(b); seat < seats; seat++) {
        InputTiming first = input_timing_create(a, seat), second = input_timing_create(b, seat);
        copy |= input_timing_is_copy(&first, &second);
        input_timing_destroy(&first);
        input_timing_destroy(&second);
    }
    return copy;
}

static InputTrack copy_of(const Route *route, CopyKind kind, Random *random)
{
    const InputTrack *track = &route->track;
    if (kind == PADDED)
        return imitation_padded(track, random);
    if (kind == TREMBLING)
        return imitation_trembling(track, 2, random);
    if (kind >= SOME_MOVED)
        return imitation_jittered(track, kind == SOME_MOVED ? 20 : 100, kind == ALL_MOVED ? 1 : 2,
                                  random);
    return imitation_shifted(track, kind == PAUSED ? route->progress.ticks / 2 : 0,
                             kind == EXACT ? 0 : 1 + random_below(random, 300));
}

static void try_copies(Rates *rates, Group group, const Route *route)
{
    for (CopyKind kind = EXACT; kind < COPY_KINDS; kind++) {
        for (int trial = 0; trial < 4; trial++) {
            InputTrack copy = copy_of(route, kind, &rates->random);
            tally(&rates->copies[kind], group, is_copy(&copy, &route->track));
            input_track_destroy(&copy);
        }
    }
}

static void try_people(Rates *rates, Group group, const InputTrack *line)
{
    for (size_t i = 0; i < COUNT_OF(hands); i++) {
        InputTrack other = imitation_by_hand(line, hands[i], &rates->random);
        for (int trial = 0; trial < TRIALS; trial++) {
            InputTrack run = imitation_by_hand(line, hands[i], &rates->random);
            tally(&rates->against_route[i], group, is_copy(&run, line));
            tally(&rates->against_person[i], group, is_copy(&run, &other));
            input_track_destroy(&other);
            other = run;
        }
        input_track_destroy(&other);
    }
}

static Group group_of(const Level *level, const InputTrack *track)
{
    if (kit_game(level->kit) == GAME_CRANE)
        return CRANE;
    if (level_seats(level) > 1)
        return TEAM;
    return track->count < SHORT_CHANGES ? SHORT_RACE : LONG_RACE;
}

/* Each skill is a search of its own, unless that failed and the ace's route stands in, late. */
static bool same_inputs(const InputTrack *a, const InputTrack *b)
{
    for (size_t back = 1; back + 1 < a->count && back + 1 < b->count; back++)
        if (!run_input_equal(a->changes[a->count - back].input, b->changes[b->count - back].input))
            return false;
    return true;
}

static bool go_on(void *context)
{
    (void)context;
    return true;
}

static uint32_t percent_alike(const Route *route, const InputTrack *other)
{
    uint32_t alike = 0;
    for (uint32_t tick = 0; tick < route->progress.ticks; tick++)
        alike += run_input_equal(input_track_at(&route->track, tick), input_track_at(other, tick));
    return route->progress.ticks > 0 ? 100 * alike / route->progress.ticks : 0;
}

/* The solver has no seed, but each width of its beam finds another fast route. */
static void try_widths(Rates *rates, const Level *level, const InputTrack *ace)
{
    static const uint32_t widths[] = {16, 24, 36};
    Route found[COUNT_OF(widths)] = {0};
    DistanceField *field =
        distance_field_create(level, ROLES_BLOCKING | 1 << ROLE_HAZARD, go_on, NULL);
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        BeamSearch search = {level, field, .width = widths[i], .steps_left = 400000};
        beam_search_run(&search, (SearchParams){.width = widths[i]}, &found[i]);
        for (size_t j = 0; j <= i && found[i].progress.finished; j++) {
            const InputTrack *other = j == i ? ace : &found[j].track;
            if (j < i && !found[j].progress.finished)
                continue;
            const bool held = is_copy(&found[i].track, other);
            tally(&rates->widths, group_of(level, ace), held);
            if (held)
                printf("two beams' routes match, with the same input in %u%% of ticks\n",
                       percent_alike(&found[i], other));
        }
    }
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        input_track_destroy(&found[i].track);
    distance_field_destroy(field);
}

static void try_course(Rates *rates, const Course *course)
{
    const Level *level = &course->level;
    Route routes[SKILL_COUNT];
    for (Skill skill = SKILL_ACE; skill < SKILL_COUNT; skill++) {
        Route *route = &routes[skill];
        if (!kept_routes_find(course, skill, route) && kit_game(level->kit) == GAME_CRANE)
            *route = pilot_ease(level, NULL, skill, NULL, NULL);
        if (!route->progress.finished)
            continue;
        const Group group = group_of(level, &route->track);
        const bool too_short = !is_copy(&route->track, &route->track);
        tally(&rates->too_short, group, too_short);
        if (!too_short)
            try_copies(rates, group, route);
        try_people(rates, group, &route->track);
        if (skill == SKILL_ACE && group <= LONG_RACE && route->progress.ticks < 25 * TICK_HZ)
            try_widths(rates, level, &route->track);
        for (Skill other = SKILL_ACE; other < skill && group <= LONG_RACE; other++)
            if (!same_inputs(&route->track, &routes[other].track))
                tally(&rates->searches, group, is_copy(&route->track, &routes[other].track));
    }
    for (Skill skill = SKILL_ACE; skill < SKILL_COUNT; skill++)
        input_track_destroy(&routes[skill].track);
}

static void print_rate(const char *name, const Rate *rate)
{
    printf("| %s |", name);
    for (Group group = SHORT_RACE; group < GROUPS; group++)
        printf(" %u/%u |", rate->held[group], rate->tried[group]);
    printf("\n");
}

static void print_rates(const Rates *rates)
{
    printf("| Held | Short races | Races | Teams | Cranes |\n");
    print_rate("routes too plain to tell", &rates->too_short);
    for (CopyKind kind = EXACT; kind < COPY_KINDS; kind++)
        print_rate(copy_names[kind], &rates->copies[kind]);
    print_rate("searches at other paces", &rates->searches);
    print_rate("searches with other beams", &rates->widths);
    for (size_t i = 0; i < 2 * COUNT_OF(hands); i++) {
        const Hand hand = hands[i / 2];
        char name[100];
        text_format(name, sizeof name, "%.0f ms, carry %.1f, %u fps, against %s", hand.spread_ms,
                    hand.carry, TICK_HZ / hand.frame_ticks, i % 2 ? "a person" : "the route");
        print_rate(name, &(i % 2 ? rates->against_person : rates->against_route)[i / 2]);
    }
}

static void must(bool well, const Error *error)
{
    if (!well)
        exit(error_report("copies_bench", error));
}

/* Only the records that will be compared get replays. The rest go in as rows. */
static void fill_board(RecordStore *store, const Course *course, const InputTrack *line)
{
    Error error;
    Random random = {1};
    for (uint32_t i = 0; i < 2 * COPY_LEADERS; i++) {
        InputTrack track = imitation_by_hand(line, hands[1], &random);
        Submission submission = {.record = {.course = course->hash,
                                            .physics = course->level.ruleset,
                                            .time_ms = i < COPY_LEADERS ? 1 + i : BOARD + i}};
        Author *author = &submission.record.author;
        author->key.bytes[0] = (uint8_t)(i + 1);
        text_format(author->name, NAME_SIZE, "p%u", i);
        Replay replay = replay_create(course, &track, 3 * 60 * TICK_HZ, author);
        submission.replay = replay_write(&replay);
        must(store_submit(store, (Submission *[]){&submission}, 1, &error), &error);
        free(submission.replay.data);
        replay_destroy(&replay);
        input_track_destroy(&track);
    }
    char sql[400];
    text_format(sql, sizeof sql,
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)"
                " INSERT INTO records (course, physics, bot, key, time_ms, name, course_name, hash,"
                " date) SELECT course, physics, 0, randomblob(32), 100 + i, 'x', '', 0, 0"
                " FROM n, records WHERE id = 1",
                BOARD - 2 * COPY_LEADERS);
    must(database_execute(store, sql, &error), &error);
}

static void time_checks(const char *folder)
{
    Error error;
    Course *course = catalogue_open("wreck", &error);
    must(course, &error);
    RecordStore *store = sqlite_store_recover(folder, &error);
    must(store, &error);
    Route route = kept_routes_best(course, NULL, NULL);
    fill_board(store, course, &route.track);
    InputTrack track = imitation_by_hand(&route.track, hands[1], &(Random){2});
    const Record record = {.course = course->hash, .physics = course->level.ruleset};
    const InputTrack none[SKILL_COUNT] = {0};
    CopyCache cache = {0};
    for (int pass = 0; pass < 3; pass++) {
        const uint32_t place = pass < 2 ? BOARD : 1;
        const CopyQuestion question = {&record, course, &track, 0, place, BOARD, none};
        char reason[WITHHELD_REASON_SIZE];
        const clock_t start = clock();
        must(copy_check(&cache, store, &question, reason, &error), &error);
        printf("place %u, %s: %.1f ms of CPU %s\n", place, pass ? "cached" : "reading replays",
               (double)(clock() - start) * 1000 / CLOCKS_PER_SEC, reason);
    }
    copy_cache_clear(&cache);
    input_track_destroy(&track);
    input_track_destroy(&route.track);
    store_close(store);
    course_release(course);
}

int main(int argc, char **argv)
{
    if (argc == 2) {
        time_checks(argv[1]);
        return EXIT_SUCCESS;
    }
    Rates rates = {0};
    for (const CatalogueEntry *entry = catalogue; entry->name; entry++) {
        Error error;
        Course *course = catalogue_open(entry->name, &error);
        must(course, &error);
        try_course(&rates, course);
        course_release(course);
    }
    print_rates(&rates);
    return EXIT_SUCCESS;
}
