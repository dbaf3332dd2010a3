#include "client/net/prediction.h"

#include "shared/replay/replay.h"

enum {
    STEPS_MAX = 120 * TICK_HZ, /* bounds the work that a server's clock can ask of one update */
    FINISH_SHOWN_TICKS = 2 * TICK_HZ, /* before a finisher is shown the others */
};

static const double fade_seconds = 0.1;
static const double fade_distance_max = 8; /* metres; a larger error is not smoothed */

static void remember_hash(Prediction *prediction, const Level *level)
{
    prediction->hashes[prediction->state.progress.ticks % HISTORY_TICKS] =
        (uint32_t)game_hash(&prediction->state, level);
}

void prediction_destroy(Prediction *prediction)
{
    input_track_destroy(&prediction->track);
    input_track_destroy(&prediction->finished_track);
}

static void begin(Prediction *prediction, RunId id, const Level *level)
{
    const bool finished = prediction->state.progress.finished;
    const InputTrack kept = finished ? prediction->track : prediction->finished_track;
    const uint32_t kept_start = finished ? prediction->id.start : prediction->finished_start;
    input_track_destroy(finished ? &prediction->finished_track : &prediction->track);
    *prediction = (Prediction){
        .active = true, .id = id, .finished_track = kept, .finished_start = kept_start};
    game_start(&prediction->state, level);
    prediction->previous = prediction->state;
    remember_hash(prediction, level);
}

static void advance(Prediction *prediction, Input input, const Level *level)
{
    prediction->previous = prediction->state;
    game_step(&prediction->state, input_alone(input), level);
    remember_hash(prediction, level);
}

void prediction_step(Prediction *prediction, Input input, const Level *level)
{
    const uint32_t tick = prediction->state.progress.ticks;
    prediction->inputs[tick % HISTORY_TICKS] = input;
    if (tick < REPLAY_TICKS_MAX) {
        input_track_set(&prediction->track, tick, input_alone(input));
        /* Ticks that a correction skips are neutral, as they were on the server. */
        input_track_set(&prediction->track, tick + 1, (RunInput){0});
    }
    advance(prediction, input, level);
}

void prediction_on_ack(Prediction *prediction, const InputAck *ack)
{
    if (!prediction->active || ack->start != prediction->id.start)
        return;
    prediction->accepted = true;
    if (ack->received > prediction->received)
        prediction->received = ack->received;
    if (ack->confirmed < prediction->checked)
        return;
    prediction->checked = ack->confirmed;
    prediction->ack = *ack;
    prediction->has_ack = true;
}

/* Compares the newest ack with what was predicted. */
static void check_ack(Prediction *prediction)
{
    const Progress *progress = &prediction->state.progress;
    const InputAck *ack = &prediction->ack;
    const bool ahead_of_us = ack->confirmed > progress->ticks;
    if (!prediction->has_ack || (ahead_of_us && !progress->finished))
        return;
    prediction->has_ack = false;
    prediction->wants_state = ahead_of_us || progress->ticks - ack->confirmed >= HISTORY_TICKS ||
                              prediction->hashes[ack->confirmed % HISTORY_TICKS] != ack->hash;
    prediction->finish_confirmed =
        !prediction->wants_state && progress->finished && ack->confirmed == progress->ticks;
}

bool prediction_correct(Prediction *prediction, const RunState *exact, const Level *level)
{
    const uint32_t from = exact->progress.ticks;
    const uint32_t until = prediction->state.progress.ticks;
    if (!prediction->wants_state || from + HISTORY_TICKS <= until)
        return false;
    const Vec2 drawn = vec_add(game_pose(&prediction->state, 0, level).pos, prediction->offset);
    prediction->state = *exact;
    prediction->previous = *exact;
    remember_hash(prediction, level);
    for (uint32_t tick = from; tick < until && !prediction->state.progress.finished; tick++)
        advance(prediction, prediction->inputs[tick % HISTORY_TICKS], level);

    const Vec2 error = vec_sub(drawn, game_pose(&prediction->state, 0, level).pos);
    prediction->offset = vec_length(error) <= fade_distance_max ? error : (Vec2){0, 0};
    prediction->wants_state = false;
    prediction->has_ack = false;
    if (from > prediction->checked)
        prediction->checked = from;
    if (from > prediction->received)
        prediction->received = from;
    return true;
}

static bool needs_new_run(const Prediction *prediction, const PredictionUpdate *update)
{
    if (!prediction->active)
        return true;
    if (update->round->entrant)
        return prediction->id.start != update->round->heat_start;
    /* Its first inputs did not get through in time, so the server can no longer accept it. */
    if (!prediction->accepted && update->server_tick > prediction->id.start + INPUT_WINDOW)
        return true;
    /* Restarting before the server has seen a finish would throw the result away. */
    return prediction->restart_wanted && (uint32_t)update->tick > prediction->id.start &&
           (!prediction->state.progress.finished || prediction->finish_confirmed);
}

void prediction_update(Prediction *prediction, const PredictionUpdate *update)
{
    const Round *round = update->round;
    const Level *level = &update->course->level;
    if (needs_new_run(prediction, update))
        begin(prediction,
              (RunId){round->number, round->entrant ? round->heat_start : (uint32_t)update->tick},
              level);
    const Progress *progress = &prediction->state.progress;
    const double due = update->tick - prediction->id.start;
    for (int steps = 0; steps < STEPS_MAX && progress->ticks < due && !progress->finished;
         steps++) {
        /* The server has already taken any tick below `received` as neutral. */
        Input input = {0};
        if (progress->ticks >= prediction->received)
            input = update->input(update->context, &prediction->state, update->course);
        prediction_step(prediction, input, level);
    }
    check_ack(prediction);
    prediction->offset = vec_scale(prediction->offset, exp(-update->seconds / fade_seconds));
}

void prediction_write_inputs(const Prediction *prediction, InputPacket *inputs)
{
    inputs->has_run = true;
    inputs->wants_state = prediction->wants_state;
    inputs->run = prediction->id;
    inputs->first = prediction->received;
    InputSpan *span = NULL;
    for (uint32_t tick = inputs->first; tick < prediction->state.progress.ticks; tick++) {
        const Input input = prediction->inputs[tick % HISTORY_TICKS];
        if (!span || !input_equal(span->input, input) || span->ticks == SPAN_TICKS_MAX) {
            if (inputs->span_count == SPANS_MAX)
                return;
            span = &inputs->spans[inputs->span_count++];
            *span = (InputSpan){input, 0};
        }
        span->ticks++;
    }
}

const InputTrack *prediction_inputs_of(const Prediction *prediction, uint32_t start)
{
    if (start == prediction->id.start)
        return &prediction->track;
    return start == prediction->finished_start ? &prediction->finished_track : NULL;
}

bool prediction_focus_scene(const Prediction *prediction, double tick, Scene *scene)
{
    const double age = tick - prediction->id.start;
    const uint32_t ticks = prediction->state.progress.ticks;
    if (!prediction->active || (scene->has_focus && age > ticks + FINISH_SHOWN_TICKS))
        return false;
    scene->has_focus = true;
    scene->focus_is_own = true;
    scene->focus_input = input_alone(prediction->inputs[(ticks - 1) % HISTORY_TICKS]);
    scene->focus_offsets[scene->focus_seat] = prediction->offset;
    scene->focus_tick = tick;
    /* Blending backwards from the newest state shows a hook or a jump in the frame that made it. */
    scene->focus = prediction->state;
    game_blend(&scene->focus, &prediction->previous, clamp(ticks - age, 0, 1),
               &scene->course->level);
    return true;
}
