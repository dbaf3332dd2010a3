#include "client/app/screens/menus/settings_menu.h"

#include "client/app/screens/menus/key_bindings.h"
#include "client/app/screens/menus/main_menu.h"
#include "client/app/screens/menus/player_key.h"
#include "client/app/shell.h"
#include "client/app/ui/page.h"
#include "client/app/ui/settings_rows.h"

enum { PICK_NAME = 1, PICK_KEYS, PICK_PLAYER_KEY };

typedef struct {
    Page page;
    Profile *profile;
    TextField name;
    SettingsRows rows;
} SettingsMenu;

static void list(Page *page, App *app)
{
    (void)app;
    SettingsMenu *settings_menu = (SettingsMenu *)page;
    Menu *menu = &page->menu;
    menu_add(menu, (Row){PICK_NAME, .field = &settings_menu->name}, "Your name");
    settings_rows_list(&settings_menu->rows, menu, &settings_menu->profile->settings);
    menu_add(menu, (Row){PICK_KEYS, .detail = "keys and pad buttons"}, "Controls");
    if (shell_is_desktop)
        menu_add(menu, (Row){PICK_PLAYER_KEY, .detail = "export or import it"}, "Your key");
    menu_add_back(menu);
}

static bool save_changes(SettingsMenu *settings_menu, Error *error)
{
    settings_rows_save(&settings_menu->rows, settings_menu->profile);
    return profile_rename(settings_menu->profile, text_field_trim(&settings_menu->name), error);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    SettingsMenu *settings_menu = (SettingsMenu *)page;
    Error error;
    if (selection.id >= SETTINGS_ROWS) {
        settings_rows_pick(&settings_menu->rows, &settings_menu->profile->settings, selection);
    } else if (!save_changes(settings_menu, &error)) {
        menu_complain(&page->menu, &error);
        menu_focus(&page->menu, PICK_NAME);
    } else if (selection.id == PICK_NAME) {
        menu_complain(&page->menu, &settings_menu->profile->settings.error);
        menu_focus(&page->menu, SETTINGS_ROWS);
    } else if (selection.id == PICK_KEYS) {
        app_show(app, key_bindings_screen(app));
    } else if (selection.id == PICK_PLAYER_KEY) {
        app_show(app, player_key_screen(NULL));
    } else {
        app_show(app, main_menu_screen(app));
    }
}

static void drop(Page *page, App *app, const char *path)
{
    (void)page;
    if (shell_is_desktop)
        app_show(app, player_key_screen(path));
}

static void release(Page *page)
{
    save_changes((SettingsMenu *)page, &(Error){0});
}

Screen *settings_menu_screen(App *app)
{
    static const PageKind kind = {list, pick, drop, release};
    SettingsMenu *settings_menu = page_create(sizeof *settings_menu, &kind, "Settings");
    settings_menu->profile = app_profile(app);
    settings_menu->name.size = NAME_SIZE;
    text_field_set(&settings_menu->name, settings_menu->profile->name);
    menu_complain(&settings_menu->page.menu, &settings_menu->profile->settings.error);
    app_set_home(app, settings_menu_screen);
    return &settings_menu->page.screen;
}
