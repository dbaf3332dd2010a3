#include "protocol/broadcast/segment.h"

#include "shared/course/sections.h"
#include "shared/course/state_size.h"
#include "shared/replay/replay_inputs.h"

#include <string.h>

static const uint8_t magic[4] = {'H', 'W', 'S', 'G'};

/* The range in the format. It stays as it is when the enum grows. */
enum { FORMAT_PHASE_MAX = 4 };

enum { CLIP_INPUT_BYTES_MAX = CLIP_TICKS_MAX * SEATS_MAX * INPUT_CHANGE_BYTES_MAX };

static void code_bytes(StateStream *stream, uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        stream_byte(stream, &bytes[i], UINT8_MAX);
}

static void code_short(StateStream *stream, uint16_t *value, uint16_t max)
{
    uint32_t wide = *value;
    stream_count(stream, &wide, max);
    *value = (uint16_t)wide;
}

/* One byte, from its lowest bit. */
static void code_flags(StateStream *stream, bool *const *flags, size_t count)
{
    uint8_t byte = 0;
    for (size_t i = 0; i < count; i++)
        byte |= (uint8_t)(*flags[i] << i);
    stream_byte(stream, &byte, (uint8_t)((1U << count) - 1));
    for (size_t i = 0; i < count; i++)
        *flags[i] = byte >> i & 1;
}

static void code_span(StateStream *stream, ByteSpan *span, uint32_t max)
{
    Bytes bytes = {(uint8_t *)span->bytes, span->size};
    section_span(stream, &bytes);
    stream->failed |= bytes.size > max;
    *span = (ByteSpan){bytes.data, bytes.size};
}

static void code_hash(StateStream *stream, uint64_t *hash)
{
    uint64_t coded = 0;
    for (unsigned shift = 0; shift < 64; shift += 8) {
        uint8_t byte = (uint8_t)(*hash >> shift);
        stream_byte(stream, &byte, UINT8_MAX);
        coded |= (uint64_t)byte << shift;
    }
    *hash = coded;
}

static void code_player(StateStream *stream, PlayerInfo *player)
{
    code_short(stream, &player->slot, NO_SLOT);
    stream_bool(stream, &player->bot);
    section_text(stream, player->name, sizeof player->name);
    stream_byte(stream, &player->outfit.dye, UINT8_MAX);
    stream_byte(stream, &player->outfit.hat, UINT8_MAX);
    stream_byte(stream, &player->outfit.wake, UINT8_MAX);
    if (stream->mode == STREAM_READ)
        player->outfit = outfit_checked(player->outfit);
}

static bool read_inputs(const Clip *clip, InputTrack *track)
{
    StateStream reader = stream_reader(clip->inputs.bytes, clip->inputs.size);
    replay_inputs_read(&reader, clip->seats, clip->ticks, track);
    return !reader.failed;
}

static void code_clip(StateStream *stream, Clip *clip)
{
    bool *const flags[] = {&clip->opens, &clip->finishes, &clip->entrant, &clip->replaced};
    code_flags(stream, flags, COUNT_OF(flags));
    stream_count(stream, &clip->run, UINT32_MAX);
    stream_count(stream, &clip->start, UINT32_MAX);
    stream_count(stream, &clip->first, UINT32_MAX - CLIP_TICKS_MAX);
    stream_count(stream, &clip->ticks, CLIP_TICKS_MAX);
    stream_byte(stream, &clip->seats, SEATS_MAX);
    code_short(stream, &clip->place, UINT16_MAX);
    code_short(stream, &clip->points, UINT16_MAX);
    stream->failed |= clip->run == 0 || clip->seats == 0 || clip->seats > SEATS_MAX;
    for (int seat = 0; clip->opens && !stream->failed && seat < clip->seats; seat++)
        code_player(stream, &clip->players[seat]);
    if (clip->opens && clip->first > 0) {
        code_span(stream, &clip->state, TEAM_STATE_BYTES_MAX);
        stream->failed |= clip->state.size == 0;
    }
    code_span(stream, &clip->inputs, CLIP_INPUT_BYTES_MAX);
    if (clip->finishes) {
        stream_count(stream, &clip->time_ms, UINT32_MAX);
        code_hash(stream, &clip->hash);
        stream->failed |= clip->ticks == 0;
    }
}

static void code_round(StateStream *stream, Round *round)
{
    uint8_t phase = (uint8_t)round->phase;
    stream_byte(stream, &round->number, UINT8_MAX);
    code_bytes(stream, round->hash.bytes, COURSE_HASH_SIZE);
    section_text(stream, round->room, sizeof round->room);
    section_text(stream, round->course, sizeof round->course);
    section_text(stream, round->title, sizeof round->title);
    stream_byte(stream, &phase, FORMAT_PHASE_MAX);
    round->phase = (Phase)phase;
    stream_count(stream, &round->phase_tick, UINT32_MAX);
    stream_count(stream, &round->heat_start, UINT32_MAX);
    stream_byte(stream, &round->heat, UINT8_MAX);
    stream_byte(stream, &round->cup_size, UINT8_MAX);
}

/* All that follows the magic and the format. */
static void code_body(StateStream *stream, Segment *segment)
{
    bool *const flags[] = {&segment->key, &segment->round.host_starts};
    code_flags(stream, flags, COUNT_OF(flags));
    stream_count(stream, &segment->number, UINT32_MAX - 1);
    stream_count(stream, &segment->tick, UINT32_MAX - SEGMENT_TICKS);
    stream_count(stream, &segment->ticks, SEGMENT_TICKS);
    code_round(stream, &segment->round);
    code_bytes(stream, segment->meta.bytes, COURSE_HASH_SIZE);
    code_short(stream, &segment->ranked, UINT16_MAX);
    stream_count(stream, &segment->clip_count, SEGMENT_CLIPS_MAX);
    stream->failed |= segment->clip_count > SEGMENT_CLIPS_MAX ||
                      (segment->number % SEGMENT_KEY_EVERY == 0 && !segment->key);
    for (uint32_t i = 0; !stream->failed && i < segment->clip_count; i++) {
        code_clip(stream, &segment->clips[i]);
        stream->failed |= segment->key && !segment->clips[i].opens;
    }
}

static size_t write_segment(Segment *segment, uint8_t *out, size_t size)
{
    StateStream stream = stream_writer(out, size);
    for (size_t i = 0; i < sizeof magic; i++)
        stream_byte(&stream, &(uint8_t){magic[i]}, UINT8_MAX);
    stream_count(&stream, &(uint32_t){SEGMENT_FORMAT}, UINT32_MAX);
    code_body(&stream, segment);
    return stream.failed ? 0 : stream.used;
}

Bytes segment_encode(Segment *segment)
{
    const size_t size = write_segment(segment, NULL, SEGMENT_BYTES_MAX);
    if (size == 0)
        return (Bytes){0};
    uint8_t *data = allocate(size, 1);
    return (Bytes){data, write_segment(segment, data, size)};
}

static bool clips_are_sound(const Segment *segment)
{
    bool sound = true;
    for (uint32_t i = 0; sound && i < segment->clip_count; i++) {
        InputTrack track = {0};
        sound = read_inputs(&segment->clips[i], &track);
        input_track_destroy(&track);
        for (uint32_t k = 0; k < i; k++)
            sound = sound && segment->clips[k].run != segment->clips[i].run;
    }
    return sound;
}

bool segment_decode(Segment *segment, ByteSpan bytes, Error *error)
{
    memset(segment, 0, sizeof *segment);
    if (bytes.size > SEGMENT_BYTES_MAX)
        return error_set_code(error, ERROR_TOO_LARGE, "the segment is over %d MiB",
                              SEGMENT_BYTES_MAX >> 20);
    if (bytes.size < sizeof magic || memcmp(bytes.bytes, magic, sizeof magic) != 0)
        return error_set_code(error, ERROR_INVALID, "that is no segment of a Hawser broadcast");
    StateStream stream = stream_reader(bytes.bytes + sizeof magic, bytes.size - sizeof magic);
    uint32_t format = 0;
    stream_count(&stream, &format, UINT32_MAX);
    if (format > SEGMENT_FORMAT)
        return error_set_code(error, ERROR_UNSUPPORTED,
                              "the broadcast has format %u, which needs a newer Hawser", format);
    code_body(&stream, segment);
    if (format == SEGMENT_FORMAT && !stream.failed && stream.used == stream.size &&
        clips_are_sound(segment))
        return true;
    segment->clip_count = 0;
    return error_set_code(error, ERROR_INVALID, "the segment is damaged");
}

InputTrack clip_inputs(const Clip *clip)
{
    InputTrack track = {0};
    read_inputs(clip, &track);
    return track;
}
