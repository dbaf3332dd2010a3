/* Client-side prediction. The player's own run is stepped at once on their input, and is checked
 * against the server's hashes. */
#pragma once

#include "client/game/scene.h"
#include "protocol/codec/message.h"
#include "shared/replay/input_track.h"

/* Well over the two input windows that can lie between the client and the confirmed state. */
enum { HISTORY_TICKS = 512 };

/* Asked once for each tick of the player's run, with the state that the input will step. */
typedef Input InputSource(void *context, const RunState *state, const Course *course);

/* All zero has no run. */
typedef struct {
    bool active;
    RunId id;
    RunState state, previous;
    Input inputs[HISTORY_TICKS];    /* [n] leads from tick n to the next */
    uint32_t hashes[HISTORY_TICKS]; /* [n] is of the state after n ticks */
    bool restart_wanted;

    bool accepted;     /* the server has this run */
    uint32_t received; /* as in InputAck */
    uint32_t checked;  /* acks of earlier ticks are out of date */
    InputAck ack;      /* the newest, until the state has come far enough to check it */
    bool has_ack;
    bool wants_state; /* it has mispredicted, and waits for the server's full state */
    bool finish_confirmed;
    Vec2 offset; /* where it was drawn before a correction, less where it is; fades */

    InputTrack track; /* all of this run's inputs, for as long as a replay can be */
    /* Those of the last finished run before it, whose result can arrive after a restart. */
    InputTrack finished_track;
    uint32_t finished_start;
} Prediction;

/* What one update needs from the rest of the session. */
typedef struct {
    const Round *round;
    const Course *course;
    double tick;          /* the room tick to predict up to */
    uint32_t server_tick; /* of the newest snapshot */
    double seconds;       /* since the last update */
    InputSource *input;
    void *context;
} PredictionUpdate;

void prediction_destroy(Prediction *prediction);

/* Starts a run when one is due, steps it up to the clock, and checks it against the newest ack. */
void prediction_update(Prediction *prediction, const PredictionUpdate *update);
/* One tick of that. */
void prediction_step(Prediction *prediction, Input input, const Level *level);

void prediction_on_ack(Prediction *prediction, const InputAck *ack);
/* Goes back to the server's state and replays the inputs since. Returns whether it was wanted. */
bool prediction_correct(Prediction *prediction, const RunState *exact, const Level *level);

/* Adds the run, and every input that the server has not acknowledged. */
void prediction_write_inputs(const Prediction *prediction, InputPacket *inputs);

/* The inputs of the run that began at tick `start`, or NULL if they are no longer kept. */
const InputTrack *prediction_inputs_of(const Prediction *prediction, uint32_t start);

/* Makes the run, as of room tick `tick`, the scene's focus. A focus that the scene already has is
 * kept once the finish is two seconds old. Returns whether the run took the focus. */
bool prediction_focus_scene(const Prediction *prediction, double tick, Scene *scene);
