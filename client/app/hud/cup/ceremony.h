/* The ceremony that ends a cup: the steps, the table heat by heat, the closest finish and the
 * rematch. */
#pragma once

#include "client/app/hud/cup/photo_finish.h"
#include "client/game/emotes.h"
#include "client/net/session.h"

/* All zero is ready to use. */
typedef struct {
    PhotoFinish finish; /* the window shows this in place of the room while it is playing */
    bool replayed;      /* in this ceremony */
} Ceremony;

bool ceremony_is_on(const SessionStatus *status);

/* Call it every frame. It fetches the closest finish, and plays that once by itself. */
void ceremony_update(Ceremony *ceremony, Session *session, bool reduced_motion);
/* Call it only while the ceremony is on. */
void ceremony_act(Ceremony *ceremony, Session *session, Action action);
void ceremony_draw(const Ceremony *ceremony, const Frame *frame, const Session *session,
                   const Emotes *emotes, double ceiling, int seconds_left);
void ceremony_draw_replay(Ceremony *ceremony, const Frame *frame, const Session *session);
void ceremony_destroy(Ceremony *ceremony);
