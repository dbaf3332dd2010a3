/* The scene: one instant of play, ready to draw. */
#pragma once

#include "protocol/codec/room_messages.h"
#include "shared/sim/game.h"

typedef struct {
    PlayerInfo who; /* the name is empty until it has arrived */
    Pose pose;
    Vec2 vel;
} Rival;

typedef struct {
    const Course *course; /* NULL until there is one; valid until the session's next update */
    const Hints *hints;   /* the server's, which replace the course's own; or NULL */

    /* The run that the camera follows, in full: the player's own, or the one being watched. */
    bool has_focus, focus_is_own;
    PlayerInfo focus_who;
    RunState focus;
    Input focus_input;
    Vec2 focus_offset; /* add to its position: what is left to fade of a correction */
    double focus_tick; /* the room tick that `focus` shows */

    double tick; /* the room tick that `rivals` show */
    bool extrapolated;
    int rival_count;
    Rival rivals[OTHERS_MAX]; /* never the focus */
} Scene;

/* The hints to show. The scene must have a course. */
static inline const Hints *scene_hints(const Scene *scene)
{
    return scene->hints ? scene->hints : &scene->course->hints;
}
