#include "client/view/painter.h"

#include "client/view/gfx/type.h"
#include "client/view/race/figure.h"
#include "client/view/race/scenery.h"
#include "shared/sim/hook.h"

static Vec2 focus_position(const Scene *scene)
{
    return vec_add(scene->focus.racer.body.pos, scene->focus_offset);
}

/* Looks ahead, widens with speed, and leaves room above for the next anchor. */
static Framing framing(const Scene *scene)
{
    const Level *level = &scene->course->level;
    const Vec2 pos = scene->has_focus ? focus_position(scene) : level->geometry.start;
    const Vec2 vel = scene->has_focus ? scene->focus.racer.body.vel : (Vec2){0, 0};
    const double height = greater(level->tuning.hook_range * 1.9, 24) + vec_length(vel) * 0.2;
    return (Framing){vec_add(pos, (Vec2){vel.x * 0.5, 2.5 + vel.y * 0.1}), {height * 1.4, height}};
}

static Figure rival_figure(const Rival *rival)
{
    return (Figure){rival->pose, rival->vel,    0, palette_member(rival->who.slot),
                    0.5,         rival->who.bot};
}

/* The name tags drawn so far. */
typedef struct {
    Bounds covered[OTHERS_MAX + 1];
    int count;
} Tags;

/* A tag fades out as it nears an earlier one, so that a crowd stays readable. */
static void draw_name(const Frame *frame, Tags *tags, Vec2 pos, const char *name, Colour colour)
{
    if (!name[0] || !bounds_overlap(canvas_visible(frame->canvas), bounds_around(pos, 4)))
        return;
    TypeStyle style = {13, colour, .max_width = 130};
    const Vec2 at = {pos.x, pos.y + 1.35};
    const Bounds box = type_tag_bounds(frame, at, style, name);
    double opacity = 1;
    for (int i = 0; i < tags->count; i++) {
        const Bounds *other = &tags->covered[i];
        const double across = greater(box.min.x - other->max.x, other->min.x - box.max.x);
        const double above = greater(box.min.y - other->max.y, other->min.y - box.max.y);
        opacity = lesser(opacity, 1 + 3 * greater(across, above));
    }
    if (opacity <= 0)
        return;
    tags->covered[tags->count++] = box;
    style.colour = colour_fade(colour, opacity);
    type_tag(frame, at, style, colour_fade(palette.panel, 0.7 * opacity), name);
}

static Colour focus_colour(const Scene *scene)
{
    return scene->focus_is_own ? palette.accent : palette_member(scene->focus_who.slot);
}

static void draw_names(const Frame *frame, const Scene *scene)
{
    Tags tags = {0};
    if (scene->has_focus)
        draw_name(frame, &tags, focus_position(scene), scene->focus_who.name, focus_colour(scene));
    for (int i = 0; i < scene->rival_count; i++) {
        const Rival *rival = &scene->rivals[i];
        draw_name(frame, &tags, rival->pose.pos, rival->who.name, palette_member(rival->who.slot));
    }
}

static void draw_hook_target(const Frame *frame, const Scene *scene)
{
    const Racer *racer = &scene->focus.racer;
    if (racer->body.attached || racer->progress.finished)
        return;
    const HookTarget target = hook_target(racer, scene->focus_input, &scene->course->level);
    if (!target.found)
        return;
    canvas_dashes(frame->canvas, target.point, focus_position(scene), 0.06, 0.3,
                  colour_fade(palette.accent, 0.4));
    canvas_ring(frame->canvas, target.point, 0.85 + 0.08 * sin(frame->now * 7), 0.13,
                palette.accent);
}

static void draw_focus(const Frame *frame, const Scene *scene)
{
    const Grappler *body = &scene->focus.racer.body;
    Figure figure = {
        .pose = game_pose(&scene->focus, &scene->course->level),
        .vel = scene->focus.progress.finished ? (Vec2){0, 0} : body->vel,
        /* Blending two points of an arc cuts the corner, which is no slack. */
        .slack = body->rope_length - vec_distance(body->pos, body->anchor) - 0.05,
        .colour = focus_colour(scene),
        .opacity = 1,
        .bot = scene->focus_who.bot,
    };
    figure.pose.pos = focus_position(scene);
    draw_hook_target(frame, scene);
    canvas_glow(frame->canvas, figure.pose.pos, 1.6, colour_fade(figure.colour, 0.3));
    figure_draw(frame, &figure);
}

static void remember(Memory *memory, const Scene *scene, double seconds)
{
    if (scene->has_focus)
        trail_add(&memory->trail, focus_position(scene), seconds);
}

static void draw_trail(const Frame *frame, const Scene *scene, const Trail *trail)
{
    enum { SHOWN = 12 };
    Vec2 last = focus_position(scene);
    for (uint32_t age = 0; age < trail_length(trail) && age < SHOWN; age++) {
        const Vec2 next = trail_at(trail, age);
        const double strength = 1 - (double)age / SHOWN;
        if (vec_distance(last, next) > 3) /* a respawn */
            return;
        canvas_line(frame->canvas, last, next, 0.5 * strength,
                    colour_fade(focus_colour(scene), 0.25 * strength));
        last = next;
    }
}

static void draw_world(const Frame *frame, const Scene *scene, const Memory *memory)
{
    const Progress *progress = &scene->focus.progress;
    scenery_draw(frame, &scene->course->level.geometry, scene->has_focus ? progress->stage : 0);
    for (int i = 0; i < scene->rival_count; i++) {
        const Figure figure = rival_figure(&scene->rivals[i]);
        figure_draw(frame, &figure);
    }
    draw_names(frame, scene);
    if (!scene->has_focus)
        return;
    draw_trail(frame, scene, &memory->trail);
    draw_focus(frame, scene);
}

static void draw_instruments(const Frame *frame, const Scene *scene, const Memory *memory)
{
    (void)memory;
    const Racer *racer = &scene->focus.racer;
    const double speed = racer->progress.finished ? 0 : vec_length(racer->body.vel);
    const double share = lesser(speed / scene->course->level.tuning.speed_cap, 1);
    const Vec2 corner = {16, frame->size.y - 76};
    const Vec2 bar = vec_add(corner, (Vec2){14, 46});
    canvas_panel(frame->canvas, (Bounds){corner, vec_add(corner, (Vec2){128, 60})}, 10,
                 palette.panel);
    canvas_line(frame->canvas, bar, (Vec2){bar.x + 100, bar.y}, 5, colour_fade(palette.muted, 0.3));
    if (share > 0.01)
        canvas_line(frame->canvas, bar, (Vec2){bar.x + 100 * share, bar.y}, 5,
                    colour_mix(palette.good, palette.accent, share));
    char text[16];
    text_format(text, sizeof text, "%.0f", speed);
    type_draw(frame, vec_add(corner, (Vec2){66, 22}),
              (TypeStyle){26, palette.ink, ALIGN_RIGHT, .bold = true}, text);
    type_draw(frame, vec_add(corner, (Vec2){73, 26}),
              (TypeStyle){.size = 15, .colour = palette.muted}, "m/s");
}

static const ControlHelp *help(const Level *level)
{
    static const ControlHelp controls[] = {
        {{ACTION_LEFT, ACTION_RIGHT}, "steer"},
        {{ACTION_JUMP}, "jump"},
        {{ACTION_HOOK, ACTION_AIM}, "hold to swing"},
        {{ACTION_REEL_IN, ACTION_REEL_OUT}, "reel in, out"},
        {{ACTION_RESPAWN}, "respawn"},
        {{ACTION_NONE}, NULL},
    };
    (void)level;
    return controls;
}

const Painter race_painter = {framing, remember, draw_world, draw_instruments, help};
