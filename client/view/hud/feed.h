/* A few lines of news, each shown for some seconds. */
#pragma once

#include "client/view/gfx/frame.h"

enum { FEED_LINES = 5 };

typedef struct {
    char text[96];
    Colour colour;
    double until;
} FeedLine;

/* All zero is empty. */
typedef struct {
    FeedLine lines[FEED_LINES]; /* the newest first */
} Feed;

void feed_add(Feed *feed, double now, Colour colour, const char *text);
/* Downward from `corner`, in the layout space. */
void feed_draw(const Feed *feed, const Frame *frame, Vec2 corner);
