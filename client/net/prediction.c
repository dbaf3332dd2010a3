#include "client/net/prediction.h"

#include "client/net/interpolation.h"
#include "shared/replay/replay.h"

enum {
    STEPS_MAX = 120 * TICK_HZ, /* bounds the work that a server's clock can ask of one update */
    FINISH_SHOWN_TICKS = 2 * TICK_HZ, /* before a finisher is shown the others */
};

static const double fade_seconds = 0.1;
/* A team is corrected a little several times a second, and slower fades would add up. */
static const double team_fade_seconds = 0.04;
static const double fade_distance_max = 8; /* metres; a larger error is not smoothed */

static void remember_hash(Prediction *prediction, const RunState *state, const Level *level)
{
    prediction->hashes[state->progress.ticks % HISTORY_TICKS] = (uint32_t)game_hash(state, level);
}

void prediction_destroy(Prediction *prediction)
{
    input_track_destroy(&prediction->track);
    input_track_destroy(&prediction->finished_track);
}

static void begin(Prediction *prediction, RunId id, const Level *level)
{
    const bool finished = prediction->state.progress.finished && !prediction->track_has_gap;
    const InputTrack kept = finished ? prediction->track : prediction->finished_track;
    const uint32_t kept_start = finished ? prediction->id.start : prediction->finished_start;
    input_track_destroy(finished ? &prediction->finished_track : &prediction->track);
    *prediction = (Prediction){.active = true,
                               .id = id,
                               .scripted = prediction->scripted,
                               .finished_track = kept,
                               .finished_start = kept_start};
    game_start(&prediction->state, level);
    prediction->previous = prediction->state;
    remember_hash(prediction, &prediction->state, level);
}

static RunInput input_at(const Prediction *prediction, uint32_t tick)
{
    const Input own = prediction->inputs[tick % HISTORY_TICKS];
    return prediction_is_of_team(prediction) ? rollback_guess(&prediction->team, tick, own)
                                             : input_alone(own);
}

static void advance(Prediction *prediction, const Level *level)
{
    if (prediction->scripted && prediction_is_of_team(prediction)) {
        prediction->state.progress.ticks++;
        return;
    }
    if (!prediction->scripted)
        prediction->previous = prediction->state;
    game_step(&prediction->state, input_at(prediction, prediction->state.progress.ticks), level);
    if (!prediction_is_of_team(prediction))
        remember_hash(prediction, &prediction->state, level);
}

static void record(Prediction *prediction, uint32_t tick, RunInput input)
{
    if (tick >= REPLAY_TICKS_MAX)
        return;
    input_track_set(&prediction->track, tick, input);
    /* Ticks that a correction skips are neutral, as they were on the server. */
    input_track_set(&prediction->track, tick + 1, (RunInput){0});
}

void prediction_step(Prediction *prediction, Input input, const Level *level)
{
    const uint32_t tick = prediction->state.progress.ticks;
    const Input before = prediction->inputs[(tick - 1) % HISTORY_TICKS];
    prediction->keys_changed |= !input_same_keys(input, before);
    prediction->input_changed |= tick == 0 || !input_equal(input, before);
    prediction->inputs[tick % HISTORY_TICKS] = input;
    prediction->played = tick + 1;
    if (!prediction_is_of_team(prediction))
        record(prediction, tick, input_alone(input));
    advance(prediction, level);
}

/* Steps again from `from` through the ticks that were played, and hides the jump. */
static void replay_from(Prediction *prediction, const RunState *from, const Level *level)
{
    const int seats = level_seats(level);
    Vec2 drawn[SEATS_MAX];
    for (int seat = 0; seat < seats; seat++)
        drawn[seat] =
            vec_add(game_pose(&prediction->state, seat, level).pos, prediction->offsets[seat]);
    prediction->previous = prediction->state = *from;
    const Progress *progress = &prediction->state.progress;
    while (progress->ticks < prediction->played && !progress->finished)
        advance(prediction, level);
    if (progress->ticks > prediction->played)
        prediction->played = progress->ticks;
    for (int seat = 0; seat < seats; seat++) {
        const Vec2 error = vec_sub(drawn[seat], game_pose(&prediction->state, seat, level).pos);
        prediction->offsets[seat] = vec_length(error) <= fade_distance_max ? error : (Vec2){0, 0};
    }
}

static void confirm(Prediction *prediction, const Level *level)
{
    Rollback *team = &prediction->team;
    while (rollback_can_confirm(team)) {
        const uint32_t tick = team->confirmed.progress.ticks;
        const RunInput input = input_at(prediction, tick);
        record(prediction, tick, input);
        game_step(&team->confirmed, input, level);
        remember_hash(prediction, &team->confirmed, level);
    }
    prediction->received = team->known[team->crew.seat];
    prediction->mispredicted |=
        team->confirmed.progress.ticks > prediction->played ||
        (team->confirmed.progress.finished && !prediction->state.progress.finished);
}

void prediction_on_team_inputs(Prediction *prediction, const TeamInputs *inputs, const Level *level)
{
    Rollback *team = &prediction->team;
    const bool overtaken = prediction->active && inputs->tick < prediction->announced;
    if (!prediction_is_of_team(prediction) || inputs->run.start != prediction->id.start ||
        inputs->crew.seat != team->crew.seat) {
        if (overtaken)
            return;
        begin(prediction, inputs->run, level);
        team->confirmed = prediction->state;
    }
    if (!overtaken) {
        prediction->announced = inputs->tick;
        team->crew = inputs->crew;
    }
    prediction->mispredicted |= rollback_add(team, inputs, prediction->inputs, prediction->played);
    confirm(prediction, level);
}

void prediction_on_ack(Prediction *prediction, const InputAck *ack)
{
    if (!prediction->active || ack->start != prediction->id.start)
        return;
    prediction->accepted = true;
    if (!prediction_is_of_team(prediction) && ack->received > prediction->received)
        prediction->received = ack->received;
    if (ack->confirmed < prediction->checked)
        return;
    prediction->checked = ack->confirmed;
    prediction->ack = *ack;
    prediction->has_ack = true;
}

/* Compares the newest ack with what was predicted, or in a team with what was confirmed. */
static void check_ack(Prediction *prediction)
{
    const Progress *progress = prediction_is_of_team(prediction)
                                   ? &prediction->team.confirmed.progress
                                   : &prediction->state.progress;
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

/* The server also sends a team's state unasked, when it no longer has the inputs that lead there.
 */
static bool can_use_state(const Prediction *prediction, uint32_t ticks)
{
    const bool skips_ahead =
        prediction_is_of_team(prediction) && ticks > prediction->team.confirmed.progress.ticks;
    return (prediction->wants_state || skips_ahead) && ticks + HISTORY_TICKS > prediction->played;
}

bool prediction_correct(Prediction *prediction, const RunState *exact, const Level *level)
{
    const uint32_t from = exact->progress.ticks;
    if (!can_use_state(prediction, from))
        return false;
    remember_hash(prediction, exact, level);
    if (prediction_is_of_team(prediction)) {
        prediction->track_has_gap |= from > prediction->team.confirmed.progress.ticks;
        rollback_reset(&prediction->team, exact);
        confirm(prediction, level);
        prediction->mispredicted = true;
    } else {
        replay_from(prediction, exact, level);
    }
    prediction->wants_state = false;
    prediction->has_ack = false;
    if (from > prediction->checked)
        prediction->checked = from;
    if (from > prediction->received)
        prediction->received = from;
    return true;
}

/* Restarting before the server has seen a finish would throw the result away. */
static bool may_restart(const Prediction *prediction)
{
    return prediction->restart_wanted &&
           (!prediction->state.progress.finished || prediction->finish_confirmed);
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
    return may_restart(prediction) && (uint32_t)update->tick > prediction->id.start;
}

/* A team's prediction stays near enough to the confirmed state for the inputs between to be kept.
 */
static double ticks_due(const Prediction *prediction, double room_tick)
{
    const double age = room_tick - prediction->id.start;
    const uint32_t limit = prediction->team.confirmed.progress.ticks + HISTORY_TICKS / 2;
    return prediction_is_of_team(prediction) ? min_real(age, limit) : age;
}

void prediction_update(Prediction *prediction, const PredictionUpdate *update)
{
    const Round *round = update->round;
    const Level *level = &update->course->level;
    if (level_seats(level) == 1 && needs_new_run(prediction, update))
        begin(prediction,
              (RunId){round->number, round->entrant ? round->heat_start : (uint32_t)update->tick},
              level);
    if (!prediction->active)
        return;
    if (prediction->mispredicted)
        replay_from(prediction, &prediction->team.confirmed, level);
    prediction->mispredicted = false;
    const Progress *progress = &prediction->state.progress;
    const double due = ticks_due(prediction, update->tick);
    for (int steps = 0; steps < STEPS_MAX && progress->ticks < due && !progress->finished;
         steps++) {
        /* The server has already settled any tick below `received`: a lone run's as neutral. */
        Input input = {0};
        if (progress->ticks >= prediction->received)
            input = update->input(update->context, &prediction->state, update->course);
        prediction_step(prediction, input, level);
    }
    check_ack(prediction);
    /* A run that is still to start needs no restart. */
    prediction->restart_wanted &= !prediction_is_of_team(prediction) || due > 0;
    const double left = exp(-update->seconds /
                            (prediction_is_of_team(prediction) ? team_fade_seconds : fade_seconds));
    for (int seat = 0; seat < SEATS_MAX; seat++)
        prediction->offsets[seat] = vec_scale(prediction->offsets[seat], left);
}

void prediction_write_inputs(const Prediction *prediction, InputPacket *inputs)
{
    inputs->has_run = true;
    inputs->wants_state = prediction->wants_state;
    inputs->run = prediction->id;
    inputs->first = prediction->received;
    for (uint32_t tick = inputs->first; tick < prediction->played; tick++)
        if (!input_spans_add(inputs->spans, &inputs->span_count, SPANS_MAX,
                             prediction->inputs[tick % HISTORY_TICKS]))
            return;
}

void prediction_write_seat(const Prediction *prediction, SeatInputPacket *inputs)
{
    inputs->wants_restart = may_restart(prediction);
    inputs->seat_count = prediction->team.crew.count;
    for (int seat = 0; seat < inputs->seat_count; seat++)
        inputs->known[seat] = prediction->team.known[seat];
}

const InputTrack *prediction_inputs_of(const Prediction *prediction, uint32_t start)
{
    if (start == prediction->id.start)
        return prediction->track_has_gap ? NULL : &prediction->track;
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
    scene->focus_input = ticks > 0 ? input_at(prediction, ticks - 1) : (RunInput){0};
    scene_set_crew(scene, &prediction->team.crew);
    for (int seat = 0; seat < SEATS_MAX; seat++)
        scene->focus_offsets[seat] = prediction->offsets[seat];
    scene->focus_tick = tick;
    /* Blending backwards from the newest state shows a hook or a jump in the frame that made it. */
    scene->focus = prediction->state;
    game_blend(&scene->focus, &prediction->previous, clamp(ticks - age, 0, 1),
               &scene->course->level);
    return true;
}
