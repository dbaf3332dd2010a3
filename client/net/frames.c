#include "client/net/frames.h"

/* Past the newest snapshot, motion is carried on for this many ticks, and then held. */
static const double extrapolation_max = 6;

static size_t index_of(uint32_t tick)
{
    return tick / SNAPSHOT_EVERY % FRAMES_MAX;
}

FrameOutcome frames_add(Frames *frames, const Snapshot *snapshot, const Level *level)
{
    static const Crowd nobody = {0};
    const uint32_t baseline_tick = snapshot->tick - snapshot->baseline_age;
    const Frame *baseline = snapshot->baseline_age ? &frames->ring[index_of(baseline_tick)] : NULL;
    Frame *frame = &frames->ring[index_of(snapshot->tick)];
    if (snapshot->tick <= frame->tick || frame == baseline ||
        (baseline && baseline->tick != baseline_tick))
        return FRAME_UNUSABLE;

    frame->tick = 0;
    frame->has_followed = snapshot->has_followed && level;
    const Blob state = snapshot->followed.state;
    if (!crowd_decode(&frame->crowd, baseline ? &baseline->crowd : &nobody, snapshot->baseline_age,
                      snapshot->crowd) ||
        (frame->has_followed &&
         !game_load(&frame->followed_state, level, true, state.bytes, state.size)))
        return FRAME_MALFORMED;
    frame->tick = snapshot->tick;
    frame->round = snapshot->round;
    frame->followed = snapshot->followed;
    frame->followed.state = (Blob){0};
    if (frame->tick > frames->newest)
        frames->newest = frame->tick;
    return FRAME_ADDED;
}

const Frame *frames_newest(const Frames *frames)
{
    return &frames->ring[index_of(frames->newest)];
}

/* The nearest frame of the round at or before `tick`, or (`way` -1) at or after it. */
static const Frame *nearest(const Frames *frames, uint8_t round, double tick, double way)
{
    const Frame *best = NULL;
    for (const Frame *frame = frames->ring; frame < frames->ring + FRAMES_MAX; frame++)
        if (frame->tick != 0 && frame->round == round && (tick - frame->tick) * way >= 0 &&
            (!best || ((double)frame->tick - best->tick) * way > 0))
            best = frame;
    return best;
}

/* Crowds mostly keep their order, so the search starts where the last one ended. */
static const Sighting *find(const Crowd *crowd, uint16_t slot, uint32_t *hint)
{
    for (uint32_t tried = 0; tried < crowd->count; tried++) {
        const Sighting *sighting = &crowd->runs[(*hint)++ % crowd->count];
        if (sighting->slot == slot)
            return sighting;
    }
    return NULL;
}

static Rival blend_rival(const Sighting *from, const Sighting *to, double share, double seconds)
{
    const Pose early = sighting_pose(from);
    const Pose late = sighting_pose(to);
    Rival rival = {.who = {.slot = from->slot}, .pose = share < 0.5 ? early : late};
    if (early.jumps != late.jumps)
        return rival;
    rival.pose.pos = vec_lerp(early.pos, late.pos, share);
    rival.vel = vec_scale(vec_sub(late.pos, early.pos), 1 / seconds);
    /* An anchor that moved a little is being carried; one that moved far is another anchor. */
    if (early.attached && late.attached && vec_distance(early.anchor, late.anchor) < 2)
        rival.pose.anchor = vec_lerp(early.anchor, late.anchor, share);
    return rival;
}

static void sample_followed(const Frame *from, const Frame *to, double share, const Level *level,
                            Scene *scene)
{
    const Frame *shown = share < 1 ? from : to;
    if (!shown->has_followed)
        return;
    scene->has_focus = true;
    scene->focus_who.slot = shown->followed.slot;
    scene->focus_input = shown->followed.input;
    scene->focus_tick = scene->tick;
    scene->focus = shown->followed_state;
    if (!from->has_followed || !to->has_followed || from->followed.slot != to->followed.slot ||
        from->followed.start != to->followed.start)
        return;
    if (shown == from)
        game_blend(&scene->focus, &to->followed_state, share, level);
    else
        game_blend(&scene->focus, &from->followed_state, 1 - share, level);
}

void frames_sample(const Frames *frames, uint8_t round, const Level *level, Scene *scene)
{
    const Frame *from = nearest(frames, round, scene->tick, 1);
    const Frame *to = nearest(frames, round, floor(scene->tick) + 1, -1);
    if (from && !to) {
        scene->extrapolated = true;
        to = from;
        from = nearest(frames, round, to->tick - 1, 1);
    }
    if (!to)
        return;
    from = from ? from : to;
    const double span = greater(to->tick - from->tick, 1);
    const double share = clamp(scene->tick - from->tick, 0, span + extrapolation_max) / span;

    uint32_t hint = 0;
    for (uint32_t i = 0; i < from->crowd.count; i++) {
        const Sighting *early = &from->crowd.runs[i];
        const Sighting *late = find(&to->crowd, early->slot, &hint);
        scene->rivals[scene->rival_count++] =
            blend_rival(early, late ? late : early, share, span * TICK_SECONDS);
    }
    sample_followed(from, to, share, level, scene);
}
