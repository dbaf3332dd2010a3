#include "client/app/render/race/ghost_draw.h"

#include "client/app/render/race/racer_draw.h"
#include "shared/sim/race/team_rope.h"

/* A ghost is pale, ringed and on a dashed rope, so that it is not mistaken for a rival. */
static void draw_ghost_racer(const Frame *frame, const Rival *ghost, const Level *level)
{
    const Tuning *tuning = &level->tuning;
    Figure figure = {.pose = ghost->pose,
                     .vel = ghost->vel,
                     .colour = palette.ink,
                     .opacity = 0.4,
                     .bot = ghost->who.bot,
                     .kit = level->kit};
    figure.up = racer_draw_up(&figure, tuning, 0);
    racer_draw_face_travel(&figure, tuning);
    const Colour line = colour_fade(palette.ink, 0.6);
    if (ghost->pose.attached)
        canvas_dashes(frame->canvas, ghost->pose.anchor, ghost->pose.pos, 0.07, 0.3, line);
    canvas_ring(frame->canvas, vec_along(ghost->pose.pos, figure.up, 0.3), 1.1, 0.05, line);
    racer_draw(frame, &figure);
}

static void draw_ghost_rope(const Frame *frame, const Race *race, int index)
{
    const TeamRope *rope = &race->team_ropes[index];
    Vec2 last = race->racers[index].body.pos;
    for (int i = 0; i <= rope->wrap_count; i++) {
        const Vec2 next =
            i < rope->wrap_count ? rope->wraps[i].pivot : race->racers[index + 1].body.pos;
        canvas_dashes(frame->canvas, last, next, 0.12, 0.2, colour_fade(palette.ink, 0.4));
        last = next;
    }
}

/* `first` is the first seat of `state`. */
static void draw_ghost(const Frame *frame, const Rival *first, const RunState *state,
                       const Level *level)
{
    for (int i = 0; i < team_rope_count(level); i++)
        draw_ghost_rope(frame, &state->race, i);
    draw_ghost_racer(frame, first, level);
    for (int seat = 1; seat < level_seats(level); seat++) {
        Rival partner = {.who = first->who, .pose = game_pose(state, seat, level)};
        if (!state->progress.finished)
            partner.vel = state->race.racers[seat].body.vel;
        draw_ghost_racer(frame, &partner, level);
    }
}

void ghost_draw_all(const Frame *frame, const Ghosts *ghosts, const Level *level)
{
    for (int i = 0; i < ghosts->count; i++)
        draw_ghost(frame, &ghosts->items[i], &ghosts->states[i], level);
}
