/* Draws a race's rivals, in the camera's space. */
#pragma once

#include "client/app/render/game_renderer.h"

/* The ropes between rival partners, which go behind the course. */
void rival_draw_team_ropes(const Frame *frame, const Scene *scene);
/* Their trails, their own ropes and their figures. */
void rival_draw_all(const Frame *frame, const Scene *scene, const RenderState *render_state);
