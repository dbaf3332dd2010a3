#include "client/game/ghost.h"

#include "shared/base/memory.h"

#include <stdlib.h>

uint32_t ghost_clock_ticks(const RunState *state, const Level *level)
{
    /* A crane's clock waits for the first input. */
    return kit_game(level->kit) == GAME_CRANE
               ? (state->crane.clock_substeps + SUBSTEPS - 1) / SUBSTEPS
               : state->progress.ticks;
}

static bool check(const Replay *replay, CourseHash course, RunState *end, Error *error)
{
    if (!course_hash_equal(replay->course->hash, course))
        return error_set(error, "it is of another course");
    if (!replay->progress.finished)
        return error_set(error, "it does not finish");
    return replay_verify(replay, end, error);
}

Ghost *ghost_create(const Replay *replay, CourseHash course, Error *error)
{
    RunState end = {0};
    if (!check(replay, course, &end, error))
        return NULL;
    Ghost *ghost = allocate(1, sizeof *ghost);
    ghost->replay = *replay;
    ghost->replay.course = course_retain(replay->course);
    ghost->replay.track = input_track_copy(&replay->track);
    ghost->playback = playback_create(&ghost->replay);
    ghost->idle_ticks = end.progress.ticks - ghost_clock_ticks(&end, &replay->course->level);
    return ghost;
}

void ghost_destroy(Ghost *ghost)
{
    if (!ghost)
        return;
    playback_destroy(&ghost->playback);
    replay_destroy(&ghost->replay);
    free(ghost);
}

uint32_t ghost_time(const Ghost *ghost)
{
    return ghost ? ghost->replay.progress.time_ms : 0;
}

uint32_t ghost_split(const Ghost *ghost, const Progress *progress)
{
    if (!ghost || progress->stage == 0 || progress->stage > ghost->replay.progress.stage)
        return 0;
    return ghost->replay.splits[progress->stage - 1];
}

Rival ghost_at(const Ghost *ghost, double tick, RunState *state)
{
    tick += ghost->idle_ticks;
    const Playback *playback = &ghost->playback;
    const Level *level = &ghost->replay.course->level;
    Scene scene;
    playback_scene(playback, clamp(tick, 0, playback->end.ticks), &scene);
    *state = scene.focus;
    Rival rival = {.who.bot = ghost->replay.authors[0].bot,
                   .pose = game_pose(&scene.focus, 0, level)};
    playback_scene(playback, clamp(tick + 1, 0, playback->end.ticks), &scene);
    const Pose next = game_pose(&scene.focus, 0, level);
    if (next.teleports == rival.pose.teleports)
        rival.vel = vec_scale(vec_sub(next.pos, rival.pose.pos), TICK_HZ);
    return rival;
}
