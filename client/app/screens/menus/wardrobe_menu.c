#include "client/app/screens/menus/wardrobe_menu.h"

#include "client/app/screens/menus/main_menu.h"
#include "client/app/ui/page.h"
#include "client/app/ui/wardrobe_rows.h"

typedef struct {
    Page page;
    WardrobeRows rows;
} WardrobeMenu;

static void list(Page *page, App *app)
{
    (void)app;
    wardrobe_rows_list(&((WardrobeMenu *)page)->rows, &page->menu);
    menu_add_back(&page->menu);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    (void)page;
    if (selection.id == MENU_BACK)
        app_show(app, main_menu_screen(app));
}

static void release(Page *page)
{
    wardrobe_rows_close(&((WardrobeMenu *)page)->rows);
}

Screen *wardrobe_menu_screen(App *app)
{
    static const PageKind kind = {list, pick, .release = release};
    WardrobeMenu *wardrobe_menu = page_create(sizeof *wardrobe_menu, &kind, "Wardrobe");
    wardrobe_rows_open(&wardrobe_menu->rows, app_profile(app));
    menu_complain(&wardrobe_menu->page.menu, &app_profile(app)->settings.error);
    return &wardrobe_menu->page.screen;
}
