#include "client/app/render/race/rope_draw.h"

enum { CURVE_PIECES = 24, PATH_POINTS = WRAPS_MAX + 2 * (CURVE_PIECES + 1) };

/* A rope as straight pieces, from the hook to the body. */
typedef struct {
    Vec2 points[PATH_POINTS];
    double along[PATH_POINTS]; /* metres from the hook */
    int count;
    double length;
} Path;

typedef struct {
    const Frame *frame;
    const RopeCurve *curve;
    Path path;
    double opacity;
} RopePen;

/* A place on a path, and the way from there towards the body. */
typedef struct {
    Vec2 pos, way;
} PathPoint;

static void path_add(Path *path, Vec2 point)
{
    if (path->count > 0)
        path->length += vec_distance(path->points[path->count - 1], point);
    path->along[path->count] = path->length;
    path->points[path->count++] = point;
}

/* `quiver` is how far its middle is pushed aside. */
static void path_add_curve(Path *path, const RopeCurve *curve, double quiver)
{
    const Vec2 side = vec_left(vec_unit(vec_sub(curve->span.ends[1], curve->span.ends[0])));
    for (int i = 0; i <= CURVE_PIECES; i++) {
        const double share = (double)i / CURVE_PIECES;
        path_add(path, vec_along(rope_curve_point(curve, share), side, quiver * sin(PI * share)));
    }
}

static Path path_of(const RopeCurve *curve, const Rope *rope)
{
    Path path = {0};
    for (int i = 0; rope && i < rope->wrap_count; i++)
        path_add(&path, rope->wraps[i].pivot);
    path_add_curve(&path, curve, 0);
    return path;
}

static PathPoint path_point_at(const Path *path, double metres)
{
    int i = 0;
    while (i < path->count - 2 && path->along[i + 1] <= metres)
        i++;
    const Vec2 way = vec_unit(vec_sub(path->points[i + 1], path->points[i]));
    return (PathPoint){vec_along(path->points[i], way, metres - path->along[i]), way};
}

static bool is_visible(const Frame *frame, const Path *path)
{
    return bounds_overlap(
        canvas_visible(frame->canvas),
        bounds_around(path_point_at(path, path->length / 2).pos, path->length / 2));
}

static void line(const RopePen *pen, Vec2 from, Vec2 to, double width, Colour colour)
{
    canvas_line(pen->frame->canvas, from, to, width, colour_fade(colour, pen->opacity));
}

static void blob(const RopePen *pen, PathPoint at, Vec2 radii, Colour colour)
{
    canvas_ellipse(pen->frame->canvas, at.pos, radii, at.way, colour_fade(colour, pen->opacity));
}

/* It is `waist` wide in the middle, and `width` at the ends. */
static void stroke(const RopePen *pen, double width, double waist, Colour colour)
{
    const Path *path = &pen->path;
    for (int i = 1; i < path->count; i++) {
        const double share =
            (path->along[i - 1] + path->along[i]) / max_real(2 * path->length, 0.1);
        line(pen, path->points[i - 1], path->points[i], lerp(width, waist, sin(PI * share)),
             colour);
    }
}

static void lay_strands(const RopePen *pen, double width, Colour colour)
{
    const double pitch = 0.36;
    stroke(pen, width, width, colour);
    if (pen->opacity < 1) /* a crowd's ropes are too faint to show a twist */
        return;
    for (int i = 0; (i + 1) * pitch < pen->path.length; i++) {
        const PathPoint at = path_point_at(&pen->path, (i + 0.5) * pitch);
        const Vec2 slant = vec_scale(vec_add(at.way, vec_left(at.way)), width * 0.45);
        line(pen, vec_sub(at.pos, slant), vec_add(at.pos, slant), 0.05,
             colour_mix(colour, palette.steel_dark, 0.65));
    }
}

static void draw_hemp(const RopePen *pen)
{
    lay_strands(pen, 0.14, palette.rope);
    const PathPoint hook = path_point_at(&pen->path, 0);
    const Vec2 neck = vec_along(hook.pos, hook.way, 0.45);
    line(pen, hook.pos, neck, 0.18, palette.muted);
    for (int side = -1; side <= 1; side += 2)
        line(pen, neck, vec_along(hook.pos, vec_left(hook.way), 0.3 * side), 0.1, palette.muted);
}

/* Two vines wind about a straight core. They lash as it lands, and then only breathe. */
static void draw_vines(const RopePen *pen)
{
    const double length = pen->path.length;
    const double lash = 0.17 + 0.6 * exp(-pen->curve->age * 9);
    const int pieces = (int)clamp(length * (pen->opacity < 1 ? 2 : 4), 4, 100);
    for (int side = -1; side <= 1; side += 2) {
        Vec2 last = pen->path.points[0];
        for (int i = 1; i <= pieces; i++) {
            const double metres = length * i / pieces;
            const PathPoint at = path_point_at(&pen->path, metres);
            const double swell = min_real(min_real(metres, length - metres), 1) * lash;
            const double wave = sin(metres * 2.1 + pen->frame->now * 7);
            const Vec2 next = vec_along(at.pos, vec_left(at.way), side * swell * wave);
            line(pen, last, next, 0.08,
                 side < 0 ? palette.tendril : colour_mix(palette.tendril, palette.ink, 0.55));
            last = next;
        }
    }
}

static void draw_tendril(const RopePen *pen)
{
    stroke(pen, 0.24, 0.15, colour_mix(palette.tendril, palette.shade, 0.55));
    draw_vines(pen);
    const PathPoint root = path_point_at(&pen->path, 0);
    const Vec2 wrist = vec_along(root.pos, root.way, 0.55);
    for (int finger = -2; finger <= 2; finger++) {
        const Vec2 tip = vec_along(root.pos, vec_left(root.way), 0.24 * finger);
        line(pen, wrist, tip, 0.09, palette.tendril);
        blob(pen, (PathPoint){tip, root.way}, (Vec2){0.1, 0.1}, palette.tendril);
    }
}

/* Stretching thins and pales it, so that the pull can be seen. */
static void draw_tongue(const RopePen *pen)
{
    const RopeSpan *span = &pen->curve->span;
    const double strain =
        clamp((vec_distance(span->ends[0], span->ends[1]) - span->length) / 2, 0, 1);
    const double waist = lerp(0.24, 0.08, strain);
    const Colour dark = colour_mix(palette.tongue, palette.steel_dark, 0.7);
    const PathPoint tip = path_point_at(&pen->path, 0);
    const double splat = 1 + 0.8 * exp(-pen->curve->age * 12);
    const Vec2 pad = {0.3 / splat, 0.4 * splat};
    blob(pen, tip, vec_add(pad, (Vec2){0.05, 0.05}), dark);
    stroke(pen, 0.42, waist + 0.1, dark);
    stroke(pen, 0.32, waist, colour_mix(palette.tongue, palette.ink, 0.35 * strain));
    blob(pen, tip, pad, palette.tongue);
    stroke(pen, 0.06, 0.02, colour_fade(dark, 0.6));
}

void rope_draw(const Frame *frame, const RopeCurve *curve, const Rope *rope, Kit kit,
               double opacity)
{
    static void (*const looks[KIT_COUNT])(const RopePen *pen) = {
        [KIT_CLASSIC] = draw_hemp, [KIT_TENDRIL] = draw_tendril, [KIT_TONGUE] = draw_tongue};
    if (!curve->live)
        return;
    const RopePen pen = {frame, curve, path_of(curve, rope), opacity};
    if (is_visible(frame, &pen.path))
        looks[kit](&pen);
}

void rope_draw_plain(const Frame *frame, const RopeCurve *curve, Colour colour)
{
    enum { PIECES = 8 };
    for (int i = 0; curve->live && i < PIECES; i++)
        canvas_line(frame->canvas, rope_curve_point(curve, (double)i / PIECES),
                    rope_curve_point(curve, (i + 1.0) / PIECES), 0.07, colour);
}

/* It is thicker than a hook's rope, and banded, so that the two are not confused. The bands keep
 * their distance from the middle, so they run into both ends as the rope is reeled in. */
void rope_draw_team(const Frame *frame, const TeamRopeCurves *curves, const TeamRope *rope)
{
    if (!curves->parts[0].live)
        return;
    const double age = curves->taut_for;
    const double quiver = frame->reduced_motion ? 0 : 0.22 * exp(-age * 8) * sin(age * 55);
    RopePen pen = {.frame = frame, .opacity = 1};
    path_add_curve(&pen.path, &curves->parts[0], quiver);
    for (int i = 1; i < rope->wrap_count - 1; i++)
        path_add(&pen.path, rope->wraps[i].pivot);
    if (curves->parts[1].live)
        path_add_curve(&pen.path, &curves->parts[1], quiver);
    if (!is_visible(frame, &pen.path))
        return;
    const double width = 0.2, waist = lerp(width, 0.13, curves->strain), pitch = 0.5;
    stroke(&pen, width + 0.09, waist + 0.09, palette.shade);
    stroke(&pen, width, waist, colour_mix(palette.steel, palette.sun, 0.55 * curves->strain));
    const double first = fmod(pen.path.length / 2, pitch);
    for (int i = 0; first + i * pitch < pen.path.length; i++) {
        const PathPoint at = path_point_at(&pen.path, first + i * pitch);
        const Vec2 slant = vec_scale(vec_add(at.way, vec_left(at.way)), waist * 0.4);
        line(&pen, vec_sub(at.pos, slant), vec_add(at.pos, slant), 0.1,
             colour_mix(palette.rope, palette.steel_dark, curves->strain));
    }
}

void rope_draw_tie(const Frame *frame, const RopeCurve *curve, bool pinned)
{
    const RopePen pen = {frame, curve, path_of(curve, NULL), 1};
    if (!is_visible(frame, &pen.path))
        return;
    lay_strands(&pen, 0.09, colour_mix(palette.rope, palette.glow, 0.35));
    if (!pinned)
        return;
    canvas_circle(frame->canvas, curve->span.ends[1], 0.25, palette.shade);
    canvas_ring(frame->canvas, curve->span.ends[1], 0.16, 0.1, palette.muted);
}
