#include "client/app/hud/cup/podium_steps.h"

#include "client/app/hud/standings.h"
#include "client/app/render/race/racer_draw.h"
#include "client/app/ui/widgets.h"
#include "client/game/podium.h"

#include <SDL_stdinc.h>

enum { NAME_HEIGHT = 22 };
static const double hop = 0.12, girth = 0.85; /* shares of a character's height */

static Emote mood_of(const SessionStatus *status, const Standing *row)
{
    if (row->place == 1)
        return EMOTE_CHEER;
    return !status->cup.over && podium_is_out(&status->cup, row->slot) ? EMOTE_CRY : EMOTE_WAVE;
}

/* A winner hops. */
static void draw_character(const Frame *frame, const Session *session, const Emotes *emotes,
                           const Standing *row, uint16_t slot, Vec2 feet, double height)
{
    const bool won = row->place == 1;
    feet.y -= won && !frame->reduced_motion ? hop * height * fabs(sin(5 * frame->now)) : 0;
    const PlayerInfo who = session_player_info(session, slot);
    const Emote emote = emotes_of(emotes, slot);
    racer_draw_standing(
        frame, feet, height,
        (Portrait){&who, .own = slot == session_status(session)->slot,
                   .facing_left = row->place >= PODIUM_PLACES,
                   .emote = emote != EMOTE_NONE ? emote : mood_of(session_status(session), row)});
}

/* `box` is the step's column: the step, the characters and their name. */
static void draw_step(const Frame *frame, const Session *session, const Emotes *emotes,
                      const Standing *row, Bounds box)
{
    const Colour medals[PODIUM_PLACES] = {palette.gold, palette.silver, palette.bronze};
    const int place = SDL_clamp(row->place, 1, PODIUM_PLACES);
    const Colour medal = medals[place - 1];
    const double height = box.max.y - box.min.y - NAME_HEIGHT, width = box.max.x - box.min.x;
    const double middle = bounds_centre(box).x;
    const double top = box.max.y - height * (0.54 - 0.1 * place);
    canvas_gradient(frame->canvas, (Bounds){{box.min.x, top}, box.max},
                    colour_mix(medal, palette.shade, 0.45), colour_mix(medal, palette.shade, 0.85));
    canvas_line(frame->canvas, (Vec2){box.min.x, top}, (Vec2){box.max.x, top}, 3, medal);
    char number[8];
    text_format(number, sizeof number, "%d", row->place);
    text_draw(frame, (Vec2){middle, (top + box.max.y) / 2 + 1},
              (TextStyle){height > 130 ? 28 : 17, palette.ink, ALIGN_CENTRE, .bold = true}, number);

    const int count = 1 + row->partners.count;
    const double size = min_real(0.56 * height / (1 + hop), width / count / girth);
    for (int i = 0; i < count; i++)
        draw_character(frame, session, emotes, row, i == 0 ? row->slot : row->partners.slots[i - 1],
                       (Vec2){middle + (i - (count - 1) / 2.0) * girth * size, top - 1}, size);
    widget_fitted_text(
        frame, (Vec2){middle, top - (1 + hop) * size - NAME_HEIGHT / 2.0},
        (TextStyle){width > 110 ? 17 : 14, standings_colour(session, row), ALIGN_CENTRE,
                    .bold = true, .max_width = width + 4},
        11, session_joint_name(session, row->slot, &row->partners, (char[JOINT_NAME_SIZE]){0}));
}

void podium_steps_draw(const Frame *frame, const Session *session, const Emotes *emotes,
                       const Standing *rows, int count, Bounds box)
{
    if (count == 0)
        text_draw(frame, bounds_centre(box), (TextStyle){22, palette.muted, .align = ALIGN_CENTRE},
                  "Nobody finished");
    const double pitch = (box.max.x - box.min.x) / max_real(count, PODIUM_PLACES);
    const double middle = bounds_centre(box).x + (count % 2 == 0 ? pitch / 2 : 0);
    for (int i = 0; i < count; i++) {
        const int offset = i % 2 ? -(i + 1) / 2 : i / 2;
        const double left = middle + (offset - 0.5) * pitch;
        draw_step(frame, session, emotes, &rows[i],
                  (Bounds){{left + 3, box.min.y}, {left + pitch - 3, box.max.y}});
    }
}
