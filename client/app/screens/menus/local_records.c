#include "client/app/screens/menus/local_records.h"

#include "client/app/gfx/unicode.h"
#include "client/app/screens/menus/main_menu.h"
#include "client/app/screens/menus/open_file.h"
#include "client/app/screens/menus/server_browser.h"
#include "client/host/saved_records.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"

#include <stdlib.h>

enum { PICK_COURSE = 1, PICK_RECORD, PICK_ELSEWHERE };

/* A course that has records. Each version of a course file is listed separately. */
typedef struct {
    CourseHash hash;
    char title[TITLE_SIZE];
    uint32_t par_ms;
} BoardCourse;

typedef struct {
    Page page;
    Job *loading;
    const SavedRecords *records; /* its result; NULL until then */
    BoardCourse *courses;
    const char **titles;
    int course_count, chosen;
} LocalRecords;

static BoardCourse course_of(const SavedRecord *record)
{
    BoardCourse listed = {.hash = record->course};
    Course *builtin = catalogue_builtin(record->course_name);
    char hash[COURSE_HASH_TEXT_SIZE];
    if (builtin && course_hash_equal(builtin->hash, record->course)) {
        text_copy(listed.title, sizeof listed.title, builtin->title);
        listed.par_ms = kept_routes_par(builtin);
    } else {
        text_format(listed.title, sizeof listed.title, "%s · %.6s", record->course_name,
                    course_hash_text(hash, record->course));
    }
    course_release(builtin);
    return listed;
}

static int by_title(const void *a, const void *b)
{
    return SDL_strcasecmp(((const BoardCourse *)a)->title, ((const BoardCourse *)b)->title);
}

static void gather_courses(LocalRecords *boards)
{
    boards->courses = allocate(boards->records->count + 1, sizeof *boards->courses);
    boards->titles = allocate(boards->records->count + 1, sizeof *boards->titles);
    for (size_t i = 0; i < boards->records->count; i++)
        if (i == 0 || !course_hash_equal(boards->records->items[i].course,
                                         boards->records->items[i - 1].course))
            boards->courses[boards->course_count++] = course_of(&boards->records->items[i]);
    qsort(boards->courses, (size_t)boards->course_count, sizeof *boards->courses, by_title);
    for (int i = 0; i < boards->course_count; i++)
        boards->titles[i] = boards->courses[i].title;
}

static void list_board(LocalRecords *boards, bool bots)
{
    const BoardCourse *course = &boards->courses[boards->chosen];
    Row *heading =
        menu_add(&boards->page.menu, (Row){.detail = "no times yet"}, bots ? "BOTS" : "PEOPLE");
    for (size_t i = 0; i < boards->records->count; i++) {
        const SavedRecord *record = &boards->records->items[i];
        if (record->author.bot != bots || !course_hash_equal(record->course, course->hash))
            continue;
        row_set_detail(heading, "choose one to watch it");
        char label[ROW_TEXT_SIZE];
        text_format(label, sizeof label, "%u   %s", record->place, isolated(record->names).text);
        const Row row = {PICK_RECORD, (int)i, .medal = medal_for(record->time_ms, course->par_ms)};
        row_show_run(menu_add(&boards->page.menu, row, label), record->author.date,
                     record->time_ms);
    }
}

static void list(Page *page, App *app)
{
    (void)app;
    LocalRecords *boards = (LocalRecords *)page;
    Menu *menu = &page->menu;
    if (!boards->records) {
        boards->records = job_result(boards->loading);
        if (!boards->records)
            return;
        if (!boards->records->ok)
            menu_complain(menu, &boards->records->error);
        gather_courses(boards);
    }
    if (boards->course_count > 0) {
        menu_add(menu,
                 (Row){PICK_COURSE, .choice = &boards->chosen, .options = boards->titles,
                       .option_count = boards->course_count},
                 "Course");
        list_board(boards, false);
        list_board(boards, true);
    } else {
        menu_add(menu, (Row){.detail = "no times yet: race under Play"}, "YOUR SERVER");
    }
    menu_add(menu, (Row){0}, "ELSEWHERE");
    menu_add(menu, (Row){PICK_ELSEWHERE, .detail = "for the course being played there"},
             "Another server's");
    menu_add_back(menu);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    LocalRecords *boards = (LocalRecords *)page;
    const JoinRequest join_request = {{.name = app_profile(app)->name, .spectator = true},
                                      .for_boards = true};
    if (selection.id == MENU_BACK)
        app_show(app, main_menu_screen(app));
    else if (selection.id == PICK_RECORD)
        open_replay(page, app, boards->records->items[selection.item].replay_path);
    else if (selection.id == PICK_ELSEWHERE)
        app_show(app, server_browser_screen(app, &join_request));
}

static void release(Page *page)
{
    LocalRecords *boards = (LocalRecords *)page;
    job_release(&boards->loading);
    free(boards->courses);
    free(boards->titles);
}

Screen *local_records_screen(App *app)
{
    static const PageKind kind = {list, pick, open_file, release};
    LocalRecords *boards = page_create(sizeof *boards, &kind, "Boards");
    boards->loading = saved_records_load();
    app_set_home(app, local_records_screen);
    return &boards->page.screen;
}
