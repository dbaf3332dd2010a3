/* The main menu. */
#pragma once

#include "client/app/app.h"

/* A row of the main menu. */
typedef struct {
    const char *label, *detail;
    Screen *(*screen)(App *app); /* makes the screen that it opens */
    void (*act)(App *app);       /* for a row without one */
} MainMenuItem;

/* Each shell (client/app/shell.h) has its own. The last leaves the game, and a NULL label follows.
 */
extern const MainMenuItem main_menu_items[];

Screen *main_menu_screen(App *app);
