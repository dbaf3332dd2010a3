#include "client/app/screens/menus/player_key.h"

#include "client/app/screens/menus/open_file.h"
#include "shared/base/memory.h"
#include "shared/crypto/identity.h"
#include "shared/platform/text_file.h"

enum { PICK_PATH = 1, PICK_EXPORT, PICK_IMPORT, PICK_KEEP, PICK_REPLACE };

/* A job's data. */
typedef struct {
    bool importing;
    char path[PATH_SIZE];
    bool done;
    Error error;
} Transfer;

typedef struct {
    Page page;
    TextField typed;
    char path[PATH_SIZE];
    bool confirming;
    Job *job;
} PlayerKey;

static void transfer_key(void *data)
{
    Transfer *transfer = data;
    text_file_never_wait(true);
    transfer->done = transfer->importing ? identity_import_file(transfer->path, &transfer->error)
                                         : identity_export_file(transfer->path, &transfer->error);
}

static void start_transfer(PlayerKey *key, bool importing)
{
    static const JobKind kind = {transfer_key, .ordered = true};
    Transfer *transfer = allocate(1, sizeof *transfer);
    transfer->importing = importing;
    SDL_strlcpy(transfer->path, key->path, sizeof transfer->path);
    job_release(&key->job);
    key->job = job_start(&kind, transfer);
    key->confirming = false;
}

static void report_transfer(PlayerKey *key)
{
    const Transfer *transfer = job_result(key->job);
    if (!transfer)
        return;
    Menu *menu = &key->page.menu;
    if (!transfer->done)
        menu_complain(menu, &transfer->error);
    else if (transfer->importing)
        menu_tell(menu, "Imported. You play with that key from now on.");
    else
        menu_tell(menu, "Exported. Keep the file secret: whoever has it can play as you.");
    job_release(&key->job);
}

static void explain(PlayerKey *key)
{
    key->confirming = false;
    menu_tell(&key->page.menu, "Your records belong to your key. Carry it in a file to be the "
                               "same player in a browser or on another machine.");
}

static void ask_to_import(PlayerKey *key)
{
    Menu *menu = &key->page.menu;
    key->confirming = true;
    menu->focus_id = PICK_KEEP;
    menu->alarming = true;
    text_format(menu->message, sizeof menu->message,
                "Your records stay with your present key, which will be kept as player-old-*.key "
                "in Hawser's data folder. Replace it with the one in %s?",
                key->path);
}

static void list(Page *page, App *app)
{
    (void)app;
    PlayerKey *key = (PlayerKey *)page;
    Menu *menu = &page->menu;
    report_transfer(key);
    if (key->confirming) {
        menu_add(menu, (Row){.id = PICK_KEEP}, "Keep my key");
        menu_add(menu, (Row){.id = PICK_REPLACE}, "Replace it");
        return;
    }
    menu_add(menu, (Row){PICK_PATH, .field = &key->typed}, "Key file");
    menu_add(menu, (Row){PICK_EXPORT, .detail = "write your key to that file"}, "Export");
    menu_add(menu, (Row){PICK_IMPORT, .detail = "play with the key in that file"}, "Import");
    menu_add_back(menu);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    PlayerKey *key = (PlayerKey *)page;
    Error error;
    if (key->confirming && selection.id == PICK_REPLACE)
        start_transfer(key, true);
    else if (key->confirming)
        explain(key);
    else if (selection.id == MENU_BACK)
        app_leave(app);
    else if (!open_file_typed_path(key->path, &key->typed, &error))
        menu_complain(&page->menu, &error);
    else if (selection.id == PICK_EXPORT)
        start_transfer(key, false);
    else if (selection.id == PICK_IMPORT)
        ask_to_import(key);
    else
        menu_focus(&page->menu, PICK_EXPORT);
}

static void drop(Page *page, App *app, const char *path)
{
    (void)app;
    PlayerKey *key = (PlayerKey *)page;
    SDL_strlcpy(key->path, path, sizeof key->path);
    ask_to_import(key);
}

static void release(Page *page)
{
    job_release(&((PlayerKey *)page)->job);
}

Screen *player_key_screen(const char *dropped)
{
    static const PageKind kind = {list, pick, drop, release};
    PlayerKey *key = page_create(sizeof *key, &kind, "Your key");
    key->typed = (TextField){TEXT_FIELD_SIZE, .hint = "a path, or drop it here"};
    explain(key);
    if (dropped)
        drop(&key->page, NULL, dropped);
    return &key->page.screen;
}
