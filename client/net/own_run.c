#include "client/net/session_internal.h"

/* Bounds the work that a server's clock can ask of one update. */
enum { STEPS_MAX = 120 * TICK_HZ };

static void begin(Session *session, uint32_t start)
{
    prediction_begin(&session->prediction, (RunId){session->status.round.number, start},
                     &session->course->level);
    session->restart_wanted = false;
}

static bool needs_new_run(const Session *session, uint32_t tick)
{
    const Prediction *prediction = &session->prediction;
    if (!prediction->active)
        return true;
    /* Its first inputs did not get through in time, so the server can no longer accept it. */
    if (!prediction->accepted && session->snapshots.newest > prediction->id.start + INPUT_WINDOW)
        return true;
    /* Restarting before the server has seen a finish would throw the result away. */
    return session->restart_wanted && tick > prediction->id.start &&
           (!prediction->state.progress.finished || prediction->finish_confirmed);
}

static void choose_run(Session *session)
{
    const Round *round = &session->status.round;
    const Prediction *prediction = &session->prediction;
    const uint32_t tick = (uint32_t)session->clock_sync.predicted.tick;
    if (!round->entrant) {
        if (needs_new_run(session, tick))
            begin(session, tick);
    } else if (!prediction->active || prediction->id.start != round->heat_start) {
        begin(session, round->heat_start);
    }
}

void own_run_update(Session *session, double seconds)
{
    if (!session->input || !session->course || !session->clock_sync.running)
        return;
    choose_run(session);
    Prediction *prediction = &session->prediction;
    const Progress *progress = &prediction->state.progress;
    const double due = session->clock_sync.predicted.tick - prediction->id.start;
    for (int steps = 0; steps < STEPS_MAX && progress->ticks < due && !progress->finished;
         steps++) {
        Input input = {0};
        if (prediction_is_open(prediction))
            input = session->input(session->context, &prediction->state, session->course);
        prediction_step(prediction, input, &session->course->level);
    }
    prediction_check(prediction);
    prediction_fade(prediction, seconds);
}
