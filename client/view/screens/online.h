/* Playing or watching in a server's room. */
#pragma once

#include "client/view/app.h"
#include "client/view/helm.h"
#include "client/view/screens/visit.h"

/* Takes over `helm`, which is NULL on somebody else's server. Where the session cannot even start,
 * the screen returned is the one that says why. */
Screen *online_screen(App *app, const Visit *visit, Helm *helm, double now);
