#include "client/game/game_events.h"

enum { LEAP_TICKS = TICK_HZ / 2 };

static const Vec2 upward = {0, 1};
static const double softest_landing = 3, hardest_landing = 25; /* m/s */

typedef struct {
    EventDetector *detector;
    uint32_t tick;
    GameEvents events;
} Report;

/* The same kind again within this many ticks is taken for the same event. */
static uint32_t echo_ticks(GameEventKind kind)
{
    if (kind == GAME_EVENT_LATCH || kind == GAME_EVENT_SEAT || kind == GAME_EVENT_SCUFF)
        return TICK_HZ;
    return kind == GAME_EVENT_FINISH ? 10 * TICK_HZ : 4;
}

static void note(Report *report, GameEventKind kind, Vec2 pos, Vec2 way, double strength)
{
    uint32_t *quiet_until = &report->detector->quiet_until[kind];
    if (report->tick < *quiet_until)
        return;
    *quiet_until = report->tick + echo_ticks(kind);
    report->events.items[report->events.count++] =
        (GameEvent){kind, pos, way, clamp(strength, 0, 1)};
}

static Vec2 hook_of(const Racer *racer)
{
    return racer->rope.wrap_count > 0 ? racer->rope.wraps[0].pivot : racer->body.anchor;
}

static void watch_rope(Report *report, const Racer *was, const Racer *is, const Tuning *tuning)
{
    const Grappler *body = &is->body;
    const bool moved_on = is->rope.held == NO_BODY && vec_distance(hook_of(was), hook_of(is)) > 0.5;
    if (body->attached && (!was->body.attached || moved_on))
        note(report, GAME_EVENT_HOOK, hook_of(is), vec_unit(vec_sub(body->pos, hook_of(is))), 1);
    else if (!body->attached && was->body.attached)
        note(report, GAME_EVENT_RELEASE, body->pos, vec_scale(vec_unit(body->vel), -1),
             vec_length(body->vel) / tuning->speed_cap);
}

static bool has_jumped(const Racer *was, const Racer *is)
{
    /* A jump uses up both the press and the grace after leaving the ground. */
    if (is->air_ticks != LONG_AGO || is->body.vel.y <= 0 || racer_is_grounded(is))
        return false;
    return racer_is_grounded(was) || was->air_ticks < LEAP_TICKS ||
           (was->grip.side != 0 && is->grip.side == 0 && (is->buttons & BUTTON_JUMP));
}

static void watch_legs(Report *report, const Racer *was, const Racer *is)
{
    if (has_jumped(was, is))
        note(report, GAME_EVENT_JUMP, vec_along(was->body.pos, upward, -RACER_RADIUS), upward, 1);
    const Vec2 normal = racer_is_grounded(is) ? is->contacts.ground : is->contacts.wall;
    const double impact = -vec_dot(was->body.vel, normal);
    const Vec2 touched = racer_is_grounded(is) ? was->contacts.ground : was->contacts.wall;
    if (impact > softest_landing && vec_length(touched) == 0)
        note(report, GAME_EVENT_LANDING, vec_along(is->body.pos, normal, -RACER_RADIUS), normal,
             impact / hardest_landing);
}

static void watch_racer(Report *report, const Scene *scene, bool corrected)
{
    const Racer *was = &report->detector->seen.race.racers[0];
    const Racer *is = scene_racer(scene);
    if (scene->focus.progress.stage > report->detector->best_stage)
        note(report, GAME_EVENT_CHECKPOINT, is->body.pos, upward, 1);
    if (scene->focus.race.respawns > report->detector->seen.race.respawns) {
        note(report, GAME_EVENT_FALL, was->body.pos, upward, 1);
        note(report, GAME_EVENT_RESPAWN, is->body.pos, upward, 1);
    }
    if (corrected || scene->focus.race.respawns != report->detector->seen.race.respawns)
        return;
    watch_rope(report, was, is, &scene->course->level.tuning);
    watch_legs(report, was, is);
    if (is->shotgun.cooldown > was->shotgun.cooldown)
        note(report, GAME_EVENT_SHOT, is->body.pos, vec_scale(is->shotgun.direction, -1), 1);
}

static void watch_crane(Report *report, const Scene *scene, bool corrected)
{
    static const GameEventKind kinds[CRANE_EVENT_COUNT] = {[CRANE_LATCH] = GAME_EVENT_LATCH,
                                                           [CRANE_SEAT] = GAME_EVENT_SEAT,
                                                           [CRANE_SCUFF] = GAME_EVENT_SCUFF,
                                                           [CRANE_STRIKE] = GAME_EVENT_STRIKE};
    const Crane *was = &report->detector->seen.crane;
    const Crane *is = &scene->focus.crane;
    if (is->last_event == CRANE_NOTHING || is->last_event_tick <= was->last_event_tick ||
        (corrected && is->last_event == was->last_event))
        return;
    note(report, kinds[is->last_event], vec_along(crane_load(is), upward, -crane_depth(was)),
         upward, 1);
}

static bool is_same_run(const EventDetector *detector, const Scene *scene)
{
    const int64_t elapsed = (int64_t)scene->focus.progress.ticks - detector->seen.progress.ticks;
    return detector->watching && detector->slot == scene->focus_who.slot &&
           elapsed >= -LEAP_TICKS && elapsed <= LEAP_TICKS;
}

GameEvents event_detector_update(EventDetector *detector, const Scene *scene)
{
    static void (*const watchers[GAME_COUNT])(Report *, const Scene *, bool) = {
        [GAME_RACE] = watch_racer, [GAME_CRANE] = watch_crane};
    const Progress *progress = &scene->focus.progress;
    const Level *level = &scene->course->level;
    const double offset = vec_length(scene->focus_offsets[scene->focus_seat]);
    Report report = {.detector = detector, .tick = progress->ticks};
    if (!scene->has_focus || !is_same_run(detector, scene)) {
        *detector = (EventDetector){.watching = scene->has_focus, .slot = scene->focus_who.slot};
    } else if (progress->ticks > detector->seen.progress.ticks) {
        /* The offset only fades, unless a correction has just added to it. */
        watchers[kit_game(level->kit)](&report, scene, offset > detector->offset);
        if (progress->finished && !detector->seen.progress.finished)
            note(&report, GAME_EVENT_FINISH, game_pose(&scene->focus, 0, level).pos, upward, 1);
    } else {
        return report.events;
    }
    detector->seen = scene->focus;
    detector->offset = offset;
    if (progress->stage > detector->best_stage)
        detector->best_stage = progress->stage;
    return report.events;
}
