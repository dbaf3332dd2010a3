/* The scene: one instant of play, ready to draw. */
#pragma once

#include "protocol/codec/room_messages.h"
#include "shared/sim/game.h"

typedef struct {
    PlayerInfo who; /* the name is empty until it has arrived */
    Pose pose;
    Vec2 vel;
    double lined_up;  /* 0..1: how far it is drawn in its place on the start line, and opaque */
    double name_lift; /* metres by which its name is raised there, to clear its neighbours' */
    int partner;      /* the next seat on its team's rope: 1 + an index of `rivals`, or 0 */
} Rival;

typedef struct {
    const Course *course; /* NULL until there is one; valid until the session's next update */
    const Hints *hints;   /* the server's, which replace the course's own; or NULL */

    /* The run that the camera follows, in full: the player's own, or the one being watched. */
    bool has_focus;
    bool focus_is_own;                /* never without a focus */
    int focus_seat;                   /* the player's own, or that of the one being watched */
    PlayerInfo focus_who;             /* in that seat */
    PlayerInfo focus_team[SEATS_MAX]; /* in each seat, if the level has more than one */
    RunState focus;
    RunInput focus_input;
    Vec2 focus_offsets[SEATS_MAX]; /* add to each position: what is left to fade of a correction */
    double focus_tick;             /* the room tick that `focus` shows */

    double tick; /* the room tick that `rivals` show */
    bool extrapolated;
    int rival_count;
    Rival rivals[OTHERS_MAX]; /* never the focus */
} Scene;

/* The scene's game must be the race. */
static inline const Racer *scene_racer(const Scene *scene)
{
    return &scene->focus.race.racers[scene->focus_seat];
}

/* The seats of the focus's run; none without a focus. */
static inline int scene_seats(const Scene *scene)
{
    return scene->has_focus ? level_seats(&scene->course->level) : 0;
}

static inline const PlayerInfo *scene_player(const Scene *scene, int seat)
{
    return scene_seats(scene) > 1 ? &scene->focus_team[seat] : &scene->focus_who;
}

/* Where a seat's racer is drawn. The scene's game must be the race. */
static inline Vec2 scene_racer_pos(const Scene *scene, int seat)
{
    return vec_add(scene->focus.race.racers[seat].body.pos, scene->focus_offsets[seat]);
}

static inline Input scene_input(const Scene *scene)
{
    return scene->focus_input.seats[scene->focus_seat];
}

/* The hints to show. The scene must have a course. */
static inline const Hints *scene_hints(const Scene *scene)
{
    return scene->hints ? scene->hints : &scene->course->hints;
}
