#include "client/cli/report/report_sections.h"
#include "shared/base/html.h"
#include "shared/replay/crane_debrief.h"
#include "shared/sim/crane/instruments.h"
#include "shared/sim/trig.h"

static Vec2 read_swing(const RunSample *sample)
{
    return (Vec2){sample->seconds, sample->state->crane.swing.theta / DEGREE};
}

static Vec2 read_rope(const RunSample *sample)
{
    return (Vec2){sample->seconds, sample->state->crane.swing.length};
}

static Vec2 read_trolley(const RunSample *sample)
{
    return (Vec2){sample->seconds, sample->state->crane.trolley_x};
}

static Vec2 read_trolley_input(const RunSample *sample)
{
    return (Vec2){sample->seconds, axis_value(sample->input.seats[0].move)};
}

static Vec2 read_hoist_input(const RunSample *sample)
{
    const Input hoist = sample->input.seats[level_seats(sample->level) - 1];
    return (Vec2){sample->seconds, axis_value(hoist.reel)};
}

static Vec2 read_phase(const RunSample *sample)
{
    return vec_scale(instruments_read(&sample->state->crane, sample->level).phase, 1 / DEGREE);
}

static uint32_t count_penalties(const RunState *state)
{
    return state->crane.scuffs + state->crane.strikes;
}

static void write_count(FILE *file, uint32_t count)
{
    fprintf(file, "<td class='%s'>%u", count > 0 ? "bad" : "none", count);
}

static void write_cost(FILE *file, uint32_t ms)
{
    fprintf(file, "<td class='%s'>%.10g", ms > 0 ? "bad" : "none", ms / 1000.0);
}

static void write_handling(FILE *file, const DebriefFigures *figures)
{
    fprintf(file, "<td>%.1f<td>%.1f\n", figures->peak_swing / DEGREE, figures->effort);
}

static void write_summary(FILE *file, const ReportRun *run)
{
    const CraneDebrief debrief = crane_debrief_of_replay(run->replay);
    write_count(file, debrief.total.scuffs);
    write_count(file, debrief.total.strikes);
    write_handling(file, &debrief.total);
}

static void write_times(FILE *file, const CraneDebrief *debrief, const ReportRun *run,
                        const ReportRun *reference)
{
    fprintf(
        file,
        "<section><h3>Box by box</h3>\n<p>A box's time runs from the seating of the one before, "
        "and includes its penalties.</p>\n"
        "<table><tr><th>Box<th>Time<br>(s)<th>Penalty<br>(s)<th>Clock%s\n",
        reference ? "<th>Reference's<br>clock<th>Gap<br>(s)" : "");
    for (uint32_t i = 0; i < debrief->box_count; i++) {
        const BoxDebrief *box = &debrief->boxes[i];
        fprintf(file, "<tr><th>%u", i + 1);
        if (i <= debrief->progress.stage) {
            report_write_seconds(file, box->figures.time_ms);
            write_cost(file, box->figures.penalty_ms);
        }
        if (box->seated)
            report_write_clock(file, box->landing.time_ms);
        else if (i == debrief->progress.stage)
            fputs("<td class='none'>not seated", file);
        else
            fputs("<td colspan='3' class='none'>not begun", file);
        if (reference)
            report_write_comparison(file, run, reference, i + 1);
    }
    fputs("<tr class='total'><th>Total", file);
    report_write_seconds(file, debrief->total.time_ms);
    write_cost(file, debrief->total.penalty_ms);
    report_write_clock(file, debrief->total.time_ms);
    if (reference)
        report_write_comparison(file, run, reference, debrief->box_count);
    fputs("</table></section>\n", file);
}

static void write_measure(FILE *file, double value, double clean_limit)
{
    fprintf(file, "<td%s>%.2f", fabs(value) >= clean_limit ? " class='bad'" : "", fabs(value));
}

static void write_landings(FILE *file, const CraneDebrief *debrief, const CraneTuning *tuning)
{
    fprintf(file,
            "<section><h3>Landings</h3>\n<p>The box at touchdown, against its cell. A figure that "
            "reaches its limit is a scuff. Effort is "
            "∫(trolley² + hoist²) dt: one lever at its stop for a second is 1.</p>\n"
            "<table><tr><th>Box<th>Down<br>(m/s)<th>Sideways<br>(m/s)<th>Off centre<br>(m)"
            "<th>Peak<br>swing (°)<th>Effort\n"
            "<tr class='limit'><th>Limit<td>%g<td>%g<td>%g<td><td>\n",
            tuning->clean_descent, tuning->clean_sideways, tuning->clean_offset);
    for (uint32_t i = 0; i < debrief->box_count && i <= debrief->progress.stage; i++) {
        const BoxDebrief *box = &debrief->boxes[i];
        fprintf(file, "<tr><th>%u", i + 1);
        if (box->seated) {
            write_measure(file, box->landing.descent, tuning->clean_descent);
            write_measure(file, box->landing.sideways, tuning->clean_sideways);
            write_measure(file, box->landing.offset, tuning->clean_offset);
        } else {
            fputs("<td colspan='3' class='none'>not seated", file);
        }
        write_handling(file, &box->figures);
    }
    fputs("<tr class='total'><th>Run<td><td><td>", file);
    write_handling(file, &debrief->total);
    fputs("</table></section>\n", file);
}

static void write_penalty(FILE *file, const Penalty *penalty)
{
    char reasons[PENALTY_TEXT_SIZE];
    fprintf(file, "<tr><th>%u", penalty->box + 1);
    report_write_clock(file, penalty->clock_ms);
    fprintf(file, "<td class='words'><b>%s.</b> ",
            penalty->event == CRANE_SCUFF ? "Scuff" : "Strike");
    html_write_text(file, penalty_reasons_text(reasons, penalty));
    write_cost(file, penalty->cost_ms);
    fputc('\n', file);
}

static void write_penalties(FILE *file, const CraneDebrief *debrief, const CraneTuning *tuning)
{
    const DebriefFigures *total = &debrief->total;
    if (debrief->penalty_count == 0) {
        fputs("<section><h3>Penalties</h3>\n<p>None: no scuff, and no strike.</p></section>\n",
              file);
        return;
    }
    fputs("<section class='long'><h3>Penalties</h3>\n"
          "<table><tr><th>Box<th>Clock<th class='words'>Why<th>Cost<br>(s)\n",
          file);
    for (uint32_t i = 0; i < debrief->penalty_count; i++)
        write_penalty(file, &debrief->penalties[i]);
    const uint32_t unlisted = total->scuffs + total->strikes - debrief->penalty_count;
    if (unlisted > 0)
        fprintf(file, "<tr><td><td><td class='words'>And %u more, which the trace shows.<td>\n",
                unlisted);
    fprintf(file,
            "<tr class='total'><th>Total<td><td class='words'>%u scuff%s × %g s + "
            "%u strike%s × %g s",
            total->scuffs, total->scuffs == 1 ? "" : "s", tuning->scuff_penalty, total->strikes,
            total->strikes == 1 ? "" : "s", tuning->strike_penalty);
    write_cost(file, total->penalty_ms);
    fputs("</table></section>\n", file);
}

static void write_details(FILE *file, const ReportRun *run, const ReportRun *reference)
{
    const CraneTuning *tuning = &run->replay->course->level.tuning.crane;
    const CraneDebrief debrief = crane_debrief_of_replay(run->replay);
    write_times(file, &debrief, run, reference);
    write_penalties(file, &debrief, tuning);
    write_landings(file, &debrief, tuning);
}

static void write_limits(FILE *file, const Level *level)
{
    const CraneTuning *tuning = &level->tuning.crane;
    fprintf(file,
            "<section><h3>Limits</h3>\n<p>Any other touch, or entering a keep-out zone, is a "
            "strike, and adds %g s. A contact counts once, until the load is %g m clear.</p>\n"
            "<table><tr><th>Touch<th>Down<br>(m/s)<th>Sideways<br>(m/s)<th>Off centre<br>(m)\n",
            tuning->strike_penalty, tuning->contact_gap);
    fprintf(file, "<tr><td class='words'>The spreader latches a box<td>%g<td>%g<td>%g\n",
            tuning->latch_descent, tuning->latch_sideways, tuning->latch_offset);
    fprintf(file, "<tr><td class='words'>A box seats clean<td>%g<td>%g<td>%g\n",
            tuning->clean_descent, tuning->clean_sideways, tuning->clean_offset);
    fprintf(file, "<tr><td class='words'>A box seats scuffed, for %g s<td>any<td>any<td>%g\n",
            tuning->scuff_penalty, tuning->seat_offset);
    fprintf(file,
            "<tr><td class='words'>A box is put down %s, at no cost<td>%g<td>%g<td>any\n"
            "</table></section>\n",
            level->task.drawn ? "elsewhere" : "on the apron", tuning->latch_descent,
            tuning->latch_sideways);
}

const ReportSections crane_sections = {
    .pilot = "the autopilot",
    .stage = "box's seating",
    .marks_note = "Dotted rules are boxes seated; red ones are scuffs and strikes. The time axes "
                  "leave penalties out.",
    .charts = {{"Swing", "The rope's angle from plumb.", TIME_LABEL, "degrees", read_swing, false},
               {"Rope", "Its length.", TIME_LABEL, "metres", read_rope, false},
               {"Trolley", "Its place along the boom.", TIME_LABEL, "metres", read_trolley, false},
               {"Trolley input", "+1 is hard right.", TIME_LABEL, "input", read_trolley_input,
                false},
               {"Hoist input", "+1 lowers fastest.", TIME_LABEL, "input", read_hoist_input, false},
               {"Phase portrait",
                "A free swing draws a circle, and a still load sits in the middle.",
                "angle from rest, degrees", "swing rate × √(L/g), degrees", read_phase, true}},
    .mishaps = count_penalties,
    .mishaps_name = "scuffs and strikes",
    .summary_headings = "<th>Scuffs<th>Strikes<th>Peak<br>swing (°)<th>Effort",
    .write_summary = write_summary,
    .write_details = write_details,
    .write_rules = write_limits,
};
