#include "client/net/broadcast/segment_player.h"

#include <stdlib.h>
#include <string.h>

static void destroy_run(AiredRun *run)
{
    if (run)
        input_track_destroy(&run->inputs);
    free(run);
}

void segment_player_clear(SegmentPlayer *player)
{
    while (player->count > 0)
        destroy_run(player->runs[--player->count]);
}

static int seat_in(const Clip *clip, const char *name)
{
    for (int seat = 0; name[0] && seat < clip->seats; seat++)
        if (strcmp(clip->players[seat].name, name) == 0)
            return seat;
    return -1;
}

int aired_run_seat(const AiredRun *run, const char *name)
{
    return seat_in(&run->clip, name);
}

/* Takes the run that `clip` goes on with out of the player. NULL if there is none. */
static AiredRun *take_run(SegmentPlayer *player, const Clip *clip)
{
    for (int i = 0; i < player->count; i++) {
        AiredRun *run = player->runs[i];
        if (run && run->clip.run == clip->run && run->stepped == clip->first) {
            player->runs[i] = NULL;
            return run;
        }
    }
    return NULL;
}

/* Sets the run to the server's state. `run` may be NULL, and so is the result if the state is not
 * one of this level. */
static AiredRun *open_run(const SegmentPlayer *player, AiredRun *run, const Clip *clip)
{
    const Level *level = player->level;
    RunState state;
    game_start(&state, level);
    if (clip->first > 0 && !game_load(&state, level, false, clip->state.bytes, clip->state.size)) {
        destroy_run(run);
        return NULL;
    }
    if (run && game_hash(&run->state, level) == game_hash(&state, level))
        return run;
    if (run)
        player->listener(player->context, RUN_DIVERGED, run);
    else
        run = allocate(1, sizeof *run);
    run->state = run->before = state;
    run->shown = run->stepped = clip->first;
    return run;
}

static void take_clip(AiredRun *run, const Clip *clip)
{
    Clip kept = *clip;
    kept.inputs = kept.state = (ByteSpan){0};
    if (!clip->opens)
        memcpy(kept.players, run->clip.players, sizeof kept.players);
    run->clip = kept;
    input_track_destroy(&run->inputs);
    run->inputs = clip_inputs(clip);
}

void segment_player_enter(SegmentPlayer *player, const Segment *segment, const Level *level)
{
    if (level != player->level)
        segment_player_clear(player);
    player->level = level;
    AiredRun *runs[SEGMENT_CLIPS_MAX];
    int count = 0;
    for (uint32_t i = 0; i < segment->clip_count; i++) {
        const Clip *clip = &segment->clips[i];
        if (clip->seats != level_seats(level) ||
            (player->only && clip->opens && seat_in(clip, player->only) < 0))
            continue;
        AiredRun *run = take_run(player, clip);
        if (clip->opens)
            run = open_run(player, run, clip);
        if (run) {
            take_clip(run, clip);
            runs[count++] = run;
        }
    }
    segment_player_clear(player);
    for (; player->count < count; player->count++)
        player->runs[player->count] = runs[player->count];
    player->tick = segment->tick;
    player->ticks = segment->ticks;
    player->share = 0;
}

/* How many of the clip's ticks are due. They are spread over the segment, so that a run whose
 * inputs came late slows down and catches up, and does not jump. */
static double ticks_due(const SegmentPlayer *player, const Clip *clip)
{
    const double begin = clamp((double)clip->start - player->tick, 0, player->ticks);
    const double span = player->ticks - begin;
    if (player->share >= 1 || span <= 0)
        return player->share >= 1 ? clip->ticks : 0;
    const bool ends = clip->finishes || clip->replaced;
    const double rate = max_real(clip->ticks / span, ends ? 1 : 0);
    return clamp((player->share * player->ticks - begin) * rate, 0, clip->ticks);
}

static uint32_t mishaps_of(const RunState *state, const Level *level)
{
    return kit_game(level->kit) == GAME_CRANE ? state->crane.strikes : state->race.respawns;
}

static void step(const SegmentPlayer *player, AiredRun *run)
{
    const Level *level = player->level;
    const Clip *clip = &run->clip;
    run->before = run->state;
    run->input = input_track_at(&run->inputs, run->stepped - clip->first);
    game_step(&run->state, run->input, level);
    run->stepped++;
    if (mishaps_of(&run->state, level) > mishaps_of(&run->before, level))
        player->listener(player->context, RUN_MISHAP, run);
    if (!clip->finishes || run->stepped < clip->first + clip->ticks)
        return;
    const Progress *progress = &run->state.progress;
    const bool agrees = progress->finished && progress->time_ms == clip->time_ms &&
                        game_hash(&run->state, level) == clip->hash;
    player->listener(player->context, agrees ? RUN_FINISHED : RUN_DIVERGED, run);
}

void segment_player_advance(SegmentPlayer *player, double share)
{
    /* A tick at a time, so that the listener hears of things in their order. */
    while (player->share < min_real(share, 1)) {
        player->share = min_real(player->share + 1.0 / SEGMENT_TICKS, min_real(share, 1));
        for (int i = 0; i < player->count; i++) {
            AiredRun *run = player->runs[i];
            run->shown = run->clip.first + ticks_due(player, &run->clip);
            while (run->stepped < run->shown)
                step(player, run);
        }
    }
}
