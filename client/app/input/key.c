#include "client/app/input/key.h"

#include "shared/base/text.h"

#include <string.h>

static const char *const own_names[KEY_COUNT] = {
    [SDL_SCANCODE_COMMA] = "Comma",
    [SDL_SCANCODE_SEMICOLON] = "Semicolon",
    [SDL_SCANCODE_NONUSHASH] = "Hash",
    [SDL_SCANCODE_RETURN] = "Enter",
    [KEY_MOUSE + SDL_BUTTON_LEFT] = "Left click",
    [KEY_MOUSE + SDL_BUTTON_MIDDLE] = "Middle click",
    [KEY_MOUSE + SDL_BUTTON_RIGHT] = "Right click",
};

Key key_of(const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        return event->key.repeat ? NO_KEY : (Key)event->key.keysym.scancode;
    if (event->type != SDL_MOUSEBUTTONDOWN && event->type != SDL_MOUSEBUTTONUP)
        return NO_KEY;
    return event->button.button < KEY_COUNT - KEY_MOUSE ? KEY_MOUSE + event->button.button : NO_KEY;
}

bool key_is_press(const SDL_Event *event)
{
    return event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN;
}

bool key_focus_lost(const SDL_Event *event)
{
    return event->type == SDL_WINDOWEVENT && (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST ||
                                              event->window.event == SDL_WINDOWEVENT_HIDDEN);
}

SDL_Keycode key_shortcut(SDL_Keysym key)
{
    enum { FIRST_AFTER_LATIN = 0x370 };
    const bool latin = key.sym != SDLK_UNKNOWN && key.sym < FIRST_AFTER_LATIN;
    if (latin || key.scancode < SDL_SCANCODE_A || key.scancode > SDL_SCANCODE_Z)
        return key.sym;
    return SDLK_a + (SDL_Keycode)(key.scancode - SDL_SCANCODE_A);
}

Label key_name(Key key)
{
    const char *name = key < KEY_MOUSE ? SDL_GetScancodeName((SDL_Scancode)key) : "";
    Label label;
    if (own_names[key])
        text_copy(label.text, sizeof label.text, own_names[key]);
    else if (key >= KEY_MOUSE)
        text_format(label.text, sizeof label.text, "Mouse %d", key - KEY_MOUSE);
    /* SDL gives some keys no name, and some the name of another. */
    else if (SDL_GetScancodeFromName(name) == key && !strchr(name, ','))
        text_copy(label.text, sizeof label.text, name);
    else
        text_format(label.text, sizeof label.text, "Key %d", key);
    return label;
}

Key key_named(const char *name)
{
    for (int key = 1; key < KEY_COUNT; key++)
        if (SDL_strcasecmp(key_name((Key)key).text, name) == 0)
            return (Key)key;
    return (Key)SDL_GetScancodeFromName(name);
}

Label key_label(Key key)
{
    const char *printed = "";
    if (key == SDL_SCANCODE_LSHIFT)
        printed = "Shift";
    else if (key == SDL_SCANCODE_LCTRL)
        printed = "Ctrl";
    else if (key == SDL_SCANCODE_ESCAPE)
        printed = "Esc";
    else if (key < KEY_MOUSE && key != SDL_SCANCODE_RETURN)
        printed = SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)key));
    if (!printed[0])
        return key_name(key);
    Label label;
    text_copy(label.text, sizeof label.text, printed);
    return label;
}
