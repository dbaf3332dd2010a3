#include "client/cli/report/report_html.h"

#include "client/cli/report/chart_svg.h"
#include "client/cli/report/course_svg.h"
#include "client/cli/report/report_sections.h"
#include "shared/base/html.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

static const char figure_style[] = "svg{display:block;width:100%;height:auto;max-height:90vh}\n"
                                   ".square svg{max-width:480px;margin:auto}.square .plot "
                                   ".line{stroke-width:1}.route{padding:0}\n";

/* A run, read tick by tick. */
typedef struct {
    RunSeries account;
    ChartLine lines[CHARTS_MAX];
    ChartMark *marks;
    size_t mark_count, mark_capacity;
} Study;

static void mark_events(Study *study, const ReportSections *game, const RunState *before,
                        double seconds)
{
    const RunState *state = &study->account.end;
    ChartMark mark = {.x = seconds, .alarming = game->mishaps(state) > game->mishaps(before)};
    if (state->progress.stage > before->progress.stage)
        snprintf(mark.label, sizeof mark.label, "%u", state->progress.stage);
    else if (!mark.alarming)
        return;
    study->marks = reserve(study->marks, &study->mark_capacity, study->mark_count + 1, sizeof mark);
    study->marks[study->mark_count++] = mark;
}

/* The wait before the clock starts is left out, so that two runs line up. */
static Study study_create(const Replay *replay, const ReportSections *game)
{
    const Level *level = &replay->course->level;
    Study study = {.account.replay = replay};
    RunState *state = &study.account.end;
    for (size_t i = 0; i < CHARTS_MAX && game->charts[i].read; i++)
        study.lines[i].points = allocate(replay->progress.ticks, sizeof(Vec2));
    TrackPlayer player = track_player_start(&replay->track, level, replay->progress.ticks, state);
    uint32_t timed_ticks = 0;
    for (RunState before = *state; track_player_step(&player); before = *state) {
        if (state->progress.time_ms == 0)
            continue;
        const double seconds = ++timed_ticks * TICK_SECONDS;
        mark_events(&study, game, &before, seconds);
        for (size_t i = 0; i < CHARTS_MAX && game->charts[i].read; i++)
            study.lines[i].points[study.lines[i].count++] =
                game->charts[i].read(state, level, seconds);
    }
    return study;
}

static void study_destroy(Study *study)
{
    for (size_t i = 0; i < CHARTS_MAX; i++)
        free(study->lines[i].points);
    free(study->marks);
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
        fprintf(file, "%s<bdi class='own'>", seat == 0 ? "" : seat + 1 < seats ? ", " : " and ");
        html_write_text(file, author->name[0] ? author->name : "an unnamed player");
        fprintf(file, "</bdi>%s", author->bot ? " (a bot)" : "");
        if (seats > 1)
            fprintf(file, " in seat %d", seat);
    }
}

static void write_heading(FILE *file, const Replay *replay)
{
    const Course *course = replay->course;
    const char *title = course->title[0] ? course->title : course->name;
    fputs("<!DOCTYPE html>\n<html lang='en'>\n<meta charset='utf-8'>\n"
          "<meta name='viewport' content='width=device-width,initial-scale=1'>\n"
          "<meta http-equiv='Content-Security-Policy' "
          "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n<title>",
          file);
    html_write_text(file, title);
    fprintf(file, ": Hawser debrief</title>\n<style>\n%s%s%s</style>\n<h1>", html_page_style,
            figure_style, chart_svg_style);
    html_write_text(file, title);
    fputs("</h1>\n<p>A run by ", file);
    write_authors(file, replay);
    const time_t date = (time_t)replay->authors[0].date;
    struct tm parts;
    char text[32];
    if (date != 0 && gmtime_r(&date, &parts) && strftime(text, sizeof text, "%F %R UTC", &parts))
        fprintf(file, ", %s", text);
    fputs("</p>\n", file);
}

static void write_figures(FILE *file, const ReportSections *game, const RunSeries *own,
                          const RunSeries *pilot)
{
    const Progress *progress = &own->end.progress;
    char time[TIME_TEXT_SIZE];
    fprintf(file, "<dl><div><dt>%s<dd class='own'>%s</div>\n",
            progress->finished ? "time" : "did not finish; stopped at",
            text_time(time, progress->time_ms));
    if (pilot)
        fprintf(file, "<div><dt>%s<dd class='pilot'>%s</div>\n", game->pilot,
                text_time(time, pilot->end.progress.time_ms));
    if (pilot && progress->finished)
        fprintf(file, "<div><dt>gap<dd>%+.3f s</div>\n",
                ((double)progress->time_ms - pilot->end.progress.time_ms) / 1000);
    fprintf(file, "<div><dt>%s<dd>%u</div></dl>\n", game->mishaps_name, game->mishaps(&own->end));
}

static void write_route(FILE *file, const Replay *replay)
{
    const Level *level = &replay->course->level;
    const CourseSvg picture = {level, "Route", "Coloured by speed",
                               path_follow(&replay->track, level, replay->progress.ticks)};
    fputs("<section class='route'>\n", file);
    course_svg_write(file, &picture);
    fputs("</section>\n", file);
    free(picture.path.points);
}

static void write_charts(FILE *file, const ReportSections *game, const Study *own,
                         const Study *pilot)
{
    for (size_t i = 0; i < CHARTS_MAX && game->charts[i].read; i++) {
        const Chart *chart = &game->charts[i];
        fprintf(file, "<section class='%s'><h2>%s</h2>\n<p>%s", chart->square ? "square" : "wide",
                chart->title, chart->note);
        if (pilot->account.replay)
            fprintf(file, " <b class='own'>This run</b> beside <b class='pilot'>%s</b>.",
                    game->pilot);
        fprintf(file, " %s</p>\n", i == 0 ? game->marks_note : "");
        chart_svg_write(file, &(ChartSvg){chart->title, chart->x_label, chart->y_label,
                                          own->lines[i], pilot->lines[i], own->marks,
                                          chart->square ? 0 : own->mark_count, chart->square});
        fputs("</section>\n", file);
    }
}

static void write_footer(FILE *file, const Replay *replay)
{
    char hash[COURSE_HASH_TEXT_SIZE];
    fprintf(file,
            "<footer><p>Verified: on course %s under physics version %u, the inputs end in state "
            "%016" PRIx64 " after %u ticks. The names and the date are the replay's own word.</p>"
            "</footer>\n</html>\n",
            course_hash_text(hash, replay->course->hash), replay->physics, replay->hash,
            replay->progress.ticks);
}

void report_write_html(FILE *file, const Replay *replay)
{
    const ReportSections *game = &report_sections[kit_game(replay->course->level.kit)];
    Replay reference = pilot_replay(replay->course);
    Study own = study_create(replay, game);
    Study pilot = reference.course ? study_create(&reference, game) : (Study){0};
    const RunSeries *compared = reference.course ? &pilot.account : NULL;

    write_heading(file, replay);
    write_figures(file, game, &own.account, compared);
    write_route(file, replay);
    fprintf(file, "<section><h2>%s</h2>\n<table>\n", game->table_title);
    game->write_table(file, &own.account, compared);
    fputs("</table></section>\n", file);
    write_charts(file, game, &own, &pilot);
    write_footer(file, replay);

    study_destroy(&own);
    study_destroy(&pilot);
    replay_destroy(&reference);
}
