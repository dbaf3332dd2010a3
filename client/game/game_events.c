#include "client/game/game_events.h"

#include "client/game/team_rope_view.h"
#include "shared/sim/race/area_devices.h"

/* An event that a correction took back happens again within REPEAT_TICKS, if it does at all. */
enum { LEAP_TICKS = TICK_HZ / 2, REPEAT_TICKS = TICK_HZ / 3 };

static const Vec2 upward = {0, 1};
static const double softest_landing = 3, hardest_landing = 25; /* m/s */
static const double softest_jerk = 3, hardest_jerk = 20;       /* m/s */
static const double least_correction = 0.02;                   /* metres */
static const double earshot = 60;                              /* metres */

typedef struct {
    EventDetector *detector;
    uint32_t tick;
    int seat; /* whose events are being noted */
    GameEvents events;
} Report;

static SeatWatch *watch_of(const Report *report)
{
    return &report->detector->seats[report->seat];
}

static bool is_corrected(const Report *report)
{
    return watch_of(report)->corrected_at == report->tick;
}

/* The same kind again within this many ticks is taken for the same event. */
static uint32_t echo_ticks(GameEventKind kind)
{
    if (kind == GAME_EVENT_LATCH || kind == GAME_EVENT_SEAT || kind == GAME_EVENT_SCUFF)
        return TICK_HZ;
    if (kind == GAME_EVENT_TAUT || kind == GAME_EVENT_BRACE || kind == GAME_EVENT_DOWN ||
        kind == GAME_EVENT_RESCUE || (kind >= GAME_EVENT_CRACK && kind <= GAME_EVENT_ZONE))
        return REPEAT_TICKS;
    return kind == GAME_EVENT_FINISH ? 10 * TICK_HZ : 4;
}

static bool is_echo(const Report *report, GameEventKind kind)
{
    const SeatWatch *watch = watch_of(report);
    const uint32_t noted_at = watch->noted_at[kind];
    return noted_at > 0 &&
           (report->tick < noted_at + echo_ticks(kind) ||
            (watch->corrected_at > noted_at && report->tick < noted_at + REPEAT_TICKS));
}

static void note(Report *report, GameEventKind kind, Vec2 pos, Vec2 way, double strength)
{
    if (is_echo(report, kind))
        return;
    watch_of(report)->noted_at[kind] = report->tick;
    report->events.items[report->events.count++] =
        (GameEvent){kind, pos, way, clamp(strength, 0, 1), report->seat, 0};
}

/* Whether a change is the racer's own doing: with a correction, only `button` can show that. */
static bool is_deed(const Report *report, const Racer *was, const Racer *is, Button button)
{
    return !is_corrected(report) || ((was->buttons ^ is->buttons) & button);
}

static void watch_rope(Report *report, const Racer *was, const Racer *is, const Tuning *tuning)
{
    const Grappler *body = &is->body;
    if (!is_deed(report, was, is, BUTTON_GRAPPLE))
        return;
    const bool moved_on =
        is->rope.held == NO_BODY && vec_distance(racer_hook_point(was), racer_hook_point(is)) > 0.5;
    if (body->attached && (!was->body.attached || moved_on))
        note(report, GAME_EVENT_HOOK, racer_hook_point(is),
             vec_unit(vec_sub(body->pos, racer_hook_point(is))), 1);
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
    if (has_jumped(was, is) && is_deed(report, was, is, BUTTON_JUMP))
        note(report, GAME_EVENT_JUMP, vec_along(was->body.pos, upward, -RACER_RADIUS), upward, 1);
    const Vec2 normal = racer_is_grounded(is) ? is->contacts.ground : is->contacts.wall;
    const double impact = -vec_dot(was->body.vel, normal);
    const Vec2 touched = racer_is_grounded(is) ? was->contacts.ground : was->contacts.wall;
    if (impact > softest_landing && vec_length(touched) == 0 && !is_corrected(report))
        note(report, GAME_EVENT_LANDING, vec_along(is->body.pos, normal, -RACER_RADIUS), normal,
             impact / hardest_landing);
}

static void watch_teamwork(Report *report, const Racer *was, const Racer *is, const Scene *scene)
{
    const Level *level = &scene->course->level;
    const Vec2 pos = is->body.pos;
    if (racer_is_braced(is, level) && !racer_is_braced(was, level) &&
        is_deed(report, was, is, BUTTON_CLIMB))
        note(report, GAME_EVENT_BRACE, vec_along(pos, upward, -RACER_RADIUS), upward, 1);
    if (is->down && !was->down)
        note(report, GAME_EVENT_DOWN, pos, upward, 1);
    /* A correction that takes a fall back is no rescue. */
    if (was->down && !is->down && !(is_corrected(report) && is_echo(report, GAME_EVENT_DOWN)))
        note(report, GAME_EVENT_RESCUE, pos, upward, 1);
    if (is->stage > was->stage && is->stage > scene->focus.progress.stage &&
        !scene->focus.progress.finished)
        note(report, GAME_EVENT_THROUGH, pos, upward, 1);
}

/* A blended state has already lost some of the speed, so the one before it counts too. */
static void watch_team_rope(Report *report, const Race *was, const Race *is)
{
    const int index = report->seat;
    const double parting = team_rope_parting_speed(was, index);
    const double jerk = max_real(parting, watch_of(report)->parting);
    watch_of(report)->parting = parting;
    if (team_rope_is_taut(is, index) && !team_rope_is_taut(was, index) && jerk > softest_jerk &&
        !is_corrected(report))
        note(report, GAME_EVENT_TAUT, is->racers[index].body.pos, team_rope_way(is, index, 0),
             jerk / hardest_jerk);
}

static void watch_areas(Report *report, Vec2 was, Vec2 is, const DeviceList *devices)
{
    const Vec2 wind = winds_sum(devices, is);
    if (vec_length(wind) > 0 && vec_length(winds_sum(devices, was)) == 0)
        note(report, GAME_EVENT_WIND, is, vec_unit(wind), 1);
    Tuning unused;
    if (zones_tune(&unused, devices, is) && !zones_tune(&unused, devices, was))
        note(report, GAME_EVENT_ZONE, is, upward, 1);
}

/* Whether it is a device that has just taken the racer off its feet. */
static bool is_thrown(const Race *race, const Racer *racer, const DeviceList *devices)
{
    for (int i = 0; i < devices->count; i++)
        if ((devices->items[i].kind == DEVICE_SPRING || devices->items[i].kind == DEVICE_BOOSTER) &&
            device_is_active(&race->devices, i) &&
            device_touches(&devices->items[i], racer->body.pos, 4 * RACER_RADIUS))
            return true;
    return false;
}

static void watch_seat(Report *report, const Scene *scene)
{
    const Level *level = &scene->course->level;
    const Race *seen = &report->detector->seen.race;
    const Racer *was = &seen->racers[report->seat];
    const Racer *is = &scene->focus.race.racers[report->seat];
    watch_rope(report, was, is, &level->tuning);
    if (scene->focus.race.passages[report->seat] == seen->passages[report->seat] &&
        !is_thrown(&scene->focus.race, is, &level->devices))
        watch_legs(report, was, is);
    watch_areas(report, was->body.pos, is->body.pos, &level->devices);
    if (is->shotgun.cooldown > was->shotgun.cooldown && is_deed(report, was, is, BUTTON_SHOOT))
        note(report, GAME_EVENT_SHOT, is->body.pos, vec_scale(is->shotgun.direction, -1), 1);
    if (level_seats(level) > 1)
        watch_teamwork(report, was, is, scene);
    if (report->seat < team_rope_count(level))
        watch_team_rope(report, seen, &scene->focus.race);
}

/* What the change in a device's state sounds like, or GAME_EVENT_COUNT for nothing. */
static GameEventKind device_event(const Device *device, const DeviceStates *was,
                                  const DeviceStates *is, int index)
{
    const GameEventKind none = GAME_EVENT_COUNT;
    const DeviceKind kind = device->kind;
    const bool active = device_is_active(is, index);
    if (active == device_is_active(was, index))
        return kind == DEVICE_CRUMBLE && active && was->timers[index] == 0 && is->timers[index] > 0
                   ? GAME_EVENT_CRACK
                   : none;
    /* A correction may bring back the end of a flash, or take back a crumble's return. */
    const bool used = is->timers[index] > DEVICE_FLASH_TICKS / 2;
    const bool was_due = was->timers[index] > 0 || device_delay_ticks(device) < DEVICE_FLASH_TICKS;
    switch (kind) {
    case DEVICE_DOOR:
        return active ? GAME_EVENT_DOOR_SHUT : GAME_EVENT_DOOR_OPEN;
    case DEVICE_CRUMBLE:
        return !active && was_due ? GAME_EVENT_CRUMBLE : none;
    case DEVICE_PLATE:
        return active ? GAME_EVENT_PLATE : none;
    case DEVICE_SPRING:
        return used ? GAME_EVENT_SPRING : none;
    case DEVICE_BOOSTER:
        return used ? GAME_EVENT_BOOST : none;
    case DEVICE_SWITCH:
        return active ? GAME_EVENT_SWITCH : none;
    case DEVICE_PORTAL:
        return used ? GAME_EVENT_PORTAL : none;
    default:
        return none;
    }
}

/* A far device is fainter, but is still heard: it may be the door that one's own plate opens. */
static void watch_devices(Report *report, const Scene *scene)
{
    const DeviceList *devices = &scene->course->level.devices;
    for (int i = 0; i < devices->count; i++) {
        const Device *device = &devices->items[i];
        const GameEventKind kind = device_event(device, &report->detector->seen.race.devices,
                                                &scene->focus.race.devices, i);
        if (kind == GAME_EVENT_COUNT)
            continue;
        const Device *exit =
            kind == GAME_EVENT_PORTAL ? device_other_portal(devices, device) : NULL;
        const Vec2 pos = bounds_centre((exit ? exit : device)->bounds);
        const bool throws = kind == GAME_EVENT_SPRING || kind == GAME_EVENT_BOOST;
        note(report, kind, pos, throws ? device_direction(device) : upward,
             max_real(1 - vec_distance(pos, scene_racer(scene)->body.pos) / earshot, 0.3));
    }
}

/* What befalls the whole team is noted once, at the followed seat. */
static void watch_race(Report *report, const Scene *scene)
{
    const Race *was = &report->detector->seen.race;
    const Vec2 pos = scene_racer(scene)->body.pos;
    if (scene->focus.progress.stage > report->detector->best_stage)
        note(report, GAME_EVENT_CHECKPOINT, pos, upward, 1);
    if (scene->focus.race.respawns > was->respawns) {
        note(report, GAME_EVENT_FALL, was->racers[report->seat].body.pos, upward, 1);
        note(report, GAME_EVENT_RESPAWN, pos, upward, 1);
    } else if (scene->focus.race.respawns < was->respawns) {
        watch_of(report)->corrected_at = report->tick;
    } else {
        for (report->seat = 0; report->seat < scene_seats(scene); report->seat++)
            watch_seat(report, scene);
        report->seat = scene->focus_seat;
        watch_devices(report, scene);
    }
}

static void watch_crane(Report *report, const Scene *scene)
{
    static const GameEventKind kinds[CRANE_EVENT_COUNT] = {[CRANE_LATCH] = GAME_EVENT_LATCH,
                                                           [CRANE_SEAT] = GAME_EVENT_SEAT,
                                                           [CRANE_SCUFF] = GAME_EVENT_SCUFF,
                                                           [CRANE_STRIKE] = GAME_EVENT_STRIKE};
    const Crane *was = &report->detector->seen.crane;
    const Level *level = &scene->course->level;
    const Crane *is = &scene->focus.crane;
    if (is->last_event == CRANE_NOTHING || is->last_event_tick <= was->last_event_tick ||
        (is->last_event == was->last_event && is->strikes <= was->strikes))
        return;
    const int index = report->events.count;
    note(report, kinds[is->last_event],
         vec_along(crane_load(is, level), upward, -crane_depth(was, level)), upward, 1);
    if (report->events.count > index)
        report->events.items[index].width = crane_width(was, level);
}

static bool is_same_run(const EventDetector *detector, const Scene *scene)
{
    const int64_t elapsed = (int64_t)scene->focus.progress.ticks - detector->seen.progress.ticks;
    return detector->watching && detector->slot == scene->focus_who.slot &&
           elapsed >= -LEAP_TICKS && elapsed <= LEAP_TICKS;
}

/* An offset only fades, keeping its direction, unless a correction has just added to it. */
static void find_corrections(EventDetector *detector, const Scene *scene, uint32_t tick)
{
    for (int seat = 0; seat < scene_seats(scene); seat++) {
        SeatWatch *watch = &detector->seats[seat];
        const Vec2 offset = scene->focus_offsets[seat];
        const Vec2 faded = vec_limit(watch->offset, vec_length(offset));
        if (vec_distance(offset, faded) > least_correction)
            watch->corrected_at = tick;
        watch->offset = offset;
    }
}

GameEvents event_detector_update(EventDetector *detector, const Scene *scene)
{
    static void (*const watchers[GAME_COUNT])(Report *, const Scene *) = {
        [GAME_RACE] = watch_race, [GAME_CRANE] = watch_crane};
    const Progress *progress = &scene->focus.progress;
    const Level *level = &scene->course->level;
    Report report = {.detector = detector, .tick = progress->ticks, .seat = scene->focus_seat};
    /* A finish that a correction brings may lie before the tick last seen. */
    const bool finishes = progress->finished && !detector->seen.progress.finished;
    if (!scene->has_focus || !is_same_run(detector, scene)) {
        *detector = (EventDetector){.watching = scene->has_focus, .slot = scene->focus_who.slot};
        find_corrections(detector, scene, report.tick);
    } else if (progress->ticks > detector->seen.progress.ticks || finishes) {
        find_corrections(detector, scene, report.tick);
        watchers[kit_game(level->kit)](&report, scene);
        if (finishes)
            note(&report, GAME_EVENT_FINISH, game_pose(&scene->focus, report.seat, level).pos,
                 upward, 1);
    } else {
        return report.events;
    }
    detector->seen = scene->focus;
    if (progress->stage > detector->best_stage)
        detector->best_stage = progress->stage;
    return report.events;
}
