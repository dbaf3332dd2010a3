#include "client/app/screens/local_records.h"

#include "client/app/screens/main_menu.h"
#include "client/app/screens/open_file.h"
#include "client/app/screens/server_browser.h"
#include "client/host/local_server.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/course/builtin/catalogue.h"
#include "shared/store/sqlite/sqlite_store.h"

#include <stdlib.h>

enum { PICK_COURSE = 1, PICK_RECORD, PICK_ELSEWHERE };
enum { TOP = 100 };

/* A course that has records. Those of each version of a course file are apart. */
typedef struct {
    CourseHash hash;
    char title[TITLE_SIZE];
    uint32_t par_ms;
} BoardCourse;

typedef struct {
    Page page;
    RecordStore *store;
    Record *records;
    size_t record_count, record_capacity;
    BoardCourse *courses;
    const char **titles;
    int course_count, chosen;
} Boards;

static void keep_record(void *context, const Record *record)
{
    Boards *boards = context;
    boards->records = reserve(boards->records, &boards->record_capacity, boards->record_count + 1,
                              sizeof *record);
    boards->records[boards->record_count++] = *record;
}

static BoardCourse course_of(const Record *record)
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

static void gather_courses(Boards *boards)
{
    boards->courses = allocate(boards->record_count + 1, sizeof *boards->courses);
    boards->titles = allocate(boards->record_count + 1, sizeof *boards->titles);
    for (size_t i = 0; i < boards->record_count; i++)
        if (i == 0 || !course_hash_equal(boards->records[i].course, boards->records[i - 1].course))
            boards->courses[boards->course_count++] = course_of(&boards->records[i]);
    qsort(boards->courses, (size_t)boards->course_count, sizeof *boards->courses, by_title);
    for (int i = 0; i < boards->course_count; i++)
        boards->titles[i] = boards->courses[i].title;
}

/* That no server has run yet is no failure. */
static bool load(Boards *boards, Error *error)
{
    char folder[PATH_SIZE];
    if (!local_server_folder(folder, error))
        return false;
    if (!fs_exists(folder))
        return true;
    boards->store = sqlite_store_open(folder, STORE_READ, error);
    return boards->store &&
           store_records(boards->store, (RecordQuery){.top = TOP}, keep_record, boards, error);
}

static void list_board(Boards *boards, bool bots)
{
    const BoardCourse *course = &boards->courses[boards->chosen];
    Row *heading =
        menu_add(&boards->page.menu, (Row){.detail = "no times yet"}, bots ? "BOTS" : "PEOPLE");
    for (size_t i = 0; i < boards->record_count; i++) {
        const Record *record = &boards->records[i];
        if (record->author.bot != bots || !course_hash_equal(record->course, course->hash))
            continue;
        text_copy(heading->detail, sizeof heading->detail, "choose one to watch it");
        char label[ROW_TEXT_SIZE];
        text_format(label, sizeof label, "%u   %s", record->place, record->author.name);
        const Row row = {PICK_RECORD, (int)i, .medal = medal_for(record->time_ms, course->par_ms)};
        row_show_run(menu_add(&boards->page.menu, row, label), record->author.date,
                     record->time_ms);
    }
}

static void list(Page *page, App *app, double now)
{
    (void)app, (void)now;
    Boards *boards = (Boards *)page;
    Menu *menu = &page->menu;
    if (boards->course_count > 0) {
        menu_add(menu,
                 (Row){PICK_COURSE, .choice = &boards->chosen, .options = boards->titles,
                       .option_count = boards->course_count},
                 "Course");
        list_board(boards, false);
        list_board(boards, true);
    } else {
        menu_add(menu, (Row){.detail = "no times yet: finish a course"}, "YOUR SERVER");
    }
    menu_add(menu, (Row){0}, "ELSEWHERE");
    menu_add(menu, (Row){PICK_ELSEWHERE, .detail = "for the course being played there"},
             "Another server's");
    menu_add_back(menu);
}

static void watch(Boards *boards, App *app, const Record *record)
{
    char path[PATH_SIZE];
    Error error;
    if (sqlite_store_replay_path(boards->store, record, path, &error))
        open_replay(&boards->page, app, path);
    else
        menu_complain(&boards->page.menu, &error);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    Boards *boards = (Boards *)page;
    const JoinRequest join_request = {{.name = app_profile(app)->name, .spectator = true},
                                      .for_boards = true};
    if (selection.id == MENU_BACK)
        app_show(app, main_menu_screen(app));
    else if (selection.id == PICK_RECORD)
        watch(boards, app, &boards->records[selection.item]);
    else if (selection.id == PICK_ELSEWHERE)
        app_show(app, server_browser_screen(app, &join_request));
}

static void release(Page *page)
{
    Boards *boards = (Boards *)page;
    store_close(boards->store);
    free(boards->records);
    free(boards->courses);
    free(boards->titles);
}

Screen *local_records_screen(App *app)
{
    static const PageKind kind = {list, pick, open_file, release};
    Boards *boards = page_create(sizeof *boards, &kind, "Boards");
    Error error;
    if (!load(boards, &error))
        menu_complain(&boards->page.menu, &error);
    gather_courses(boards);
    app_set_home(app, local_records_screen);
    return &boards->page.screen;
}
