#include "client/app/render/race/rival_draw.h"

#include "client/app/render/race/racer_draw.h"
#include "client/app/render/race/rope_draw.h"
#include "client/app/render/race/wake_draw.h"
#include "client/app/render/seat_style.h"

enum { CROWD = 8 }; /* rivals */

/* Rivals grow fainter in a crowd, and fainter still beside the focus. */
static double rival_opacity(const Scene *scene, const Rival *rival)
{
    const double usual = lerp(0.6, 0.36, (double)scene->rival_count / OTHERS_MAX);
    if (!scene->has_focus)
        return usual;
    return usual *
           clamp(vec_distance(rival->pose.pos, scene_racer_pos(scene, scene->focus_seat)) / 5, 0.4,
                 1);
}

static void draw_rival(const Frame *frame, const Scene *scene, const Rival *rival,
                       const RopeCurve *rope, Emote emote)
{
    const Level *level = &scene->course->level;
    Figure figure = {
        .pose = rival->pose,
        .vel = rival->vel,
        .colour = racer_colour(&rival->who, false),
        .opacity = lerp(rival_opacity(scene, rival), 1, emote == EMOTE_NONE ? rival->lined_up : 1),
        .bot = rival->who.bot,
        .plain = scene->rival_count > RIVAL_TRAILS_MAX && emote == EMOTE_NONE,
        .hat = rival->who.outfit.hat,
        .kit = level->kit,
        .emote = emote};
    figure.up = racer_draw_up(&figure, &level->tuning, 0);
    racer_draw_face_travel(&figure, &level->tuning);
    if (!figure.plain)
        racer_draw_duck(&figure, &level->geometry);
    if (scene->rival_count < CROWD)
        rope_draw(frame, rope, NULL, level->kit, figure.opacity);
    else
        rope_draw_plain(frame, rope, colour_fade(figure.colour, figure.opacity));
    racer_draw(frame, &figure);
}

/* Its length and its wraps are not known, so it is drawn straight, and behind the course. */
void rival_draw_team_ropes(const Frame *frame, const Scene *scene)
{
    for (const Rival *rival = scene->rivals; rival < scene->rivals + scene->rival_count; rival++) {
        if (rival->partner == 0)
            continue;
        const Vec2 from = rival->pose.pos, to = scene->rivals[rival->partner - 1].pose.pos;
        const double opacity = rival_opacity(scene, rival);
        canvas_line(frame->canvas, from, to, 0.16, colour_fade(palette.steel, opacity));
        canvas_dashes(frame->canvas, from, to, 0.1, 0.25, colour_fade(palette.rope, opacity));
    }
}

static void draw_rival_trails(const Frame *frame, const Scene *scene, const RivalTrails *trails)
{
    for (int i = 0; i < trails->count && i < scene->rival_count; i++) {
        const Rival *rival = &scene->rivals[i];
        wake_draw(frame, &trails->trails[i], rival->pose.pos, rival->who.outfit.wake,
                  colour_fade(racer_colour(&rival->who, false), rival_opacity(scene, rival)));
    }
}

void rival_draw_all(const Frame *frame, const Scene *scene, const RenderState *render_state)
{
    draw_rival_trails(frame, scene, &render_state->rival_trails);
    for (int i = 0; i < scene->rival_count; i++)
        draw_rival(frame, scene, &scene->rivals[i], &render_state->ropes.rivals[i].curve,
                   emotes_of(&render_state->emotes, scene->rivals[i].who.slot));
}
