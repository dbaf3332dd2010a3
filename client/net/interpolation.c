#include "client/net/interpolation.h"

/* Past the newest snapshot, motion is carried on for this many ticks, and then held. */
static const double extrapolation_max = 6;

static size_t index_of(uint32_t tick)
{
    return tick / SNAPSHOT_EVERY % SNAPSHOTS_KEPT;
}

static bool decode_others(TrackedEntities *others, const ReceivedSnapshot *baseline,
                          const Snapshot *snapshot, Protocol protocol)
{
    static const TrackedEntities nobody = {0};
    const TrackedEntities *before = baseline ? &baseline->others : &nobody;
    if (protocol.version >= 2)
        return dead_reckoning_decode(others, before, snapshot->baseline_age, snapshot->entities);
    return snapshot_delta_decode(&others->entities, &before->entities, snapshot->baseline_age,
                                 snapshot->entities);
}

SnapshotOutcome snapshot_buffer_add(SnapshotBuffer *snapshots, const Snapshot *snapshot,
                                    Protocol protocol, const Level *level)
{
    const uint32_t baseline_tick = snapshot->tick - snapshot->baseline_age;
    const ReceivedSnapshot *baseline =
        snapshot->baseline_age ? &snapshots->ring[index_of(baseline_tick)] : NULL;
    ReceivedSnapshot *received = &snapshots->ring[index_of(snapshot->tick)];
    if (snapshot->tick <= received->tick || received == baseline ||
        (baseline && baseline->tick != baseline_tick))
        return SNAPSHOT_UNUSABLE;

    received->tick = 0;
    received->has_followed = snapshot->has_followed && level;
    const ByteSpan state = snapshot->followed.state;
    if (!decode_others(&received->others, baseline, snapshot, protocol) ||
        (received->has_followed &&
         (snapshot->followed.crew.seat >= level_seats(level) ||
          !game_load(&received->followed_state, level, true, state.bytes, state.size))))
        return SNAPSHOT_MALFORMED;
    received->tick = snapshot->tick;
    received->round = snapshot->round;
    received->followed = snapshot->followed;
    received->followed.state = (ByteSpan){0};
    if (received->tick > snapshots->newest)
        snapshots->newest = received->tick;
    return SNAPSHOT_ADDED;
}

const ReceivedSnapshot *snapshot_buffer_newest(const SnapshotBuffer *snapshots)
{
    return &snapshots->ring[index_of(snapshots->newest)];
}

/* The nearest snapshot of the round at or before `tick`, or (`way` -1) at or after it. */
static const ReceivedSnapshot *nearest(const SnapshotBuffer *snapshots, uint8_t round, double tick,
                                       double way)
{
    const ReceivedSnapshot *best = NULL;
    for (const ReceivedSnapshot *received = snapshots->ring;
         received < snapshots->ring + SNAPSHOTS_KEPT; received++)
        if (received->tick != 0 && received->round == round && (tick - received->tick) * way >= 0 &&
            (!best || ((double)received->tick - best->tick) * way > 0))
            best = received;
    return best;
}

/* Entities mostly keep their order, so the search starts where the last one ended. */
static const EntityState *find(const EntityList *entities, uint16_t slot, uint32_t *hint)
{
    for (uint32_t tried = 0; tried < entities->count; tried++) {
        const EntityState *entity = &entities->runs[(*hint)++ % entities->count];
        if (entity->slot == slot)
            return entity;
    }
    return NULL;
}

static Rival blend_rival(const EntityState *from, const EntityState *to, double share,
                         double seconds)
{
    const Pose early = entity_pose(from);
    const Pose late = entity_pose(to);
    Rival rival = {.who = {.slot = from->slot}, .pose = share < 0.5 ? early : late};
    if (early.teleports != late.teleports)
        return rival;
    rival.pose.pos = vec_lerp(early.pos, late.pos, share);
    rival.vel = vec_scale(vec_sub(late.pos, early.pos), 1 / seconds);
    /* An anchor that moved a little is being carried; one that moved far is another anchor. */
    if (early.attached && late.attached && vec_distance(early.anchor, late.anchor) < 2)
        rival.pose.anchor = vec_lerp(early.anchor, late.anchor, share);
    return rival;
}

void scene_set_crew(Scene *scene, const Crew *crew)
{
    scene->focus_seat = crew->seat;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        scene->focus_team[seat].slot = seat < crew->count ? crew->slots[seat] : NO_SLOT;
}

static void sample_followed(const ReceivedSnapshot *from, const ReceivedSnapshot *to, double share,
                            const Level *level, Scene *scene)
{
    const ReceivedSnapshot *shown = share < 1 ? from : to;
    if (!shown->has_followed)
        return;
    scene->has_focus = true;
    scene->focus_who.slot = shown->followed.slot;
    scene->focus_input = shown->followed.input;
    scene_set_crew(scene, &shown->followed.crew);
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

void interpolate_scene(const SnapshotBuffer *snapshots, uint8_t round, const Level *level,
                       Scene *scene)
{
    const ReceivedSnapshot *from = nearest(snapshots, round, scene->tick, 1);
    const ReceivedSnapshot *to = nearest(snapshots, round, floor(scene->tick) + 1, -1);
    if (from && !to) {
        scene->extrapolated = true;
        to = from;
        from = nearest(snapshots, round, to->tick - 1, 1);
    }
    if (!to)
        return;
    from = from ? from : to;
    const double span = max_real(to->tick - from->tick, 1);
    const double share = clamp(scene->tick - from->tick, 0, span + extrapolation_max) / span;

    uint32_t hint = 0;
    for (uint32_t i = 0; i < from->others.entities.count; i++) {
        const EntityState *early = &from->others.entities.runs[i];
        const EntityState *late = find(&to->others.entities, early->slot, &hint);
        scene->rivals[scene->rival_count++] =
            blend_rival(early, late ? late : early, share, span * TICK_SECONDS);
    }
    sample_followed(from, to, share, level, scene);
}
