#include "client/app/screens/settings_menu.h"

#include "client/app/screens/key_bindings.h"
#include "client/app/screens/main_menu.h"
#include "client/app/ui/page.h"
#include "client/app/ui/settings_rows.h"

enum { PICK_NAME = 1, PICK_KEYS };

typedef struct {
    Page page;
    Profile *profile;
    TextField name;
    SettingsRows rows;
} Preferences;

static void list(Page *page, App *app, double now)
{
    (void)app, (void)now;
    Preferences *preferences = (Preferences *)page;
    Menu *menu = &page->menu;
    menu_add(menu, (Row){PICK_NAME, .field = &preferences->name}, "Your name");
    settings_rows_list(&preferences->rows, menu, &preferences->profile->settings);
    menu_add(menu, (Row){PICK_KEYS, .detail = "choose your keys"}, "Controls");
    menu_add_back(menu);
}

static bool keep(Preferences *preferences, Error *error)
{
    settings_rows_save(&preferences->rows, preferences->profile);
    return profile_rename(preferences->profile, text_field_trim(&preferences->name), error);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    Preferences *preferences = (Preferences *)page;
    Error error;
    if (selection.id >= SETTINGS_ROWS) {
        settings_rows_pick(&preferences->rows, &preferences->profile->settings, selection);
    } else if (!keep(preferences, &error)) {
        menu_complain(&page->menu, &error);
        menu_focus(&page->menu, PICK_NAME);
    } else if (selection.id == PICK_NAME) {
        menu_complain(&page->menu, &preferences->profile->settings.trouble);
        menu_focus(&page->menu, SETTINGS_ROWS);
    } else if (selection.id == PICK_KEYS) {
        app_show(app, key_bindings_screen(app, settings_menu_screen));
    } else {
        app_show(app, main_menu_screen(app));
    }
}

static void release(Page *page)
{
    keep((Preferences *)page, &(Error){0});
}

Screen *settings_menu_screen(App *app)
{
    static const PageKind kind = {list, pick, .release = release};
    Preferences *preferences = page_create(sizeof *preferences, &kind, "Settings");
    preferences->profile = app_profile(app);
    preferences->name.size = NAME_SIZE;
    text_field_set(&preferences->name, preferences->profile->name);
    menu_complain(&preferences->page.menu, &preferences->profile->settings.trouble);
    app_set_home(app, settings_menu_screen);
    return &preferences->page.screen;
}
