#include "client/cli/report/chart_svg.h"

#include "shared/base/html.h"

/* Lines are drawn in a square of this side, which is stretched over the axes. */
enum { SIDE = 1000 };
/* The least distance between two marks' labels, in percent: on a phone, and on a wide page. */
enum { NARROW_LABEL_GAP = 6, WIDE_LABEL_GAP = 3 };

/* An axis's range, whose ends are multiples of its step. */
typedef struct {
    double min, max, step;
} Axis;

typedef struct {
    FILE *file;
    Axis x, y;
} Axes;

/* Takes 1, 2 or 5 times a power of ten as the step, for at most about `steps` of them. */
static Axis axis_over(double min, double max, int steps)
{
    const double rough = max_real(max - min, 0.1) / steps;
    const double power = pow(10, floor(log10(rough)));
    const double share = rough / power;
    const double step = power * (share <= 1 ? 1 : share <= 2 ? 2 : share <= 5 ? 5 : 10);
    const double low = floor(min / step) * step;
    return (Axis){low, max_real(ceil(max / step) * step, low + step), step};
}

static void stretch(Vec2 *min, Vec2 *max, ChartLine line)
{
    for (size_t i = 0; i < line.count; i++) {
        const Vec2 point = line.points[i];
        *min = (Vec2){min_real(min->x, point.x), min_real(min->y, point.y)};
        *max = (Vec2){max_real(max->x, point.x), max_real(max->y, point.y)};
    }
}

static Axes axes_for(FILE *file, const ChartSvg *chart)
{
    Vec2 min = {0, 0};
    Vec2 max = {0, 0};
    for (size_t i = 0; i < chart->line_count; i++)
        stretch(&min, &max, chart->lines[i]);
    if (!chart->square)
        return (Axes){file, axis_over(min.x, max.x, 8), axis_over(min.y, max.y, 6)};
    const double reach = max_real(max_real(max_real(max.x, max.y), -min_real(min.x, min.y)), 1);
    const Axis axis = axis_over(-reach, reach, 8);
    return (Axes){file, axis, axis};
}

/* In percent, from the top left. */
static Vec2 place(const Axes *axes, Vec2 point)
{
    return (Vec2){100 * (point.x - axes->x.min) / (axes->x.max - axes->x.min),
                  100 * (axes->y.max - point.y) / (axes->y.max - axes->y.min)};
}

static void draw_grid(const Axes *axes)
{
    const Axis x = axes->x;
    const Axis y = axes->y;
    for (long i = lround(x.min / x.step); i <= lround(x.max / x.step); i++) {
        const double value = (double)i * x.step;
        const double at = place(axes, (Vec2){value, 0}).x;
        fprintf(axes->file,
                "<line x1='%.2f%%' x2='%.2f%%' y2='100%%'/>"
                "<text x='%.2f%%' y='100%%' dy='17'>%g</text>\n",
                at, at, at, value);
    }
    for (long i = lround(y.min / y.step); i <= lround(y.max / y.step); i++) {
        const double value = (double)i * y.step;
        const double at = place(axes, (Vec2){0, value}).y;
        fprintf(axes->file,
                "<line y1='%.2f%%' y2='%.2f%%' x2='100%%'/>"
                "<text class='y' x='-7' y='%.2f%%' dy='4'>%g</text>\n",
                at, at, at, value);
    }
}

static void draw_labels(FILE *file, const ChartSvg *chart)
{
    fputs("<text x='50%' y='100%' dy='36'>", file);
    html_write_text(file, chart->x_label);
    fputs("</text><svg y='50%'><text transform='translate(-40) rotate(-90)'>", file);
    html_write_text(file, chart->y_label);
    fputs("</text></svg>\n", file);
}

/* A label that would run into the last one is left out, at the widths where it would. */
static void draw_marks(const Axes *axes, const ChartSvg *chart)
{
    double labelled = -INFINITY;
    double always_labelled = -INFINITY;
    for (size_t i = 0; i < chart->mark_count; i++) {
        const ChartMark *mark = &chart->marks[i];
        const char *alarm = mark->alarming ? "alarm" : "";
        const double x = place(axes, (Vec2){mark->x, 0}).x;
        fprintf(axes->file, "<line class='mark %s' x1='%.2f%%' x2='%.2f%%' y2='100%%'/>", alarm, x,
                x);
        if (mark->label[0] == '\0' || x - labelled < WIDE_LABEL_GAP)
            continue;
        labelled = x;
        const bool always = x - always_labelled >= NARROW_LABEL_GAP;
        if (always)
            always_labelled = x;
        fprintf(axes->file, "<text class='%s%s' x='%.2f%%' y='-7'>", alarm, always ? "" : " wide",
                x);
        html_write_text(axes->file, mark->label);
        fputs("</text>\n", axes->file);
    }
}

/* Points within about a pixel of the last are left out, which keeps a long run's page small. */
static void draw_line(const Axes *axes, ChartLine line)
{
    fprintf(axes->file, "<path class='line pen%d' d='", line.pen);
    Vec2 last = {0, 0};
    for (size_t i = 0; i < line.count; i++) {
        const Vec2 at = vec_scale(place(axes, line.points[i]), SIDE / 100.0);
        if (i > 0 && i + 1 < line.count && fabs(at.x - last.x) < 1 && fabs(at.y - last.y) < 4)
            continue;
        fprintf(axes->file, "%c%.1f %.0f", i == 0 ? 'M' : ' ', at.x, at.y);
        last = at;
    }
    fputs("'/>\n", axes->file);
}

void chart_svg_write(FILE *file, const ChartSvg *chart)
{
    const Axes axes = axes_for(file, chart);
    fprintf(file, "<div class='plot%s'><svg class='figure' role='img' aria-label='",
            chart->square ? " square" : "");
    html_write_text(file, chart->title);
    fputs("'>\n", file);
    draw_grid(&axes);
    draw_labels(file, chart);
    draw_marks(&axes, chart);
    fprintf(file, "<svg viewBox='0 0 %d %d' preserveAspectRatio='none'>\n", SIDE, SIDE);
    for (size_t i = chart->line_count; i-- > 0;)
        draw_line(&axes, chart->lines[i]);
    fputs("</svg></svg></div>\n", file);
}
