/* What is written over the play in a room, whatever the game. */
#pragma once

#include "client/net/session.h"
#include "client/view/hud/feed.h"

/* The scene must have a course. */
void hud_draw(const Frame *frame, const Session *session, const Scene *scene, const Feed *feed);
