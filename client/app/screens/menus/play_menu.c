#include "client/app/screens/menus/play_menu.h"

#include "client/app/render/places/theme.h"
#include "client/app/screens/menus/main_menu.h"
#include "client/app/screens/menus/open_file.h"
#include "client/app/screens/menus/together_menu.h"
#include "client/app/screens/offline_game.h"
#include "client/app/screens/sandbox.h"
#include "client/app/shell.h"
#include "client/game/course_info.h"
#include "client/game/medal_ghost.h"
#include "shared/bot/bot_level.h"
#include "shared/course/daily.h"
#include "shared/platform/clock.h"

enum {
    PICK_CUP = 1,
    PICK_DAILY,
    PICK_COURSE,
    PICK_TOGETHER,
    PICK_SANDBOX,
    PICK_FILE,
    PICK_SETTING
};

/* The races of each place are a group, and these follow them. */
enum { GROUP_CRANES = PLACE_COUNT, GROUP_WORKSHOPS };

typedef struct {
    Page page;
    CourseInfo courses[COURSE_INFOS_MAX];
    int course_count;
    Job *times; /* until they have been added to the courses */
    TextField path;
} PlayMenu;

static int group_of(const CourseInfo *info)
{
    if (info->workshop)
        return GROUP_WORKSHOPS;
    return kit_game(info->kit) == GAME_CRANE ? GROUP_CRANES : (int)info->place;
}

Row *play_menu_add_course(Menu *menu, Row row, const CourseInfo *info, const char *kind)
{
    char time[TIME_TEXT_SIZE];
    const uint32_t ms = info->best_ms ? info->best_ms : info->par_ms;
    row.course = info->entry;
    row.medal = medal_for(info->best_ms, info->par_ms);
    text_copy(row.detail, sizeof row.detail, kind);
    if (ms > 0)
        text_format(row.detail, sizeof row.detail, "%s · %s %s", kind,
                    info->best_ms ? "best" : "par", text_time(time, ms));
    return menu_add(menu, row, info->title);
}

/* From easy to hard, under a heading that shows the player's progress. */
static void list_group(PlayMenu *play, int group, const char *title)
{
    Row *heading = menu_add(&play->page.menu, (Row){0}, title);
    int count = 0;
    int finished = 0;
    int golds = 0;
    for (int difficulty = 0; difficulty <= DIFFICULTY_MAX; difficulty++) {
        for (int i = 0; i < play->course_count; i++) {
            const CourseInfo *info = &play->courses[i];
            if (group_of(info) != group || info->difficulty != difficulty)
                continue;
            const Row *row = play_menu_add_course(&play->page.menu, (Row){PICK_COURSE, .item = i},
                                                  info, kit_name(info->kit));
            count++;
            finished += info->best_ms > 0;
            golds += row->medal >= MEDAL_GOLD;
        }
    }
    row_set_detail(heading, "%d of %d finished · %d gold", finished, count, golds);
}

static void list_courses(PlayMenu *play)
{
    course_info_take_times(&play->times, play->courses);
    for (Place place = 0; place < PLACE_COUNT; place++)
        list_group(play, (int)place, theme_for(place)->heading);
    list_group(play, GROUP_CRANES, "CRANES");
}

static void list(Page *page, App *app)
{
    PlayMenu *play = (PlayMenu *)page;
    Menu *menu = &page->menu;
    menu_add(menu, (Row){PICK_CUP, .detail = "four heats against bots"}, "Cup");
    menu_add(menu, (Row){PICK_TOGETHER, .detail = "a team at this machine, or with a bot"},
             "Together");
    menu_add(menu, (Row){PICK_DAILY, .detail = "new at midnight UTC"}, "Course of the day");
    menu_add(menu,
             (Row){PICK_SETTING, .choice = &app_profile(app)->settings.bot_level,
                   .options = bot_level_names, .option_count = BOT_LEVEL_COUNT},
             "Bots' level");
    list_courses(play);
    list_group(play, GROUP_WORKSHOPS, "WORKSHOPS");
    menu_add(menu, (Row){0}, "MORE");
    menu_add(menu, (Row){PICK_SANDBOX, .detail = "every kit and prop, and no clock"}, "Sandbox");
    if (shell_is_desktop)
        menu_add(menu, (Row){PICK_FILE, .field = &play->path}, "Course file");
    menu_add_back(menu);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    PlayMenu *play = (PlayMenu *)page;
    char path[PATH_SIZE];
    Error error;
    if (selection.id == PICK_COURSE)
        app_profile(app)->last_course = selection.item + 1;
    else
        app_profile(app)->last_course = 0;

    if (selection.id == MENU_BACK)
        app_show(app, main_menu_screen(app));
    else if (selection.id == PICK_SETTING)
        profile_save(app_profile(app));
    else if (selection.id == PICK_TOGETHER)
        app_show(app, together_menu_screen(app));
    else if (selection.id == PICK_DAILY)
        open_file_course(page, app, DAILY_NAME);
    else if (selection.id == PICK_SANDBOX)
        app_show(app, sandbox_screen(clock_seconds()));
    else if (selection.id != PICK_FILE)
        open_file_course(page, app,
                         selection.id == PICK_CUP ? NULL : play->courses[selection.item].name);
    else if (open_file_typed_path(path, &play->path, &error))
        open_file(page, app, path);
    else
        menu_complain(&page->menu, &error);
}

static void release(Page *page)
{
    job_release(&((PlayMenu *)page)->times);
}

static Screen *create(App *app, const PageKind *kind, const char *title)
{
    PlayMenu *play = page_create(sizeof *play, kind, title);
    play->course_count = course_info_list(play->courses, COURSES_SOLO);
    play->times = course_info_load_times(COURSES_SOLO);
    play->path = (TextField){TEXT_FIELD_SIZE, .hint = "a path, or drop it here"};
    const int last_course = app_profile(app)->last_course;
    if (last_course > 0) {
        play->page.menu.focus_id = PICK_COURSE;
        play->page.menu.focus_item = last_course - 1;
    }
    return &play->page.screen;
}

Screen *play_menu_screen(App *app)
{
    static const PageKind kind = {list, pick, .drop = open_file, .release = release};
    app_set_home(app, play_menu_screen);
    return create(app, &kind, "Play");
}

void play_menu_add_ghosts(Menu *menu, int id, UserSettings *settings)
{
    menu_add(menu,
             (Row){id, .choice = &settings->trial_ghosts, .options = ghost_choice_names,
                   .option_count = GHOST_CHOICE_COUNT},
             "Ghosts");
}

static void list_trials(Page *page, App *app)
{
    play_menu_add_ghosts(&page->menu, PICK_SETTING, &app_profile(app)->settings);
    list_courses((PlayMenu *)page);
    menu_add_back(&page->menu);
}

static void pick_trial(Page *page, App *app, MenuSelection selection)
{
    if (selection.id != PICK_COURSE) {
        pick(page, app, selection);
        return;
    }
    app_profile(app)->last_course = selection.item + 1;
    app_show(app, offline_game_solo_screen(app, ((PlayMenu *)page)->courses[selection.item].entry));
}

Screen *time_trial_menu_screen(App *app)
{
    static const PageKind kind = {list_trials, pick_trial, .release = release};
    app_set_home(app, time_trial_menu_screen);
    Page *page = (Page *)create(app, &kind, "Time trial");
    page->menu.focus_id = PICK_COURSE;
    return &page->screen;
}
