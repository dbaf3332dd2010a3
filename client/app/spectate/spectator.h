/* The spectator's camera control: it follows a player, follows the leader, or moves freely. */
#pragma once

#include "client/app/render/scene_renderer.h"
#include "client/app/spectate/minimap.h"
#include "client/game/room_view.h"

/* Set the first four; the rest may start as zero. */
typedef struct {
    RoomView room;
    RunChooser chooser;
    SceneRenderer *renderer;
    const Scene *scene;

    bool roaming, on_leader;
    double chosen_at; /* when the leader was last asked for */
    double now;       /* of the latest update */
    double help_until;
    CourseHash course;

    enum { GRIP_NONE, GRIP_CLICK, GRIP_WORLD, GRIP_MAP } grip; /* of the left mouse button */
    Vec2 gripped_at, pointer;                                  /* pixels */

    /* As last drawn: */
    Bounds standings; /* in layout units */
    double scale;     /* pixels per layout unit; 0 before the first frame */
    Minimap map;
} Spectator;

/* Whether the scene has a course, and no run of the player's own to show. */
bool spectator_is_watching(const Spectator *spectator);

/* `action` is what the controls made of the event. These two do nothing unless it is watching. */
void spectator_event(Spectator *spectator, const SDL_Event *event, Action action);
void spectator_update(Spectator *spectator, const Controls *controls, double now);

/* The highest-placed player who is still racing, or else the winner, but never `own`. Returns
 * NO_SLOT if there is nobody. */
uint16_t spectator_leader(const Standings *standings, Phase phase, uint16_t own);
