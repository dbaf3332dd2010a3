#include "client/app/screens/play_menu.h"

#include "client/app/screens/main_menu.h"
#include "client/app/screens/open_file.h"
#include "client/app/screens/sandbox.h"
#include "client/game/course_info.h"
#include "shared/platform/clock.h"

enum { PICK_CUP = 1, PICK_COURSE, PICK_SANDBOX, PICK_FILE };

typedef enum { GROUP_RACES, GROUP_CRANES, GROUP_WORKSHOPS } Group;

typedef struct {
    Page page;
    CourseInfo cards[COURSE_INFOS_MAX];
    int card_count;
    Job *times; /* until they have been added to the cards */
    TextField path;
} Play;

static Group group_of(const CourseInfo *card)
{
    if (card->workshop)
        return GROUP_WORKSHOPS;
    return kit_game(card->kit) == GAME_CRANE ? GROUP_CRANES : GROUP_RACES;
}

static void add_time(Row *row, const char *what, uint32_t ms)
{
    char time[TIME_TEXT_SIZE];
    char text[32];
    text_format(text, sizeof text, "%s %s", what, text_time(time, ms));
    if (ms > 0)
        text_append(row->detail, sizeof row->detail, " · ", text);
}

static void list_group(Play *play, Group group, const char *heading)
{
    menu_add(&play->page.menu, (Row){0}, heading);
    for (int i = 0; i < play->card_count; i++) {
        const CourseInfo *card = &play->cards[i];
        if (group_of(card) != group)
            continue;
        const Medal medal = medal_for(card->best_ms, card->par_ms);
        Row *row = menu_add(&play->page.menu, (Row){PICK_COURSE, i, .medal = medal}, card->title);
        text_copy(row->detail, sizeof row->detail, kit_name(card->kit));
        add_time(row, "par", card->par_ms);
        add_time(row, "best", card->best_ms);
    }
}

static void list(Page *page, App *app, double now)
{
    (void)app, (void)now;
    Play *play = (Play *)page;
    Menu *menu = &page->menu;
    course_info_take_times(&play->times, play->cards);
    menu_add(menu, (Row){PICK_CUP, .detail = "four heats against bots"}, "Cup");
    list_group(play, GROUP_RACES, "RACES");
    list_group(play, GROUP_CRANES, "CRANES");
    list_group(play, GROUP_WORKSHOPS, "WORKSHOPS");
    menu_add(menu, (Row){0}, "MORE");
    menu_add(menu, (Row){PICK_SANDBOX, .detail = "every kit and prop, and no clock"}, "Sandbox");
    menu_add(menu, (Row){PICK_FILE, .field = &play->path}, "Course file");
    menu_add_back(menu);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    Play *play = (Play *)page;
    char path[PATH_SIZE];
    Error error;
    if (selection.id == PICK_COURSE)
        app_profile(app)->last_course = selection.item + 1;
    else
        app_profile(app)->last_course = 0;

    if (selection.id == MENU_BACK)
        app_show(app, main_menu_screen(app));
    else if (selection.id == PICK_SANDBOX)
        app_show(app, sandbox_screen(clock_seconds()));
    else if (selection.id != PICK_FILE)
        open_course(page, app, selection.id == PICK_CUP ? NULL : play->cards[selection.item].name);
    else if (typed_path(path, &play->path, &error))
        open_file(page, app, path);
    else
        menu_complain(&page->menu, &error);
}

static void release(Page *page)
{
    job_release(&((Play *)page)->times);
}

Screen *play_menu_screen(App *app)
{
    static const PageKind kind = {list, pick, .drop = open_file, .release = release};
    Play *play = page_create(sizeof *play, &kind, "Play");
    play->card_count = course_info_list(play->cards);
    play->times = course_info_load_times();
    play->path = (TextField){TEXT_FIELD_SIZE, .hint = "a .tmj file's path, or drop it here"};
    const int last_course = app_profile(app)->last_course;
    if (last_course > 0) {
        play->page.menu.focus_id = PICK_COURSE;
        play->page.menu.focus_item = last_course - 1;
    }
    app_set_home(app, play_menu_screen);
    return &play->page.screen;
}
