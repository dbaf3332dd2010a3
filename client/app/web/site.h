/* The server that the page came from, which is the only one that it can join. */
#pragma once

#include "client/app/app.h"

typedef enum { SITE_PLAY, SITE_WATCH, SITE_BOARDS } SiteVisit;

/* `url` is the server's WebSocket. */
void site_set_server(const char *url);
/* `room` and `follow` may be NULL. */
Screen *site_screen(App *app, SiteVisit visit, const char *room, const char *follow);
