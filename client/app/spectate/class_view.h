/* The class view: a spectator's grid of every crane in the room. This is its state and its
 * controls, and class_grid.h draws it. */
#pragma once

#include "client/app/input/controls.h"
#include "client/net/session.h"

/* Where the tiles of one page go, in layout units. */
typedef struct {
    int columns, rows;
    Vec2 origin, pitch, tile;
} TileGrid;

/* Set the first two, and `wanted` to begin with the grid; the rest may start as zero. */
typedef struct {
    Session *session;
    const Scene *scene;
    bool wanted; /* the grid, rather than one crane */
    bool used;   /* the grid has been wanted, so reports keep coming and Esc goes back to it */

    bool known;         /* a report has come */
    ClassReport report; /* with its cranes in order of name */
    int cursor;         /* an index into those; its page is the one shown */
    bool cursor_shown;  /* a key or the mouse has moved it */

    /* As last drawn: */
    TileGrid grid;
    double scale; /* pixels per layout unit; 0 before the first frame */
} ClassView;

/* Whether the player is a spectator of cranes. */
bool class_view_is_offered(const SessionStatus *status, const Scene *scene);
bool class_view_is_shown(const ClassView *view);
/* Whether one crane has been opened from the grid. */
bool class_view_is_behind(const ClassView *view);

/* `action` is what the controls made of the event. Returns whether the event was the view's. */
bool class_view_event(ClassView *view, const SDL_Event *event, Action action);
/* Call it after each update of the scene. */
void class_view_update(ClassView *view);

/* The tiles on a page, and the pages. Both are at least 1. */
int class_view_page_size(const ClassView *view);
int class_view_page_count(const ClassView *view);
/* The tile of the crane with that index, on its page. */
Bounds class_view_tile(const ClassView *view, int index);
