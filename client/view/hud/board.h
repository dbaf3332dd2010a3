/* Who is ahead: the standings beside the play, and the podium after a heat. */
#pragma once

#include "client/net/session.h"
#include "client/view/gfx/frame.h"

/* Returns where the next panel under it may begin. */
double board_draw_standings(const Frame *frame, const Session *session, const Scene *scene);
void board_draw_podium(const Frame *frame, const Session *session);
