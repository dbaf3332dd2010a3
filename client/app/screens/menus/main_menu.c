#include "client/app/screens/menus/main_menu.h"

#include "client/app/screens/menus/open_file.h"

enum { PICK_ITEM = 1, PICK_QUIT };

static void list(Page *page, App *app)
{
    (void)app;
    for (int i = 0; main_menu_items[i].label; i++) {
        const int id = main_menu_items[i + 1].label ? PICK_ITEM : PICK_QUIT;
        Row *row = menu_add(&page->menu, (Row){id, .item = i}, main_menu_items[i].label);
        row_set_detail(row, "%s", main_menu_items[i].detail);
    }
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    if (selection.id == MENU_BACK)
        menu_focus(&page->menu, PICK_QUIT);
    else if (main_menu_items[selection.item].screen)
        app_show(app, main_menu_items[selection.item].screen(app));
    else
        main_menu_items[selection.item].act(app);
}

Screen *main_menu_screen(App *app)
{
    static const PageKind kind = {list, pick, .drop = open_file};
    Page *page = page_create(sizeof *page, &kind, NULL);
    menu_complain(&page->menu, &app_profile(app)->settings.error);
    app_set_home(app, main_menu_screen);
    return &page->screen;
}
