/* Which rivals share a rope. A snapshot does not say, but the standings name the leaders' teams. */
#pragma once

#include "client/game/scene.h"

/* Sets the `partner` of each rival whose team is among the leaders, on a course with a team's rope.
 * The scene must have a course. */
void rival_teams_link(Scene *scene, const Standings *standings);
