/* The screen for playing or spectating in a server's room. */
#pragma once

#include "client/app/app.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/screens/join_request.h"
#include "client/app/ui/host_panel.h"

/* Takes over a reference to `host_panel`, which is NULL on somebody else's server. Where the
 * session cannot even start, the screen returned is the one that says why. */
Screen *in_game_screen(App *app, const JoinRequest *join_request, HostPanel *host_panel,
                       double now);

/* The player's own run as a screen shows it. Valid until the screen's next update. */
typedef struct {
    const Scene *scene; /* NULL, as are the others, unless it shows one */
    const SceneRenderer *renderer;
    const Controls *controls;
    bool covered; /* by the menu or the chat */
} InGameView;

/* `screen` is whatever in_game_screen returned. */
InGameView in_game_view(const Screen *screen);
