#include "shared/replay/crane_debrief.h"

#include <assert.h>

static uint32_t to_ms(double seconds)
{
    return (uint32_t)min_real(floor(seconds * 1000 + 0.5), UINT32_MAX);
}

static double effort_of(RunInput input, const Level *level)
{
    const double trolley = axis_value(input.seats[0].move);
    const double hoist = axis_value(input.seats[level_seats(level) - 1].reel);
    return (trolley * trolley + hoist * hoist) * TICK_SECONDS;
}

static void add_tick(DebriefFigures *figures, const Crane *before, const Crane *after,
                     RunInput input, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    figures->scuffs += after->scuffs - before->scuffs;
    figures->strikes += after->strikes - before->strikes;
    figures->penalty_ms =
        to_ms(figures->scuffs * tuning->scuff_penalty + figures->strikes * tuning->strike_penalty);
    figures->peak_swing = max_real(figures->peak_swing, fabs(after->swing.theta));
    figures->effort += effort_of(input, level);
}

static void add_penalty(CraneDebrief *debrief, const Crane *before, CraneEvent event, double cost,
                        Reasons reasons)
{
    if (debrief->penalty_count < DEBRIEF_PENALTIES_MAX)
        debrief->penalties[debrief->penalty_count++] = (Penalty){
            .event = event,
            .box = before->progress.stage,
            .tick = before->progress.ticks + 1,
            .clock_ms = before->progress.time_ms,
            .cost_ms = to_ms(cost),
            .reasons = reasons,
        };
}

static void note_penalties(CraneDebrief *debrief, const Crane *before, const Crane *after,
                           const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    for (uint32_t strike = before->strikes; strike < after->strikes; strike++)
        add_penalty(debrief, before, CRANE_STRIKE, tuning->strike_penalty,
                    grading_strike_reasons(before, after, level));
    if (after->scuffs > before->scuffs)
        add_penalty(debrief, before, CRANE_SCUFF, tuning->scuff_penalty,
                    grading_scuff_reasons(&after->landings[before->progress.stage], tuning));
}

/* A box seats within a tick, so the rest of that tick belongs to the next one. */
static void note_landings(CraneDebrief *debrief, const Crane *end)
{
    uint32_t began_ms = 0;
    for (uint32_t i = 0; i < debrief->box_count && i <= end->progress.stage; i++) {
        BoxDebrief *box = &debrief->boxes[i];
        box->seated = i < end->progress.stage;
        if (box->seated)
            box->landing = end->landings[i];
        const uint32_t ended_ms = box->seated ? box->landing.time_ms : end->progress.time_ms;
        box->figures.time_ms = ended_ms - began_ms;
        began_ms = ended_ms;
    }
    debrief->total.time_ms = end->progress.time_ms;
}

CraneDebrief crane_debrief_of_track(const InputTrack *track, const Level *level, uint32_t ticks)
{
    assert(kit_game(level->kit) == GAME_CRANE);
    CraneDebrief debrief = {.box_count = game_stage_count(level)};
    RunState state;
    TrackPlayer player = track_player_start(track, level, ticks, &state);
    const Crane *after = &state.crane;
    for (Crane before = *after; track_player_step(&player); before = *after) {
        add_tick(&debrief.total, &before, after, player.input, level);
        add_tick(&debrief.boxes[before.progress.stage].figures, &before, after, player.input,
                 level);
        note_penalties(&debrief, &before, after, level);
    }
    debrief.progress = state.progress;
    note_landings(&debrief, after);
    return debrief;
}

CraneDebrief crane_debrief_of_replay(const Replay *replay)
{
    return crane_debrief_of_track(&replay->track, &replay->course->level, replay->progress.ticks);
}

const char *penalty_reasons_text(char out[PENALTY_TEXT_SIZE], const Penalty *penalty)
{
    out[0] = '\0';
    for (int i = 0; i < penalty->reasons.count; i++)
        text_append(out, PENALTY_TEXT_SIZE, "; ", penalty->reasons.lines[i]);
    return out;
}
