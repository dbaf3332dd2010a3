#include "client/net/prediction.h"

static const double fade_seconds = 0.1;
static const double fade_distance_max = 8; /* a larger error is shown as the leap that it is */

static void remember_hash(Prediction *prediction, const Level *level)
{
    prediction->hashes[prediction->state.progress.ticks % HISTORY_TICKS] =
        (uint32_t)game_hash(&prediction->state, level);
}

void prediction_begin(Prediction *prediction, RunId id, const Level *level)
{
    *prediction = (Prediction){.active = true, .id = id};
    game_start(&prediction->state, level);
    prediction->previous = prediction->state;
    remember_hash(prediction, level);
}

bool prediction_is_open(const Prediction *prediction)
{
    return prediction->state.progress.ticks >= prediction->received;
}

void prediction_step(Prediction *prediction, Input input, const Level *level)
{
    prediction->inputs[prediction->state.progress.ticks % HISTORY_TICKS] = input;
    prediction->previous = prediction->state;
    game_step(&prediction->state, input, level);
    remember_hash(prediction, level);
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

void prediction_check(Prediction *prediction)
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
    const Vec2 drawn = vec_add(game_pose(&prediction->state, level).pos, prediction->offset);
    prediction->state = *exact;
    prediction->previous = *exact;
    remember_hash(prediction, level);
    for (uint32_t tick = from; tick < until && !prediction->state.progress.finished; tick++)
        prediction_step(prediction, prediction->inputs[tick % HISTORY_TICKS], level);

    const Vec2 error = vec_sub(drawn, game_pose(&prediction->state, level).pos);
    prediction->offset = vec_length(error) <= fade_distance_max ? error : (Vec2){0, 0};
    prediction->wants_state = false;
    prediction->has_ack = false;
    if (from > prediction->checked)
        prediction->checked = from;
    if (from > prediction->received)
        prediction->received = from;
    return true;
}

void prediction_fade(Prediction *prediction, double seconds)
{
    prediction->offset = vec_scale(prediction->offset, exp(-seconds / fade_seconds));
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

Input prediction_last_input(const Prediction *prediction)
{
    return prediction->inputs[(prediction->state.progress.ticks - 1) % HISTORY_TICKS];
}
