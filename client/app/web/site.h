/* The one server that the page can join: its own, or the one to which that sent it. */
#pragma once

#include "client/app/app.h"

typedef enum { SITE_PLAY, SITE_WATCH, SITE_CLASS, SITE_BOARDS } SiteVisit;

/* Where a link leads. Each may be NULL. */
typedef struct {
    const char *room, *follow, *team;
} SitePlace;

/* `url` is the server's WebSocket. */
void site_set_server(const char *url);
Screen *site_screen(App *app, SiteVisit visit, SitePlace place);
