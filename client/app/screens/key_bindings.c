#include "client/app/screens/key_bindings.h"

#include "client/app/ui/menu.h"
#include "shared/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { PICK_ACTION = 1, PICK_RESET, PICK_BACK };

typedef struct {
    Screen screen;
    Screen *(*back)(App *app);
    Keymap *keymap;
    Profile *profile;
    Action awaited; /* the action whose key comes next, if any */
    bool saving;    /* the outcome of a save is yet to be shown */
    Menu menu;
} Rebinding;

static void describe_keys(const Rebinding *rebinding, Action action, Row *row)
{
    const Keymap *keymap = rebinding->keymap;
    const Key *keys = keymap->keys[action];
    if (action == rebinding->awaited) {
        text_copy(row->detail, sizeof row->detail, "press a key or click…");
        return;
    }
    if (keys[0] == NO_KEY)
        text_copy(row->detail, sizeof row->detail, "⚠ no key");
    for (int i = 0; i < KEYS_PER_ACTION && keys[i] != NO_KEY; i++)
        text_append(row->detail, sizeof row->detail, "  ·  ", key_label(keys[i]).text);
    if (keymap->pad != PAD_NONE)
        text_append(row->detail, sizeof row->detail, "  |  pad ",
                    keymap_label(keymap, action).text);
}

static void list_rows(Rebinding *rebinding)
{
    Menu *menu = &rebinding->menu;
    menu_begin(menu);
    for (Action action = 0; action < ACTION_COUNT; action++)
        if (action_title(action))
            describe_keys(
                rebinding, action,
                menu_add(menu, (Row){PICK_ACTION, .item = (int)action}, action_title(action)));
    menu_add(menu, (Row){.id = PICK_RESET}, "Reset all keys");
    menu_add(menu, (Row){.id = PICK_BACK}, "Back");
    menu_end(menu);
}

/* Where to write what the menu says next. */
static Error *message(Rebinding *rebinding, bool alarming)
{
    rebinding->menu.alarming = alarming;
    return &rebinding->menu.message;
}

static void invite(Rebinding *rebinding)
{
    error_set(message(rebinding, false), "Choose an action to add a key or take one away.");
}

static void save(Rebinding *rebinding)
{
    UserSettings *settings = &rebinding->profile->settings;
    rebinding->saving = keymap_store(rebinding->keymap, settings, &settings->trouble);
    if (rebinding->saving)
        profile_save(rebinding->profile);
    else
        menu_complain(&rebinding->menu, &settings->trouble);
}

static void assign(Rebinding *rebinding, Action action, Key key)
{
    Keymap *keymap = rebinding->keymap;
    const Action owner = keymap_action(keymap, key);
    const Label label = key_label(key);
    if (owner == action)
        keymap_unbind(keymap, key);
    else
        keymap_bind(keymap, action, key);

    const bool bereft = keymap->keys[owner][0] == NO_KEY;
    if (owner == ACTION_NONE)
        error_set(message(rebinding, false), "%s is now a key for %s.", label.text,
                  action_title(action));
    else
        error_set(message(rebinding, bereft), "%s was taken from %s%s.", label.text,
                  action_title(owner), bereft ? ", which now has no key" : "");
    save(rebinding);
}

static void take_awaited(Rebinding *rebinding, const SDL_Event *event)
{
    const Key key = key_is_press(event) ? key_of(event) : NO_KEY;
    if (key == NO_KEY && event->type != SDL_CONTROLLERBUTTONDOWN)
        return;
    if (key == NO_KEY || keymap_is_reserved(key))
        invite(rebinding);
    else
        assign(rebinding, rebinding->awaited, key);
    rebinding->awaited = ACTION_NONE;
}

static void take_pick(Rebinding *rebinding, App *app, MenuSelection selection)
{
    if (selection.id == PICK_ACTION) {
        rebinding->awaited = (Action)selection.item;
        error_set(message(rebinding, false), "A key that it has already is removed. Esc cancels.");
    } else if (selection.id == PICK_RESET) {
        memcpy(rebinding->keymap->keys, keymap_default.keys, sizeof keymap_default.keys);
        error_set(message(rebinding, false), "Every action has its first keys again.");
        save(rebinding);
    } else if (selection.id != MENU_NOTHING) {
        app_show(app, rebinding->back(app));
    }
}

static void take_event(Screen *screen, App *app, const SDL_Event *event)
{
    Rebinding *rebinding = (Rebinding *)screen;
    if (rebinding->awaited != ACTION_NONE)
        take_awaited(rebinding, event);
    else
        take_pick(rebinding, app, menu_event(&rebinding->menu, event));
}

static void update(Screen *screen, App *app, double now)
{
    (void)app, (void)now;
    Rebinding *rebinding = (Rebinding *)screen;
    const Profile *profile = rebinding->profile;
    if (rebinding->saving && !profile->saving) {
        rebinding->saving = false;
        if (profile->settings.trouble.text[0])
            menu_complain(&rebinding->menu, &profile->settings.trouble);
    }
    list_rows(rebinding);
}

static void draw(Screen *screen, const Frame *frame)
{
    menu_draw_screen(&((Rebinding *)screen)->menu, frame);
}

static void destroy(Screen *screen)
{
    free(screen);
}

Screen *key_bindings_screen(App *app, Screen *(*back)(App *app))
{
    Rebinding *rebinding = allocate(1, sizeof *rebinding);
    rebinding->screen = (Screen){take_event, update, draw, destroy};
    rebinding->back = back;
    rebinding->keymap = app_keymap(app);
    rebinding->profile = app_profile(app);
    rebinding->menu.title = "Keys";
    invite(rebinding);
    list_rows(rebinding);
    return &rebinding->screen;
}
