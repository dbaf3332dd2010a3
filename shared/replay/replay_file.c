/* The replay file, which docs/replays.md gives byte by byte. */
#include "shared/base/memory.h"
#include "shared/course/level_reader.h"
#include "shared/replay/replay.h"
#include "shared/replay/replay_inputs.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum { MAGIC_SIZE = 8, FORMAT_SIZE = 2, LENGTH_SIZE = 4, CHECKSUM_SIZE = 16 };
enum { HEADER_SIZE = MAGIC_SIZE + FORMAT_SIZE + LENGTH_SIZE };

typedef enum { PART_RESULT = 1, PART_AUTHOR, PART_NAMES, PART_COURSE, PART_INPUTS, PART_END } Part;

static const char *const part_names[PART_END] = {[PART_RESULT] = "result",
                                                 [PART_AUTHOR] = "author",
                                                 [PART_NAMES] = "names",
                                                 [PART_COURSE] = "course",
                                                 [PART_INPUTS] = "inputs"};

static const uint8_t magic[] = REPLAY_MAGIC;
static const int64_t last_date = 253402300799; /* the end of the year 9999 */

/* A replay with its course as the file holds it. */
typedef struct {
    Replay replay;
    unsigned format;
    uint32_t seats;
    char name[NAME_SIZE], title[TITLE_SIZE];
    const uint8_t *level;
    size_t level_size;
} Contents;

static void put_bytes(StateStream *stream, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        stream_byte(stream, &(uint8_t){bytes[i]}, UINT8_MAX);
}

static void walk_bytes(StateStream *stream, uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        stream_byte(stream, &bytes[i], UINT8_MAX);
}

/* Little-endian. Returns what was written or read. */
static uint64_t walk_word(StateStream *stream, uint64_t word, size_t size)
{
    uint64_t walked = 0;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)(word >> 8 * i);
        stream_byte(stream, &byte, UINT8_MAX);
        walked |= (uint64_t)byte << 8 * i;
    }
    return walked;
}

static void walk_text(StateStream *stream, char *text, uint32_t size)
{
    uint32_t length = (uint32_t)strlen(text);
    stream_count(stream, &length, size - 1);
    walk_bytes(stream, (uint8_t *)text, length);
    text[length] = '\0';
    stream->failed |= strlen(text) != length || !text_is_plain(text);
}

static void walk_result(StateStream *stream, Replay *replay)
{
    Progress *progress = &replay->progress;
    stream_count(stream, &replay->physics, UINT32_MAX);
    stream_count(stream, &progress->ticks, REPLAY_TICKS_MAX);
    stream_bool(stream, &progress->finished);
    stream_count(stream, &progress->time_ms, UINT32_MAX);
    replay->hash = walk_word(stream, replay->hash, sizeof replay->hash);
    stream_count(stream, &progress->stage, CHECKPOINTS_MAX);
    for (uint32_t i = 0; i < progress->stage; i++) {
        stream_count(stream, &replay->splits[i], UINT32_MAX);
        progress->split_ms = replay->splits[i];
    }
}

static void walk_author(StateStream *stream, Author *author)
{
    walk_text(stream, author->name, NAME_SIZE);
    walk_bytes(stream, author->key.bytes, KEY_SIZE);
    stream_bool(stream, &author->bot);
    const uint64_t date = walk_word(stream, (uint64_t)author->date, sizeof author->date);
    author->date = date <= (uint64_t)last_date ? (int64_t)date : 0;
}

static void walk_authors(StateStream *stream, Contents *contents)
{
    if (contents->format != REPLAY_FORMAT_SOLO) {
        stream_count(stream, &contents->seats, SEATS_MAX);
        stream->failed |= contents->seats < 2;
    }
    for (uint32_t seat = 0; seat < contents->seats && !stream->failed; seat++)
        walk_author(stream, &contents->replay.authors[seat]);
}

static void walk_level(StateStream *stream, Contents *contents)
{
    if (stream->mode != STREAM_READ) {
        put_bytes(stream, contents->level, contents->level_size);
        return;
    }
    contents->level = stream->in;
    contents->level_size = stream->used = stream->size;
}

static void walk_part(StateStream *stream, Part part, Contents *contents)
{
    Replay *replay = &contents->replay;
    if (part == PART_RESULT) {
        walk_result(stream, replay);
    } else if (part == PART_AUTHOR) {
        walk_authors(stream, contents);
    } else if (part == PART_NAMES) {
        walk_text(stream, contents->name, NAME_SIZE);
        walk_text(stream, contents->title, TITLE_SIZE);
    } else if (part == PART_COURSE) {
        walk_level(stream, contents);
    } else if (stream->mode == STREAM_READ) {
        replay_inputs_read(stream, (int)contents->seats, replay->progress.ticks, &replay->track);
    } else {
        replay_inputs_write(stream, (int)contents->seats, &replay->track);
    }
}

static void checksum(uint8_t sum[CHECKSUM_SIZE], const uint8_t *bytes, size_t size)
{
    crypto_generichash_blake2b(sum, CHECKSUM_SIZE, bytes, size, NULL, 0);
}

static void write_file(StateStream *stream, Contents *contents, size_t size)
{
    put_bytes(stream, magic, MAGIC_SIZE);
    walk_word(stream, contents->format, FORMAT_SIZE);
    walk_word(stream, size, LENGTH_SIZE);
    for (uint32_t part = PART_RESULT; part < PART_END; part++) {
        StateStream counter = stream_writer(NULL, SIZE_MAX);
        walk_part(&counter, (Part)part, contents);
        stream_count(stream, &part, UINT32_MAX);
        stream_count(stream, &(uint32_t){(uint32_t)counter.used}, UINT32_MAX);
        walk_part(stream, (Part)part, contents);
    }
}

Bytes replay_write(const Replay *replay)
{
    const int seats = level_seats(&replay->course->level);
    Contents contents = {.replay = *replay,
                         .format = seats == 1 ? REPLAY_FORMAT_SOLO : REPLAY_FORMAT,
                         .seats = (uint32_t)seats};
    for (int seat = 0; seat < seats; seat++)
        text_copy(contents.replay.authors[seat].name, NAME_SIZE, replay->authors[seat].name);
    text_copy(contents.name, NAME_SIZE, replay->course->name);
    text_copy(contents.title, TITLE_SIZE, replay->course->title);
    uint8_t *level = level_bytes_write(&replay->course->level, &contents.level_size);
    contents.level = level;

    StateStream counter = stream_writer(NULL, SIZE_MAX);
    write_file(&counter, &contents, 0);
    const Bytes bytes = {allocate(counter.used + CHECKSUM_SIZE, 1), counter.used + CHECKSUM_SIZE};
    StateStream writer = stream_writer(bytes.data, bytes.size);
    write_file(&writer, &contents, bytes.size);
    checksum(bytes.data + writer.used, bytes.data, writer.used);
    free(level);
    return bytes;
}

static bool check_frame(const uint8_t *bytes, size_t size, Contents *contents, Error *error)
{
    if (size == 0)
        return error_set_code(error, ERROR_INVALID, "it is empty");
    if (memcmp(bytes, magic, size < MAGIC_SIZE ? size : MAGIC_SIZE) != 0)
        return error_set_code(error, ERROR_INVALID, "it is not a Hawser replay");
    if (size < HEADER_SIZE + CHECKSUM_SIZE)
        return error_set_code(error, ERROR_INVALID, "it is cut short, at %zu bytes", size);
    StateStream header = stream_reader(bytes + MAGIC_SIZE, HEADER_SIZE - MAGIC_SIZE);
    const unsigned format = (unsigned)walk_word(&header, 0, FORMAT_SIZE);
    const size_t length = (size_t)walk_word(&header, 0, LENGTH_SIZE);
    contents->format = format;
    if (format > REPLAY_FORMAT)
        return error_set_code(error, ERROR_UNSUPPORTED,
                              "its format, %u, is newer than this Hawser's, %d: update Hawser",
                              format, REPLAY_FORMAT);
    if (size > REPLAY_BYTES_MAX)
        return error_set_code(error, ERROR_TOO_LARGE, "it is larger than the limit of %d bytes",
                              REPLAY_BYTES_MAX);
    if (size < length)
        return error_set_code(error, ERROR_INVALID, "it is cut short, at %zu of %zu bytes", size,
                              length);
    if (size > length)
        return error_set_code(error, ERROR_INVALID,
                              "it is damaged: it has %zu bytes, and should have %zu", size, length);
    if (sodium_init() < 0)
        return error_set(error, "libsodium could not start");
    uint8_t sum[CHECKSUM_SIZE];
    checksum(sum, bytes, size - CHECKSUM_SIZE);
    if (format == 0 || memcmp(sum, bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE) != 0)
        return error_set_code(error, ERROR_INVALID,
                              "it is damaged: it does not match its checksum");
    return true;
}

/* Sections that a later version added come last, and are skipped. */
static bool read_parts(StateStream *stream, Contents *contents, Error *error)
{
    uint32_t last = 0;
    while (stream->used < stream->size) {
        uint32_t tag = 0;
        uint32_t size = 0;
        stream_count(stream, &tag, UINT32_MAX);
        stream_count(stream, &size, UINT32_MAX);
        if (stream->failed || tag <= last || size > stream->size - stream->used)
            return error_set_code(error, ERROR_INVALID,
                                  "it is malformed: its sections are out of order or overrun");
        if (last + 1 < PART_END && tag != last + 1)
            break;
        StateStream section = stream_reader(stream->in + stream->used, size);
        stream->used += size;
        last = tag;
        if (tag >= PART_END)
            continue;
        walk_part(&section, (Part)tag, contents);
        if (section.failed || section.used != size)
            return error_set_code(error, ERROR_INVALID, "its %s section is malformed",
                                  part_names[tag]);
    }
    return last >= PART_END - 1 ||
           error_set_code(error, ERROR_INVALID, "it has no %s section", part_names[last + 1]);
}

static bool read_course(Contents *contents, bool own, Error *error)
{
    Course *course = (own ? level_bytes_read_own : level_bytes_read)(contents->level,
                                                                     contents->level_size, error);
    if (!course)
        return error_within(error, "its course");
    text_copy(course->name, NAME_SIZE, contents->name);
    text_copy(course->title, TITLE_SIZE, contents->title);
    contents->replay.course = course;
    if ((int)contents->seats != level_seats(&course->level))
        return error_set_code(error, ERROR_INVALID,
                              "its count of seats, %u, is not its course's, %d", contents->seats,
                              level_seats(&course->level));
    const uint32_t stages = game_stage_count(&course->level);
    return contents->replay.progress.stage <= stages ||
           error_set_code(error, ERROR_INVALID, "it claims %u splits, but its course has %u",
                          contents->replay.progress.stage, stages);
}

static bool read_replay(Replay *replay, const uint8_t *bytes, size_t size, bool own, Error *error)
{
    *replay = (Replay){0};
    Contents contents = {.seats = 1};
    if (!check_frame(bytes, size, &contents, error))
        return false;
    StateStream body = stream_reader(bytes + HEADER_SIZE, size - HEADER_SIZE - CHECKSUM_SIZE);
    if (!read_parts(&body, &contents, error) || !read_course(&contents, own, error)) {
        replay_destroy(&contents.replay);
        return false;
    }
    *replay = contents.replay;
    return true;
}

bool replay_read(Replay *replay, const uint8_t *bytes, size_t size, Error *error)
{
    return read_replay(replay, bytes, size, false, error);
}

bool replay_read_own(Replay *replay, const uint8_t *bytes, size_t size, Error *error)
{
    return read_replay(replay, bytes, size, true, error);
}
