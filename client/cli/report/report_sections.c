#include "client/cli/report/report_sections.h"

#include "shared/sim/crane/instruments.h"
#include "shared/sim/trig.h"

#define TIME_LABEL "seconds from the start"

static void write_time(FILE *file, uint32_t ms)
{
    char text[TIME_TEXT_SIZE];
    fprintf(file, "<td>%s", text_time(text, ms));
}

static void write_gap(FILE *file, uint32_t own_ms, uint32_t pilot_ms)
{
    const char *style = own_ms > pilot_ms ? "bad" : "good";
    fprintf(file, "<td class='%s'>%+.3f", style, ((double)own_ms - pilot_ms) / 1000);
}

/* A team's is the mean of its racers'. */
static Vec2 read_speed(const RunState *state, const Level *level, double seconds)
{
    double sum = 0;
    for (int seat = 0; seat < level_seats(level); seat++)
        sum += vec_length(state->race.racers[seat].body.vel);
    return (Vec2){seconds, sum / level_seats(level)};
}

static uint32_t count_respawns(const RunState *state)
{
    return state->race.respawns;
}

/* Gates count from 0, and the last is the finish. False if the run did not get there. */
static bool time_at_gate(const Replay *replay, uint32_t gate, uint32_t *ms)
{
    const bool finish = gate == replay->course->level.geometry.checkpoint_count;
    *ms = finish ? replay->progress.time_ms : replay->splits[gate];
    return finish ? replay->progress.finished : gate < replay->progress.stage;
}

/* The clock at the gate, and the time from the one before. */
static void write_split(FILE *file, const Replay *replay, uint32_t gate)
{
    uint32_t ms = 0;
    if (!time_at_gate(replay, gate, &ms)) {
        fputs("<td colspan='2' class='none'>not reached", file);
        return;
    }
    write_time(file, ms);
    write_time(file, ms - (gate > 0 ? replay->splits[gate - 1] : 0));
}

static void write_splits(FILE *file, const RunSeries *own, const RunSeries *pilot)
{
    fprintf(file, "<tr><td><th class='own'>This run<td>%s\n<tr><th>Gate<th>Time<th>Leg%s\n",
            pilot ? "<th class='pilot'>Solver<td><td>" : "",
            pilot ? "<th>Time<th>Leg<th>Gap, s" : "");
    const uint32_t finish = own->replay->course->level.geometry.checkpoint_count;
    for (uint32_t gate = 0; gate <= finish; gate++) {
        if (gate == finish)
            fputs("<tr><th>Finish", file);
        else
            fprintf(file, "<tr><th>%u", gate + 1);
        write_split(file, own->replay, gate);
        uint32_t own_ms = 0;
        uint32_t pilot_ms = 0;
        if (pilot && time_at_gate(pilot->replay, gate, &pilot_ms)) {
            write_split(file, pilot->replay, gate);
            if (time_at_gate(own->replay, gate, &own_ms))
                write_gap(file, own_ms, pilot_ms);
        }
        fputc('\n', file);
    }
}

static Vec2 read_swing(const RunState *state, const Level *level, double seconds)
{
    (void)level;
    return (Vec2){seconds, state->crane.swing.theta / DEGREE};
}

static Vec2 read_rope(const RunState *state, const Level *level, double seconds)
{
    (void)level;
    return (Vec2){seconds, state->crane.swing.length};
}

static Vec2 read_trolley(const RunState *state, const Level *level, double seconds)
{
    (void)level;
    return (Vec2){seconds, state->crane.trolley_x};
}

static Vec2 read_phase(const RunState *state, const Level *level, double seconds)
{
    (void)seconds;
    return vec_scale(instruments_read(&state->crane, level).phase, 1 / DEGREE);
}

static uint32_t count_knocks(const RunState *state)
{
    return state->crane.scuffs + state->crane.strikes;
}

/* The time since the box before was seated, penalties included. */
static uint32_t box_time(const Crane *crane, uint32_t box)
{
    return crane->landings[box].time_ms - (box > 0 ? crane->landings[box - 1].time_ms : 0);
}

static void write_measure(FILE *file, double value, double clean_limit)
{
    fprintf(file, "<td%s>%.2f", fabs(value) > clean_limit ? " class='bad'" : "", fabs(value));
}

static void write_landing(FILE *file, const RunSeries *account, uint32_t box)
{
    const Crane *crane = &account->end.crane;
    if (box >= crane->progress.stage) {
        fputs("<td colspan='5' class='none'>not seated", file);
        return;
    }
    const CraneTuning *tuning = &account->replay->course->level.tuning.crane;
    const Landing *landing = &crane->landings[box];
    const double penalty =
        landing->scuffed * tuning->scuff_penalty + landing->strikes * tuning->strike_penalty;
    fprintf(file, "<td class='first'>%.3f", box_time(crane, box) / 1000.0);
    write_measure(file, landing->descent, tuning->clean_descent);
    write_measure(file, landing->sideways, tuning->clean_sideways);
    write_measure(file, landing->offset, tuning->clean_offset);
    fprintf(file, "<td class='%s'>%g", penalty > 0 ? "bad" : "none", penalty);
}

static void write_boxes(FILE *file, const RunSeries *own, const RunSeries *pilot)
{
    const char *columns = "<th class='first'>Time<br>s<th>Down<br>m/s<th>Sideways<br>m/s"
                          "<th>Offset<br>m<th>Penalty<br>s";
    fprintf(file, "<tr><td><th colspan='5' class='own'>This run%s\n<tr><th>Box%s%s%s\n",
            pilot ? "<th colspan='5' class='pilot'>Autopilot<td>" : "", columns,
            pilot ? columns : "", pilot ? "<th>Gap<br>s" : "");
    for (uint32_t box = 0; box < BOX_COUNT; box++) {
        fprintf(file, "<tr><th>%u", box + 1);
        write_landing(file, own, box);
        if (pilot)
            write_landing(file, pilot, box);
        if (pilot && box < own->end.progress.stage)
            write_gap(file, box_time(&own->end.crane, box), box_time(&pilot->end.crane, box));
        fputc('\n', file);
    }
}

const ReportSections report_sections[GAME_COUNT] = {
    [GAME_RACE] = {.pilot = "the solver",
                   .marks_note = "Dotted rules are checkpoints; red ones are respawns.",
                   .charts = {{"Speed", "For a team, the mean of its racers.", TIME_LABEL, "m/s",
                               read_speed, false}},
                   .mishaps = count_respawns,
                   .mishaps_name = "respawns",
                   .table_title = "Splits",
                   .write_table = write_splits},
    [GAME_CRANE] = {.pilot = "the autopilot",
                    .marks_note = "Dotted rules are boxes seated; red ones are scuffs and strikes.",
                    .charts = {{"Swing", "The rope's angle from plumb.", TIME_LABEL, "degrees",
                                read_swing, false},
                               {"Rope", "Its length.", TIME_LABEL, "metres", read_rope, false},
                               {"Trolley", "Its distance along the boom from the apron.",
                                TIME_LABEL, "metres", read_trolley, false},
                               {"Phase portrait",
                                "A free swing draws a circle, and a still load sits in the middle.",
                                "angle from rest, degrees",
                                "swing rate \u00d7 \u221a(L/g), degrees", read_phase, true}},
                    .mishaps = count_knocks,
                    .mishaps_name = "scuffs and strikes",
                    .table_title = "Box by box",
                    .write_table = write_boxes},
};
