#include "server/room/qualifying.h"

#include "shared/platform/log.h"
#include "shared/platform/user.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* An entry's key is the board's name and then the player's key. */
static const char kind[] = "qualifying";

enum { ENTRY_KEY_SIZE = BOARD_NAME_SIZE + KEY_TEXT_SIZE };

static const char *entry_key(char out[ENTRY_KEY_SIZE], const Room *room, PublicKey player)
{
    char key[KEY_TEXT_SIZE];
    text_format(out, ENTRY_KEY_SIZE, "%s%s", room->qualifying.name, key_text(key, player));
    return out;
}

static void collect(void *context, const char *key, const json_t *value, int64_t expires)
{
    (void)expires;
    Qualifying *board = context;
    const size_t prefix = strlen(board->name);
    const char *name = json_string_value(json_object_get(value, "name"));
    QualifyingTime time = {.bot = json_is_true(json_object_get(value, "bot")),
                           .time_ms =
                               (uint32_t)json_integer_value(json_object_get(value, "time_ms")),
                           .date = json_integer_value(json_object_get(value, "date"))};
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
    if (rename_board(room) ||
        board->read_at != shared_entries_version(records_entries(room->records), kind))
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
    const size_t index = index_of(board, member->keys.key);
    if (index < board->count && board->times[index].time_ms <= member->result.time_ms)
        return;
    char key[ENTRY_KEY_SIZE], time[TIME_TEXT_SIZE], text[CHAT_SIZE];
    shared_entries_put(records_entries(room->records), kind, entry_key(key, room, member->keys.key),
                       json_pack("{ss sb sI sI}", "name", member->info.name, "bot",
                                 member->info.bot, "time_ms", (json_int_t)member->result.time_ms,
                                 "date", (json_int_t)room->date),
                       0);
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
