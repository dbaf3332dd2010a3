#include "client/app/screens/host_setup.h"

#include "client/app/screens/host_lobby.h"
#include "client/app/screens/main_menu.h"
#include "client/app/ui/page.h"
#include "client/game/course_info.h"
#include "protocol/codec/limits.h"
#include "shared/base/options.h"

enum { PICK_NAME = 1, PICK_PASSWORD, PICK_PORT, PICK_START, PICK_COURSE };

_Static_assert((int)COURSE_INFOS_MAX <= (int)PLAN_COURSES_MAX, "a plan must hold every course");

typedef struct {
    Page page;
    TextField name, password, port;
    CourseInfo cards[COURSE_INFOS_MAX]; /* `in_rotation` is the host's choice */
    int card_count;
    LocalServerOptions plan;
    Password digest;
    LocalServer *starting;
} Setup;

static bool choose_courses(Setup *setup, Error *error)
{
    LocalServerOptions *plan = &setup->plan;
    int cranes = 0;
    for (const CourseInfo *card = setup->cards; card < setup->cards + setup->card_count; card++) {
        if (card->in_rotation) {
            plan->courses[plan->course_count++] = card->name;
            cranes += kit_game(card->kit) == GAME_CRANE;
        }
    }
    return (cranes > 0 && cranes < plan->course_count) ||
           error_set(error, "Choose at least one race and one crane.");
}

/* Returns the row that is wrong, or 0. */
static int make_plan(Setup *setup, Error *error)
{
    LocalServerOptions *plan = &setup->plan;
    *plan = (LocalServerOptions){0};
    text_copy(plan->name, sizeof plan->name, text_field_trim(&setup->name));
    setup->digest = (Password){0};
    if (text_field_trim(&setup->password)[0])
        plan->password = setup->password.text;
    if (plan->password && !password_parse(&setup->digest, plan->password, error))
        return PICK_PASSWORD;
    uint32_t port = 0;
    if (!option_assign(&(Option){.whole = &port, .min = 1, .max = UINT16_MAX},
                       text_field_trim(&setup->port), error)) {
        error_within(error, "Port");
        return PICK_PORT;
    }
    plan->port = (uint16_t)port;
    return choose_courses(setup, error) ? 0 : PICK_COURSE;
}

static void start(Setup *setup)
{
    Error error;
    const int wrong = make_plan(setup, &error);
    if (wrong) {
        menu_complain(&setup->page.menu, &error);
        menu_focus(&setup->page.menu, wrong);
    } else {
        setup->starting = local_server_create(&setup->plan);
        menu_tell(&setup->page.menu, "Starting the server…");
    }
}

static void await_server(Setup *setup, App *app)
{
    Error error;
    if (!local_server_poll(setup->starting, &error)) {
        menu_complain(&setup->page.menu, &error);
        local_server_destroy(setup->starting);
        setup->starting = NULL;
    } else if (local_server_address(setup->starting)) {
        app_show(app, host_lobby_screen(host_panel_create(setup->starting, &setup->plan),
                                        setup->digest, &(Error){0}));
        setup->starting = NULL;
    }
}

static void list_courses(Setup *setup, GameKind game, const char *heading)
{
    menu_add(&setup->page.menu, (Row){0}, heading);
    for (int i = 0; i < setup->card_count; i++) {
        CourseInfo *card = &setup->cards[i];
        if (!card->workshop && kit_game(card->kit) == game)
            menu_add(&setup->page.menu, (Row){PICK_COURSE, i, .toggle = &card->in_rotation},
                     card->title);
    }
}

static void list(Page *page, App *app, double now)
{
    (void)now;
    Setup *setup = (Setup *)page;
    Menu *menu = &page->menu;
    if (setup->starting)
        await_server(setup, app);
    menu_add(menu, (Row){PICK_NAME, .field = &setup->name}, "Server's name");
    menu_add(menu, (Row){PICK_PASSWORD, .field = &setup->password}, "Password");
    menu_add(menu, (Row){PICK_PORT, .field = &setup->port}, "UDP port");
    menu_add(menu, (Row){PICK_START, .detail = "other machines can reach it"}, "Start the server");
    list_courses(setup, GAME_RACE, "RACES");
    list_courses(setup, GAME_CRANE, "CRANES");
    menu_add_back(menu);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    Setup *setup = (Setup *)page;
    if (selection.id == MENU_BACK)
        app_show(app, main_menu_screen(app));
    else if (selection.id < PICK_START)
        menu_focus(&page->menu, selection.id + 1);
    else if (selection.id == PICK_START && !setup->starting)
        start(setup);
}

static void release(Page *page)
{
    local_server_destroy(((Setup *)page)->starting);
}

Screen *host_setup_screen(App *app)
{
    static const PageKind kind = {list, pick, .release = release};
    Setup *setup = page_create(sizeof *setup, &kind, "Host a server");
    setup->card_count = course_info_list(setup->cards);
    setup->name = (TextField){TITLE_SIZE, .hint = "Hawser"};
    setup->password =
        (TextField){PASSWORD_BYTES_MAX + 1, .masked = true, .hint = "none: anyone may join"};
    setup->port = (TextField){.size = sizeof "65535"};
    char text[TITLE_SIZE];
    text_format(text, sizeof text, "%s's harbour", app_profile(app)->name);
    text_field_set(&setup->name, text);
    text_format(text, sizeof text, "%d", DEFAULT_PORT);
    text_field_set(&setup->port, text);
    return &setup->page.screen;
}
