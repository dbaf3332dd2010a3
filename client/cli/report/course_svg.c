#include "client/cli/report/course_svg.h"

#include "shared/base/html.h"
#include "shared/base/memory.h"
#include "shared/sim/crane/site.h"

#include <string.h>

enum { HEADER = 84, FOOTER = 56, MARGIN = 32, WIDTH_MIN = 720, SHADES = 16 };

#define NIGHT "#14183a"
#define INK "#faf6ee"
#define MUTED "#b2b4ce"
#define GOLD "#ffc840"
#define MINT "#48debe"
#define RED "#ff5c64"
#define VIOLET "#c49cff"
#define STONE "#4b5078"
#define HULL "#682a32"

/* Coordinates are written in pixels, since viewers keep too few digits for a far-off course. */
typedef struct {
    FILE *file;
    Vec2 corner;  /* the world's point at the sheet's top left */
    double scale; /* pixels a metre */
    Vec2 size;
    Badges *badges; /* takes the badges, if they are not to be drawn */
} Sheet;

static bool is_crane(const Level *level)
{
    return kit_game(level->kit) == GAME_CRANE;
}

static Bounds extent(const Level *level, const Path *path)
{
    const Bounds quay = {{BOOM_MIN_X - 4, -3}, {DECKHOUSE_X + 6, BOOM_Y + 1}};
    Bounds bounds = level->geometry.bounds;
    if (is_crane(level))
        bounds = level->task.drawn ? bounds_union(bounds, site_bounds(level)) : quay;
    for (int i = 0; i < level->layout.prop_count; i++) {
        const PropDef *prop = &level->layout.props[i];
        bounds = bounds_union(bounds, bounds_around(prop->pos, prop->radius));
    }
    for (size_t i = 0; i < path->count * (size_t)path->bodies; i++)
        bounds = bounds_union(bounds, bounds_around(path->points[i], RACER_RADIUS));
    return bounds;
}

/* It fits a screen if it can, stays legible if it cannot, and is never too large to open. */
static Sheet lay_out(FILE *file, Bounds bounds)
{
    const Vec2 span = vec_add(vec_sub(bounds.max, bounds.min), (Vec2){1, 1});
    const double fitting = clamp(min_real(1400 / span.x, 900 / span.y), 5, 32);
    const double scale = min_real(fitting, 8000 / max_real(span.x, span.y));
    const Vec2 size = {ceil(max_real(span.x * scale + 2 * MARGIN, WIDTH_MIN)),
                       ceil(span.y * scale + HEADER + FOOTER + MARGIN)};
    const Vec2 corner = {bounds_centre(bounds).x - size.x / 2 / scale,
                         bounds.max.y + (HEADER + MARGIN / 2.0) / scale};
    return (Sheet){file, corner, scale, size, NULL};
}

static Vec2 place(const Sheet *sheet, Vec2 point)
{
    return vec_scale((Vec2){point.x - sheet->corner.x, sheet->corner.y - point.y}, sheet->scale);
}

static void write_point(const Sheet *sheet, char command, Vec2 point)
{
    const Vec2 at = place(sheet, point);
    fprintf(sheet->file, "%c%.1f %.1f", command, at.x, at.y);
}

/* `at` is in pixels. */
static void write_text(const Sheet *sheet, Vec2 at, const char *style, const char *text)
{
    fprintf(sheet->file, "<text x='%.1f' y='%.1f' %s>", at.x, at.y, style);
    html_write_text(sheet->file, text);
    fputs("</text>\n", sheet->file);
}

static void draw_disc(const Sheet *sheet, Vec2 centre, double pixels, const char *style)
{
    const Vec2 at = place(sheet, centre);
    fprintf(sheet->file, "<circle cx='%.1f' cy='%.1f' r='%.1f' %s/>\n", at.x, at.y, pixels, style);
}

static void draw_box(const Sheet *sheet, Bounds box, const char *style)
{
    const Vec2 at = place(sheet, (Vec2){box.min.x, box.max.y});
    const Vec2 size = vec_scale(vec_sub(box.max, box.min), sheet->scale);
    fprintf(sheet->file, "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' %s/>\n", at.x, at.y,
            size.x, size.y, style);
}

double badge_width(const Badge *badge)
{
    return 12 + 8 * (double)strlen(badge->text);
}

void badge_write(FILE *file, const Badge *badge, Vec2 at)
{
    const double width = badge_width(badge);
    fprintf(file, "<rect x='%.1f' y='%.1f' width='%.0f' height='%d' rx='10' fill='%s'/>\n",
            at.x - width / 2, at.y - 8 - BADGE_HEIGHT, width, BADGE_HEIGHT, badge->colour);
    write_text(&(Sheet){.file = file}, (Vec2){at.x, at.y - 14},
               "fill='" NIGHT "' font-size='12' font-weight='bold' text-anchor='middle'",
               badge->text);
}

static void draw_badge(const Sheet *sheet, Vec2 point, const char *colour, const char *text)
{
    Badge badge = {.point = point, .colour = colour};
    snprintf(badge.text, sizeof badge.text, "%s", text);
    Badges *badges = sheet->badges;
    if (!badges) {
        badge_write(sheet->file, &badge, place(sheet, point));
        return;
    }
    badges->items = reserve(badges->items, &badges->capacity, badges->count + 1, sizeof badge);
    badges->items[badges->count++] = badge;
}

static void write_outline(const Sheet *sheet, const Shape *shape)
{
    for (uint32_t corner = 0; corner < shape->corner_count; corner++)
        write_point(sheet, corner == 0 ? 'M' : 'L', shape->corners[corner].pos);
    fputs("Z\n", sheet->file);
}

/* One outline for the role, so that the pieces of a concave shape show no seams. */
static void draw_role(const Sheet *sheet, const Geometry *geometry, Role role)
{
    static const struct {
        const char *colour;
        double opacity;
    } paints[ROLE_COUNT] = {[ROLE_SOLID] = {STONE, 1},        [ROLE_SLICK] = {"#96cef0", 1},
                            [ROLE_HAZARD] = {RED, 0.7},       [ROLE_ANCHOR] = {"#e86242", 1},
                            [ROLE_CHECKPOINT] = {GOLD, 0.35}, [ROLE_FINISH] = {MINT, 0.5}};
    fprintf(sheet->file, "<path fill='%s' stroke='%s' opacity='%g' stroke-width='1.5' d='",
            paints[role].colour, paints[role].colour, paints[role].opacity);
    for (uint32_t i = 0; i < geometry->shape_count; i++) {
        const Shape *shape = &geometry->shapes[i];
        if (shape->role == role)
            write_outline(sheet, shape);
    }
    fputs("'/>\n", sheet->file);
}

static void draw_props(const Sheet *sheet, const PropLayout *layout)
{
    static const char *const styles[PROP_KIND_COUNT] = {[PROP_ROCK] = "fill='#9e98a4'",
                                                        [PROP_BALLOON] = "fill='#ff86be'",
                                                        [PROP_BALL] = "fill='#88e68c'"};
    for (int i = 0; i < layout->tie_count; i++) {
        const Tie *tie = &layout->ties[i];
        fputs("<path stroke='#fae8c4' d='", sheet->file);
        write_point(sheet, 'M', layout->props[tie->from].pos);
        write_point(sheet, 'L',
                    tie->to == NO_PROP ? (Vec2){tie->x, tie->y} : layout->props[tie->to].pos);
        fputs("'/>\n", sheet->file);
    }
    for (int i = 0; i < layout->prop_count; i++) {
        const PropDef *prop = &layout->props[i];
        draw_disc(sheet, prop->pos, max_real(prop->radius * sheet->scale, 2), styles[prop->kind]);
    }
}

static void draw_arrow(const Sheet *sheet, Vec2 middle, Vec2 way)
{
    const Vec2 half = vec_scale(way, 10 / sheet->scale), tip = vec_add(middle, half);
    fputs("<path fill='none' stroke='" INK "' stroke-width='2' d='", sheet->file);
    write_point(sheet, 'M', vec_sub(middle, half));
    write_point(sheet, 'L', tip);
    write_point(sheet, 'M', vec_add(tip, vec_rotate(half, (Vec2){-0.6, 0.5})));
    write_point(sheet, 'L', tip);
    write_point(sheet, 'L', vec_add(tip, vec_rotate(half, (Vec2){-0.6, -0.5})));
    fputs("'/>\n", sheet->file);
}

/* A door that is there only while its plate is pressed is hollow, and an area is faint. */
static void draw_device(const Sheet *sheet, const Device *device)
{
    static const char *const own_styles[DEVICE_KIND_COUNT] = {
        [DEVICE_CRUMBLE] = "fill='" STONE "' stroke-dasharray='2 2'",
        [DEVICE_SPRING] = "fill='" MINT "'",
        [DEVICE_BOOSTER] = "fill='" GOLD "' fill-opacity='0.4'",
        [DEVICE_WIND] = "fill='" INK "' fill-opacity='0.12' stroke-opacity='0'",
        [DEVICE_ZONE] = "fill='" VIOLET "' fill-opacity='0.15' stroke-dasharray='1 4'"};
    const char *own_style = own_styles[device->kind];
    const bool inverted = device->parameters[PARAMETER_INVERTED] != 0;
    fprintf(sheet->file, "<path stroke='" VIOLET "' stroke-width='1.5' %s d='",
            own_style  ? own_style
            : inverted ? "fill='none' stroke-dasharray='4 3'"
                       : "fill='" VIOLET "'");
    for (uint32_t i = 0; i < device->geometry.shape_count; i++)
        write_outline(sheet, &device->geometry.shapes[i]);
    fputs("'/>\n", sheet->file);
    if (device->parameters[PARAMETER_DIRECTION] != 0)
        draw_arrow(sheet, bounds_centre(device->bounds), device_direction(device));
    char label[32];
    if (own_style)
        snprintf(label, sizeof label, "%s", device_kinds[device->kind].name);
    else
        snprintf(label, sizeof label, "%s %c", device_kinds[device->kind].name,
                 device_letter(device));
    /* Below it, clear of the path. */
    const double height = device->bounds.min.y - 32 / sheet->scale;
    draw_badge(sheet, (Vec2){bounds_centre(device->bounds).x, height}, VIOLET, label);
}

/* As it was drawn in the map, with its track and the circle that it sweeps. */
static void draw_moving_part(const Sheet *sheet, const MovingPart *part)
{
    static const char track[] = "fill='none' stroke='" GOLD "' stroke-dasharray='5 3'";
    const PartMotion *motion = &part->motion;
    const Vec2 hub = moving_part_hub(part);
    draw_role(sheet, &part->geometry, moving_part_role(part));
    if (moving_part_role(part) == ROLE_ANCHOR)
        draw_disc(sheet, part->geometry.shapes[0].corners[0].pos, 4,
                  "fill='none' stroke='#e86242' stroke-width='2'");
    if (motion->point_count > 0) {
        fprintf(sheet->file, "<path %s d='", track);
        for (int i = 0; i < motion->point_count; i++)
            write_point(sheet, i == 0 ? 'M' : 'L', vec_add(hub, motion->path[i]));
        fputs(motion->loops ? "Z'/>\n" : "'/>\n", sheet->file);
    }
    if (motion->spin != 0)
        draw_disc(sheet, hub, part->arm * sheet->scale, track);
    draw_disc(sheet, hub, 2, "fill='" GOLD "'");
}

static void draw_course(const Sheet *sheet, const Level *level)
{
    static const Role back_to_front[] = {ROLE_CHECKPOINT, ROLE_FINISH, ROLE_HAZARD,
                                         ROLE_SOLID,      ROLE_SLICK,  ROLE_ANCHOR};
    const Geometry *geometry = &level->geometry;
    for (size_t i = 0; i < COUNT_OF(back_to_front); i++)
        draw_role(sheet, geometry, back_to_front[i]);
    for (uint32_t i = 0; i < geometry->shape_count; i++) {
        const Shape *shape = &geometry->shapes[i];
        if (shape->role == ROLE_ANCHOR && shape->corner_count == 1)
            draw_disc(sheet, shape->corners[0].pos, 4,
                      "fill='none' stroke='#e86242' stroke-width='2'");
    }
    for (int i = 0; i < level->devices.count; i++)
        draw_device(sheet, &level->devices.items[i]);
    for (int i = 0; i < level->moving.count; i++)
        draw_moving_part(sheet, &level->moving.items[i]);
    draw_props(sheet, &level->layout);
}

static void draw_gates(const Sheet *sheet, const Geometry *geometry)
{
    draw_disc(sheet, geometry->start, 4, "fill='" INK "'");
    draw_badge(sheet, geometry->start, INK, "start");
    for (uint32_t i = 0; i <= geometry->checkpoint_count; i++) {
        const bool last = i == geometry->checkpoint_count;
        const Bounds gate = geometry->gates[i];
        char number[16];
        snprintf(number, sizeof number, "%u", i + 1);
        draw_badge(sheet, (Vec2){bounds_centre(gate).x, gate.max.y}, last ? MINT : GOLD,
                   last ? "finish" : number);
    }
}

static void draw_task_shapes(const Sheet *sheet, const Geometry *geometry)
{
    static const struct {
        Role role;
        const char *style;
    } paints[] = {{ROLE_SHORE, "fill='" STONE "' stroke='" STONE "'"},
                  {ROLE_ABOARD, "fill='" HULL "' stroke='" HULL "'"},
                  {ROLE_KEEP_OUT, "fill='url(#keep-out)'"}};
    fputs("<pattern id='keep-out' width='12' height='12' patternUnits='userSpaceOnUse' "
          "patternTransform='rotate(45)'><rect width='12' height='12' fill='" RED
          "' opacity='0.2'/><rect width='4' height='12' fill='" RED "' opacity='0.7'/></pattern>\n",
          sheet->file);
    for (size_t i = 0; i < COUNT_OF(paints); i++) {
        fprintf(sheet->file, "<path %s d='", paints[i].style);
        for (uint32_t k = 0; k < geometry->shape_count; k++)
            if (geometry->shapes[k].role == paints[i].role)
                write_outline(sheet, &geometry->shapes[k]);
        fputs("'/>\n", sheet->file);
    }
}

static void draw_quay(const Sheet *sheet)
{
    draw_box(sheet, (Bounds){{BOOM_MIN_X - 4, -3}, {QUAY_EDGE_X, 0}}, "fill='" STONE "'");
    draw_box(sheet, (Bounds){{QUAY_EDGE_X, -3}, {DECKHOUSE_X + 6, DECK_Y}}, "fill='" HULL "'");
    draw_box(sheet, (Bounds){{DECKHOUSE_X, DECK_Y}, {DECKHOUSE_X + 6, DECKHOUSE_TOP}},
             "fill='" MUTED "'");
}

static void draw_numbered_box(const Sheet *sheet, Bounds box, uint32_t index, const char *style,
                              const char *badge_colour)
{
    char number[16];
    snprintf(number, sizeof number, "%u", index + 1);
    draw_box(sheet, box, style);
    draw_badge(
        sheet,
        (Vec2){lerp(box.min.x, box.max.x, 1 / 6.0), bounds_centre(box).y - 18 / sheet->scale},
        badge_colour, number);
}

/* A drawn task's boxes stand where they start, with the ship at rest, and its cells are dashed. */
static void draw_task(const Sheet *sheet, const Level *level)
{
    const CraneTask *task = &level->task;
    const Boom *boom = &task->boom;
    if (task->drawn)
        draw_task_shapes(sheet, &level->geometry);
    else
        draw_quay(sheet);
    draw_box(sheet, (Bounds){{boom->min_x, boom->y}, {boom->max_x, boom->y + 16 / sheet->scale}},
             "fill='#e86242'");
    for (uint32_t i = 0; i < task->box_count; i++) {
        const TaskBox *box = &task->boxes[i];
        if (task->drawn)
            draw_numbered_box(sheet, box_bounds(box->start.base, box->size), i,
                              "fill='#2c7c60' stroke='" NIGHT "'", MINT);
        draw_numbered_box(sheet, box_bounds(box->cell.base, box->size), i,
                          task->drawn ? "fill='none' stroke='" GOLD "' stroke-dasharray='5 4'"
                                      : "fill='" STONE "' stroke='" NIGHT "'",
                          GOLD);
    }
}

static int shade_of(double speed, double top_speed)
{
    return (int)min_real(speed / top_speed * SHADES, SHADES - 1);
}

/* Starts a line whose colour runs from blue, for slow, through green to yellow. */
static void open_stroke(const Sheet *sheet, int shade, int width)
{
    fprintf(sheet->file, "<path fill='none' stroke='hsl(%d,95%%,62%%)' stroke-width='%d' d='",
            230 - shade * 185 / (SHADES - 1), width);
}

static void draw_legend(const Sheet *sheet, double top_speed)
{
    enum { STEP = 10, LEFT = MARGIN + 16 };
    const double y = sheet->size.y - FOOTER / 2.0;
    for (int shade = 0; shade < SHADES; shade++) {
        open_stroke(sheet, shade, 8);
        fprintf(sheet->file, "M%d %.0fh%d'/>\n", LEFT + shade * STEP, y, STEP);
    }
    char label[32];
    snprintf(label, sizeof label, "%.0f m/s", top_speed);
    write_text(sheet, (Vec2){MARGIN, y + 4}, "fill='" MUTED "' font-size='13'", "0");
    write_text(sheet, (Vec2){LEFT + SHADES * STEP + 10, y + 4}, "fill='" MUTED "' font-size='13'",
               label);
}

/* A step faster than the game allows is a respawn, which is left as a gap. */
static void draw_body_path(const Sheet *sheet, const Path *path, int body, double top_speed,
                           double leap_speed)
{
    for (size_t i = 1; i < path->count;) {
        const int shade = shade_of(path_speed_at(path, i, body), top_speed);
        open_stroke(sheet, shade, path->bodies > 1 ? 2 : 3);
        write_point(sheet, 'M', *path_point(path, i - 1, body));
        for (; i < path->count && shade_of(path_speed_at(path, i, body), top_speed) == shade; i++)
            write_point(sheet, path_speed_at(path, i, body) < leap_speed ? 'L' : 'M',
                        *path_point(path, i, body));
        fputs("'/>\n", sheet->file);
    }
}

/* Each seat's number stands on its path, at the same few moments for all. */
static void draw_seat_marks(const Sheet *sheet, const Path *path)
{
    enum { MARKS = 5 };
    for (size_t mark = 0; mark < MARKS; mark++)
        for (int body = 0; body < path->bodies; body++) {
            const Vec2 point =
                *path_point(path, (path->count - 1) * (2 * mark + 1) / (2UL * MARKS), body);
            char label[24];
            snprintf(label, sizeof label, "seat %d", body);
            draw_badge(sheet, point, MUTED, label);
        }
}

static void draw_path(const Sheet *sheet, const Path *path, const Level *level)
{
    const double top_speed = path_top_speed(path, level);
    for (int body = 0; body < path->bodies; body++)
        draw_body_path(sheet, path, body, top_speed, path_leap_speed(level));
    if (path->bodies > 1)
        draw_seat_marks(sheet, path);
}

/* Points within two pixels of the last are left out. */
static void draw_path_in_pen(const Sheet *sheet, const Path *path, const Level *level)
{
    fprintf(sheet->file, "<path class='pen%d' fill='none' stroke-width='1.5' d='", path->pen);
    for (int body = 0; body < path->bodies; body++) {
        Vec2 last = {0, 0};
        for (size_t i = 0; i < path->count; i++) {
            const Vec2 point = *path_point(path, i, body);
            const bool leaps = i == 0 || path_speed_at(path, i, body) >= path_leap_speed(level);
            if (!leaps && vec_distance(point, last) * sheet->scale < 2)
                continue;
            write_point(sheet, leaps ? 'M' : 'L', point);
            last = point;
        }
    }
    fputs("'/>\n", sheet->file);
}

static void draw_dead_end(const Sheet *sheet, Vec2 point)
{
    draw_disc(sheet, point, 6, "fill='" RED "' stroke='" INK "' stroke-width='2'");
    draw_badge(sheet, point, RED, "got this far");
}

static void draw_all(const Sheet *sheet, const CourseDrawing *drawing)
{
    const Level *level = drawing->level;
    const Path *path = &drawing->paths[0];
    const bool lone = drawing->path_count == 1;
    if (is_crane(level))
        draw_task(sheet, level);
    else
        draw_course(sheet, level);
    if (lone && path->count > 1)
        draw_path(sheet, path, level);
    for (size_t i = drawing->path_count; !lone && i-- > 0;)
        draw_path_in_pen(sheet, &drawing->paths[i], level);
    if (!is_crane(level))
        draw_gates(sheet, &level->geometry);
    if (lone && path->count > 0 && !path->finished)
        draw_dead_end(sheet, *path_point(path, path->count - 1, 0));
}

Bounds course_svg_extent(const CourseDrawing *drawing)
{
    Bounds bounds = extent(drawing->level, &drawing->paths[0]);
    for (size_t i = 1; i < drawing->path_count; i++)
        bounds = bounds_union(bounds, extent(drawing->level, &drawing->paths[i]));
    return (Bounds){vec_sub(bounds.min, (Vec2){1, 1}), vec_add(bounds.max, (Vec2){1, 1})};
}

Badges course_svg_write_part(FILE *file, const CourseDrawing *drawing, Bounds part)
{
    Badges badges = {0};
    const Vec2 span = vec_sub(part.max, part.min);
    const double scale = WIDTH_MIN / span.x;
    const Sheet sheet = {file, {part.min.x, part.max.y}, scale, vec_scale(span, scale), &badges};
    fprintf(file, "<svg class='drawing' viewBox='0 0 %.1f %.1f' stroke-linecap='round'>\n",
            sheet.size.x, sheet.size.y);
    draw_all(&sheet, drawing);
    fputs("</svg>\n", file);
    return badges;
}

void course_svg_write(FILE *file, const CourseSvg *picture)
{
    const Sheet sheet = lay_out(file, extent(picture->level, &picture->path));
    const Path *path = &picture->path;
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %.0f %.0f' width='%.0f' "
            "height='%.0f' font-family='sans-serif' stroke-linecap='round' "
            "stroke-linejoin='round'>\n<rect width='100%%' height='100%%' fill='" NIGHT "'/>\n",
            sheet.size.x, sheet.size.y, sheet.size.x, sheet.size.y);
    write_text(&sheet, (Vec2){MARGIN, 40}, "fill='" INK "' font-size='24' font-weight='bold'",
               picture->title);
    write_text(&sheet, (Vec2){MARGIN, 62}, "fill='" MUTED "' font-size='14'", picture->caption);
    draw_all(&sheet, &(CourseDrawing){picture->level, path, 1});
    if (path->count > 1)
        draw_legend(&sheet, path_top_speed(path, picture->level));
    fputs("</svg>\n", file);
}
