#include "client/cli/report/route_figure.h"

#include "client/cli/report/course_svg.h"
#include "shared/base/memory.h"

#include <stdlib.h>

enum { ROWS_MAX = 8, TALLEST = 640 };
/* In pixels: the widths of a row on a phone, and on A4 or anything wider. */
enum { NARROW = 330, WIDE = 620 };

static const double row_aspect = 3; /* the most that a row is wider than high, until ROWS_MAX */

typedef struct {
    Bounds *boxes;
    size_t count, capacity;
    Vec2 size; /* of the row, in pixels */
} Taken;

/* `share` is the label's place in the row, with both from 0 to 1. */
static Bounds badge_box(const Taken *taken, Vec2 share, const Badge *badge)
{
    const Vec2 at = {share.x * taken->size.x, share.y * taken->size.y};
    const Vec2 half = {badge_width(badge) / 2, BADGE_HEIGHT / 2.0};
    return (Bounds){vec_sub(at, half), vec_add(at, half)};
}

static bool is_free(const Taken *taken, Bounds box)
{
    for (size_t i = 0; i < taken->count; i++)
        if (bounds_overlap(taken->boxes[i], box))
            return false;
    return true;
}

static void take(Taken *taken, Bounds box)
{
    taken->boxes = reserve(taken->boxes, &taken->capacity, taken->count + 1, sizeof box);
    taken->boxes[taken->count++] = box;
}

/* The labels drawn last matter most. One that would cover another is left out at that width. */
static void write_badges(FILE *file, const Badges *badges, Bounds row, double widest)
{
    const Vec2 span = vec_sub(row.max, row.min);
    Taken narrow = {.size = vec_scale(span, min_real(NARROW, widest) / span.x)};
    Taken wide = {.size = vec_scale(span, min_real(WIDE, widest) / span.x)};
    for (size_t i = badges->count; i-- > 0;) {
        const Badge *badge = &badges->items[i];
        Vec2 share = {(badge->point.x - row.min.x) / span.x, (row.max.y - badge->point.y) / span.y};
        if (share.x < 0 || share.x >= 1)
            continue;
        const double inset = min_real(badge_width(badge) / 2 / narrow.size.x, 0.5);
        share = (Vec2){clamp(share.x, inset, 1 - inset), clamp(share.y, 0, 1)};
        if (!is_free(&wide, badge_box(&wide, share, badge)))
            continue;
        take(&wide, badge_box(&wide, share, badge));
        const bool always = is_free(&narrow, badge_box(&narrow, share, badge));
        if (always)
            take(&narrow, badge_box(&narrow, share, badge));
        fprintf(file, "<svg%s x='%.2f%%' y='%.2f%%'>", always ? "" : " class='wide'", 100 * share.x,
                100 * share.y);
        badge_write(file, badge, (Vec2){0, 0});
        fputs("</svg>\n", file);
    }
    free(narrow.boxes);
    free(wide.boxes);
}

static void write_row(FILE *file, const CourseDrawing *drawing, Bounds row)
{
    const Vec2 span = vec_sub(row.max, row.min);
    const double widest = max_real(TALLEST * span.x / span.y, 200);
    fprintf(file,
            "<div class='route'><svg class='figure' role='img' aria-label='Route' "
            "style='aspect-ratio:%.4f;max-width:%.0fpx'>\n",
            span.x / span.y, widest);
    Badges badges = course_svg_write_part(file, drawing, row);
    write_badges(file, &badges, row, widest);
    free(badges.items);
    fputs("</svg></div>\n", file);
}

void route_figure_write(FILE *file, const ReportRun *const *runs, size_t count)
{
    const Level *level = &runs[0]->replay->course->level;
    Path paths[REPORT_RUNS_MAX] = {0};
    for (size_t i = 0; i < count; i++) {
        paths[i] = path_follow(&runs[i]->replay->track, level, runs[i]->replay->progress.ticks);
        paths[i].pen = runs[i]->pen;
    }
    const CourseDrawing drawing = {level, paths, count};
    const Bounds whole = course_svg_extent(&drawing);
    const Vec2 span = vec_sub(whole.max, whole.min);
    /* A crane goes to and fro, so its path is best seen whole. */
    const int most_rows = kit_game(level->kit) == GAME_CRANE ? 1 : ROWS_MAX;
    const int rows = (int)clamp(ceil(span.x / span.y / row_aspect), 1, most_rows);
    fputs("<section class='long'><h3>Route</h3>\n<p>", file);
    if (count == 1)
        fprintf(file, "Coloured by speed: 0<span class='speeds'></span>%.0f m/s. ",
                path_top_speed(&paths[0], level));
    fprintf(file, "%s</p>\n", rows > 1 ? "Each row goes on from the one above." : "");
    for (int row = 0; row < rows; row++)
        write_row(file, &drawing,
                  (Bounds){{whole.min.x + span.x * row / rows, whole.min.y},
                           {whole.min.x + span.x * (row + 1) / rows, whole.max.y}});
    fputs("</section>\n", file);
    for (size_t i = 0; i < count; i++)
        free(paths[i].points);
}
