#include "client/app/screens/replays.h"

#include "client/app/screens/main_menu.h"
#include "client/app/screens/open_file.h"
#include "client/game/personal_bests.h"

#include <stdlib.h>

enum { PICK_BEST = 1, PICK_FILE };
enum { LISTED_MAX = MENU_ROWS_MAX - 8 };

typedef struct {
    Page page;
    BestEntry *bests;
    size_t count;
    TextField path;
} Replays;

static void list(Page *page, App *app, double now)
{
    (void)app, (void)now;
    Replays *replays = (Replays *)page;
    Menu *menu = &page->menu;
    Row *heading = menu_add(menu, (Row){0}, "YOUR BESTS");
    if (replays->count == 0)
        text_copy(heading->detail, sizeof heading->detail, "none yet: finish a course");
    else if (replays->count > LISTED_MAX)
        text_format(heading->detail, sizeof heading->detail, "the newest %d", LISTED_MAX);
    for (int i = 0; i < (int)SDL_min(replays->count, LISTED_MAX); i++) {
        const BestEntry *best = &replays->bests[i];
        row_show_run(menu_add(menu, (Row){PICK_BEST, .item = i}, best->title), best->date,
                     best->time_ms);
    }
    menu_add(menu, (Row){0}, "ANOTHER");
    menu_add(menu, (Row){PICK_FILE, .field = &replays->path}, "Replay file");
    menu_add_back(menu);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    Replays *replays = (Replays *)page;
    char path[PATH_SIZE];
    Error error;
    if (selection.id == MENU_BACK)
        app_show(app, main_menu_screen(app));
    else if (selection.id == PICK_BEST)
        open_replay(page, app, replays->bests[selection.item].path);
    else if (typed_path(path, &replays->path, &error))
        open_replay(page, app, path);
    else
        menu_complain(&page->menu, &error);
}

static void release(Page *page)
{
    free(((Replays *)page)->bests);
}

Screen *replays_screen(App *app)
{
    static const PageKind kind = {list, pick, open_replay, release};
    Replays *replays = page_create(sizeof *replays, &kind, "Replays");
    replays->bests = personal_bests_list(&replays->count);
    replays->path =
        (TextField){TEXT_FIELD_SIZE, .hint = "a " REPLAY_SUFFIX " file's path, or drop it here"};
    app_set_home(app, replays_screen);
    return &replays->page.screen;
}
