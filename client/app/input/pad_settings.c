#include "client/app/input/pad_settings.h"

#include "client/app/input/keymap.h"

#include <string.h>

static const char no_buttons[] = "none";

/* Names that can be typed, for the buttons that are shown as signs. */
static const char *const spellings[PAD_SWITCHES] = {
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = "Up",
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = "Down",
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = "Left",
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = "Right",
};

typedef struct {
    PadButton items[2 * PAD_SWITCHES];
    int count;
} ButtonList;

static Label name_of(PadButton button)
{
    const char *spelling = spellings[button.index];
    Label name;
    text_format(name.text, sizeof name.text, "%s%s", button.shifted ? "Back+" : "",
                spelling ? spelling : gamepad_button_name(PAD_XBOX, button.index));
    return name;
}

/* Takes any maker's name for the switch. */
static bool is_switch_called(int index, const char *name)
{
    bool called = spellings[index] && SDL_strcasecmp(spellings[index], name) == 0;
    for (GamepadStyle style = PAD_XBOX; style <= PAD_NINTENDO; style++)
        called |= SDL_strcasecmp(gamepad_button_name(style, index), name) == 0;
    return called;
}

static bool is_called(PadButton button, const char *name)
{
    if (!button.shifted)
        return is_switch_called(button.index, name);
    const char *plus = strchr(name, '+');
    if (!plus)
        return false;
    Label shift;
    text_format(shift.text, sizeof shift.text, "%.*s", (int)(plus - name), name);
    return is_switch_called(SDL_CONTROLLER_BUTTON_BACK, shift.text) &&
           is_switch_called(button.index, plus + 1);
}

static bool find_button(const char *name, PadButton *button, Error *error)
{
    for (int i = 0; i < 2 * PAD_SWITCHES; i++) {
        *button = (PadButton){i % PAD_SWITCHES, i >= PAD_SWITCHES};
        if (gamepad_button_name(PAD_XBOX, button->index) && is_called(*button, name))
            return !gamepad_is_reserved(*button) ||
                   error_set(error, "%s cannot be given another meaning", name);
    }
    return error_set(error, "no button is called \"%s\": write one such as A, LB, RT, Up or Back+X",
                     name);
}

static bool read_buttons(ButtonList *buttons, const char *list, Error *error)
{
    buttons->count = 0;
    if (SDL_strcasecmp(list, no_buttons) == 0)
        return true;
    while (*(list += strspn(list, ", \t"))) {
        Label name = {""};
        for (size_t length = 0; *list && *list != ','; list++)
            if (!SDL_isspace((unsigned char)*list) && length + 1 < sizeof name.text)
                name.text[length++] = *list;
        if (buttons->count == 2 * PAD_SWITCHES)
            return error_set(error, "it lists more buttons than a pad has");
        if (!find_button(name.text, &buttons->items[buttons->count++], error))
            return false;
    }
    return buttons->count > 0 || error_set(error, "name a button or write \"%s\"", no_buttons);
}

/* `listed` marks the actions that earlier lines have set. */
static bool load_entry(PadMap *map, const SettingsEntry *entry, bool *listed, Error *error)
{
    Action action;
    ButtonList wanted;
    if (!keymap_find_action(entry->key, &action, error) ||
        !read_buttons(&wanted, entry->value, error))
        return false;
    for (int i = 0; i < wanted.count; i++) {
        const Action owner = gamepad_action(map, wanted.items[i]);
        if (owner != action && listed[owner])
            return error_set(error, "%s is already the button of %s", name_of(wanted.items[i]).text,
                             keymap_action_name(owner));
    }
    listed[action] = true;
    ButtonList had;
    had.count = gamepad_buttons(map, action, had.items);
    for (int i = 0; i < had.count; i++)
        if (!gamepad_is_reserved(had.items[i]))
            gamepad_bind(map, had.items[i], ACTION_NONE);
    for (int i = 0; i < wanted.count; i++)
        gamepad_bind(map, wanted.items[i], action);
    return true;
}

bool pad_settings_load(PadMap *map, const UserSettings *settings, Error *error)
{
    *map = (PadMap){0};
    bool listed[ACTION_COUNT] = {0};
    bool valid = true;
    for (int i = 0; i < settings->entry_count; i++) {
        const SettingsEntry *entry = &settings->entries[i];
        if (SDL_strcasecmp(entry->section, SETTINGS_PAD) == 0 &&
            !load_entry(map, entry, listed, error))
            valid = error_within(error, "settings.ini: line %d: [%s] %s", entry->line, SETTINGS_PAD,
                                 entry->key);
    }
    return valid;
}

typedef struct {
    char text[2 * PAD_SWITCHES * sizeof "Back+Touchpad, "];
} ButtonNames;

static ButtonNames describe(const PadMap *map, Action action)
{
    ButtonList buttons;
    buttons.count = gamepad_buttons(map, action, buttons.items);
    ButtonNames names = {""};
    for (int i = 0; i < buttons.count; i++)
        if (!gamepad_is_reserved(buttons.items[i]))
            text_append(names.text, sizeof names.text, ", ", name_of(buttons.items[i]).text);
    if (!names.text[0])
        text_copy(names.text, sizeof names.text, no_buttons);
    return names;
}

bool pad_settings_store(const PadMap *map, UserSettings *settings, Error *error)
{
    PadMap stored;
    pad_settings_load(&stored, settings, &(Error){0});
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const char *name = keymap_action_name(action);
        if (!name)
            continue;
        const ButtonNames names = describe(map, action);
        const char *line = user_settings_get(settings, SETTINGS_PAD, name);
        /* Keep a mistyped line for the user to correct, unless the action has been rebound. */
        if (line && !read_buttons(&(ButtonList){0}, line, &(Error){0}) &&
            strcmp(names.text, describe(&stored, action).text) == 0)
            continue;
        const bool usual = strcmp(names.text, describe(&(PadMap){0}, action).text) == 0;
        if (!user_settings_put(settings, SETTINGS_PAD, name, usual ? NULL : names.text))
            return error_set(error, "settings.ini has no room to keep the pad's buttons");
    }
    return true;
}
