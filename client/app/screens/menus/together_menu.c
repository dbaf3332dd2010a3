#include "client/app/screens/menus/together_menu.h"

#include "client/app/screens/menus/play_menu.h"
#include "client/app/screens/menus/seat_menu.h"
#include "client/app/ui/page.h"
#include "client/game/course_info.h"
#include "shared/course/builtin/catalogue.h"

enum { PICK_COURSE = 1 };

typedef struct {
    Page page;
    CourseInfo courses[COURSE_INFOS_MAX];
    int course_count;
    Job *times; /* until they have been added to the courses */
} TogetherMenu;

static void list_group(TogetherMenu *together, bool workshops)
{
    for (int i = 0; i < together->course_count; i++) {
        const CourseInfo *info = &together->courses[i];
        if (info->workshop != workshops)
            continue;
        char seats[16];
        text_format(seats, sizeof seats, "for %d", info->seats);
        play_menu_add_course(&together->page.menu, (Row){PICK_COURSE, .item = i}, info, seats);
    }
}

static void list(Page *page, App *app)
{
    (void)app;
    TogetherMenu *together = (TogetherMenu *)page;
    course_info_take_times(&together->times, together->courses);
    list_group(together, true);
    list_group(together, false);
    menu_add_back(&page->menu);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    if (selection.id == MENU_BACK) {
        app_show(app, play_menu_screen(app));
        return;
    }
    Course *course = catalogue_builtin(((TogetherMenu *)page)->courses[selection.item].name);
    app_show(app, seat_menu_screen(course, NULL));
    course_release(course);
}

static void release(Page *page)
{
    job_release(&((TogetherMenu *)page)->times);
}

Screen *together_menu_screen(App *app)
{
    static const PageKind kind = {list, pick, .release = release};
    TogetherMenu *together = page_create(sizeof *together, &kind, "Together");
    together->course_count = course_info_list(together->courses, COURSES_TEAM);
    together->times = course_info_load_times(COURSES_TEAM);
    menu_tell(&together->page.menu, "Share this keyboard, take a pad each, or team up with a bot.");
    app_set_home(app, together_menu_screen);
    return &together->page.screen;
}
