#include "client/net/broadcast/aired_scene.h"

const PlayerInfo *aired_run_player(const AiredRun *run)
{
    int seat = 0;
    while (seat + 1 < run->clip.seats && run->clip.players[seat].slot == NO_SLOT)
        seat++;
    return &run->clip.players[seat];
}

Partners aired_run_partners(const AiredRun *run)
{
    Partners partners = {0};
    const PlayerInfo *end = run->clip.players + run->clip.seats;
    for (const PlayerInfo *player = aired_run_player(run) + 1; player < end; player++)
        if (player->slot != NO_SLOT)
            partners.slots[partners.count++] = player->slot;
    return partners;
}

AiredSeat run_order_find(const RunOrder *order, const char *name)
{
    for (int i = 0; i < order->count; i++) {
        const int seat = aired_run_seat(order->runs[i], name);
        if (seat >= 0)
            return (AiredSeat){order->runs[i], seat};
    }
    return (AiredSeat){0};
}

static uint32_t rank_of(const AiredRun *run)
{
    return run->clip.place > 0 ? run->clip.place : UINT32_MAX;
}

RunOrder run_order_of(const SegmentPlayer *player)
{
    RunOrder order = {0};
    for (int i = 0; i < player->count; i++) {
        const AiredRun *run = player->runs[i];
        /* A restarted run is seen to its last tick, and only then the one that replaces it. */
        const bool over = run->clip.replaced && run->shown >= run->clip.first + run->clip.ticks;
        if (over || run_order_find(&order, aired_run_player(run)->name).run)
            continue;
        int at = order.count++;
        for (; at > 0 && rank_of(order.runs[at - 1]) > rank_of(run); at--)
            order.runs[at] = order.runs[at - 1];
        order.runs[at] = run;
    }
    return order;
}

static Standing standing_of(const AiredRun *run)
{
    const Progress *progress = &run->state.progress;
    return (Standing){.slot = aired_run_player(run)->slot,
                      .place = run->clip.place,
                      .finished = progress->finished,
                      .time_ms = progress->finished ? progress->time_ms : 0,
                      .stage = (uint8_t)progress->stage,
                      .points = run->clip.points,
                      .partners = aired_run_partners(run)};
}

Standings aired_standings(const RunOrder *order, AiredSeat followed, Phase phase)
{
    Standings standings = {.followed.slot = NO_SLOT, .cup_leader = NO_SLOT};
    const bool entrants_only = phase == PHASE_HEAT || phase == PHASE_PODIUM;
    for (int i = 0; i < order->count && standings.count < LEADERS_MAX; i++)
        if (order->runs[i]->clip.entrant || !entrants_only)
            standings.leaders[standings.count++] = standing_of(order->runs[i]);
    if (followed.run)
        standings.followed = standing_of(followed.run);
    return standings;
}

/* How far the playhead is from the run's `before` to its `state`. */
static double share_of(const AiredRun *run)
{
    return clamp(1 - (run->stepped - run->shown), 0, 1);
}

static Rival rival_of(const AiredRun *run, int seat, const Level *level)
{
    const Pose from = game_pose(&run->before, seat, level);
    Rival rival = {.who = run->clip.players[seat], .pose = game_pose(&run->state, seat, level)};
    if (from.teleports == rival.pose.teleports) {
        const Vec2 move = vec_sub(rival.pose.pos, from.pos);
        rival.pose.pos = vec_along(from.pos, move, share_of(run));
        rival.vel = vec_scale(move, run->state.progress.finished ? 0 : TICK_HZ);
    }
    return rival;
}

static void show_focus(Scene *scene, AiredSeat followed)
{
    const AiredRun *run = followed.run;
    scene->has_focus = true;
    scene->focus_seat = followed.seat;
    scene->focus_who = run->clip.players[followed.seat];
    for (int seat = 0; seat < run->clip.seats; seat++)
        scene->focus_team[seat] = run->clip.players[seat];
    scene->focus = share_of(run) < 1 ? run->before : run->state;
    if (share_of(run) < 1)
        game_blend(&scene->focus, &run->state, share_of(run), &scene->course->level);
    scene->focus_input = run->input;
}

void aired_scene(const RunOrder *order, AiredSeat followed, const Course *course, double tick,
                 Scene *scene)
{
    *scene = (Scene){.course = course, .tick = tick, .focus_tick = tick};
    if (followed.run)
        show_focus(scene, followed);
    const Level *level = &course->level;
    const int bodies = kit_game(level->kit) == GAME_RACE ? level_seats(level) : 1;
    for (int i = 0; i < order->count; i++)
        for (int seat = 0; seat < bodies && scene->rival_count < OTHERS_MAX; seat++)
            if (order->runs[i] != followed.run)
                scene->rivals[scene->rival_count++] = rival_of(order->runs[i], seat, level);
}
