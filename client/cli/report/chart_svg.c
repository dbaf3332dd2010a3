#include "client/cli/report/chart_svg.h"

#include "shared/base/html.h"

enum { LEFT = 58, RIGHT = 18, TOP = 22, BOTTOM = 44, LABEL_GAP = 18 };
enum { WIDE_WIDTH = 960, WIDE_HEIGHT = 170, SQUARE_SIDE = 380 };

const char chart_svg_style[] =
    ".plot text{fill:#b2b4ce;font-size:12px;text-anchor:middle}.plot .y{text-anchor:end}\n"
    ".plot path{fill:none;stroke-linejoin:round}.plot .grid{stroke:#2a2f5c}\n"
    ".plot .line{stroke:#ffc840;stroke-width:2}\n"
    ".plot .reference{stroke:#48debe;stroke-width:1.2;opacity:.75}\n"
    ".plot .mark{stroke:#b2b4ce;stroke-dasharray:2 4}.plot path.alarm{stroke:#ff5c64}\n"
    ".plot text.alarm{fill:#ff5c64}\n";

/* An axis's range, whose ends are multiples of its step. */
typedef struct {
    double min, max, step;
} Axis;

typedef struct {
    FILE *file;
    Axis x, y;
    Vec2 size; /* within the axes, in pixels */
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
    stretch(&min, &max, chart->line);
    stretch(&min, &max, chart->reference);
    if (!chart->square) {
        const Axis x = axis_over(min.x, max.x, 20);
        return (Axes){file, x, axis_over(min.y, max.y, 6), {WIDE_WIDTH, WIDE_HEIGHT}};
    }
    const double reach = max_real(max_real(max_real(max.x, max.y), -min_real(min.x, min.y)), 1);
    const Axis axis = axis_over(-reach, reach, 10);
    return (Axes){file, axis, axis, {SQUARE_SIDE, SQUARE_SIDE}};
}

static Vec2 place(const Axes *axes, Vec2 point)
{
    return (Vec2){LEFT + (point.x - axes->x.min) / (axes->x.max - axes->x.min) * axes->size.x,
                  TOP + (axes->y.max - point.y) / (axes->y.max - axes->y.min) * axes->size.y};
}

static void draw_grid(const Axes *axes)
{
    const Axis x = axes->x;
    const Axis y = axes->y;
    for (long i = lround(x.min / x.step); i <= lround(x.max / x.step); i++) {
        const double value = (double)i * x.step;
        const Vec2 at = place(axes, (Vec2){value, y.min});
        fprintf(axes->file,
                "<path class='grid' d='M%.1f %.1fV%d'/><text x='%.1f' y='%.1f'>%g</text>\n", at.x,
                at.y, TOP, at.x, at.y + 17, value);
    }
    for (long i = lround(y.min / y.step); i <= lround(y.max / y.step); i++) {
        const double value = (double)i * y.step;
        const Vec2 at = place(axes, (Vec2){x.min, value});
        fprintf(axes->file,
                "<path class='grid' d='M%d %.1fh%.0f'/>"
                "<text class='y' x='%d' y='%.1f'>%g</text>\n",
                LEFT, at.y, axes->size.x, LEFT - 8, at.y + 4, value);
    }
}

static void draw_labels(const Axes *axes, const ChartSvg *chart)
{
    FILE *file = axes->file;
    fprintf(file, "<text x='%.0f' y='%.0f'>", LEFT + axes->size.x / 2, TOP + axes->size.y + 37);
    html_write_text(file, chart->x_label);
    fprintf(file, "</text><text transform='translate(14 %.0f) rotate(-90)'>",
            TOP + axes->size.y / 2);
    html_write_text(file, chart->y_label);
    fputs("</text>\n", file);
}

/* A label that would run into the last one is left out. */
static void draw_marks(const Axes *axes, const ChartSvg *chart)
{
    double labelled = -LABEL_GAP;
    for (size_t i = 0; i < chart->mark_count; i++) {
        const ChartMark *mark = &chart->marks[i];
        const char *alarm = mark->alarming ? "alarm" : "";
        const double x = place(axes, (Vec2){mark->x, 0}).x;
        fprintf(axes->file, "<path class='mark %s' d='M%.1f %dv%.0f'/>", alarm, x, TOP,
                axes->size.y);
        if (mark->label[0] == '\0' || x - labelled < LABEL_GAP)
            continue;
        labelled = x;
        fprintf(axes->file, "<text class='%s' x='%.1f' y='%d'>", alarm, x, TOP - 7);
        html_write_text(axes->file, mark->label);
        fputs("</text>\n", axes->file);
    }
}

/* Points within a pixel of the last are left out, which keeps a long run's page small. */
static void draw_line(const Axes *axes, ChartLine line, const char *style)
{
    fprintf(axes->file, "<path class='%s' d='", style);
    Vec2 last = {0, 0};
    for (size_t i = 0; i < line.count; i++) {
        const Vec2 at = place(axes, line.points[i]);
        if (i > 0 && i + 1 < line.count && vec_distance(at, last) < 1)
            continue;
        fprintf(axes->file, "%c%.1f %.1f", i == 0 ? 'M' : ' ', at.x, at.y);
        last = at;
    }
    fputs("'/>\n", axes->file);
}

void chart_svg_write(FILE *file, const ChartSvg *chart)
{
    const Axes axes = axes_for(file, chart);
    fprintf(file, "<svg class='plot' role='img' viewBox='0 0 %.0f %.0f' aria-label='",
            LEFT + axes.size.x + RIGHT, TOP + axes.size.y + BOTTOM);
    html_write_text(file, chart->title);
    fputs("'>\n", file);
    draw_grid(&axes);
    draw_labels(&axes, chart);
    draw_marks(&axes, chart);
    draw_line(&axes, chart->reference, "reference");
    draw_line(&axes, chart->line, "line");
    fputs("</svg>\n", file);
}
