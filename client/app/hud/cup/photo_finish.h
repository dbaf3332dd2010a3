/* The replay of a cup's closest finish: the last seconds of two runs, slowing at the line. */
#pragma once

#include "client/app/render/scene_renderer.h"
#include "shared/platform/job.h"
#include "shared/replay/replay.h"

/* All zero has no runs. */
typedef struct {
    Job *job;
    bool playing;
    double tick;
    SceneRenderer renderer;
    Camera camera;
    Scene scene;
} PhotoFinish;

/* Copies the runs, which are on one course, and prepares them in a job. */
void photo_finish_load(PhotoFinish *finish, const Replay *faster, const Replay *slower);
void photo_finish_clear(PhotoFinish *finish);
/* Starts it from the beginning. Returns false while it is not prepared. */
bool photo_finish_play(PhotoFinish *finish);
/* Fills the window while it is playing, and stops at its end. `players` are the faster and the
 * slower. */
void photo_finish_draw(PhotoFinish *finish, const Frame *frame, const PlayerInfo players[2]);
