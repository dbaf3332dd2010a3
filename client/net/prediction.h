/* The player's own run, stepped at once on their input, and checked against the server's. */
#pragma once

#include "protocol/codec/message.h"
#include "shared/sim/game.h"

/* Well over the two input windows that can lie between the client and the confirmed state. */
enum { HISTORY_TICKS = 512 };

typedef struct {
    bool active;
    RunId id;
    RunState state, previous;
    Input inputs[HISTORY_TICKS];    /* [n] leads from tick n to the next */
    uint32_t hashes[HISTORY_TICKS]; /* [n] is of the state after n ticks */

    bool accepted;     /* the server has this run */
    uint32_t received; /* as in InputAck */
    uint32_t checked;  /* no report on an earlier tick matters any more */
    InputAck ack;      /* the newest, until the state has come far enough to check it */
    bool has_ack;
    bool wants_state;
    bool finish_confirmed;
    Vec2 offset; /* where it was drawn before a correction, less where it is; fades */
} Prediction;

void prediction_begin(Prediction *prediction, RunId id, const Level *level);

/* Whether the next tick still takes the player's input. If not, the server has already taken it as
 * neutral. */
bool prediction_is_open(const Prediction *prediction);
void prediction_step(Prediction *prediction, Input input, const Level *level);

void prediction_on_ack(Prediction *prediction, const InputAck *ack);
/* Compares the newest report with what was predicted. Sets `wants_state` if they differ. */
void prediction_check(Prediction *prediction);
/* Goes back to the server's state and replays the inputs since. Returns whether it was wanted. */
bool prediction_correct(Prediction *prediction, const RunState *exact, const Level *level);
void prediction_fade(Prediction *prediction, double seconds);

/* Adds the run, and every input that the server has not acknowledged. */
void prediction_write_inputs(const Prediction *prediction, InputPacket *inputs);

Input prediction_last_input(const Prediction *prediction);
