#include "client/app/screens/menus/replays.h"

#include "client/app/screens/menus/main_menu.h"
#include "client/app/screens/menus/open_file.h"
#include "client/app/shell.h"
#include "client/game/personal_bests.h"

enum { PICK_BEST = 1, PICK_FILE };
enum { LISTED_MAX = MENU_ROWS_MAX - 8 };

typedef struct {
    Page page;
    Job *listing;
    const BestList *bests; /* NULL until the listing is done */
    bool newest_picked;    /* before then */
    TextField path;
} Replays;

static void take_listing(Replays *replays, App *app)
{
    replays->bests = job_result(replays->listing);
    if (!replays->bests)
        return;
    if (replays->newest_picked && replays->bests->count > 0)
        open_replay(&replays->page, app, replays->bests->entries[0].path);
    replays->newest_picked = false;
}

static void list(Page *page, App *app)
{
    Replays *replays = (Replays *)page;
    Menu *menu = &page->menu;
    take_listing(replays, app);
    const size_t count = replays->bests ? replays->bests->count : 0;
    Row *heading = menu_add(menu, (Row){0}, "YOUR BESTS");
    if (!replays->bests)
        menu_add(menu, (Row){PICK_BEST, .item = 0}, "…");
    else if (count == 0)
        row_set_detail(heading, "none yet: finish a course");
    else if (count > LISTED_MAX)
        row_set_detail(heading, "the newest %d", LISTED_MAX);
    for (int i = 0; i < (int)SDL_min(count, LISTED_MAX); i++) {
        const BestEntry *best = &replays->bests->entries[i];
        row_show_run(menu_add(menu, (Row){PICK_BEST, .item = i}, best->title), best->date,
                     best->time_ms);
    }
    Row *another = menu_add(menu, (Row){0}, "ANOTHER");
    if (shell_is_desktop)
        menu_add(menu, (Row){PICK_FILE, .field = &replays->path}, "Replay file");
    else
        row_set_detail(another, "drop its file on this page");
    menu_add_back(menu);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    Replays *replays = (Replays *)page;
    char path[PATH_SIZE];
    Error error;
    if (selection.id == MENU_BACK)
        app_show(app, main_menu_screen(app));
    else if (selection.id == PICK_BEST && !replays->bests)
        replays->newest_picked = true;
    else if (selection.id == PICK_BEST)
        open_replay(page, app, replays->bests->entries[selection.item].path);
    else if (open_file_typed_path(path, &replays->path, &error))
        open_replay(page, app, path);
    else
        menu_complain(&page->menu, &error);
}

static void release(Page *page)
{
    job_release(&((Replays *)page)->listing);
}

Screen *replays_screen(App *app)
{
    static const PageKind kind = {list, pick, open_replay, release};
    Replays *replays = page_create(sizeof *replays, &kind, "Replays");
    replays->listing = personal_bests_start_listing();
    replays->path = (TextField){TEXT_FIELD_SIZE, .hint = "a path, or drop it here"};
    app_set_home(app, replays_screen);
    return &replays->page.screen;
}
