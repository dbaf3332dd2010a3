#include "server/broadcast/recorder.h"

#include "server/room/heat.h"
#include "server/settings.h"
#include "shared/course/meta.h"
#include "shared/course/state_size.h"

#include <stdlib.h>
#include <string.h>

/* A run that is no older than this still has all its inputs in its history. */
enum { WHOLE_HISTORY_TICKS = RUN_HISTORY - RUN_BUFFER };

_Static_assert((int)BROADCAST_RUNS_MAX <= SEGMENT_CLIPS_MAX, "each run on air has a clip");
_Static_assert(WHOLE_HISTORY_TICKS + INPUT_WINDOW + SEGMENT_TICKS <= CLIP_TICKS_MAX,
               "a run that catches up fits its clip");

/* What a clip of the open segment is made from. */
typedef struct {
    MemberRef member;
    uint32_t runs_begun; /* the member's, which tells this run from its next */
    InputLog inputs;
    uint8_t *state;
} ClipSource;

/* A run that was on air as the last segment ended. */
typedef struct {
    uint32_t serial, runs_begun, run;
} CarriedRun;

struct Recorder {
    const Room *room;
    uint32_t runs_max, last_run;
    uint32_t round_version, roster_version; /* the room's, as last seen */
    bool holds_players;
    Course *course;
    Segment segment;
    ClipSource sources[SEGMENT_CLIPS_MAX];
    CarriedRun carried[SEGMENT_CLIPS_MAX];
    uint32_t carried_count;
};

void recorded_segment_clear(RecordedSegment *segment)
{
    free(segment->bytes.data);
    course_release(segment->course);
    *segment = (RecordedSegment){0};
}

/* A team's run is recorded through the first of its members. */
static bool stands_for_run(Member *member)
{
    if (!member || !member->has_run)
        return false;
    for (int seat = 0; seat < member->run_seat; seat++)
        if (member_in_seat(member, seat))
            return false;
    return true;
}

static void open_clip(Clip *clip, ClipSource *source, Member *member)
{
    clip->opens = true;
    for (int seat = 0; seat < clip->seats; seat++) {
        const Member *player = member_in_seat(member, seat);
        clip->players[seat] = player ? member_shown_info(player) : (PlayerInfo){.slot = NO_SLOT};
    }
    if (clip->first == 0)
        return;
    uint8_t state[TEAM_STATE_BYTES_MAX];
    const size_t size =
        game_save(&member->run->confirmed, room_level(member->room), false, state, sizeof state);
    source->state = bytes_copy(state, size).data;
    clip->state = (ByteSpan){source->state, size};
}

/* 0 if the run is new on air. */
static uint32_t carried_id(const Recorder *recorder, const Member *member)
{
    for (uint32_t i = 0; i < recorder->carried_count; i++)
        if (recorder->carried[i].serial == member->serial &&
            recorder->carried[i].runs_begun == member->runs_begun)
            return recorder->carried[i].run;
    return 0;
}

/* Takes what the run has confirmed since the last call. */
static void extend_clip(Clip *clip, ClipSource *source, const Member *member)
{
    const Run *run = member->run;
    const Progress *progress = &run->confirmed.progress;
    clip->entrant = member->entry.entrant;
    clip->place = member->rank.place;
    clip->points = member->points;
    if (clip->first + clip->ticks == progress->ticks)
        return;
    for (; clip->first + clip->ticks < progress->ticks; clip->ticks++) {
        RunInput input = {0};
        for (int seat = 0; seat < clip->seats; seat++)
            input.seats[seat] = run_input_at(run, seat, clip->first + clip->ticks);
        input_log_add(&source->inputs, clip->ticks, input, clip->seats);
    }
    clip->finishes = progress->finished;
    if (!clip->finishes)
        return;
    clip->time_ms = progress->time_ms;
    clip->hash = game_hash(&run->confirmed, room_level(member->room));
}

/* `id` is 0 for a run that is new on air. If the segment is full, the run waits for the next. */
static void add_clip(Recorder *recorder, Member *member, uint32_t id)
{
    Segment *segment = &recorder->segment;
    if (segment->clip_count == SEGMENT_CLIPS_MAX)
        return;
    const Run *run = member->run;
    const Progress *progress = &run->confirmed.progress;
    const bool from_start = id == 0 && progress->ticks <= WHOLE_HISTORY_TICKS &&
                            (!progress->finished || member->result_tick > segment->tick);
    ClipSource *source = &recorder->sources[segment->clip_count];
    Clip *clip = &segment->clips[segment->clip_count++];
    *source = (ClipSource){.member = member_ref(member), .runs_begun = member->runs_begun};
    *clip = (Clip){.run = id != 0 ? id : ++recorder->last_run,
                   .start = run->start,
                   .first = from_start ? 0 : progress->ticks,
                   .seats = (uint8_t)run->seat_count};
    if (id == 0 || segment->key)
        open_clip(clip, source, member);
    extend_clip(clip, source, member);
    recorder->holds_players |= member_has_client(member);
}

/* The lowest goes on air first. */
static uint32_t precedence(const Member *member)
{
    const bool over = member->run->confirmed.progress.finished || member->entry.settled;
    return member->rank.place > 0 ? (uint32_t)over << 16 | member->rank.place : UINT32_MAX;
}

static void add_leaders(Recorder *recorder)
{
    const Room *room = recorder->room;
    Member *leaders[BROADCAST_RUNS_MAX + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i < room->member_count; i++) {
        Member *member = room->members[i];
        if (!stands_for_run(member))
            continue;
        uint32_t at = count;
        for (; at > 0 && precedence(member) < precedence(leaders[at - 1]); at--)
            leaders[at] = leaders[at - 1];
        leaders[at] = member;
        count += count < recorder->runs_max;
    }
    for (uint32_t i = 0; i < count; i++)
        add_clip(recorder, leaders[i], carried_id(recorder, leaders[i]));
}

static bool is_on_air(const Recorder *recorder, const Member *member)
{
    for (uint32_t i = 0; i < recorder->segment.clip_count; i++)
        if (!recorder->segment.clips[i].replaced &&
            recorder->sources[i].member.serial == member->serial)
            return true;
    return false;
}

/* While there is room, a newcomer need not wait for the next segment. */
static void add_newcomers(Recorder *recorder)
{
    const Room *room = recorder->room;
    uint32_t count = 0;
    for (uint32_t i = 0; i < recorder->segment.clip_count; i++)
        count += !recorder->segment.clips[i].replaced;
    for (uint32_t i = 0; i < room->member_count && count < recorder->runs_max; i++)
        if (stands_for_run(room->members[i]) && !is_on_air(recorder, room->members[i])) {
            add_clip(recorder, room->members[i], 0);
            count++;
        }
}

static void extend_clips(Recorder *recorder)
{
    for (uint32_t i = 0, count = recorder->segment.clip_count; i < count; i++) {
        Clip *clip = &recorder->segment.clips[i];
        ClipSource *source = &recorder->sources[i];
        if (clip->replaced)
            continue;
        Member *member = member_find(recorder->room, source->member);
        const bool has_run = stands_for_run(member);
        clip->replaced = !has_run || member->runs_begun != source->runs_begun;
        if (!clip->replaced)
            extend_clip(clip, source, member);
        else if (has_run)
            add_clip(recorder, member, 0);
    }
}

static void note_round(Recorder *recorder)
{
    recorder->round_version = recorder->room->round_version;
    recorder->segment.round = heat_room_round(recorder->room);
    recorder->segment.ranked = recorder->room->ranking.table.ranked;
}

static void note_course(Recorder *recorder)
{
    const Course *course = room_course(recorder->room)->course;
    if (course == recorder->course)
        return;
    course_release(recorder->course);
    recorder->course = course_retain(course);
    const Bytes meta = course_meta_write(course);
    recorder->segment.meta = course_hash_of(meta.data, meta.size);
    free(meta.data);
}

static void drop_clips(Recorder *recorder)
{
    for (uint32_t i = 0; i < recorder->segment.clip_count; i++) {
        input_log_clear(&recorder->sources[i].inputs);
        free(recorder->sources[i].state);
    }
    recorder->segment.clip_count = 0;
    recorder->holds_players = false;
}

static void begin_segment(Recorder *recorder, bool new_round)
{
    Segment *segment = &recorder->segment;
    drop_clips(recorder);
    if (new_round)
        recorder->carried_count = 0;
    segment->key = new_round || segment->number % SEGMENT_KEY_EVERY == 0;
    recorder->roster_version = recorder->room->roster_version;
    note_round(recorder);
    note_course(recorder);
    add_leaders(recorder);
}

static RecordedSegment end_segment(Recorder *recorder)
{
    Segment *segment = &recorder->segment;
    recorder->carried_count = 0;
    for (uint32_t i = 0; i < segment->clip_count; i++) {
        const ClipSource *source = &recorder->sources[i];
        Clip *clip = &segment->clips[i];
        clip->inputs = (ByteSpan){source->inputs.bytes, source->inputs.size};
        if (!clip->replaced)
            recorder->carried[recorder->carried_count++] =
                (CarriedRun){source->member.serial, source->runs_begun, clip->run};
    }
    const RecordedSegment ended = {segment_encode(segment), course_retain(recorder->course),
                                   segment->meta};
    segment->number++;
    segment->tick += segment->ticks;
    segment->ticks = 0;
    return ended;
}

/* The tick that began the round is the first of the new segment. */
static bool change_round(Recorder *recorder, RecordedSegment *ended)
{
    Segment *segment = &recorder->segment;
    const bool had_ticks = segment->ticks > 0;
    for (uint32_t i = 0; i < segment->clip_count; i++)
        segment->clips[i].replaced = true;
    if (had_ticks)
        *ended = end_segment(recorder);
    begin_segment(recorder, true);
    segment->ticks = 1;
    return had_ticks;
}

bool recorder_update(Recorder *recorder, RecordedSegment *ended)
{
    const Room *room = recorder->room;
    Segment *segment = &recorder->segment;
    if (room->round != segment->round.number ||
        !course_hash_equal(room_course(room)->course->hash, segment->round.hash))
        return change_round(recorder, ended);
    extend_clips(recorder);
    if (recorder->roster_version != room->roster_version)
        add_newcomers(recorder);
    recorder->roster_version = room->roster_version;
    const bool is_full = ++segment->ticks == SEGMENT_TICKS;
    if (is_full || recorder->round_version != room->round_version)
        note_round(recorder);
    if (!is_full)
        return false;
    *ended = end_segment(recorder);
    begin_segment(recorder, false);
    return true;
}

Recorder *recorder_create(const Room *room, uint32_t runs_max)
{
    Recorder *recorder = allocate(1, sizeof *recorder);
    recorder->room = room;
    recorder->runs_max = runs_max;
    recorder->segment.tick = room->tick;
    begin_segment(recorder, true);
    return recorder;
}

void recorder_destroy(Recorder *recorder)
{
    drop_clips(recorder);
    course_release(recorder->course);
    free(recorder);
}

void recorder_set_runs_max(Recorder *recorder, uint32_t runs_max)
{
    recorder->runs_max = runs_max;
}

bool recorder_holds_players(const Recorder *recorder)
{
    return recorder->holds_players;
}
