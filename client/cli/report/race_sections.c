#include "client/cli/report/report_sections.h"

/* A team's is the mean of its racers'. */
static Vec2 read_speed(const RunSample *sample)
{
    const int seats = level_seats(sample->level);
    double sum = 0;
    for (int seat = 0; seat < seats; seat++)
        sum += vec_length(sample->state->race.racers[seat].body.vel);
    return (Vec2){sample->seconds, sum / seats};
}

static uint32_t count_respawns(const RunState *state)
{
    return state->race.respawns;
}

static void write_summary(FILE *file, const ReportRun *run)
{
    fprintf(file, "<td>%u", count_respawns(&run->end));
}

/* The clock at the gate, and the time from the one before. */
static void write_split(FILE *file, const ReportRun *run, uint32_t gate)
{
    uint32_t ms = 0;
    uint32_t before_ms = 0;
    if (!report_clock_at(run, gate, &ms) || !report_clock_at(run, gate - 1, &before_ms)) {
        fputs("<td colspan='2' class='none'>not reached", file);
        return;
    }
    report_write_clock(file, ms);
    report_write_seconds(file, ms - before_ms);
}

static void write_splits(FILE *file, const ReportRun *run, const ReportRun *reference)
{
    fprintf(file, "<section><h3>Splits</h3>\n<table><tr><th>Gate<th>Clock<th>Leg<br>(s)%s\n",
            reference ? "<th>Reference's<br>clock<th>Gap<br>(s)" : "");
    const uint32_t finish = game_stage_count(&run->replay->course->level) + 1;
    for (uint32_t gate = 1; gate <= finish; gate++) {
        if (gate == finish)
            fputs("<tr><th>Finish", file);
        else
            fprintf(file, "<tr><th>%u", gate);
        write_split(file, run, gate);
        if (reference)
            report_write_comparison(file, run, reference, gate);
    }
    fputs("</table></section>\n", file);
}

const ReportSections race_sections = {
    .pilot = "the solver",
    .stage = "gate",
    .marks_note = "Dotted rules are checkpoints; red ones are respawns.",
    .charts = {{"Speed", "For a team, the mean of its racers.", TIME_LABEL, "m/s", read_speed,
                false}},
    .mishaps = count_respawns,
    .mishaps_name = "respawns",
    .summary_headings = "<th>Respawns",
    .write_summary = write_summary,
    .write_details = write_splits,
};
