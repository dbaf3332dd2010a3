#include "client/app/hud/seat_help.h"

#include "client/app/ui/widgets.h"

enum { LINE_HEIGHT = 32, TITLE_WIDTH = 72 };

static bool is_crane(const Level *level)
{
    return kit_game(level->kit) == GAME_CRANE;
}

const char *seat_help_title(const Level *level, int seat)
{
    static const char *const racers[SEATS_MAX] = {"Player 1", "Player 2", "Player 3", "Player 4"};
    if (is_crane(level))
        return seat == 0 ? "Trolley" : "Hoist";
    return racers[seat];
}

static Help help_for(const Level *level, int seat)
{
    const ControlHelp move = {{ACTION_LEFT, ACTION_RIGHT}, "move"};
    const ControlHelp reel = {{ACTION_REEL_IN, ACTION_REEL_OUT}, "reel"};
    if (is_crane(level))
        return (Help){{seat == 0 ? move : reel}};
    return (Help){{move,
                   {{ACTION_JUMP}, "jump"},
                   {{ACTION_CLIMB}, "brace"},
                   {{ACTION_HOOK}, "hook"},
                   reel,
                   {{ACTION_SHOOT}, level->tuning.shotgun != 0 ? "shoot" : NULL}}};
}

static void draw_line(const Frame *frame, Vec2 pen, double right, const Help *help)
{
    const TextStyle style = {14, .colour = palette.muted};
    for (const ControlHelp *item = help->items; item->meaning; item++) {
        const int keys = item->actions[1] == ACTION_NONE ? 1 : 2;
        double end = pen.x + text_draw_width(frame, style, item->meaning);
        for (int i = 0; i < keys; i++)
            end += widget_key_width(frame, item->actions[i]) + 3;
        if (end > right)
            return;
        for (int i = 0; i < keys; i++) {
            widget_key(frame, pen, item->actions[i]);
            pen.x += widget_key_width(frame, item->actions[i]) + 3;
        }
        text_draw(frame, (Vec2){pen.x + 2, pen.y}, style, item->meaning);
        pen.x = end + 12;
    }
}

double seat_help_height(const Seating *seating)
{
    return seating->count * LINE_HEIGHT;
}

void seat_help_draw(const Frame *frame, Bounds box, const SeatControls *controls,
                    const Level *level)
{
    Vec2 left = {box.min.x, box.min.y + LINE_HEIGHT / 2.0};
    for (int seat = 0; seat < controls->seating.count && left.y < box.max.y; seat++) {
        Frame own = *frame;
        own.keymap = &controls->keymaps[seat];
        const Help help = help_for(level, seat);
        const Vec2 pen = {left.x + TITLE_WIDTH, left.y};
        text_draw(frame, left, (TextStyle){14, palette.ink, .bold = true},
                  seat_help_title(level, seat));
        if (controls->seating.players[seat] == SEAT_BOT)
            text_draw(frame, pen, (TextStyle){14, .colour = palette.muted}, "is a bot");
        else
            draw_line(&own, pen, box.max.x, &help);
        left.y += LINE_HEIGHT;
    }
}

Bounds seat_help_draw_panel(const Frame *frame, Bounds foot, const SeatControls *controls,
                            const Level *level)
{
    const Vec2 size = {is_crane(level) ? 220 : 680, seat_help_height(&controls->seating) + 8};
    const Bounds box = widget_panel(frame, (Vec2){frame->size.x / 2, foot.max.y - size.y}, size);
    seat_help_draw(frame, (Bounds){vec_add(box.min, (Vec2){12, 4}), box.max}, controls, level);
    foot.max.y = box.min.y - 8;
    return foot;
}
