#include "client/app/hud/hint.h"

#include "client/app/ui/widgets.h"
#include "client/game/crane_hint.h"
#include "shared/base/memory.h"

#include <string.h>

enum { TEXT_WIDTH = 520, LINE_HEIGHT = 30, COMPACT_LINE_HEIGHT = 26, PADDING = 16 };

static const struct {
    const char *name;
    Action action;
} keys[] = {
    {"{left}", ACTION_LEFT},         {"{right}", ACTION_RIGHT},     {"{reel_in}", ACTION_REEL_IN},
    {"{reel_out}", ACTION_REEL_OUT}, {"{jump}", ACTION_JUMP},       {"{hook}", ACTION_HOOK},
    {"{shoot}", ACTION_SHOOT},       {"{climb}", ACTION_CLIMB},     {"{tie}", ACTION_TIE},
    {"{respawn}", ACTION_RESPAWN},   {"{restart}", ACTION_RESTART}, {"{coach}", ACTION_COACH},
    {"{leave}", ACTION_LEAVE},       {"{brace}", ACTION_CLIMB},
};

const char *hint_piece(const char *hint, HintPiece *piece)
{
    size_t length = 1 + strcspn(hint + 1, " {");
    piece->key = ACTION_NONE;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (SDL_strncasecmp(hint, keys[i].name, strlen(keys[i].name)) == 0) {
            piece->key = keys[i].action;
            length = strlen(keys[i].name);
        }
    }
    text_format(piece->text, sizeof piece->text, "%.*s", (int)length, hint);
    piece->spaced = hint[length] == ' ';
    return hint + length + piece->spaced;
}

/* An operator is told only of its own lever. */
static const char *operator_hint(const Scene *scene)
{
    const Level *level = &scene->course->level;
    const Cue cue = crane_hint_for(&scene->focus.crane, level);
    const char *hint = scene_hints(scene)->cued[cue];
    const bool hoists = crane_cue_is_for_hoist(cue);
    if (!hint[0] || scene->focus_seat == (hoists ? crane_hoist_seat(level) : TROLLEY_SEAT))
        return hint;
    return hoists ? "Hold the trolley steady while your partner works the hoist."
                  : "Keep the load clear while your partner drives the trolley.";
}

static const char *racer_hint(const Scene *scene)
{
    if (scene_racer(scene)->down)
        return "You are down. Wait to be hauled up, or press {respawn} to take the team back.";
    for (int seat = 0; seat < scene_seats(scene); seat++)
        if (scene->focus.race.racers[seat].down)
            return "Your partner is down. Hold {brace} and {reel_in} to haul them up.";
    return hints_at(scene_hints(scene), scene_racer(scene)->body.pos);
}

const char *hint_for(const Scene *scene)
{
    const Course *course = scene->course;
    if (!scene->focus_is_own || scene->focus.progress.finished)
        return "";
    return kit_game(course->level.kit) == GAME_CRANE ? operator_hint(scene) : racer_hint(scene);
}

/* Wraps the hint from `corner`, and returns the size that it takes. */
static Vec2 layout_hint(const Frame *frame, const char *hint, bool team, Vec2 corner, double room,
                        bool draw)
{
    const bool compact = layout_is_compact(frame);
    const double line = compact ? COMPACT_LINE_HEIGHT : LINE_HEIGHT;
    const TextStyle style = {compact ? 15 : 18, palette.ink,
                             .max_width = min_real(TEXT_WIDTH, room - 2 * PADDING)};
    const double space = text_draw_width(frame, style, " ");
    Vec2 pen = {0, line / 2};
    double widest = 0;
    while (*hint) {
        HintPiece piece;
        hint = hint_piece(hint, &piece);
        /* The touch button has another name in a team than the action's own. */
        if (frame->touch && team && piece.key == ACTION_CLIMB)
            piece = (HintPiece){BRACE_LABEL, ACTION_NONE, piece.spaced};
        const bool is_key = piece.key != ACTION_NONE;
        const double width =
            is_key ? widget_key_width(frame, piece.key) : text_draw_width(frame, style, piece.text);
        const bool is_mark = !is_key && strchr(".,;:!?)", piece.text[0]) && !piece.text[1];
        if (pen.x > 0 && pen.x + width > style.max_width + (is_mark ? PADDING : 0))
            pen = (Vec2){0, pen.y + line};
        if (draw && is_key)
            widget_key(frame, vec_add(corner, pen), piece.key);
        else if (draw)
            text_draw(frame, vec_add(corner, pen), style, piece.text);
        widest = max_real(widest, pen.x + width);
        pen.x += width + (piece.spaced ? space : 0);
    }
    return (Vec2){widest, pen.y + line / 2};
}

Bounds hint_draw(const Frame *frame, Bounds foot, const char *hint, bool team)
{
    const Vec2 inset = {PADDING, PADDING / 2.0};
    const double room = foot.max.x - foot.min.x;
    const Vec2 size = vec_along(layout_hint(frame, hint, team, inset, room, false), inset, 2);
    const Bounds box =
        widget_panel(frame, (Vec2){bounds_centre(foot).x, foot.max.y - size.y}, size);
    layout_hint(frame, hint, team, vec_add(box.min, inset), room, true);
    foot.max.y = box.min.y - 8;
    return foot;
}
