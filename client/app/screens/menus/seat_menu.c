#include "client/app/screens/menus/seat_menu.h"

#include "client/app/hud/seat_help.h"
#include "client/app/screens/offline_game.h"
#include "client/app/ui/page.h"
#include "client/game/course_info.h"

enum { PICK_START = 1, PICK_SEAT };

typedef struct {
    Page page;
    Course *course;
    int choices[SEATS_MAX]; /* each is a SeatPlayer; the first is -1 until the default is set */
    SeatControls controls;
} SeatMenu;

static void draw_keys(const void *context, const Frame *frame, Bounds box)
{
    const SeatMenu *seats = context;
    seat_help_draw(frame, box, &seats->controls, &seats->course->level);
}

/* Sets up the controls for the present choices. Fails if those cannot be played. */
static bool apply_choices(SeatMenu *seats, App *app, Error *error)
{
    Seating seating = {.count = level_seats(&seats->course->level)};
    for (int seat = 0; seat < seating.count; seat++)
        seating.players[seat] = (SeatPlayer)seats->choices[seat];
    return seat_controls_init(&seats->controls, &seating, app_keymap(app),
                              &app_profile(app)->settings, error) &&
           seating_check(&seating, error);
}

static void set_choices(SeatMenu *seats, Seating seating)
{
    for (int seat = 0; seat < seating.count; seat++)
        seats->choices[seat] = (int)seating.players[seat];
}

static void list(Page *page, App *app)
{
    SeatMenu *seats = (SeatMenu *)page;
    Menu *menu = &page->menu;
    const Level *level = &seats->course->level;
    /* The pads are opened by the window's first events, which may come after this page is made. */
    if (seats->choices[0] < 0)
        set_choices(seats, seating_default(level_seats(level)));
    Error error;
    if (apply_choices(seats, app, &error))
        menu_tell(menu, "Two who choose the keyboard get half of it each.");
    else
        menu_complain(menu, &error);
    menu->banner = (MenuBanner){seat_help_height(&seats->controls.seating), draw_keys, seats};
    menu_add(menu, (Row){.id = PICK_START}, "Start");
    for (int seat = 0; seat < level_seats(level); seat++)
        menu_add(menu,
                 (Row){PICK_SEAT, seat, .choice = &seats->choices[seat],
                       .options = seat_player_names, .option_count = SEAT_PLAYER_COUNT},
                 seat_help_title(level, seat));
    menu_add_back(menu);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    SeatMenu *seats = (SeatMenu *)page;
    if (selection.id == MENU_BACK)
        app_leave(app);
    else if (selection.id == PICK_START && apply_choices(seats, app, &(Error){0}))
        app_show(app, offline_game_team_screen(app, seats->course, &seats->controls.seating));
}

static void release(Page *page)
{
    course_release(((SeatMenu *)page)->course);
}

Screen *seat_menu_screen(const Course *course, const Seating *seating)
{
    static const PageKind kind = {list, pick, .release = release};
    SeatMenu *seats = page_create(sizeof *seats, &kind, course_info_title(course));
    seats->course = course_retain(course);
    seats->choices[0] = -1;
    if (seating)
        set_choices(seats, *seating);
    return &seats->page.screen;
}
