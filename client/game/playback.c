#include "client/game/playback.h"

#include "client/game/local_run.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <stdlib.h>

enum { KEYFRAME_TICKS = TICK_HZ / 2, GEAR_MAX = 3 };

Playback playback_create(const Replay *replay)
{
    const uint32_t ticks = replay->progress.ticks;
    const Level *level = &replay->course->level;
    Playback playback = {.replay = replay,
                         .keyframes = allocate(ticks / KEYFRAME_TICKS + 1, sizeof(RunState))};
    RunState state;
    TrackPlayer player = track_player_start(&replay->track, level, ticks, &state);
    playback.keyframes[0] = state;
    for (uint32_t tick = 1, stage = 0; track_player_step(&player); tick++) {
        while (stage < state.progress.stage)
            playback.stage_ticks[stage++] = tick;
        if (tick % KEYFRAME_TICKS == 0)
            playback.keyframes[tick / KEYFRAME_TICKS] = state;
    }
    playback.end = state.progress;
    return playback;
}

void playback_destroy(Playback *playback)
{
    free(playback->keyframes);
}

static double playback_speed(const Playback *playback)
{
    return ldexp(1, playback->speed_step);
}

void playback_elapse(Playback *playback, double seconds)
{
    if (playback->paused)
        return;
    playback_seek(playback, playback->tick + seconds * playback_speed(playback) * TICK_HZ);
    playback->paused = playback->tick == playback->end.ticks;
}

void playback_toggle(Playback *playback)
{
    playback->paused = !playback->paused;
    if (!playback->paused && playback->tick == playback->end.ticks)
        playback->tick = 0;
}

void playback_seek(Playback *playback, double tick)
{
    playback->tick = clamp(tick, 0, playback->end.ticks);
}

void playback_step(Playback *playback, int direction)
{
    playback->paused = true;
    playback_seek(playback, direction > 0 ? floor(playback->tick) + 1 : ceil(playback->tick) - 1);
}

void playback_shift(Playback *playback, int direction)
{
    if (abs(playback->speed_step + direction) <= GEAR_MAX)
        playback->speed_step += direction;
}

void playback_scene(const Playback *playback, double tick, Scene *scene)
{
    const Replay *replay = playback->replay;
    const uint32_t whole = (uint32_t)tick;
    const RunState *keyframe = &playback->keyframes[whole / KEYFRAME_TICKS];
    LocalRun run = {
        .course = replay->course, .state = *keyframe, .ticks = keyframe->progress.ticks};
    while (run.ticks <= whole)
        local_run_step(&run, input_track_at(&replay->track, run.ticks));
    run.owed = tick - whole;
    local_run_scene(&run, scene);
    scene->focus_input = whole > 0 ? input_track_at(&replay->track, whole - 1) : (RunInput){0};
    scene->focus_who.bot = replay->authors[0].bot;
    for (int seat = 0; seat < scene_seats(scene); seat++) {
        PlayerInfo *player = &scene->focus_team[seat];
        player->bot = replay->authors[seat].bot;
        text_copy(player->name, sizeof player->name, replay->authors[seat].name);
    }
}
