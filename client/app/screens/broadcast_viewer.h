/* The screen that follows a room's broadcast, with a timeline to pause and rewind it. */
#pragma once

#include "client/app/app.h"
#include "client/net/broadcast/broadcast_client.h"

Screen *broadcast_viewer_screen(const BroadcastLink *link);
