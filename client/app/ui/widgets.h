/* Widgets that screens and overlays share, drawn in the layout space. */
#pragma once

#include "client/app/gfx/text_draw.h"
#include "client/app/render/game_renderer.h"
#include "client/app/ui/layout.h"
#include "client/game/medal.h"

/* Like text_draw, but it makes the text smaller, down to `least_size`, before it cuts it short. */
void widget_fitted_text(const Frame *frame, Vec2 at, TextStyle style, double least_size,
                        const char *text);

/* A dark panel of `size`, whose top edge has its middle at `top`. Returns its bounds. */
Bounds widget_panel(const Frame *frame, Vec2 top, Vec2 size);

/* Like widget_panel, but dark enough to hide what is behind it. */
Bounds widget_sheet(const Frame *frame, Vec2 top, Vec2 size);

/* Draws the action's key as a keycap. `left` is the middle of its left edge. */
void widget_key(const Frame *frame, Vec2 left, Action action);
double widget_key_width(const Frame *frame, Action action);

/* A key's cap, with a word for what it does. */
void widget_reminder(const Frame *frame, Vec2 left, Action action, const char *word);

/* A panel with a key and what it does. ACTION_NONE leaves the key out. On a touch screen the
 * panel is a button. */
void widget_prompt(const Frame *frame, Vec2 top, Action action, const char *text);

/* A button for a finger, which does the action. */
void widget_button(const Frame *frame, Bounds box, Action action, const char *text);
/* Only the look of one. */
void widget_button_face(const Frame *frame, Bounds box, const char *text, bool pressed);

/* On a touch screen a button, and otherwise a panel of that size with the action's key. */
void widget_choice(const Frame *frame, Bounds box, Action action, const char *text);

/* An entry of the compact layout's toolbar. Without `text` it has its touch control's name. */
typedef struct {
    Action action;
    const char *text;
} Tool;

/* Buttons along the top left, up to one with ACTION_NONE. Without a touch screen, the first two are
 * shown as keys. */
void widget_toolbar(const Frame *frame, const Tool *tools);

/* A disc with the medal's initial. MEDAL_NONE draws nothing. */
void widget_medal(const Frame *frame, Vec2 centre, double radius, Medal medal);

/* One beat of a countdown. `age`, 0..1, is how much of its time on screen has passed. */
void widget_count(const Frame *frame, Vec2 centre, double radius, const char *text, Colour colour,
                  double age);

/* A heat's count and its "GO", below `top`, with `left` seconds until the start. */
void widget_countdown(const Frame *frame, double top, double left);

/* A prominent warning panel. `detail` may be "". Returns its bounds. */
Bounds widget_alert(const Frame *frame, Vec2 top, const char *heading, const char *detail);

/* A game's controls, at the bottom of `foot`, or nothing on a touch screen. Returns what is left of
 * `foot`. */
Bounds widget_controls(const Frame *frame, Bounds foot, const ControlHelp *help);

/* Like widget_controls, with the middle of the panel's top edge at `top`. */
void widget_controls_at(const Frame *frame, Vec2 top, const ControlHelp *help);

/* A full-screen notice, with the key that leaves it. */
void widget_notice(const Frame *frame, Colour colour, const char *heading, const char *detail,
                   const char *leave);
