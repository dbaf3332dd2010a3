/* The commentary: a room's events on stdout, as prose or as one JSON object a line. It does not
 * know where they come from. */
#pragma once

#include "client/game/room_view.h"
#include "protocol/codec/lobby_messages.h"

typedef struct {
    bool json;
    uint32_t heats, runs; /* it is over after so many podiums, or finishes; 0 for no limit */
    RoomView room;
} CommentaryDef;

typedef struct Commentary Commentary;

Commentary *commentary_create(const CommentaryDef *def);
/* Accepts NULL. */
void commentary_destroy(Commentary *commentary);

/* Once it is over, the calls below print nothing. */
bool commentary_is_over(const Commentary *commentary);

/* Tells of the room's present phase, unless it has done so already. */
void commentary_round(Commentary *commentary);
/* Each of a team's players may have a result. The first to come speaks for all. */
void commentary_finish(Commentary *commentary, const Result *result);
/* A crane's strike or a racer's fall, at the time on `result`'s clock. */
void commentary_mishap(Commentary *commentary, const Result *result, GameKind game);
void commentary_chat(Commentary *commentary, const ChatLine *line);
