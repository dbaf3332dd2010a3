/* The start line. Every run starts at one point, so rivals there are drawn side by side. */
#pragma once

#include "client/game/scene.h"

/* Moves the rivals who are near the start to places beside it, in the order of their slots. They
 * ease back to where they really are as they leave, or as the heat gets going. The focus stays put.
 * Call it once on a fresh scene, after all that needs the true places. */
void start_line_arrange(Scene *scene, const Round *round);
