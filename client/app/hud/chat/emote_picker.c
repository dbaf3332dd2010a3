#include "client/app/hud/chat/emote_picker.h"

#include "client/app/input/keymap.h"
#include "client/app/render/race/racer_draw.h"
#include "client/app/ui/widgets.h"

enum { CHOICES = 4, CELL_WIDTH = 84, CELL_HEIGHT = 88, BUTTON_WIDTH = 64, SECONDS_OPEN = 6 };

static const struct {
    Emote emote;
    const char *title;
    SDL_GameControllerButton button;
} choices[CHOICES] = {
    {EMOTE_WAVE, "Wave", SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {EMOTE_CHEER, "Cheer", SDL_CONTROLLER_BUTTON_DPAD_UP},
    {EMOTE_LAUGH, "Laugh", SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    {EMOTE_CRY, "Cry", SDL_CONTROLLER_BUTTON_DPAD_DOWN},
};

static Bounds cell_of(const EmotePicker *picker, int index)
{
    const double left = picker->box.min.x + index * CELL_WIDTH;
    return (Bounds){{left, picker->box.min.y}, {left + CELL_WIDTH, picker->box.max.y}};
}

static bool is_press_on(const EmotePicker *picker, const SDL_Event *event, int index)
{
    if (event->type == SDL_CONTROLLERBUTTONDOWN)
        return event->cbutton.button == choices[index].button;
    const Gesture gesture = touch_gesture_of(event);
    Vec2 at = gesture.at;
    if (event->type == SDL_MOUSEBUTTONDOWN && picker->scale > 0)
        at = vec_scale((Vec2){event->button.x, event->button.y}, 1 / picker->scale);
    else if (gesture.kind != GESTURE_PRESS)
        return false;
    return bounds_contain(cell_of(picker, index), at);
}

Emote emote_picker_event(EmotePicker *picker, const SDL_Event *event, Action *action, double now)
{
    const bool open = now < picker->open_until;
    const bool free_key = key_is_press(event) && *action == ACTION_NONE;
    for (int i = 0; i < CHOICES; i++) {
        if ((free_key && key_of(event) == SDL_SCANCODE_1 + i) ||
            (open && is_press_on(picker, event, i))) {
            picker->open_until = 0;
            *action = ACTION_NONE;
            return choices[i].emote;
        }
    }
    if (*action == ACTION_EMOTE || (open && *action == ACTION_LEAVE)) {
        picker->open_until = open ? 0 : now + SECONDS_OPEN;
        *action = ACTION_NONE;
    } else if (touch_gesture_of(event).kind == GESTURE_PRESS) {
        picker->open_until = 0;
    }
    return EMOTE_NONE;
}

static void draw_cell(const Frame *frame, Bounds box, const PlayerInfo *own, int index)
{
    const GamepadStyle pad = frame->keymap ? frame->keymap->pad : PAD_NONE;
    const double middle = bounds_centre(box).x;
    char text[32] = "";
    if (pad != PAD_NONE)
        text_copy(text, sizeof text, gamepad_button_name(pad, choices[index].button));
    else if (!frame->touch)
        text_format(text, sizeof text, "%d", index + 1);
    text_append(text, sizeof text, "  ", choices[index].title);
    racer_draw_standing(frame, (Vec2){middle, box.max.y - 26}, 56,
                        (Portrait){own, .own = true, .emote = choices[index].emote});
    text_draw(frame, (Vec2){middle, box.max.y - 13},
              (TextStyle){14, palette.ink, ALIGN_CENTRE, .max_width = CELL_WIDTH - 4}, text);
}

static void draw_button(const Frame *frame)
{
    const Vec2 corner = {layout_is_compact(frame) ? COMPACT_MARGIN : MARGIN, BELOW_BUTTONS};
    const Vec2 size = frame->touch ? (Vec2){BUTTON_WIDTH, BUTTON_HEIGHT}
                                   : (Vec2){widget_key_width(frame, ACTION_EMOTE) + 80, 38};
    Bounds box = {corner, vec_add(corner, size)};
    if (!layout_slide(frame, &box, 1, frame->size.y / 2))
        return;
    if (frame->touch) {
        widget_button(frame, box, ACTION_EMOTE, touch_label(ACTION_EMOTE).text);
        return;
    }
    widget_panel(frame, (Vec2){bounds_centre(box).x, box.min.y}, size);
    widget_reminder(frame, (Vec2){box.min.x + 14, bounds_centre(box).y}, ACTION_EMOTE, "emote");
}

void emote_picker_draw(EmotePicker *picker, const Frame *frame, const PlayerInfo *own, bool offered)
{
    if (frame->now >= picker->open_until) {
        if (offered)
            draw_button(frame);
        return;
    }
    const Vec2 size = {CHOICES * CELL_WIDTH, CELL_HEIGHT};
    const Vec2 corner = {(frame->size.x - size.x) / 2, BELOW_BUTTONS};
    picker->box = (Bounds){corner, vec_add(corner, size)};
    picker->scale = canvas_layout_scale(frame->canvas);
    /* In a window with no room for it, it covers what is there until it closes. */
    layout_slide(frame, &picker->box, 1, frame->size.y);
    widget_sheet(frame, (Vec2){frame->size.x / 2, picker->box.min.y}, size);
    for (int i = 0; i < CHOICES; i++)
        draw_cell(frame, cell_of(picker, i), own, i);
    /* The thumbs' targets lie under it. A thumb that is down keeps its own. */
    if (frame->touch)
        touch_clear_targets(frame->touch);
}
