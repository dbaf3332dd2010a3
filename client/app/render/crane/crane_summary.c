#include "client/app/render/crane/crane_summary.h"

#include "client/app/ui/widgets.h"
#include "shared/course/builtin/namesake.h"

enum { LINE = 16, PADDING = 10, LINES_MAX = 12 };

static double penalty_seconds(uint32_t scuffs, uint32_t strikes, const CraneTuning *tuning)
{
    return scuffs * tuning->scuff_penalty + strikes * tuning->strike_penalty;
}

/* The columns after the first are the time, the penalty, and the three measures. */
static void draw_cell(const Frame *frame, Vec2 left, int column, Colour colour, const char *text)
{
    static const double right_edges[] = {0, 78, 112, 154, 192, 230};
    text_draw(frame, (Vec2){left.x + right_edges[column], left.y},
              (TextStyle){13, colour, .align = column == 0 ? ALIGN_LEFT : ALIGN_RIGHT}, text);
}

static void draw_number(const Frame *frame, Vec2 left, int column, Colour colour, int decimals,
                        double value)
{
    char text[24];
    text_format(text, sizeof text, "%.*f", decimals, value);
    draw_cell(frame, left, column, colour, text);
}

static void draw_box(const Frame *frame, Vec2 left, const Crane *crane, uint32_t box,
                     const CraneTuning *tuning)
{
    const Landing *landing = &crane->landings[box];
    const uint32_t began_ms = box > 0 ? crane->landings[box - 1].time_ms : 0;
    const double penalty = penalty_seconds(landing->scuffed, landing->strikes, tuning);
    char cost[24];
    text_format(cost, sizeof cost, "+%g", penalty);
    draw_number(frame, left, 0, palette.muted, 0, box + 1);
    draw_number(frame, left, 1, palette.ink, 1, (landing->time_ms - began_ms) / 1000.0);
    if (penalty > 0)
        draw_cell(frame, left, 2, palette.danger, cost);
    const Grading grading = grading_of_landing(landing, tuning);
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        draw_number(frame, left, 3 + measure,
                    grading.values[measure] >= grading.limits[measure] ? palette.danger
                                                                       : palette.ink,
                    2, grading.values[measure]);
}

void crane_summary_draw_boxes(const Frame *frame, const Scene *scene, Vec2 corner)
{
    static const char *const headings[] = {"Box", "time", "cost", "down", "off", "side"};
    const Crane *crane = &scene->focus.crane;
    const CraneTuning *tuning = &scene->course->level.tuning.crane;
    const Vec2 size = {SIDE_WIDTH, LINE * (crane->progress.stage + 3.0) + 2 * PADDING + 4};
    const Bounds box = widget_panel(frame, (Vec2){corner.x - size.x / 2, corner.y - size.y}, size);
    Vec2 left = vec_add(box.min, (Vec2){PADDING, PADDING + LINE / 2.0});
    for (int column = 0; column < (int)COUNT_OF(headings); column++)
        draw_cell(frame, left, column, palette.muted, headings[column]);
    left.y += LINE;
    draw_cell(frame, left, 0, palette.good, "Limits, m/s and m");
    const Grading limits = grading_of_landing(&crane->landings[0], tuning);
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        draw_number(frame, left, 3 + measure, palette.good, 2, limits.limits[measure]);
    for (uint32_t i = 0; i < crane->progress.stage; i++) {
        left.y += LINE;
        draw_box(frame, left, crane, i, tuning);
    }
    char total[48];
    char time[TIME_TEXT_SIZE];
    text_format(total, sizeof total, "Total %s", text_time(time, crane->progress.time_ms));
    text_draw(frame, (Vec2){left.x, left.y + LINE + 4}, (TextStyle){16, palette.ink, .bold = true},
              total);
}

typedef struct {
    char texts[LINES_MAX][96];
    Colour colours[LINES_MAX];
    int count, room;
} Lines;

/* When they run out, the last says where the rest are. */
static void add_line(Lines *lines, Colour colour, const char *text)
{
    const bool full = lines->count == lines->room;
    lines->count += !full;
    lines->colours[lines->count - 1] = full ? palette.muted : colour;
    text_copy(lines->texts[lines->count - 1], sizeof lines->texts[0],
              full ? "More: hawser-cli report" : text);
}

static void add_penalty(Lines *lines, uint32_t box, const char *kind, double cost,
                        const Reasons *reasons)
{
    char text[64];
    text_format(text, sizeof text, "Box %u: %s, +%g s", box + 1, kind, cost);
    add_line(lines, palette.danger, text);
    for (int i = 0; i < reasons->count; i++)
        add_line(lines, palette.muted, reasons->lines[i]);
}

static void add_penalties(Lines *lines, const Crane *crane, const StrikeWatch *watch,
                          const CraneTuning *tuning)
{
    uint32_t strike = 0;
    for (uint32_t box = 0; box < crane->progress.stage; box++) {
        const Landing *landing = &crane->landings[box];
        for (uint32_t i = 0; i < landing->strikes && i < LINES_MAX; i++) {
            const Reasons reasons = strike_watch_recall(watch, strike + i);
            add_penalty(lines, box, "strike", tuning->strike_penalty, &reasons);
        }
        strike += landing->strikes;
        const Reasons reasons = grading_scuff_reasons(landing, tuning);
        if (landing->scuffed)
            add_penalty(lines, box, "scuff", tuning->scuff_penalty, &reasons);
    }
}

static void add_tuning(Lines *lines, const Course *course)
{
    if (!namesake_find(course))
        return;
    const Level *level = &course->level;
    const Tuning usual = namesake_tuning(course);
    for (const TuningKey *key = NULL; (key = namesake_next_change(level, &usual, key));) {
        char text[96];
        text_format(text, sizeof text, "%s %g, usually %g", key->name,
                    tuning_get(&level->tuning, key), tuning_get(&usual, key));
        add_line(lines, palette.accent, text);
    }
}

void crane_summary_draw_penalties(const Frame *frame, const Scene *scene,
                                  const StrikeWatch *strikes, Bounds room)
{
    const Crane *crane = &scene->focus.crane;
    const CraneTuning *tuning = &scene->course->level.tuning.crane;
    const Vec2 most = vec_sub(room.max, room.min);
    const double padding = layout_is_compact(frame) ? PADDING / 2.0 : PADDING;
    Lines lines = {.room = (int)clamp((most.y - 2 * padding) / LINE, 2, LINES_MAX)};
    char text[64] = "No scuff or strike";
    if (crane->scuffs + crane->strikes > 0)
        text_format(text, sizeof text, "Penalties: %g s",
                    penalty_seconds(crane->scuffs, crane->strikes, tuning));
    add_tuning(&lines, scene->course);
    add_line(&lines, palette.ink, text);
    add_penalties(&lines, crane, strikes, tuning);

    const Vec2 size = {most.x, LINE * lines.count + 2 * padding};
    const Bounds box =
        widget_panel(frame, (Vec2){bounds_centre(room).x, room.max.y - size.y}, size);
    for (int i = 0; i < lines.count; i++)
        widget_fitted_text(frame, vec_add(box.min, (Vec2){padding, padding + LINE * (i + 0.5)}),
                           (TextStyle){13, lines.colours[i], .max_width = size.x - 2 * padding}, 10,
                           lines.texts[i]);
}
