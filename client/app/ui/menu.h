/* The menu widget: a scrolling column of rows and cards, for keyboard, mouse, gamepad and touch.
 * Its owner keeps the values, and lists the rows again between menu_begin and menu_end whenever
 * they may have changed. */
#pragma once

#include "client/app/ui/menu_navigation.h"
#include "client/app/ui/text_field.h"
#include "client/game/medal.h"
#include "shared/base/error.h"
#include "shared/course/builtin/catalogue.h"

enum { MENU_ROWS_MAX = 320, ROW_TEXT_SIZE = 96, ROW_HEIGHT = 44, MENU_MESSAGE_SIZE = 512 };

/* At most one of the pointers is set, and gives the row its type. With none it is a button. */
typedef struct {
    int id;   /* the owner's name for it; 0 makes a heading, which cannot be chosen */
    int item; /* tells apart the rows of a list, which share an id */
    TextField *field;
    bool *toggle;
    double *slider; /* 0..1 */
    int *choice;    /* an index of `options` */
    const char *const *options;
    int option_count;
    char label[ROW_TEXT_SIZE];
    char detail[ROW_TEXT_SIZE]; /* at the right of a button or heading */
    Medal medal;                /* after a button's detail */
    /* Makes a button a card, with this course's picture. Cards in a run stand side by side. */
    const CatalogueEntry *course;
    int line, column; /* the menu sets these; a line is as high as a plain row */
} Row;

/* A picture between the message and the rows, which the menu's owner draws. It shrinks in a low
 * window, to leave room for some rows. */
typedef struct {
    double height; /* in layout units; 0: none */
    void (*draw)(const void *context, const Frame *frame, Bounds box);
    const void *context;
} MenuBanner;

/* All zero is an empty menu. */
typedef struct {
    const char *title;               /* NULL: the game's name, large */
    char message[MENU_MESSAGE_SIZE]; /* above the rows, unless it is empty */
    bool alarming;                   /* the message is shown as an error */
    MenuBanner banner;               /* until the next menu_begin */

    Row rows[MENU_ROWS_MAX];
    int count;
    int focus, focus_id, focus_item;
    int lines, columns, card_lines;
    int first, shown; /* the lines in view */
    Bounds list;      /* where those are, in layout units */
    double scale;     /* pixels per layout unit */
    bool compact;     /* its rows are high enough for a finger */
    Bounds back;      /* the button beside a compact menu's title */
    bool dragging;
    bool editing;      /* the focused field was tapped */
    bool touched_row;  /* the finger that is down landed on the focused row */
    int first_touched; /* `first`, when it landed */
    MenuNavigation navigation;
} Menu;

enum { MENU_NOTHING = 0, MENU_BACK = -1 };

/* The id and item of the row that was pressed or changed, or a field's on Enter. */
typedef struct {
    int id, item;
} MenuSelection;

void menu_begin(Menu *menu);
/* Returns the menu's copy, for its detail to be written. Past the limit it replaces the last. */
Row *menu_add(Menu *menu, Row row, const char *label);
/* Ends a list with a rule, and a row that gives MENU_BACK. */
void menu_add_back(Menu *menu);
/* The focus stays with its id and item, wherever that row has moved. */
void menu_end(Menu *menu);

PRINTF_LIKE(2) void row_set_detail(Row *row, const char *format, ...);
/* Makes the detail a run's day and time. A `date` of 0 is left out. */
void row_show_run(Row *row, int64_t date, uint32_t time_ms);
/* An `item` for a row that is known by a name, so that it keeps the focus as others come and go. */
int row_item_for(const char *name);

void menu_focus(Menu *menu, int id);
/* These set the message: as information, as a warning, or from an error. */
void menu_tell(Menu *menu, const char *text);
void menu_warn(Menu *menu, const char *text);
void menu_complain(Menu *menu, const Error *error);
/* Call it after menu_end. It allows typing if any row is a text field or, on a touch screen, where
 * that brings up a keyboard, once a field has been tapped. */
void menu_allow_typing(const Menu *menu, bool touch);

/* Mouse positions are in pixels. */
MenuSelection menu_event(Menu *menu, const SDL_Event *event);
/* Call it every frame. It repeats a direction that is held on a pad. */
MenuSelection menu_repeat(Menu *menu, double now);

double menu_row_height(const Menu *menu);
/* Lays the rows out in a list of this width, which sets `lines`. menu_place does this. */
void menu_arrange(Menu *menu, double width);
/* Puts as many lines as fit at the top of `space`. menu_draw does this. */
void menu_place(Menu *menu, Bounds space, double scale);
/* The bounds of a visible row, and of the part that shows its value. */
Bounds menu_row_bounds(const Menu *menu, int index);
Bounds menu_value_bounds(const Menu *menu, int index);

/* Draws the menu over what is already on the canvas. */
void menu_draw(Menu *menu, const Frame *frame);
/* Draws the menu as a whole screen, over the backdrop. */
void menu_draw_screen(Menu *menu, const Frame *frame);
