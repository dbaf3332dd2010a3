#include "client/app/hud/net_graph.h"

#include "client/app/ui/widgets.h"

enum { PADDING = 8, ROW_HEIGHT = 21, SILENT_SAMPLES = 3 };

static const struct {
    const char *name;
    double least_scale; /* so that small variations look small */
    double warning;     /* higher readings get the warning colour */
} gauges[GAUGE_COUNT] = {
    [GAUGE_RTT] = {"Round trip", 100, 250},      [GAUGE_LOSS] = {"Loss", 10, 10},
    [GAUGE_LEAD] = {"Input lead", 8, INFINITY},  [GAUGE_DELAY] = {"Delay", 200, 250},
    [GAUGE_CORRECTIONS] = {"Corrections", 1, 0}, [GAUGE_DOWN] = {"Down", 4000, INFINITY},
    [GAUGE_UP] = {"Up", 4000, INFINITY},
};

const NetSample *net_graph_sample(const NetGraph *graph, size_t age)
{
    return &graph->ring[age < graph->taken ? (graph->taken - 1 - age) % NET_SAMPLES : 0];
}

void net_graph_record(NetGraph *graph, const NetStats *stats, double now)
{
    if (graph->taken == 0)
        graph->ring[0] = (NetSample){.at = now, .stats = *stats};
    else if (floor(now * NET_SAMPLE_HZ) == floor(net_graph_sample(graph, 0)->at * NET_SAMPLE_HZ))
        return;
    const NetSample *second_ago = net_graph_sample(graph, NET_SAMPLE_HZ - 1);
    const double seconds = max_real(now - second_ago->at, 1.0 / NET_SAMPLE_HZ);
    const NetSample sample = {
        now,
        *stats,
        {[GAUGE_RTT] = 1000 * stats->rtt,
         [GAUGE_LOSS] = 100 * stats->loss,
         [GAUGE_LEAD] = stats->lead,
         [GAUGE_DELAY] = 1000 * stats->delay,
         [GAUGE_CORRECTIONS] = stats->corrections - net_graph_sample(graph, 0)->stats.corrections,
         [GAUGE_DOWN] = (double)(stats->down_bytes - second_ago->stats.down_bytes) / seconds,
         [GAUGE_UP] = (double)(stats->up_bytes - second_ago->stats.up_bytes) / seconds},
        .silent = stats->snapshots > 0 && graph->taken >= SILENT_SAMPLES &&
                  stats->snapshots == net_graph_sample(graph, SILENT_SAMPLES - 1)->stats.snapshots};
    graph->ring[graph->taken++ % NET_SAMPLES] = sample;
}

static void describe(char *text, size_t size, const NetSample *sample, Gauge gauge)
{
    const double reading = sample->readings[gauge];
    if (gauge == GAUGE_RTT || gauge == GAUGE_DELAY)
        text_format(text, size, "%.0f ms", reading);
    else if (gauge == GAUGE_LOSS)
        text_format(text, size, "%.0f%%", reading);
    else if (gauge == GAUGE_LEAD)
        text_format(text, size, "%.1f/%.1f", reading, sample->stats.lead_target);
    else if (gauge == GAUGE_CORRECTIONS)
        text_format(text, size, "%u", sample->stats.corrections);
    else
        text_format(text, size, "%.1f kB/s", reading / 1000);
}

static bool warns(const NetSample *sample, Gauge gauge)
{
    return sample->readings[gauge] < 0 || sample->readings[gauge] > gauges[gauge].warning;
}

static double scale_of(const NetGraph *graph, Gauge gauge)
{
    double scale = gauges[gauge].least_scale;
    for (size_t age = 0; age < NET_SAMPLES; age++) {
        const NetSample *sample = net_graph_sample(graph, age);
        scale = max_real(scale, 1.1 * fabs(sample->readings[gauge]));
        if (gauge == GAUGE_LEAD)
            scale = max_real(scale, 1.1 * sample->stats.lead_target);
    }
    return scale;
}

/* A negative lead means that inputs arrive late. It is drawn upwards, in the warning colour. */
static void draw_chart(const NetGraph *graph, Canvas *canvas, Gauge gauge, Bounds box)
{
    const double unit = (box.max.y - box.min.y) / scale_of(graph, gauge);
    const double bar_width = (box.max.x - box.min.x) / NET_SAMPLES;
    canvas_box(canvas, box, colour_fade(palette.ink, 0.07));
    for (size_t age = 0; age < NET_SAMPLES && age < graph->taken; age++) {
        const NetSample *sample = net_graph_sample(graph, age);
        const double reading = sample->readings[gauge];
        const double right = box.max.x - (double)age * bar_width;
        const double left = right - bar_width;
        if (sample->silent) {
            canvas_box(canvas, (Bounds){{left, box.min.y}, {right, box.max.y}},
                       colour_fade(palette.danger, 0.5));
            continue;
        }
        const bool warning = warns(sample, gauge);
        canvas_box(canvas, (Bounds){{left, box.max.y - fabs(reading) * unit}, {right, box.max.y}},
                   colour_fade(warning ? palette.accent : palette.good, 0.8));
        const double target = box.max.y - sample->stats.lead_target * unit;
        if (gauge == GAUGE_LEAD)
            canvas_box(canvas, (Bounds){{left, target - 1}, {right, target + 1}}, palette.ink);
    }
}

static void draw_row(const NetGraph *graph, const Frame *frame, Gauge gauge, Bounds row)
{
    const NetSample *latest = net_graph_sample(graph, 0);
    const double y = bounds_centre(row).y;
    char text[48];
    describe(text, sizeof text, latest, gauge);
    if (warns(latest, gauge))
        text_append(text, sizeof text, " ", "!");
    text_draw(frame, (Vec2){row.min.x, y}, (TextStyle){.size = 12, .colour = palette.muted},
              gauges[gauge].name);
    text_draw(frame, (Vec2){row.min.x + 138, y},
              (TextStyle){12, palette.ink, ALIGN_RIGHT, .bold = true}, text);
    row.min.x += 144;
    draw_chart(graph, frame->canvas, gauge, row);
}

/* It keeps to a side of the window, and drops its last rows where there is no room for them. */
void net_graph_draw(const NetGraph *graph, const Frame *frame)
{
    const bool compact = layout_is_compact(frame);
    const double margin = compact ? COMPACT_MARGIN : MARGIN;
    const double width = compact ? 196 : SIDE_WIDTH;
    for (int rows = layout_is_narrow(frame) ? 2 : GAUGE_COUNT; rows > 0; rows--) {
        for (int side = 0; side < 2; side++) {
            const Vec2 size = {width, rows * ROW_HEIGHT + 2 * PADDING - 3};
            const Vec2 corner = {side == 0 ? frame->size.x - margin : margin + width,
                                 frame->size.y - margin};
            Bounds box = {vec_sub(corner, size), corner};
            if (!layout_slide(frame, &box, -1, frame->size.y))
                continue;
            widget_panel(frame, (Vec2){bounds_centre(box).x, box.min.y}, size);
            for (int row = 0; row < rows; row++) {
                const double top = box.min.y + PADDING + row * ROW_HEIGHT;
                draw_row(graph, frame, (Gauge)row,
                         (Bounds){{box.min.x + PADDING, top},
                                  {box.max.x - PADDING, top + ROW_HEIGHT - 3}});
            }
            return;
        }
    }
}
