#include "client/app/ui/page.h"

#include "shared/base/memory.h"

#include <stdlib.h>

static void deliver(Page *page, App *app, MenuSelection selection)
{
    if (selection.id != MENU_NOTHING)
        page->kind->pick(page, app, selection);
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    Page *page = (Page *)screen;
    page->used |= event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
                  event->type == SDL_CONTROLLERBUTTONDOWN;
    if (event->type == SDL_DROPFILE && page->kind->drop)
        page->kind->drop(page, app, event->drop.file);
    else
        deliver(page, app, menu_event(&page->menu, event));
}

static void update(Screen *screen, App *app, double now)
{
    Page *page = (Page *)screen;
    deliver(page, app, menu_repeat(&page->menu, now));
    menu_begin(&page->menu);
    page->kind->list(page, app);
    menu_end(&page->menu);
    menu_allow_typing(&page->menu, app_keymap(app)->touch);
}

static void draw(Screen *screen, const Frame *frame)
{
    menu_draw_screen(&((Page *)screen)->menu, frame);
}

static void destroy(Screen *screen)
{
    Page *page = (Page *)screen;
    if (page->kind->release)
        page->kind->release(page);
    free(page);
}

void *page_create(size_t size, const PageKind *kind, const char *title)
{
    Page *page = allocate(1, size);
    page->screen = (Screen){handle_event, update, draw, destroy};
    page->kind = kind;
    page->menu.title = title;
    return page;
}
