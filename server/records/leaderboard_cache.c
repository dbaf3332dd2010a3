#include "server/records/leaderboard_cache.h"

#include "protocol/codec/message.h"
#include "shared/base/memory.h"
#include "shared/platform/log.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct PlayerBest {
    PublicKey key;
    OwnBest best;
    UT_hash_handle hh;
};

static void clear_bests(PlayerBest **table)
{
    PlayerBest *entry = *table;
    HASH_CLEAR(hh, *table);
    while (entry) {
        PlayerBest *next = entry->hh.next;
        free(entry);
        entry = next;
    }
}

void cached_board_clear(CachedBoard *board)
{
    clear_bests(&board->bests);
    clear_bests(&board->member_bests);
    free(board->times);
    *board = (CachedBoard){0};
}

static PlayerBest *find_best(const PlayerBest *table, PublicKey key)
{
    PlayerBest *entry = NULL;
    HASH_FIND(hh, table, &key, sizeof key, entry);
    return entry;
}

static void improve_best(PlayerBest **table, PublicKey key, OwnBest best)
{
    PlayerBest *entry = find_best(*table, key);
    if (!entry) {
        entry = allocate(1, sizeof *entry);
        *entry = (PlayerBest){.key = key, .best = best};
        HASH_ADD(hh, *table, key, sizeof key, entry);
    }
    if (best.time_ms < entry->best.time_ms)
        entry->best = best;
}

uint32_t cached_board_best(const CachedBoard *board, PublicKey key)
{
    const PlayerBest *entry = find_best(board->bests, key);
    return entry ? entry->best.time_ms : 0;
}

OwnBest cached_board_own_best(const CachedBoard *board, PublicKey player)
{
    const PlayerBest *entry =
        find_best(board->member_bests ? board->member_bests : board->bests, player);
    return entry ? entry->best : (OwnBest){0};
}

static BoardEntry entry_of(const Record *record)
{
    BoardEntry entry = {.time_ms = record->time_ms,
                        .partner_count = (uint8_t)(record_player_count(record) - 1)};
    text_copy(entry.name, NAME_SIZE, record->author.name);
    for (int i = 0; i < entry.partner_count; i++)
        text_copy(entry.partners[i], NAME_SIZE, record->members[i + 1].name);
    if (record->pilot)
        driver_mark_pilot(entry.partner_count > 0 ? entry.partners[entry.partner_count - 1]
                                                  : entry.name);
    return entry;
}

static uint32_t count_faster(const CachedBoard *board, uint32_t time_ms)
{
    uint32_t low = 0;
    for (uint32_t high = board->leaders.total; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (board->times[middle] < time_ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t cached_board_place(const CachedBoard *board, uint32_t time_ms)
{
    return time_ms == 0 ? 0 : count_faster(board, time_ms) + 1;
}

/* Moves the slower leaders down one line, as far as the player's own old line or the last one. */
static void insert_leader(CachedBoard *board, uint32_t index, const Record *record)
{
    const Author *author = &record->author;
    Leaderboard *leaders = &board->leaders;
    uint32_t line = index;
    while (line < leaders->count && line < LEADERS_MAX - 1 &&
           !key_equal(board->leader_keys[line], author->key))
        line++;
    if (line == leaders->count)
        leaders->count++;
    for (; line > index; line--) {
        leaders->top[line] = leaders->top[line - 1];
        board->leader_keys[line] = board->leader_keys[line - 1];
    }
    leaders->top[index] = entry_of(record);
    board->leader_keys[index] = author->key;
    for (; line < leaders->count; line++)
        leaders->top[line].place = cached_board_place(board, leaders->top[line].time_ms);
}

bool cached_board_note(CachedBoard *board, const Record *record)
{
    const Author *author = &record->author;
    const uint32_t time_ms = record->time_ms;
    const uint32_t before = cached_board_best(board, author->key);
    if (time_ms == 0 || (before != 0 && before <= time_ms))
        return false;
    const OwnBest best = {time_ms, author->key};
    improve_best(&board->bests, author->key, best);
    for (int seat = 0; seat < record->member_count; seat++)
        improve_best(&board->member_bests, record->members[seat].key, best);

    const uint32_t index = count_faster(board, time_ms + 1);
    const uint32_t vacated = before != 0 ? count_faster(board, before) : board->leaders.total++;
    board->times =
        reserve(board->times, &board->capacity, board->leaders.total, sizeof *board->times);
    memmove(&board->times[index + 1], &board->times[index],
            (vacated - index) * sizeof *board->times);
    board->times[index] = time_ms;
    if (index < LEADERS_MAX)
        insert_leader(board, index, record);
    return true;
}

typedef struct {
    CourseRecords *records;
    Record first;
} Reading;

static void read_record(void *context, const Record *record)
{
    Reading *reading = context;
    if (reading->first.id == 0)
        reading->first = *record;
    cached_board_note(&reading->records->boards[record->author.bot], record);
}

bool course_records_read(CourseRecords *records, RecordStore *store, CourseHash course,
                         Error *error)
{
    Reading reading = {.records = records};
    if (!store_records(store, (RecordQuery){.course = &course}, read_record, &reading, error))
        return false;
    const Record *first = &reading.first;
    Error why;
    if (first->id != 0 &&
        !store_replay(store, first, DOWNLOAD_BYTES_MAX, &records->record_replay, &why))
        log_line("warning: the record on %s has no ghost: %s", first->course_name, why.text);
    return true;
}

void course_records_clear(CourseRecords *records)
{
    for (size_t i = 0; i < COUNT_OF(records->boards); i++)
        cached_board_clear(&records->boards[i]);
    free(records->record_replay.data);
    *records = (CourseRecords){0};
}

void cached_course_replace(CachedCourse *cached, CourseRecords *fresh)
{
    const Bytes before = cached->records.record_replay, after = fresh->record_replay;
    const bool same_replay = cached->version > 0 && before.size == after.size &&
                             (after.size == 0 || memcmp(before.data, after.data, after.size) == 0);
    course_records_clear(&cached->records);
    cached->records = *fresh;
    *fresh = (CourseRecords){0};
    cached->version++;
    cached->record_version += !same_replay;
}

void cached_course_note(CachedCourse *cached, const Record *record, Bytes *replay)
{
    CourseRecords *records = &cached->records;
    const Author *author = &record->author;
    CachedBoard *board = &records->boards[author->bot];
    if (!cached_board_note(board, record))
        return;
    cached->version++;
    const bool outranked = author->bot && records->boards[false].leaders.count > 0;
    if (outranked || !key_equal(board->leader_keys[0], author->key))
        return;
    free(records->record_replay.data);
    records->record_replay = *replay;
    *replay = (Bytes){0};
    cached->record_version++;
}

CachedCourse *leaderboard_cache_find(const LeaderboardCache *cache, CourseHash course)
{
    CachedCourse *cached = NULL;
    HASH_FIND(hh, cache->courses, &course, sizeof course, cached);
    return cached;
}

CachedCourse *leaderboard_cache_hold(LeaderboardCache *cache, CourseHash course)
{
    CachedCourse *cached = leaderboard_cache_find(cache, course);
    if (!cached) {
        cached = allocate(1, sizeof *cached);
        cached->course = course;
        HASH_ADD(hh, cache->courses, course, sizeof course, cached);
    }
    cached->holders++;
    return cached;
}

void leaderboard_cache_release(LeaderboardCache *cache, CourseHash course)
{
    CachedCourse *cached = leaderboard_cache_find(cache, course);
    assert(cached);
    if (--cached->holders > 0)
        return;
    HASH_DEL(cache->courses, cached);
    course_records_clear(&cached->records);
    free(cached);
}

void leaderboard_cache_clear(LeaderboardCache *cache)
{
    CachedCourse *cached = cache->courses;
    HASH_CLEAR(hh, cache->courses);
    while (cached) {
        CachedCourse *next = cached->hh.next;
        course_records_clear(&cached->records);
        free(cached);
        cached = next;
    }
}
