/* The base for screens that consist of one menu over the backdrop. */
#pragma once

#include "client/app/app.h"
#include "client/app/ui/menu.h"

typedef struct Page Page;

typedef struct {
    /* Adds the rows, before each frame. */
    void (*list)(Page *page, App *app);
    /* Never given MENU_NOTHING. */
    void (*pick)(Page *page, App *app, MenuSelection selection);
    /* These may be NULL. */
    void (*drop)(Page *page, App *app, const char *path); /* a file was dropped on the window */
    void (*release)(Page *page); /* frees what the page holds, but not the page */
} PageKind;

/* The first member of each page's own struct. */
struct Page {
    Screen screen;
    const PageKind *kind;
    Menu menu;
    bool used; /* the player has pressed a key or a button on it */
};

/* Allocates a zeroed struct of `size` bytes that begins with a Page. `title` is as in Menu. */
void *page_create(size_t size, const PageKind *kind, const char *title);
