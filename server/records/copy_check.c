#include "server/records/copy_check.h"

#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/replay/input_timing.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <uthash.h>

enum { CACHE_BYTES_MAX = 16 << 20 };

typedef struct {
    InputTiming seats[SEATS_MAX];
} RunTiming;

/* It has no padding, since it is hashed as bytes. */
typedef struct {
    CourseHash course;
    int64_t id; /* a record's, or for a route -1 - its skill */
} SourceKey;

struct CopySource {
    SourceKey key;
    RunTiming timing;
    UT_hash_handle hh;
};

typedef struct {
    CopyCache *cache;
    RecordStore *store;
    const CopyQuestion *question;
    RunTiming run, standing_best;
    Record *records;
    size_t record_count, record_capacity;
} Check;

static RunTiming run_timing_create(const InputTrack *track)
{
    RunTiming timing = {0};
    const int seats = input_track_seats(track);
    for (int seat = 0; seat < seats; seat++)
        timing.seats[seat] = input_timing_create(track, seat);
    return timing;
}

static void run_timing_destroy(RunTiming *timing)
{
    for (int seat = 0; seat < SEATS_MAX; seat++)
        input_timing_destroy(&timing->seats[seat]);
}

/* Empty if its replay cannot be read: one damaged file must not stop a board's saves. */
static bool read_timing(RecordStore *store, const Record *record, RunTiming *timing)
{
    Bytes bytes = {0};
    Replay replay = {0};
    Error unused;
    const bool read = store_replay(store, record, REPLAY_BYTES_MAX, &bytes, &unused) &&
                      replay_read_own(&replay, bytes.data, bytes.size, &unused);
    *timing = run_timing_create(&replay.track);
    replay_destroy(&replay);
    free(bytes.data);
    return read;
}

void copy_cache_clear(CopyCache *cache)
{
    CopySource *source = cache->sources;
    HASH_CLEAR(hh, cache->sources);
    while (source) {
        CopySource *next = source->hh.next;
        run_timing_destroy(&source->timing);
        free(source);
        source = next;
    }
    cache->bytes = 0;
}

static const RunTiming *cache_find(const CopyCache *cache, SourceKey key)
{
    CopySource *source = NULL;
    HASH_FIND(hh, cache->sources, &key, sizeof key, source);
    return source ? &source->timing : NULL;
}

/* Takes `timing` over. The result lasts until the next call. */
static const RunTiming *cache_add(CopyCache *cache, SourceKey key, RunTiming timing)
{
    if (cache->bytes > CACHE_BYTES_MAX)
        copy_cache_clear(cache);
    CopySource *source = allocate(1, sizeof *source);
    *source = (CopySource){.key = key, .timing = timing};
    HASH_ADD(hh, cache->sources, key, sizeof key, source);
    cache->bytes += sizeof *source;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        cache->bytes += (timing.seats[seat].change_count + timing.seats[seat].sample_count) *
                        sizeof(ControlChange);
    return &source->timing;
}

static bool any_seat_copies(const RunTiming *run, const InputTiming *source)
{
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (input_timing_is_copy(&run->seats[seat], source))
            return true;
    return false;
}

static bool copies_seat(const Check *check, const InputTiming *source)
{
    return any_seat_copies(&check->run, source) && !any_seat_copies(&check->standing_best, source);
}

static bool copies_route(const Check *check, const RunTiming *route)
{
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (copies_seat(check, &route->seats[seat]))
            return true;
    return false;
}

/* The kept route or the autopilot's, which need no search. Empty if there is neither. */
static const RunTiming *built_in_route(const Check *check, Skill skill)
{
    const Course *course = check->question->course;
    const SourceKey key = {course->hash, -1 - (int64_t)skill};
    const RunTiming *timing = cache_find(check->cache, key);
    if (timing)
        return timing;
    Route route;
    if (!kept_routes_find(course, skill, &route) && kit_game(course->level.kit) == GAME_CRANE)
        route = pilot_ease(&course->level, NULL, skill, NULL, NULL);
    timing = cache_add(check->cache, key, run_timing_create(&route.track));
    input_track_destroy(&route.track);
    return timing;
}

static bool find_route(const Check *check, char reason[WITHHELD_REASON_SIZE])
{
    for (Skill skill = SKILL_ACE; skill < SKILL_COUNT; skill++) {
        RunTiming searched = run_timing_create(&check->question->routes[skill]);
        const bool found =
            copies_route(check, built_in_route(check, skill)) || copies_route(check, &searched);
        run_timing_destroy(&searched);
        if (found) {
            text_format(reason, WITHHELD_REASON_SIZE,
                        "its inputs match the built-in pilot's %s route", skill_name(skill));
            return true;
        }
    }
    return false;
}

static void note_record(void *context, const Record *record)
{
    Check *check = context;
    check->records =
        reserve(check->records, &check->record_capacity, check->record_count + 1, sizeof *record);
    check->records[check->record_count++] = *record;
}

static bool list_page(Check *check, bool bots, uint32_t offset, uint32_t limit, Error *error)
{
    const RecordSearch search = {.course = &check->question->record->course,
                                 .people = !bots,
                                 .bots = bots,
                                 .offset = offset,
                                 .limit = limit};
    return store_search(check->store, search, note_record, check, error);
}

/* At either end of the board the neighbours' page slides inwards, so a small board is all read. */
static bool list_records(Check *check, Error *error)
{
    const CopyQuestion *question = check->question;
    const uint32_t reach = question->place + COPY_SLOWER;
    const uint32_t end = reach < question->total ? reach : question->total;
    const uint32_t neighbours = COPY_FASTER + COPY_SLOWER;
    const uint32_t first = end > COPY_LEADERS + neighbours ? end - neighbours : COPY_LEADERS;
    return list_page(check, false, 0, COPY_LEADERS, error) &&
           list_page(check, false, first, neighbours, error) &&
           list_page(check, true, 0, COPY_BOTS, error);
}

static bool copies_record(const Check *check, const Record *record)
{
    const SourceKey key = {record->course, record->id};
    const RunTiming *timing = cache_find(check->cache, key);
    if (!timing) {
        RunTiming fresh;
        if (!read_timing(check->store, record, &fresh))
            return false;
        timing = cache_add(check->cache, key, fresh);
    }
    for (int seat = 0; seat < record_player_count(record); seat++) {
        const Author *player = &record_players(record)[seat];
        const bool own = !player->bot && record_has_player(check->question->record, player->key);
        if (!own && copies_seat(check, &timing->seats[seat]))
            return true;
    }
    return false;
}

static void find_record(const Check *check, char reason[WITHHELD_REASON_SIZE])
{
    for (size_t i = 0; i < check->record_count; i++) {
        const Record *record = &check->records[i];
        if (copies_record(check, record)) {
            char names[AUTHORS_TEXT_SIZE];
            text_format(reason, WITHHELD_REASON_SIZE, "its inputs match record %" PRId64 ", by %s",
                        record->id,
                        authors_text(names, record_players(record), record_player_count(record)));
            return;
        }
    }
}

static bool can_tell_apart(const RunTiming *run)
{
    for (int seat = 0; seat < SEATS_MAX; seat++)
        if (run->seats[seat].change_count >= TIMING_CHANGES_MIN)
            return true;
    return false;
}

static bool find_source(Check *check, char reason[WITHHELD_REASON_SIZE], Error *error)
{
    Record standing = *check->question->record;
    standing.time_ms = check->question->previous_ms;
    if (standing.time_ms != 0)
        read_timing(check->store, &standing, &check->standing_best);
    if (find_route(check, reason))
        return true;
    if (!list_records(check, error))
        return false;
    find_record(check, reason);
    return true;
}

bool copy_check(CopyCache *cache, RecordStore *store, const CopyQuestion *question,
                char reason[WITHHELD_REASON_SIZE], Error *error)
{
    reason[0] = '\0';
    Check check = {cache, store, question, .run = run_timing_create(question->track)};
    const bool well = !can_tell_apart(&check.run) || find_source(&check, reason, error);
    run_timing_destroy(&check.run);
    run_timing_destroy(&check.standing_best);
    free(check.records);
    return well;
}
