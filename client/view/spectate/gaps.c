#include "client/view/spectate/gaps.h"

#include <string.h>

static const double mark_spacing = 1.5, same_way = 10; /* metres */
static const double out_of_sight = 1;                  /* seconds */

static Vec2 place_of(WakeMark mark)
{
    return (Vec2){mark.x, mark.y};
}

static int index_of(const Gaps *gaps, uint16_t slot)
{
    for (int i = 0; i < gaps->count; i++)
        if (gaps->wakes[i].slot == slot)
            return i;
    return -1;
}

/* A newcomer takes the place of whoever has been longest out of sight. */
static Wake *wake_for(Gaps *gaps, uint16_t slot)
{
    const int known = index_of(gaps, slot);
    if (known >= 0)
        return &gaps->wakes[known];
    Wake *wake = gaps->wakes;
    if (gaps->count < WAKES_MAX)
        wake += gaps->count++;
    else
        for (Wake *other = wake; other < gaps->wakes + WAKES_MAX; other++)
            wake = other->now.seconds < wake->now.seconds ? other : wake;
    wake->slot = slot;
    wake->count = 0;
    return wake;
}

static void forget_attempt(Wake *wake, Vec2 respawn)
{
    int nearest = 0;
    for (int i = 1; i < wake->count; i++)
        if (vec_distance(place_of(wake->marks[i]), respawn) <
            vec_distance(place_of(wake->marks[nearest]), respawn))
            nearest = i;
    wake->count = wake->count > 0 ? nearest + 1 : 0;
}

static void add_mark(Wake *wake, WakeMark mark)
{
    if (wake->count == WAKE_MARKS) {
        wake->count = WAKE_MARKS / 2;
        memcpy(wake->marks, wake->marks + wake->count, sizeof wake->marks / 2);
    }
    wake->marks[wake->count++] = mark;
}

static void record(Gaps *gaps, uint16_t slot, Pose pose)
{
    Wake *wake = wake_for(gaps, slot);
    const bool leapt = pose.jumps != wake->jumps;
    const bool cut = wake->count == 0 || leapt || gaps->seconds > wake->now.seconds + out_of_sight;
    if (leapt)
        forget_attempt(wake, pose.pos);
    wake->jumps = pose.jumps;
    wake->now = (WakeMark){(float)pose.pos.x, (float)pose.pos.y, (float)gaps->seconds, cut};
    if (cut || vec_distance(pose.pos, place_of(wake->marks[wake->count - 1])) >= mark_spacing)
        add_mark(wake, wake->now);
}

void gaps_record(Gaps *gaps, const Scene *scene, const Round *round)
{
    const bool racing = scene->course && kit_game(scene->course->level.kit) == GAME_RACE &&
                        round->phase == PHASE_HEAT && scene->tick >= round->heat_start;
    if (!racing || round->heat_start != gaps->heat_start)
        gaps->count = 0;
    gaps->heat_start = round->heat_start;
    if (!racing)
        return;
    /* The player's own run is shown ahead of the others, and its wake must have that time. */
    if (scene->has_focus) {
        gaps->seconds = (scene->focus_tick - round->heat_start) * TICK_SECONDS;
        record(gaps, scene->focus_who.slot, game_pose(&scene->focus, &scene->course->level));
    }
    gaps->seconds = (scene->tick - round->heat_start) * TICK_SECONDS;
    for (int i = 0; i < scene->rival_count; i++)
        record(gaps, scene->rivals[i].who.slot, scene->rivals[i].pose);
}

/* When the wake came nearest to `place`. Fails if that is far, or at an end of what was seen. */
static bool passing_time(const Wake *wake, Vec2 place, double *seconds)
{
    double least = same_way * same_way;
    bool passed = false;
    for (int i = 0; i < wake->count; i++) {
        const bool last = i + 1 == wake->count;
        const WakeMark from = wake->marks[i];
        const WakeMark to = last ? wake->now : wake->marks[i + 1];
        const Vec2 step = vec_sub(place_of(to), place_of(from));
        const Vec2 offset = vec_sub(place, place_of(from));
        const double along = vec_dot(offset, step) / greater(vec_dot(step, step), 1e-9);
        const Vec2 miss = vec_along(offset, step, -clamp(along, 0, 1));
        if (to.cut || vec_dot(miss, miss) >= least)
            continue;
        least = vec_dot(miss, miss);
        passed = !(from.cut && along < 0) &&
                 !(along >= 1 && (last || i + 2 == wake->count || wake->marks[i + 2].cut));
        *seconds = lerp(from.seconds, to.seconds, clamp(along, 0, 1));
    }
    return passed;
}

bool gaps_between(const Gaps *gaps, uint16_t ahead, uint16_t behind, double *seconds)
{
    const int leader = index_of(gaps, ahead);
    const int chaser = index_of(gaps, behind);
    if (leader < 0 || chaser < 0 || leader == chaser)
        return false;
    const WakeMark now = gaps->wakes[chaser].now;
    double passed = 0;
    if (gaps->seconds > now.seconds + out_of_sight ||
        !passing_time(&gaps->wakes[leader], place_of(now), &passed))
        return false;
    *seconds = greater(now.seconds - passed, 0);
    return true;
}

static Neighbour measure(const Gaps *gaps, uint16_t followed, uint16_t other, int side)
{
    Neighbour neighbour = {.slot = other};
    if (!gaps_between(gaps, side < 0 ? other : followed, side < 0 ? followed : other,
                      &neighbour.seconds))
        neighbour.slot = NO_SLOT;
    return neighbour;
}

Neighbour gaps_neighbour(const Gaps *gaps, const Standings *standings, int side)
{
    const uint16_t followed = standings->followed.slot;
    Neighbour nearest = {.slot = NO_SLOT};
    if (standings->followed.finished)
        return nearest;
    for (int i = 0; i < standings->count; i++) {
        const int beside = i + side;
        if (standings->leaders[i].slot != followed)
            continue;
        if (beside < 0 || beside >= standings->ranked)
            return nearest;
        if (beside < standings->count)
            return measure(gaps, followed, standings->leaders[beside].slot, side);
    }
    /* The standings name only the leaders. */
    for (int i = 0; i < gaps->count; i++) {
        const Neighbour other = measure(gaps, followed, gaps->wakes[i].slot, side);
        if (other.slot != NO_SLOT && (nearest.slot == NO_SLOT || other.seconds < nearest.seconds))
            nearest = other;
    }
    return nearest;
}
