#include "client/app/input/keymap.h"

#include "shared/base/suggest.h"

#include <string.h>

static const char section[] = SETTINGS_KEYS, no_keys[] = "none";

const Keymap keymap_default = {.keys = {
                                   [ACTION_LEFT] = {SDL_SCANCODE_A, SDL_SCANCODE_LEFT},
                                   [ACTION_RIGHT] = {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT},
                                   [ACTION_REEL_IN] = {SDL_SCANCODE_W, SDL_SCANCODE_UP},
                                   [ACTION_REEL_OUT] = {SDL_SCANCODE_S, SDL_SCANCODE_DOWN},
                                   [ACTION_JUMP] = {SDL_SCANCODE_SPACE},
                                   [ACTION_HOOK] = {SDL_SCANCODE_J, KEY_MOUSE + SDL_BUTTON_LEFT},
                                   [ACTION_SHOOT] = {SDL_SCANCODE_K, KEY_MOUSE + SDL_BUTTON_RIGHT},
                                   [ACTION_CLIMB] = {SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT},
                                   [ACTION_TIE] = {SDL_SCANCODE_E},
                                   [ACTION_RESPAWN] = {SDL_SCANCODE_R},
                                   [ACTION_RESTART] = {SDL_SCANCODE_BACKSPACE},
                                   [ACTION_READY] = {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER},
                                   [ACTION_CHAT] = {SDL_SCANCODE_T},
                                   [ACTION_EMOTE] = {SDL_SCANCODE_X},
                                   [ACTION_COUNT_IN] = {SDL_SCANCODE_V},
                                   [ACTION_PING] = {SDL_SCANCODE_F, KEY_MOUSE + SDL_BUTTON_MIDDLE},
                                   [ACTION_SWITCH_RUN] = {SDL_SCANCODE_TAB},
                                   [ACTION_LEADER] = {SDL_SCANCODE_L},
                                   [ACTION_CLASS] = {SDL_SCANCODE_O},
                                   [ACTION_ZOOM_IN] = {SDL_SCANCODE_EQUALS, SDL_SCANCODE_KP_PLUS},
                                   [ACTION_ZOOM_OUT] = {SDL_SCANCODE_MINUS, SDL_SCANCODE_KP_MINUS},
                                   [ACTION_STEP_BACK] = {SDL_SCANCODE_COMMA},
                                   [ACTION_STEP_ON] = {SDL_SCANCODE_PERIOD},
                                   [ACTION_GHOSTS] = {SDL_SCANCODE_G},
                                   [ACTION_BOARDS] = {SDL_SCANCODE_B},
                                   [ACTION_COACH] = {SDL_SCANCODE_C},
                                   [ACTION_WORKINGS] = {SDL_SCANCODE_F3},
                                   [ACTION_NET_GRAPH] = {SDL_SCANCODE_F4},
                                   [ACTION_NEXT_KIT] = {SDL_SCANCODE_Q},
                                   [ACTION_DRAG] = {SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL},
                                   [ACTION_LEAVE] = {SDL_SCANCODE_ESCAPE},
                               }};

static const Keymap left_half = {.keys = {
                                     [ACTION_LEFT] = {SDL_SCANCODE_A},
                                     [ACTION_RIGHT] = {SDL_SCANCODE_D},
                                     [ACTION_REEL_IN] = {SDL_SCANCODE_W},
                                     [ACTION_REEL_OUT] = {SDL_SCANCODE_S},
                                     [ACTION_JUMP] = {SDL_SCANCODE_SPACE},
                                     [ACTION_HOOK] = {SDL_SCANCODE_F},
                                     [ACTION_SHOOT] = {SDL_SCANCODE_Q},
                                     [ACTION_CLIMB] = {SDL_SCANCODE_LSHIFT},
                                     [ACTION_TIE] = {SDL_SCANCODE_E},
                                     [ACTION_RESPAWN] = {SDL_SCANCODE_R},
                                 }};

static const Keymap right_half = {.keys = {
                                      [ACTION_LEFT] = {SDL_SCANCODE_LEFT},
                                      [ACTION_RIGHT] = {SDL_SCANCODE_RIGHT},
                                      [ACTION_REEL_IN] = {SDL_SCANCODE_UP},
                                      [ACTION_REEL_OUT] = {SDL_SCANCODE_DOWN},
                                      [ACTION_JUMP] = {SDL_SCANCODE_L},
                                      [ACTION_HOOK] = {SDL_SCANCODE_K},
                                      [ACTION_SHOOT] = {SDL_SCANCODE_I},
                                      [ACTION_CLIMB] = {SDL_SCANCODE_J, SDL_SCANCODE_RSHIFT},
                                      [ACTION_TIE] = {SDL_SCANCODE_O},
                                      [ACTION_RESPAWN] = {SDL_SCANCODE_P},
                                  }};

static const struct {
    const char *name, *title;
} actions[ACTION_COUNT] = {
    [ACTION_LEFT] = {"left", "Left"},
    [ACTION_RIGHT] = {"right", "Right"},
    [ACTION_REEL_IN] = {"reel_in", "Reel in, or hoist"},
    [ACTION_REEL_OUT] = {"reel_out", "Reel out, or lower"},
    [ACTION_JUMP] = {"jump", "Jump"},
    [ACTION_HOOK] = {"hook", "Hook"},
    [ACTION_SHOOT] = {"shoot", "Shoot"},
    [ACTION_CLIMB] = {"climb", "Climb, or brace"},
    [ACTION_TIE] = {"tie", "Tie"},
    [ACTION_RESPAWN] = {"respawn", "Respawn"},
    [ACTION_RESTART] = {"restart", "Restart"},
    [ACTION_READY] = {"ready", "Ready"},
    [ACTION_CHAT] = {"chat", "Chat"},
    [ACTION_EMOTE] = {"emote", "Emotes"},
    [ACTION_COUNT_IN] = {"count_in", "Team: 3, 2, 1"},
    [ACTION_PING] = {"ping", "Team: look here"},
    [ACTION_SWITCH_RUN] = {"watch_next", "Watch the next"},
    [ACTION_LEADER] = {"watch_leader", "Watch the leader"},
    [ACTION_CLASS] = {"watch_class", "Watch the class"},
    [ACTION_ZOOM_IN] = {"zoom_in", "Zoom in"},
    [ACTION_ZOOM_OUT] = {"zoom_out", "Zoom out"},
    [ACTION_STEP_BACK] = {"step_back", "Step back"},
    [ACTION_STEP_ON] = {"step_on", "Step on"},
    [ACTION_GHOSTS] = {"ghosts", "Ghosts"},
    [ACTION_BOARDS] = {"boards", "Leaderboards"},
    [ACTION_COACH] = {"coach", "Crane coach"},
    [ACTION_WORKINGS] = {"workings", "Rope workings"},
    [ACTION_NET_GRAPH] = {"net_graph", "Net graph"},
    [ACTION_NEXT_KIT] = {"next_kit", "Next kit"},
    [ACTION_DRAG] = {"drag", "Drag things"},
};

const char *keymap_action_title(Action action)
{
    return actions[action].title;
}

const char *keymap_action_name(Action action)
{
    return actions[action].name;
}

static const Keymap *or_default(const Keymap *keymap)
{
    return keymap ? keymap : &keymap_default;
}

Action keymap_action(const Keymap *keymap, Key key)
{
    for (Action action = 0; key != NO_KEY && action < ACTION_COUNT; action++)
        for (int i = 0; i < KEYS_PER_ACTION; i++)
            if (or_default(keymap)->keys[action][i] == key)
                return action;
    return ACTION_NONE;
}

Label keymap_label(const Keymap *keymap, Action action)
{
    keymap = or_default(keymap);
    if (action == ACTION_NONE)
        return (Label){""};
    if (keymap->touch)
        return touch_label(action);
    if (keymap->pad != PAD_NONE)
        return gamepad_label(&keymap->buttons, keymap->pad, action);
    if (action != ACTION_AIM)
        return keymap->keys[action][0] ? key_label(keymap->keys[action][0]) : (Label){"no key"};
    for (int i = 0; i < KEYS_PER_ACTION; i++)
        if (keymap->keys[ACTION_HOOK][i] >= KEY_MOUSE)
            return key_label(keymap->keys[ACTION_HOOK][i]);
    return (Label){""};
}

bool keymap_is_reserved(Key key)
{
    return key == SDL_SCANCODE_ESCAPE || key == SDL_SCANCODE_F11;
}

void keymap_unbind(Keymap *keymap, Key key)
{
    Key *keys = keymap->keys[keymap_action(keymap, key)];
    int kept = 0;
    for (int i = 0; i < KEYS_PER_ACTION; i++)
        if (keys[i] != key)
            keys[kept++] = keys[i];
    while (kept < KEYS_PER_ACTION)
        keys[kept++] = NO_KEY;
}

void keymap_bind(Keymap *keymap, Action action, Key key)
{
    keymap_unbind(keymap, key);
    Key *keys = keymap->keys[action];
    memmove(keys + 1, keys, (KEYS_PER_ACTION - 1) * sizeof *keys);
    keys[0] = key;
}

static bool read_keys(Key keys[KEYS_PER_ACTION], const char *list, Error *error)
{
    if (SDL_strcasecmp(list, no_keys) == 0)
        return true;
    for (int count = 0; *(list += strspn(list, ", \t")); list += strcspn(list, ",")) {
        int length = (int)strcspn(list, ",");
        while (length > 0 && SDL_isspace((unsigned char)list[length - 1]))
            length--;
        Label name;
        text_format(name.text, sizeof name.text, "%.*s", length, list);
        const Key key = key_named(name.text);
        if (key == NO_KEY)
            return error_set(error, "no key is called \"%s\"", name.text);
        if (keymap_is_reserved(key))
            return error_set(error, "%s cannot be given another meaning", name.text);
        if (count == KEYS_PER_ACTION)
            return error_set(error, "an action has at most %d keys", KEYS_PER_ACTION);
        keys[count++] = key;
    }
    return keys[0] != NO_KEY ||
           error_set(error, "name a key or write \"%s\"; the comma key is \"Comma\"", no_keys);
}

static Action action_named(const char *name)
{
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (actions[action].name && SDL_strcasecmp(actions[action].name, name) == 0)
            return action;
    return ACTION_NONE;
}

static bool refuse_action(const char *name, Error *error)
{
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (actions[action].name && (suggest_matches(name, actions[action].name) ||
                                     suggest_is_near(name, actions[action].name)))
            return error_set(error, "there is no such action: did you mean \"%s\"?",
                             actions[action].name);
    return error_set(error, "there is no such action");
}

bool keymap_find_action(const char *name, Action *action, Error *error)
{
    *action = action_named(name);
    return *action != ACTION_NONE || refuse_action(name, error);
}

/* `listed` marks the actions that earlier lines have set. */
static bool load_entry(Keymap *keymap, const SettingsEntry *entry, bool *listed, Error *error)
{
    Action action;
    Key keys[KEYS_PER_ACTION] = {0};
    if (!keymap_find_action(entry->key, &action, error) || !read_keys(keys, entry->value, error))
        return false;
    for (int i = 0; i < KEYS_PER_ACTION; i++) {
        const Action owner = keymap_action(keymap, keys[i]);
        if (owner != action && listed[owner])
            return error_set(error, "%s is already the key of %s", key_name(keys[i]).text,
                             actions[owner].name);
    }
    listed[action] = true;
    memset(keymap->keys[action], 0, sizeof keys);
    for (int i = KEYS_PER_ACTION - 1; i >= 0; i--)
        if (keys[i] != NO_KEY)
            keymap_bind(keymap, action, keys[i]);
    return true;
}

static bool load_section(Keymap *keymap, const char *name, const UserSettings *settings,
                         Error *error)
{
    bool listed[ACTION_COUNT] = {0};
    bool valid = true;
    for (int i = 0; i < settings->entry_count; i++) {
        const SettingsEntry *entry = &settings->entries[i];
        if (SDL_strcasecmp(entry->section, name) == 0 && !load_entry(keymap, entry, listed, error))
            valid = error_within(error, "settings.ini: line %d: [%s] %s", entry->line, name,
                                 entry->key);
    }
    return valid;
}

bool keymap_load(Keymap *keymap, const UserSettings *settings, Error *error)
{
    *keymap = keymap_default;
    return load_section(keymap, section, settings, error);
}

bool keymap_load_halves(Keymap halves[KEYBOARD_HALVES], const UserSettings *settings, Error *error)
{
    halves[0] = left_half;
    halves[1] = right_half;
    bool valid = load_section(&halves[0], SETTINGS_LEFT_KEYS, settings, error);
    valid &= load_section(&halves[1], SETTINGS_RIGHT_KEYS, settings, error);
    for (int key = 0; valid && key < KEY_COUNT; key++)
        if (keymap_action(&halves[0], (Key)key) != ACTION_NONE &&
            keymap_action(&halves[1], (Key)key) != ACTION_NONE)
            valid = error_set(
                error, "settings.ini: both players have the key %s: change it under [%s] or [%s]",
                key_name((Key)key).text, SETTINGS_LEFT_KEYS, SETTINGS_RIGHT_KEYS);
    return valid;
}

static bool is_mistyped(const UserSettings *settings, Action action)
{
    const char *name = actions[action].name;
    const char *list = name ? user_settings_get(settings, section, name) : NULL;
    Key keys[KEYS_PER_ACTION] = {0};
    return list && !read_keys(keys, list, &(Error){0});
}

bool keymap_store(const Keymap *keymap, UserSettings *settings, Error *error)
{
    Keymap stored;
    keymap_load(&stored, settings, &(Error){0});
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const Key *keys = keymap->keys[action];
        /* Keep a mistyped line for the user to correct, unless the action has been rebound
         * since. */
        if (is_mistyped(settings, action) &&
            memcmp(keys, stored.keys[action], sizeof stored.keys[action]) == 0)
            continue;
        char list[KEYS_PER_ACTION * (sizeof(Label) + 2)] = "";
        for (int i = 0; i < KEYS_PER_ACTION && keys[i] != NO_KEY; i++)
            text_append(list, sizeof list, ", ", key_name(keys[i]).text);
        const char *value = list[0] ? list : no_keys;
        if (memcmp(keys, keymap_default.keys[action], sizeof keymap->keys[action]) == 0)
            value = NULL;
        if (actions[action].name &&
            !user_settings_put(settings, section, actions[action].name, value))
            return error_set(error, "settings.ini has too many lines to keep the keys");
    }
    return true;
}
