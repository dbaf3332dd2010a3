#include "client/cli/report/report_html.h"

#include "client/cli/report/chart_svg.h"
#include "client/cli/report/report_sections.h"
#include "client/cli/report/report_style.h"
#include "client/cli/report/route_figure.h"
#include "client/game/course_info.h"
#include "shared/base/html.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/namesake.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A run, read tick by tick. */
typedef struct {
    ReportRun run;
    ChartLine lines[CHARTS_MAX];
    ChartMark *marks;
    size_t mark_count, mark_capacity;
} Study;

typedef struct {
    FILE *file;
    const ReportSections *game;
    Study *studies; /* of the replays, and then of the pilot's run, if there is one */
    size_t replay_count, study_count;
    const ReportRun *reference; /* what gaps are measured from, or NULL */
} Report;

static void mark_events(Study *study, const ReportSections *game, const RunState *before,
                        double seconds)
{
    const RunState *state = &study->run.end;
    ChartMark mark = {.x = seconds, .alarming = game->mishaps(state) > game->mishaps(before)};
    if (state->progress.stage > before->progress.stage)
        snprintf(mark.label, sizeof mark.label, "%u", state->progress.stage);
    else if (!mark.alarming)
        return;
    study->marks = reserve(study->marks, &study->mark_capacity, study->mark_count + 1, sizeof mark);
    study->marks[study->mark_count++] = mark;
}

/* The wait before the clock starts is left out, so that runs line up. */
static ReportRun *add_study(Report *report, const Replay *replay, int pen)
{
    const ReportSections *game = report->game;
    const Level *level = &replay->course->level;
    Study *study = &report->studies[report->study_count++];
    study->run.replay = replay;
    study->run.pen = pen;
    RunState *state = &study->run.end;
    for (size_t i = 0; i < CHARTS_MAX && game->charts[i].read; i++)
        study->lines[i] = (ChartLine){allocate(replay->progress.ticks, sizeof(Vec2)), .pen = pen};
    TrackPlayer player = track_player_start(&replay->track, level, replay->progress.ticks, state);
    uint32_t timed_ticks = 0;
    for (RunState before = *state; track_player_step(&player); before = *state) {
        if (state->progress.time_ms == 0)
            continue;
        const RunSample sample = {state, level, player.input, ++timed_ticks * TICK_SECONDS};
        mark_events(study, game, &before, sample.seconds);
        for (size_t i = 0; i < CHARTS_MAX && game->charts[i].read; i++)
            study->lines[i].points[study->lines[i].count++] = game->charts[i].read(&sample);
    }
    return &study->run;
}

static void study_destroy(Study *study)
{
    for (size_t i = 0; i < CHARTS_MAX; i++)
        free(study->lines[i].points);
    free(study->marks);
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* By its authors and its file, whose folder is shown only if another has the same name. */
static void name_run(ReportRun *run, const char *const *paths, size_t count, size_t index)
{
    const char *shown = file_name(paths[index]);
    for (size_t i = 0; i < count; i++)
        if (i != index && strcmp(file_name(paths[i]), shown) == 0)
            shown = paths[index];
    authors_text(run->name, run->replay->authors, level_seats(&run->replay->course->level));
    text_append(run->name, sizeof run->name, " · ", shown);
}

/* All zero unless a finish is to be had at once: a race's solver can search for minutes. */
static Replay pilot_replay(const Course *course)
{
    Route route = {0};
    if (kit_game(course->level.kit) == GAME_CRANE)
        route = pilot_route(&course->level, NULL, NULL);
    else if (!kept_routes_find(course, SKILL_ACE, &route))
        return (Replay){0};
    Replay replay = {0};
    if (route.progress.finished)
        replay = replay_create(course, &route.track, route.progress.ticks, &(Author){.bot = true});
    input_track_destroy(&route.track);
    return replay;
}

static void write_authors(FILE *file, const Replay *replay)
{
    const int seats = level_seats(&replay->course->level);
    for (int seat = 0; seat < seats; seat++) {
        const Author *author = &replay->authors[seat];
        fprintf(file, "%s<bdi>", seat == 0 ? "" : seat + 1 < seats ? ", " : " and ");
        html_write_text(file, author->name[0] ? author->name : "an unnamed player");
        fprintf(file, "</bdi>%s", author->bot ? " (a bot)" : "");
        if (seats > 1)
            fprintf(file, " in seat %d", seat);
    }
}

static void write_title(FILE *file, const Course *course)
{
    html_write_text(file, course_info_title(course));
}

static const Course *course_of(const Report *report, size_t index)
{
    return report->studies[index].run.replay->course;
}

/* Whether no earlier run is on the same course. */
static bool brings_course(const Report *report, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (course_hash_equal(course_of(report, i)->hash, course_of(report, index)->hash))
            return false;
    return true;
}

static void write_page_title(const Report *report)
{
    bool one_name = true;
    for (size_t i = 1; i < report->replay_count; i++)
        one_name &= strcmp(course_of(report, i)->name, course_of(report, 0)->name) == 0;
    if (one_name)
        write_title(report->file, course_of(report, 0));
    if (report->replay_count > 1)
        fprintf(report->file, "%s%zu runs compared", one_name ? ": " : "", report->replay_count);
}

static void write_head(const Report *report)
{
    FILE *file = report->file;
    fputs("<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
          "<meta name='viewport' content='width=device-width,initial-scale=1'>\n"
          "<meta http-equiv='Content-Security-Policy' "
          "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>",
          file);
    write_page_title(report);
    fputs(": Hawser debrief</title>\n", file);
    report_style_write(file);
    fputs("<h1>", file);
    write_page_title(report);
    fputs("</h1>\n", file);
}

static void write_byline(FILE *file, const Replay *replay)
{
    fputs("<p>A run by ", file);
    write_authors(file, replay);
    const time_t date = (time_t)replay->authors[0].date;
    struct tm parts;
    char text[32];
    if (date != 0 && gmtime_r(&date, &parts) && strftime(text, sizeof text, "%F %R UTC", &parts))
        fprintf(file, ", %s", text);
    fputs("</p>\n", file);
}

/* Says how the course is not what its name suggests, if so. */
static void write_changes(FILE *file, const Course *course)
{
    const bool named = namesake_find(course) != NULL;
    if (namesake_has_other_layout(course))
        fputs("<p class='bad'>This is not the built-in course of that name: it is laid out "
              "differently.</p>\n",
              file);
    const Tuning usual = namesake_tuning(course);
    const TuningKey *key = namesake_next_change(&course->level, &usual, NULL);
    if (!key)
        return;
    fprintf(file,
            "<section><h3%s>Tuning that differs from the %s %s%s</h3>\n"
            "<table><tr><th>Key<th>Here<th>Usually\n",
            named ? " class='bad'" : "", named ? "built-in" : "usual",
            named ? namesake_find(course)->name : kit_name(course->level.kit), named ? "" : " kit");
    for (; key; key = namesake_next_change(&course->level, &usual, key)) {
        fprintf(file, "<tr><td class='words'>%s <span class='none'>(", key->name);
        html_write_text(file, key->meaning);
        fprintf(file, ")</span><td>%.10g<td>%.10g\n", tuning_get(&course->level.tuning, key),
                tuning_get(&usual, key));
    }
    fputs("</table></section>\n", file);
}

static const ReportRun *reference_for(const Report *report, const ReportRun *run)
{
    return report_can_compare(run, report->reference) ? report->reference : NULL;
}

static bool has_final_gap(const Report *report, const ReportRun *run)
{
    return reference_for(report, run) && run->end.progress.finished &&
           report->reference->end.progress.finished;
}

static void write_figures(const Report *report, const ReportRun *run)
{
    FILE *file = report->file;
    const Progress *progress = &run->end.progress;
    char time[TIME_TEXT_SIZE];
    fprintf(file, "<dl><div><dt>%s<dd>%s</div>\n",
            progress->finished ? "total time" : "did not finish; stopped at",
            text_time(time, progress->time_ms));
    if (has_final_gap(report, run))
        fprintf(file, "<div><dt>gap at the finish<dd>%+.3f s</div>\n",
                ((double)progress->time_ms - report->reference->end.progress.time_ms) / 1000);
    fprintf(file, "<div><dt>%s<dd>%u</div></dl>\n", report->game->mishaps_name,
            report->game->mishaps(&run->end));
}

/* A name has a row of its own, so that the figures fit a phone. */
static void write_summary_rows(const Report *report, const ReportRun *run)
{
    FILE *file = report->file;
    const Progress *progress = &run->end.progress;
    fputs("<tbody><tr><th class='words' colspan='6'>", file);
    report_write_name(file, run);
    if (!course_hash_equal(run->replay->course->hash, course_of(report, 0)->hash))
        fprintf(file, " <span class='bad'>%s</span>",
                reference_for(report, run) ? "course altered" : "other course");
    fprintf(file, "%s\n<tr>", progress->finished ? "" : " <span class='bad'>did not finish</span>");
    report_write_clock(file, progress->time_ms);
    if (has_final_gap(report, run))
        report_write_gap(file, progress->time_ms, report->reference->end.progress.time_ms);
    else
        report_write_blank(file);
    report->game->write_summary(file, run);
}

static void write_summary(const Report *report)
{
    FILE *file = report->file;
    fputs("<section class='long'><h3>Totals</h3>\n", file);
    if (report->reference) {
        fputs("<p>The reference is <bdi>", file);
        html_write_text(file, report->reference->name);
        fprintf(file,
                "</bdi>. A gap is a run's clock minus the reference's, at the same %s or at the "
                "finish, with any penalties so far: + is behind.</p>\n",
                report->game->stage);
    }
    fprintf(file,
            "<table class='runs'><thead><tr><th style='text-align:right'>Clock<th>Gap<br>(s)%s\n",
            report->game->summary_headings);
    for (size_t i = 0; i < report->study_count; i++)
        write_summary_rows(report, &report->studies[i].run);
    fputs("</table></section>\n", file);
}

/* The picture of the course of run `first`, with every run that is on it, and its rules. */
static void write_course(const Report *report, size_t first)
{
    const Course *course = course_of(report, first);
    const ReportRun *runs[REPORT_RUNS_MAX] = {&report->studies[first].run};
    size_t count = 1;
    for (size_t i = first + 1; i < report->replay_count; i++)
        if (course_hash_equal(course_of(report, i)->hash, course->hash))
            runs[count++] = &report->studies[i].run;
    if (report->replay_count > 1) {
        fputs("<h2>", report->file);
        write_title(report->file, course);
        fputs("</h2>\n<p class='key'>", report->file);
        for (size_t i = 0; i < count; i++)
            report_write_name(report->file, runs[i]);
        fputs("</p>\n", report->file);
        write_changes(report->file, course);
    }
    if (report->game->write_rules)
        report->game->write_rules(report->file, &course->level);
    route_figure_write(report->file, runs, count);
}

/* Only a lone run has its events marked: several runs' marks would hide the lines. */
static void write_chart(const Report *report, size_t index)
{
    FILE *file = report->file;
    const Chart *chart = &report->game->charts[index];
    const bool marked = report->replay_count == 1 && !chart->square;
    fprintf(file, "<section><h3>%s</h3>\n<p>%s %s</p>\n<p class='key'>", chart->title, chart->note,
            marked && index == 0 ? report->game->marks_note : "");
    ChartLine lines[REPORT_RUNS_MAX];
    for (size_t i = 0; i < report->study_count; i++) {
        report_write_name(file, &report->studies[i].run);
        lines[i] = report->studies[i].lines[index];
    }
    fputs("</p>\n", file);
    const Study *first = &report->studies[0];
    chart_svg_write(file, &(ChartSvg){chart->title, chart->x_label, chart->y_label, lines,
                                      report->study_count, first->marks,
                                      marked ? first->mark_count : 0, chart->square});
    fputs("</section>\n", file);
}

static void write_charts(const Report *report)
{
    for (size_t i = 0; i < CHARTS_MAX && report->game->charts[i].read; i++)
        write_chart(report, i);
}

static void write_proof(FILE *file, const Replay *replay)
{
    char hash[COURSE_HASH_TEXT_SIZE];
    fprintf(file,
            "<footer><p>Verified: on course %s under physics version %u, the inputs end in state "
            "%016" PRIx64 " after %u ticks. The names and the date are the replay's own word.</p>"
            "</footer>\n",
            course_hash_text(hash, replay->course->hash), replay->physics, replay->hash,
            replay->progress.ticks);
}

static void write_lone_run(const Report *report)
{
    const ReportRun *run = &report->studies[0].run;
    write_byline(report->file, run->replay);
    write_figures(report, run);
    write_changes(report->file, run->replay->course);
    write_summary(report);
    report->game->write_details(report->file, run, report->reference);
    write_course(report, 0);
    write_charts(report);
    write_proof(report->file, run->replay);
}

static void write_comparison(const Report *report)
{
    FILE *file = report->file;
    write_summary(report);
    write_charts(report);
    for (size_t i = 0; i < report->replay_count; i++)
        if (brings_course(report, i))
            write_course(report, i);
    for (size_t i = 0; i < report->replay_count; i++) {
        const ReportRun *run = &report->studies[i].run;
        fputs("<h2>", file);
        report_write_name(file, run);
        fputs("</h2>\n", file);
        write_byline(file, run->replay);
        report->game->write_details(file, run, reference_for(report, run));
        write_proof(file, run->replay);
    }
}

void report_write_html(FILE *file, const Replay *replays, const char *const *paths, size_t count)
{
    static const ReportSections *const games[GAME_COUNT] = {
        [GAME_RACE] = &race_sections, [GAME_CRANE] = &crane_sections};
    Report report = {file, games[kit_game(replays[0].course->level.kit)],
                     allocate(count + 1, sizeof(Study)), .replay_count = count};
    for (size_t i = 0; i < count; i++)
        name_run(add_study(&report, &replays[i], (int)i), paths, count, i);
    Replay pilot = {0};
    if (count > 1) {
        report.reference = &report.studies[0].run;
    } else {
        text_copy(report.studies[0].run.name, RUN_NAME_SIZE, "this run");
        pilot = pilot_replay(replays[0].course);
    }
    if (pilot.course) {
        ReportRun *run = add_study(&report, &pilot, PILOT_PEN);
        text_copy(run->name, sizeof run->name, report.game->pilot);
        report.reference = run;
    }

    write_head(&report);
    if (count > 1)
        write_comparison(&report);
    else
        write_lone_run(&report);
    fputs("</html>\n", file);

    for (size_t i = 0; i < report.study_count; i++)
        study_destroy(&report.studies[i]);
    free(report.studies);
    replay_destroy(&pilot);
}
