#include "client/app/screens/menus/first_run.h"

#include "client/app/screens/menus/main_menu.h"
#include "client/app/screens/menus/open_file.h"
#include "client/app/screens/menus/play_menu.h"
#include "client/game/course_info.h"

enum { PICK_WORKSHOP = 1, PICK_NAME, PICK_SKIP };

typedef struct {
    Page page;
    TextField name;
    CourseInfo cards[COURSE_INFOS_MAX];
    int card_count;
} FirstRun;

static void list(Page *page, App *app)
{
    (void)app;
    FirstRun *first_run = (FirstRun *)page;
    int listed = 0;
    for (int i = 0; i < first_run->card_count; i++) {
        const CourseInfo *info = &first_run->cards[i];
        if (!info->workshop)
            continue;
        Row *row = menu_add(&page->menu, (Row){PICK_WORKSHOP, .item = i}, info->title);
        row_set_detail(row, "%s", listed++ == 0 ? "start here" : "");
    }
    menu_add(&page->menu, (Row){0}, "");
    menu_add(&page->menu, (Row){PICK_NAME, .field = &first_run->name}, "Your name");
    menu_add(&page->menu, (Row){PICK_SKIP, .detail = "they are also under Play"}, "Not now");
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    FirstRun *first_run = (FirstRun *)page;
    Profile *profile = app_profile(app);
    Error error;
    if (!profile_rename(profile, text_field_trim(&first_run->name), &error)) {
        menu_complain(&page->menu, &error);
        menu_focus(&page->menu, PICK_NAME);
        return;
    }
    if (selection.id == PICK_NAME) {
        menu_focus(&page->menu, PICK_WORKSHOP);
        return;
    }
    profile->settings.welcomed = true;
    profile_save(profile);
    if (selection.id == PICK_WORKSHOP) {
        app_set_home(app, play_menu_screen);
        open_file_course(page, app, first_run->cards[selection.item].name);
    } else {
        app_show(app, main_menu_screen(app));
    }
}

Screen *first_run_screen(App *app)
{
    static const PageKind kind = {list, pick, .drop = open_file};
    FirstRun *first_run = page_create(sizeof *first_run, &kind, "Welcome to Hawser");
    first_run->card_count = course_info_list(first_run->cards, COURSES_SOLO);
    first_run->name.size = NAME_SIZE;
    text_field_set(&first_run->name, app_profile(app)->name);
    menu_tell(&first_run->page.menu, "Hook, swing, let go. A workshop teaches one move at a time, "
                                     "with hints and no penalties.");
    app_set_home(app, main_menu_screen);
    return &first_run->page.screen;
}
