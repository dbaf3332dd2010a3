#include "server/room/qualifying.h"

#include "shared/platform/clock.h"
#include "shared/platform/log.h"
#include "shared/store/withheld.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* An entry's key is the board's name and then the player's key. Its value keeps, as "earlier", the
 * time that it replaced. */
static const char kind[] = "qualifying";
/* Times that are off the board while their runs are held as copies. Their keys end in the time. */
static const char held_kind[] = "qualifying-held";

enum { ENTRY_KEY_SIZE = BOARD_NAME_SIZE + KEY_TEXT_SIZE + 16 };

static const char *entry_key(char out[ENTRY_KEY_SIZE], const Room *room, PublicKey player)
{
    char key[KEY_TEXT_SIZE];
    text_format(out, ENTRY_KEY_SIZE, "%s%s", room->qualifying.name, key_text(key, player));
    return out;
}

static uint32_t time_of(const json_t *value)
{
    return (uint32_t)json_integer_in(value, "time_ms");
}

static void collect(void *context, const char *key, const json_t *value)
{
    Qualifying *board = context;
    const size_t prefix = strlen(board->name);
    const char *name = json_string_value(json_object_get(value, "name"));
    QualifyingTime time = {.bot = json_flag_in(value, "bot"),
                           .time_ms = time_of(value),
                           .date = json_integer_in(value, "date")};
    if (strncmp(key, board->name, prefix) != 0 || !key_parse(&time.key, key + prefix) || !name)
        return;
    text_copy(time.name, sizeof time.name, name);
    board->times = reserve(board->times, &board->capacity, board->count + 1, sizeof time);
    board->times[board->count++] = time;
}

static int compare_times(const void *left, const void *right)
{
    const QualifyingTime *a = left;
    const QualifyingTime *b = right;
    if (a->time_ms != b->time_ms)
        return a->time_ms < b->time_ms ? -1 : 1;
    if (a->date != b->date)
        return a->date < b->date ? -1 : 1;
    return memcmp(&a->key, &b->key, sizeof a->key);
}

static void read_board(Room *room)
{
    Qualifying *board = &room->qualifying;
    const SharedEntries *entries = records_entries(room->records);
    board->count = 0;
    shared_entries_each(entries, kind, room->date, collect, board);
    if (board->count > 0)
        qsort(board->times, board->count, sizeof *board->times, compare_times);
    board->read_at = shared_entries_version(entries, kind);
    board->version++;
}

/* Takes `value` over, and gives it to the player unless they have as good a time. */
static bool offer_time(Room *room, PublicKey player, json_t *value)
{
    SharedEntries *entries = records_entries(room->records);
    char key[ENTRY_KEY_SIZE];
    const json_t *known = shared_entries_get(entries, kind, entry_key(key, room, player), 0);
    if (known && time_of(known) <= time_of(value)) {
        json_decref(value);
        return false;
    }
    json_t *earlier = json_deep_copy(known);
    json_object_del(earlier, "earlier");
    json_object_set_new(value, "earlier", earlier ? earlier : json_null());
    shared_entries_put(entries, kind, key, value, 0);
    return true;
}

static const CachedCourse *course_boards(const Room *room)
{
    return room->rotation.latest.rotation[0]->boards;
}

/* The player's ranked record on the board's course, or 0. */
static uint32_t record_ms(const Room *room, PublicKey player)
{
    return cached_board_own_best(&course_boards(room)->records.boards[false], player).time_ms;
}

/* A copy leaves its player with a time that no record of theirs bears out. */
static void hold_time(Room *room, PublicKey player, uint32_t copy_ms)
{
    SharedEntries *entries = records_entries(room->records);
    char key[ENTRY_KEY_SIZE], held_key[ENTRY_KEY_SIZE];
    const json_t *known = shared_entries_get(entries, kind, entry_key(key, room, player), 0);
    const uint32_t time_ms = time_of(known), ranked_ms = record_ms(room, player);
    if (!known || time_ms < copy_ms || (ranked_ms != 0 && ranked_ms <= time_ms))
        return;
    json_t *earlier = json_deep_copy(json_object_get(known, "earlier"));
    text_format(held_key, sizeof held_key, "%s/%" PRIu32, key, time_ms);
    shared_entries_put(entries, held_kind, held_key, json_deep_copy(known), 0);
    shared_entries_remove(entries, kind, key);
    if (json_is_object(earlier))
        offer_time(room, player, json_incref(earlier));
    json_decref(earlier);
}

static void hold_times_of_copy(void *context, const char *id, const json_t *note)
{
    Room *room = context;
    Withheld copy;
    const Record *record = &copy.record;
    if (withheld_read_note(&copy, id, note) && copy.for_review &&
        course_hash_equal(record->course, course_boards(room)->course))
        for (int seat = 0; seat < record_player_count(record); seat++)
            hold_time(room, record_players(record)[seat].key, record->time_ms);
}

/* A run that a moderator approves becomes its player's record. */
static void release_if_approved(void *context, const char *key, const json_t *value)
{
    Room *room = context;
    const size_t prefix = strlen(room->qualifying.name);
    char text[KEY_TEXT_SIZE];
    PublicKey player;
    if (strncmp(key, room->qualifying.name, prefix) != 0)
        return;
    text_copy(text, sizeof text, key + prefix);
    if (!key_parse(&player, text) || record_ms(room, player) != time_of(value))
        return;
    offer_time(room, player, json_deep_copy(value));
    shared_entries_remove(records_entries(room->records), held_kind, key);
}

typedef struct {
    SharedEntries *entries;
    CourseHash course;
    PublicKey player;
    uint32_t time_ms; /* that is being looked at */
    bool under_review;
} Rejection;

static void look_for_review(void *context, const char *id, const json_t *note)
{
    Rejection *rejection = context;
    Withheld other;
    rejection->under_review |= withheld_read_note(&other, id, note) &&
                               other.record.time_ms == rejection->time_ms &&
                               course_hash_equal(other.record.course, rejection->course) &&
                               record_has_player(&other.record, rejection->player);
}

/* The player's slower copies go too, since a moderator sees only the fastest. What they did with
 * another team has a review of its own. */
static void forget_if_rejected(void *context, const char *key, const json_t *value)
{
    Rejection *rejection = context;
    char hash[COURSE_HASH_TEXT_SIZE], player[KEY_TEXT_SIZE], part[ENTRY_KEY_SIZE];
    text_format(part, sizeof part, "/%s/%s/", course_hash_text(hash, rejection->course),
                key_text(player, rejection->player));
    if (!strstr(key, part))
        return;
    rejection->time_ms = time_of(value);
    rejection->under_review = false;
    shared_entries_each(rejection->entries, WITHHELD_KIND, 0, look_for_review, rejection);
    if (!rejection->under_review)
        shared_entries_remove(rejection->entries, held_kind, key);
}

void qualifying_forget_rejected(SharedEntries *entries, const Record *rejected)
{
    for (int seat = 0; seat < record_player_count(rejected); seat++) {
        Rejection rejection = {entries, rejected->course,
                               .player = record_players(rejected)[seat].key};
        shared_entries_each(entries, held_kind, 0, forget_if_rejected, &rejection);
    }
}

static void follow_copies(Room *room)
{
    const SharedEntries *entries = records_entries(room->records);
    const uint32_t boards_version = course_boards(room)->version;
    const uint64_t changes = boards_version + shared_entries_version(entries, WITHHELD_KIND) +
                             shared_entries_version(entries, kind);
    if (boards_version == 0 || changes == room->qualifying.checked_at)
        return;
    room->qualifying.checked_at = changes;
    shared_entries_each(entries, WITHHELD_KIND, room->date, hold_times_of_copy, room);
    shared_entries_each(entries, held_kind, room->date, release_if_approved, room);
}

static QualifyingState state_of(const Room *room)
{
    const TournamentRules *rules = &room->rotation.latest.rules;
    if (rules->closes == 0)
        return QUALIFYING_NONE;
    if (room->date < rules->opens)
        return QUALIFYING_COMING;
    return room->date < rules->closes ? QUALIFYING_OPEN : QUALIFYING_CLOSED;
}

/* With NULL, tells everybody. */
static void tell_state(Room *room, const Member *member)
{
    const TournamentRules *rules = &room->rotation.latest.rules;
    const bool coming = room->qualifying.state == QUALIFYING_COMING;
    char moment[MOMENT_TEXT_SIZE], text[CHAT_SIZE] = "Qualifying has closed.";
    if (room->qualifying.state != QUALIFYING_CLOSED)
        text_format(text, sizeof text, "Qualifying %s %s.", coming ? "opens at" : "is open until",
                    moment_text(moment, coming ? rules->opens : rules->closes));
    if (rules->advance > 0)
        text_format(text + strlen(text), sizeof text - strlen(text),
                    " The best %u go on to \"%s\".", rules->advance, rules->advance_to);
    room_notify(room, member, text);
}

/* Another opening time or another course makes another board. Another closing time does not. */
static bool rename_board(Room *room)
{
    const RoomConfig *config = &room->rotation.latest;
    char name[BOARD_NAME_SIZE], hash[COURSE_HASH_TEXT_SIZE];
    text_format(name, sizeof name, "%s/%" PRId64 "/%s/", room->name, config->rules.opens,
                course_hash_text(hash, config->rotation[0]->course->hash));
    const bool renamed = strcmp(name, room->qualifying.name) != 0;
    memcpy(room->qualifying.name, name, sizeof name);
    return renamed;
}

void qualifying_update(Room *room)
{
    Qualifying *board = &room->qualifying;
    const QualifyingState state = state_of(room);
    const bool moved_on = state != board->state;
    board->state = state;
    board->version += moved_on;
    if (state == QUALIFYING_NONE)
        return;
    const bool renamed = rename_board(room);
    follow_copies(room);
    if (renamed || board->read_at != shared_entries_version(records_entries(room->records), kind))
        read_board(room);
    if (!moved_on)
        return;
    tell_state(room, NULL);
    log_line("qualifying room=%s state=%s", room->name, qualifying_state_names[state]);
}

void qualifying_greet(Member *member)
{
    if (member->room->qualifying.state != QUALIFYING_NONE)
        tell_state(member->room, member);
}

/* `count` if the player has no time. */
static size_t index_of(const Qualifying *board, PublicKey key)
{
    size_t index = 0;
    while (index < board->count && !key_equal(board->times[index].key, key))
        index++;
    return index;
}

void qualifying_note_finish(Member *member)
{
    Room *room = member->room;
    const Qualifying *board = &room->qualifying;
    if (board->state != QUALIFYING_OPEN || member->kind != MEMBER_PLAYER ||
        room_course(room) != room->rotation.latest.rotation[0])
        return;
    if (!offer_time(room, member->keys.key,
                    json_pack("{ss sb sI sI}", "name", member->info.name, "bot", member->info.bot,
                              "time_ms", (json_int_t)member->result.time_ms, "date",
                              (json_int_t)room->date)))
        return;
    char time[TIME_TEXT_SIZE], text[CHAT_SIZE];
    read_board(room);
    text_format(text, sizeof text, "Qualifying: %s puts you in place %zu of %zu.",
                text_time(time, member->result.time_ms), index_of(board, member->keys.key) + 1,
                board->count);
    room_notify(room, member, text);
}

bool qualifying_remove(Room *room, const char *who, Error *error)
{
    const Qualifying *board = &room->qualifying;
    if (board->state == QUALIFYING_NONE)
        return error_set(error, "the room \"%s\" has no qualifying board", room->name);
    PublicKey player = {0};
    const bool by_key = key_parse(&player, who);
    size_t matches = 0;
    for (size_t i = 0; i < board->count; i++) {
        const QualifyingTime *time = &board->times[i];
        if (by_key ? key_equal(time->key, player) : strcmp(time->name, who) == 0) {
            player = time->key;
            matches++;
        }
    }
    if (matches != 1)
        return error_set(error, "%s on the board is \"%s\": give a key from \"standings\"",
                         matches ? "more than one player" : "nobody", who);
    char key[ENTRY_KEY_SIZE];
    shared_entries_remove(records_entries(room->records), kind, entry_key(key, room, player));
    read_board(room);
    return true;
}

void qualifying_fill_board(const Member *member, Board *board)
{
    const Qualifying *own = &member->room->qualifying;
    board->bots = (Leaderboard){0};
    board->people = (Leaderboard){.total = (uint32_t)own->count};
    for (size_t i = 0; i < own->count && i < LEADERS_MAX; i++) {
        BoardEntry *line = &board->people.top[board->people.count++];
        *line = (BoardEntry){.time_ms = own->times[i].time_ms, .place = (uint32_t)i + 1};
        text_format(line->name, sizeof line->name, "%s%s", own->times[i].bot ? "[bot] " : "",
                    own->times[i].name);
    }
    const size_t index = index_of(own, member->keys.key);
    board->own_place = index < own->count ? (uint32_t)index + 1 : 0;
    board->own_ms = index < own->count ? own->times[index].time_ms : 0;
}
