#include "client/app/hud/playback/input_lamps.h"

#include "client/app/render/seat_style.h"
#include "client/app/ui/widgets.h"
#include "client/game/crane_hint.h"
#include "shared/base/memory.h"

enum { LAMP_PITCH = 27, BUTTON_PITCH = 49 };

typedef struct {
    const Frame *frame;
    Input input;
    Colour colour;
} Lamps;

/* `strength`, 0..1, is how far it is pressed. */
static void draw_lamp(const Lamps *lamps, Vec2 centre, double width, const char *label,
                      double strength)
{
    const Frame *frame = lamps->frame;
    const Vec2 half = {width / 2, 12};
    const bool lit = strength > 0;
    canvas_panel(frame->canvas, (Bounds){vec_sub(centre, half), vec_add(centre, half)}, 5,
                 lit ? colour_fade(lamps->colour, 0.5 + strength / 2)
                     : colour_fade(palette.muted, 0.16));
    text_draw(frame, centre,
              (TextStyle){layout_is_compact(frame) ? 13 : 12, lit ? palette.shade : palette.muted,
                          ALIGN_CENTRE, .bold = lit},
              label);
}

static void draw_move(const Lamps *lamps, Vec2 left, Vec2 right)
{
    draw_lamp(lamps, left, 24, "◀", -axis_value(lamps->input.move));
    draw_lamp(lamps, right, 24, "▶", axis_value(lamps->input.move));
}

static void draw_reel(const Lamps *lamps, Vec2 in, Vec2 out)
{
    draw_lamp(lamps, in, 24, "▲", -axis_value(lamps->input.reel));
    draw_lamp(lamps, out, 24, "▼", axis_value(lamps->input.reel));
}

/* Two rows of three, from the middle of the first. */
static void draw_buttons(const Lamps *lamps, Vec2 first, bool team)
{
    const struct {
        const char *name;
        Button button;
    } buttons[] = {{"hook", BUTTON_GRAPPLE}, {"jump", BUTTON_JUMP},
                   {"shoot", BUTTON_SHOOT},  {team ? "brace" : "climb", BUTTON_CLIMB},
                   {"tie", BUTTON_TIE},      {"back", BUTTON_RESPAWN}};
    for (int i = 0; i < (int)COUNT_OF(buttons); i++)
        draw_lamp(lamps, vec_add(first, (Vec2){BUTTON_PITCH * (i % 3), i < 3 ? 0 : LAMP_PITCH}), 46,
                  buttons[i].name, (lamps->input.buttons & buttons[i].button) != 0);
}

static void draw_alone(const Frame *frame, const Scene *scene, Vec2 corner, bool race)
{
    const Lamps lamps = {frame, scene_input(scene), palette.accent};
    const double width = race ? SIDE_WIDTH : 100;
    widget_panel(frame, (Vec2){corner.x + width / 2, corner.y}, (Vec2){width, 72});
    const Vec2 pad = {corner.x + 50, corner.y + 50};
    draw_move(&lamps, (Vec2){pad.x - LAMP_PITCH, pad.y}, (Vec2){pad.x + LAMP_PITCH, pad.y});
    draw_reel(&lamps, (Vec2){pad.x, pad.y - LAMP_PITCH}, pad);
    if (race)
        draw_buttons(&lamps, (Vec2){pad.x + 70, pad.y - LAMP_PITCH}, false);
}

/* A racer has its name over its arrows, and an operator beside its one lever. */
static void draw_team(const Frame *frame, const Scene *scene, Vec2 corner, bool race)
{
    const Vec2 row = race ? (Vec2){TEAM_LAMPS_WIDTH, 2 * LAMP_PITCH + 6} : (Vec2){182, LAMP_PITCH};
    widget_panel(frame, (Vec2){corner.x + row.x / 2, corner.y},
                 (Vec2){row.x, row.y * scene_seats(scene) + 14});
    for (int seat = 0; seat < scene_seats(scene); seat++) {
        const SeatStyle style = seat_style(scene, seat);
        const Lamps lamps = {frame, scene->focus_input.seats[seat], style.colour};
        const Vec2 name = {corner.x + 10, corner.y + 21 + row.y * seat};
        text_draw(frame, name, (TextStyle){14, style.colour, .bold = true, .max_width = 104},
                  style.name);
        Vec2 at[4];
        for (int i = 0; i < 4; i++)
            at[i] = vec_add(name, (Vec2){(race ? 12 : 124) + LAMP_PITCH * i, race * LAMP_PITCH});
        if (race) {
            draw_move(&lamps, at[0], at[1]);
            draw_reel(&lamps, at[2], at[3]);
            draw_buttons(&lamps, (Vec2){name.x + 134, name.y}, true);
        } else if (seat == TROLLEY_SEAT) {
            draw_move(&lamps, at[0], at[1]);
        } else {
            draw_reel(&lamps, at[0], at[1]);
        }
    }
}

void input_lamps_draw(const Frame *frame, const Scene *scene, Vec2 corner)
{
    const bool race = kit_game(scene->course->level.kit) == GAME_RACE;
    if (scene_seats(scene) == 1)
        draw_alone(frame, scene, corner, race);
    else if (race || layout_is_compact(frame)) /* otherwise the crane's own HUD has the levers */
        draw_team(frame, scene, corner, race);
}
