#include "client/cli/report/report_run.h"

#include "shared/base/html.h"

#include <string.h>

void report_write_name(FILE *file, const ReportRun *run)
{
    fprintf(file,
            "<span class='name'><svg class='sample'><path class='pen%d' d='M0 6h26'/></svg><bdi>",
            run->pen);
    html_write_text(file, run->name);
    fputs("</bdi></span>", file);
}

bool report_clock_at(const ReportRun *run, uint32_t stages, uint32_t *ms)
{
    const Replay *replay = run->replay;
    const bool finish = stages > game_stage_count(&replay->course->level);
    if (finish ? !replay->progress.finished : stages > replay->progress.stage)
        return false;
    *ms = finish ? replay->progress.time_ms : stages > 0 ? replay->splits[stages - 1] : 0;
    return true;
}

bool report_can_compare(const ReportRun *run, const ReportRun *reference)
{
    if (!reference || run == reference)
        return false;
    const Course *own = run->replay->course;
    const Course *other = reference->replay->course;
    return course_hash_equal(own->hash, other->hash) ||
           (strcmp(own->name, other->name) == 0 &&
            game_stage_count(&own->level) == game_stage_count(&other->level));
}

void report_write_clock(FILE *file, uint32_t ms)
{
    char text[TIME_TEXT_SIZE];
    fprintf(file, "<td>%s", text_time(text, ms));
}

void report_write_seconds(FILE *file, uint32_t ms)
{
    fprintf(file, "<td>%.3f", ms / 1000.0);
}

void report_write_gap(FILE *file, uint32_t ms, uint32_t reference_ms)
{
    fprintf(file, "<td class='%s'>%+.3f\n", ms > reference_ms ? "bad" : "good",
            ((double)ms - reference_ms) / 1000);
}

void report_write_blank(FILE *file)
{
    fputs("<td class='none'>–", file);
}

void report_write_comparison(FILE *file, const ReportRun *run, const ReportRun *reference,
                             uint32_t stages)
{
    uint32_t ms = 0;
    uint32_t reference_ms = 0;
    const bool reached = report_clock_at(reference, stages, &reference_ms);
    if (reached)
        report_write_clock(file, reference_ms);
    else
        report_write_blank(file);
    if (reached && report_clock_at(run, stages, &ms))
        report_write_gap(file, ms, reference_ms);
    else
        report_write_blank(file);
}
