/* The event feed: a few recent announcements, each shown for some seconds. */
#pragma once

#include "client/app/gfx/frame.h"

enum { FEED_LINES = 5 };

typedef struct {
    char text[96];
    Colour colour;
    double until;
} FeedLine;

/* All zero is empty. */
typedef struct {
    FeedLine lines[FEED_LINES]; /* the newest first */
} EventFeed;

void event_feed_add(EventFeed *feed, double now, Colour colour, const char *text);
/* Draws the lines downward from `corner`, in the layout space. */
void event_feed_draw(const EventFeed *feed, const Frame *frame, Vec2 corner);
