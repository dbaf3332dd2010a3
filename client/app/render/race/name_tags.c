#include "client/app/render/race/name_tags.h"

#include "client/app/gfx/text_draw.h"
#include "client/app/render/race/racer_draw.h"
#include "client/app/render/race/team_draw.h"
#include "client/app/render/seat_style.h"

/* The name tags drawn so far. */
typedef struct {
    Bounds covered[SEATS_MAX + GHOSTS_MAX + OTHERS_MAX];
    int count;
} Tags;

/* A tag fades out as it nears an earlier one, so that a crowd stays readable. */
static void draw_name(const Frame *frame, Tags *tags, Vec2 pos, const char *name, Colour colour)
{
    if (!name[0] || !bounds_overlap(canvas_visible(frame->canvas), bounds_around(pos, 4)))
        return;
    TextStyle style = {13, colour, .max_width = 130};
    const Vec2 at = {pos.x, pos.y + FIGURE_TOP + 0.7};
    const Bounds box = text_draw_tag_bounds(frame, at, style, name);
    double opacity = 1;
    for (int i = 0; i < tags->count; i++) {
        const Bounds *other = &tags->covered[i];
        const double across = max_real(box.min.x - other->max.x, other->min.x - box.max.x);
        const double above = max_real(box.min.y - other->max.y, other->min.y - box.max.y);
        opacity = min_real(opacity, 1 + 3 * max_real(across, above));
    }
    if (opacity <= 0)
        return;
    tags->covered[tags->count++] = box;
    style.colour = colour_fade(colour, opacity);
    text_draw_tag(frame, at, style, colour_fade(palette.panel, 0.7 * opacity), name);
}

void name_tags_draw(const Frame *frame, const Scene *scene, const Ghosts *ghosts)
{
    Tags tags = {0};
    if (scene_seats(scene) > 1) {
        team_draw_names(frame, scene, tags.covered);
        tags.count = scene_seats(scene);
    } else if (scene->has_focus) {
        draw_name(frame, &tags, scene_racer_pos(scene, 0), scene->focus_who.name,
                  seat_style(scene, 0).colour);
    }
    for (int i = 0; i < ghosts->count; i++)
        draw_name(frame, &tags, ghosts->items[i].pose.pos, ghosts->items[i].who.name, palette.ink);
    for (int i = 0; i < scene->rival_count; i++) {
        const Rival *rival = &scene->rivals[i];
        draw_name(frame, &tags, vec_add(rival->pose.pos, (Vec2){0, rival->name_lift}),
                  rival->who.name, racer_colour(&rival->who, false));
    }
}
