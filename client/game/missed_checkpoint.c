#include "client/game/missed_checkpoint.h"

static const double notice_seconds = 5;

/* A fast racer crosses a thin finish between two frames. */
static bool meets_finish(const Geometry *geometry, Vec2 from, Vec2 to)
{
    if (!geometry_is_clear(geometry, 1 << ROLE_FINISH, to, RACER_RADIUS))
        return true;
    const Cast path = {from, vec_unit(vec_sub(to, from)), vec_distance(from, to), RACER_RADIUS};
    return path.range > 0 && geometry_cast(geometry, 1 << ROLE_FINISH, &path).shape != NULL;
}

/* A lap begins at its finish, or just behind it. */
static bool is_setting_out(const Geometry *geometry, const Progress *progress, Vec2 pos)
{
    const double lap_start_metres = 10;
    return progress->stage == 0 && vec_distance(pos, geometry->start) < lap_start_metres;
}

uint32_t missed_checkpoint_update(MissedCheckpoint *missed, const RunState *state, int seat,
                                  const Level *level, double now)
{
    const Geometry *geometry = &level->geometry;
    const Progress *progress = &state->progress;
    if (kit_game(level->kit) != GAME_RACE || progress->stage >= geometry->checkpoint_count) {
        *missed = (MissedCheckpoint){0};
        return 0;
    }
    const Pose pose = game_pose(state, seat, level);
    const bool continues =
        missed->progress.ticks > 0 && progress->ticks >= missed->progress.ticks &&
        progress->stage == missed->progress.stage && pose.teleports == missed->pose.teleports;
    if (!continues)
        missed->until = 0;
    if (!is_setting_out(geometry, progress, pose.pos) &&
        meets_finish(geometry, continues ? missed->pose.pos : pose.pos, pose.pos))
        missed->until = now + notice_seconds;
    missed->pose = pose;
    missed->progress = *progress;
    return now < missed->until ? progress->stage + 1 : 0;
}
