/* Client-side prediction. The player's own run is stepped at once on their input, and is checked
 * against the server's hashes. In a team the partners' inputs are guessed, and a wrong guess rolls
 * the run back to its confirmed state, from which it is stepped again. */
#pragma once

#include "client/game/scene.h"
#include "client/net/rollback.h"
#include "protocol/codec/message.h"
#include "shared/replay/input_track.h"

/* Asked once for each tick of the player's run, with the state that the input will step. */
typedef Input InputSource(void *context, const RunState *state, const Course *course);

/* All zero has no run. */
typedef struct {
    bool active;
    RunId id;
    RunState state, previous;
    Input inputs[HISTORY_TICKS];    /* [n] leads from tick n to the next */
    uint32_t hashes[HISTORY_TICKS]; /* [n] is of the state after n ticks; a team's confirmed one */
    uint32_t played;                /* the ticks for which `inputs` has been filled */
    bool input_changed;             /* since inputs were last sent */
    bool keys_changed;              /* and in more than its aim */
    bool restart_wanted;
    /* Nothing is drawn, so `previous` is not kept, and only the ticks of a team's predicted state
     * are counted. That lets one process play thousands. States are checked as ever. */
    bool scripted;

    bool accepted;     /* the server has this run */
    uint32_t received; /* as in InputAck */
    uint32_t checked;  /* acks of earlier ticks are out of date */
    InputAck ack;      /* the newest, until the state has come far enough to check it */
    bool has_ack;
    bool wants_state; /* it has mispredicted, and waits for the server's full state */
    bool finish_confirmed;
    /* Where each seat was drawn before a correction, less where it is. They fade. */
    Vec2 offsets[SEATS_MAX];

    Rollback team;
    uint32_t announced; /* the room tick of the newest TeamInputs */
    bool mispredicted;  /* a guessed input was wrong, and the next update rolls back */

    InputTrack track;   /* all of this run's inputs, for as long as a replay can be */
    bool track_has_gap; /* a team's run was taken up from the server's state */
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

/* Starts a lone run when one is due, steps the run up to the clock, and checks it against the
 * newest ack. */
void prediction_update(Prediction *prediction, const PredictionUpdate *update);
/* One tick of that. */
void prediction_step(Prediction *prediction, Input input, const Level *level);

void prediction_on_ack(Prediction *prediction, const InputAck *ack);
/* Begins the team's run if it is a new one, and takes the inputs. They must be of this level. */
void prediction_on_team_inputs(Prediction *prediction, const TeamInputs *inputs,
                               const Level *level);
/* Goes back to the server's state and replays the inputs since. Returns whether it was wanted. */
bool prediction_correct(Prediction *prediction, const RunState *exact, const Level *level);

/* Adds the run, and every input that the server has not acknowledged. */
void prediction_write_inputs(const Prediction *prediction, InputPacket *inputs);
/* For a team's run, adds what has been received, and any wish to restart. */
void prediction_write_seat(const Prediction *prediction, SeatInputPacket *inputs);

static inline bool prediction_is_of_team(const Prediction *prediction)
{
    return prediction->active && prediction->team.crew.count > 0;
}

/* The inputs of the run that began at tick `start`, or NULL if they are no longer kept. */
const InputTrack *prediction_inputs_of(const Prediction *prediction, uint32_t start);

/* Makes the run, as of room tick `tick`, the scene's focus. A focus that the scene already has is
 * kept once the finish is two seconds old. Returns whether the run took the focus. */
bool prediction_focus_scene(const Prediction *prediction, double tick, Scene *scene);
