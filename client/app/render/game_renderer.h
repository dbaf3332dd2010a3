/* The interface that each game implements to be drawn. It draws from a Scene alone, whether that
 * came from a server, a replay or a local run. The scene always has a course. */
#pragma once

#include "client/app/audio/synth.h"
#include "client/app/gfx/camera.h"
#include "client/app/gfx/frame.h"
#include "client/app/input/controls.h"
#include "client/app/render/effects.h"
#include "client/app/render/race/course/device_draw.h"
#include "client/app/render/race/rival_trails.h"
#include "client/app/render/race/rope_animation.h"
#include "client/app/render/trail.h"
#include "client/game/emotes.h"
#include "client/game/ghost.h"
#include "shared/replay/crane_grading.h"

/* One or two keys, and what they do. */
typedef struct {
    Action actions[2];
    const char *meaning; /* NULL ends a list */
} ControlHelp;

typedef struct {
    ControlHelp items[9];
} Help;

/* The renderer's state besides the Scene: animations, and which overlays are on. */
typedef struct {
    Trail trails[SEATS_MAX]; /* a crane has only the first */
    RivalTrails rival_trails;
    Emotes emotes;
    RopeAnimations ropes;
    DeviceAnimations devices;
    Vec2 ups[SEATS_MAX]; /* of the focus's figures; zero at first */
    Effects effects;
    EventDetector detector;
    StrikeWatch strikes;
    uint16_t strikes_slot; /* whose run that is watching */
    Ghosts ghosts;
    bool coach, workings;
} RenderState;

typedef struct {
    Framing (*framing)(const Scene *scene);
    /* Advances the animations by `seconds`, before each frame. */
    void (*animate)(RenderState *render_state, const Scene *scene, double seconds);
    /* Called in the camera's space, over the backdrop. */
    void (*world)(const Frame *frame, const Scene *scene, const RenderState *render_state);
    /* Called in the layout space, if the scene has a focus. It may use the bottom corners. */
    void (*instruments)(const Frame *frame, const Scene *scene, const RenderState *render_state);
    Help (*help)(const Level *level, int seat);
    /* The looping sounds of the followed run. */
    Ambience (*ambience)(const Scene *scene);
    /* The part of the world that the player is looking at, which text should leave uncovered. The
     * scene has a focus. */
    Bounds (*focus_bounds)(const Scene *scene);
    /* If not NULL, it replaces `framing` in a window that is higher than it is wide. */
    Framing (*upright_framing)(const Scene *scene);
    Vec2 chat_inset;    /* from the bottom left corner, to clear the instruments and the play */
    double short_inset; /* of the view from a short window's left edge, to clear an instrument */
    bool works_at_left; /* the play comes near the window's top left corner */
} GameRenderer;

extern const GameRenderer race_renderer, crane_renderer;

const GameRenderer *game_renderer_for(const Course *course);
