/* The vote on the podium: a row of course cards, for keyboard, mouse, gamepad and touch. */
#pragma once

#include "client/app/gfx/frame.h"
#include "client/app/input/action.h"
#include "client/net/lobby_client.h"
#include "shared/course/builtin/catalogue.h"

#include <SDL_events.h>

/* All zero has the focus on the first card. Cards run in the rotation's order, from the course
 * after the present one. */
typedef struct {
    int focus, first, shown; /* cards */
    Bounds box;              /* of the cards and their arrows, as last drawn, in layout units */
    double scale;            /* pixels per layout unit */
} VoteStrip;

/* A vote gives no hashes, so a course with a built-in's name and title is taken for it. NULL for
 * any other. */
const CatalogueEntry *vote_option_builtin(const VoteOption *choice);

/* Asks for the first picture that is still missing, since a podium is too short to wait for them.
 * Call it each frame while nobody is racing. */
void vote_strip_prepare(const LobbyClient *lobby);

/* Returns whether the event votes, and then writes the choice: NO_CHOICE takes the vote back.
 * `action` is what the event began. */
bool vote_strip_event(VoteStrip *strip, const VoteStatus *vote, const SDL_Event *event,
                      Action action, uint8_t *choice);
/* Draws a sheet with its heading and the cards, in `box`. */
void vote_strip_draw(VoteStrip *strip, const Frame *frame, const LobbyClient *lobby, Bounds box);
