#include "client/app/screens/menus/key_bindings.h"

#include "client/app/input/pad_settings.h"
#include "client/app/ui/menu.h"
#include "shared/base/memory.h"

#include <stdlib.h>

enum { PICK_ACTION = 1, PICK_RESET_PAD, PICK_RESET, PICK_BACK };

typedef struct {
    Screen screen;
    Keymap *keymap;
    Profile *profile;
    Action awaited; /* the action whose key comes next, if any */
    bool saving;    /* the outcome of a save is yet to be shown */
    Gamepad pad;
    Menu menu;
} KeyBindings;

/* The pad's buttons are listed while one is plugged in. */
static GamepadStyle shown_style(const Keymap *keymap)
{
    SDL_GameController *first = SDL_GameControllerFromPlayerIndex(0);
    return keymap->pad == PAD_NONE && first ? gamepad_style(first) : keymap->pad;
}

static void describe_buttons(const Keymap *keymap, Action action, Row *row)
{
    PadButton buttons[2 * PAD_SWITCHES];
    const int count = gamepad_buttons(&keymap->buttons, action, buttons);
    if (count == 0)
        text_append(row->detail, sizeof row->detail, "  |  ", "⚠ no button");
    for (int i = 0; i < count; i++)
        text_append(row->detail, sizeof row->detail, i == 0 ? "  |  pad " : "  ·  ",
                    gamepad_button_label(shown_style(keymap), buttons[i]).text);
}

static void describe_keys(const KeyBindings *bindings, Action action, Row *row)
{
    const Keymap *keymap = bindings->keymap;
    const Key *keys = keymap->keys[action];
    if (action == bindings->awaited) {
        row_set_detail(row, "press a key or button…");
        return;
    }
    if (keys[0] == NO_KEY)
        row_set_detail(row, "⚠ no key");
    for (int i = 0; i < KEYS_PER_ACTION && keys[i] != NO_KEY; i++)
        text_append(row->detail, sizeof row->detail, "  ·  ", key_label(keys[i]).text);
    if (shown_style(keymap) != PAD_NONE)
        describe_buttons(keymap, action, row);
}

static void list_rows(KeyBindings *bindings)
{
    Menu *menu = &bindings->menu;
    menu_begin(menu);
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (keymap_action_title(action))
            describe_keys(bindings, action,
                          menu_add(menu, (Row){PICK_ACTION, .item = (int)action},
                                   keymap_action_title(action)));
    menu_add(menu, (Row){.id = PICK_RESET_PAD}, "Reset the pad's buttons");
    menu_add(menu, (Row){.id = PICK_RESET}, "Reset all keys");
    menu_add(menu, (Row){.id = PICK_BACK}, "Back");
    menu_end(menu);
}

static void show_instructions(KeyBindings *bindings)
{
    menu_tell(&bindings->menu,
              "Choose an action to add a key or a pad's button, or take one away.");
}

static void save(KeyBindings *bindings)
{
    UserSettings *settings = &bindings->profile->settings;
    bindings->saving = keymap_store(bindings->keymap, settings, &settings->error) &&
                       pad_settings_store(&bindings->keymap->buttons, settings, &settings->error);
    if (bindings->saving)
        profile_save(bindings->profile);
    else
        menu_complain(&bindings->menu, &settings->error);
}

/* Says what a key or button does now, and which `owner` lost it, and saves. */
static void report(KeyBindings *bindings, Label label, const char *kind, Action owner,
                   bool was_last)
{
    Menu *menu = &bindings->menu;
    const char *title = keymap_action_title(bindings->awaited);
    menu->alarming = owner != ACTION_NONE && was_last;
    char loss[40] = "";
    if (menu->alarming)
        text_format(loss, sizeof loss, ", which now has no %s", kind);
    if (owner == ACTION_NONE)
        text_format(menu->message, sizeof menu->message, "%s is now a %s for %s.", label.text, kind,
                    title);
    else
        text_format(menu->message, sizeof menu->message, "%s was taken from %s%s.", label.text,
                    keymap_action_title(owner), loss);
    save(bindings);
}

static void assign(KeyBindings *bindings, Action action, Key key)
{
    Keymap *keymap = bindings->keymap;
    const Action owner = keymap_action(keymap, key);
    const Label label = key_label(key);
    if (owner == action)
        keymap_unbind(keymap, key);
    else
        keymap_bind(keymap, action, key);

    report(bindings, label, "key", owner, keymap->keys[owner][0] == NO_KEY);
}

static void assign_button(KeyBindings *bindings, Action action, PadButton button)
{
    PadMap *map = &bindings->keymap->buttons;
    const Action owner = gamepad_action(map, button);
    const GamepadStyle style = SDL_max(shown_style(bindings->keymap), PAD_XBOX);
    gamepad_bind(map, button, owner == action ? ACTION_NONE : action);
    PadButton left[2 * PAD_SWITCHES];
    report(bindings, gamepad_button_label(style, button), "button", owner,
           gamepad_buttons(map, owner, left) == 0);
}

static void handle_awaited_key(KeyBindings *bindings, const SDL_Event *event, PadButton button)
{
    const Key key = key_is_press(event) ? key_of(event) : NO_KEY;
    if (button.index != NO_SWITCH && !gamepad_is_reserved(button))
        assign_button(bindings, bindings->awaited, button);
    else if (key != NO_KEY && !keymap_is_reserved(key))
        assign(bindings, bindings->awaited, key);
    else if (key != NO_KEY || button.index == SDL_CONTROLLER_BUTTON_START ||
             touch_gesture_of(event).kind == GESTURE_TAP)
        show_instructions(bindings);
    else
        return;
    bindings->awaited = ACTION_NONE;
}

static void handle_selection(KeyBindings *bindings, App *app, MenuSelection selection)
{
    if (selection.id == PICK_ACTION) {
        bindings->awaited = (Action)selection.item;
        bindings->menu.navigation = (MenuNavigation){0}; /* it would miss a direction's release */
        menu_tell(&bindings->menu, "One that it has already is removed. Esc or Start cancels.");
    } else if (selection.id == PICK_RESET_PAD) {
        bindings->keymap->buttons = (PadMap){0};
        menu_tell(&bindings->menu, "The pad has its first layout again.");
        save(bindings);
    } else if (selection.id == PICK_RESET) {
        SDL_memcpy(bindings->keymap->keys, keymap_default.keys, sizeof keymap_default.keys);
        menu_tell(&bindings->menu, "Every action has its first keys again.");
        save(bindings);
    } else if (selection.id != MENU_NOTHING) {
        app_leave(app);
    }
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    KeyBindings *bindings = (KeyBindings *)screen;
    const PadButton button = gamepad_press(&bindings->pad, event);
    if (bindings->awaited != ACTION_NONE)
        handle_awaited_key(bindings, event, button);
    else
        handle_selection(bindings, app, menu_event(&bindings->menu, event));
}

static void update(Screen *screen, App *app, double now)
{
    KeyBindings *bindings = (KeyBindings *)screen;
    const Profile *profile = bindings->profile;
    if (bindings->saving && !profile->saving) {
        bindings->saving = false;
        if (profile->settings.error.text[0])
            menu_complain(&bindings->menu, &profile->settings.error);
    }
    handle_selection(bindings, app, menu_repeat(&bindings->menu, now));
    list_rows(bindings);
}

static void draw(Screen *screen, const Frame *frame)
{
    menu_draw_screen(&((KeyBindings *)screen)->menu, frame);
}

static void destroy(Screen *screen)
{
    free(screen);
}

Screen *key_bindings_screen(App *app)
{
    KeyBindings *bindings = allocate(1, sizeof *bindings);
    bindings->screen = (Screen){handle_event, update, draw, destroy};
    bindings->keymap = app_keymap(app);
    bindings->profile = app_profile(app);
    bindings->menu.title = "Controls";
    show_instructions(bindings);
    list_rows(bindings);
    return &bindings->screen;
}
