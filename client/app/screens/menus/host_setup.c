#include "client/app/screens/menus/host_setup.h"

#include "client/app/screens/menus/host_lobby.h"
#include "client/app/screens/menus/main_menu.h"
#include "client/app/ui/page.h"
#include "client/game/course_info.h"
#include "protocol/codec/limits.h"
#include "shared/base/options.h"

enum { PICK_NAME = 1, PICK_PASSWORD, PICK_PORT, PICK_START, PICK_PAGES, PICK_UPNP, PICK_COURSE };

typedef struct {
    Page page;
    TextField name, password, port;
    bool pages, upnp;
    CourseInfo courses[2 * COURSE_INFOS_MAX]; /* `in_rotation` is the host's choice */
    int course_count;
    LocalServerOptions options;
    LocalServer *starting;
} HostSetup;

typedef enum { SECTION_RACES, SECTION_CRANES, SECTION_TEAMS, SECTION_COUNT } Section;

static Section section_of(const CourseInfo *course)
{
    if (course->seats > 1)
        return SECTION_TEAMS;
    return kit_game(course->kit) == GAME_CRANE ? SECTION_CRANES : SECTION_RACES;
}

static bool choose_courses(HostSetup *setup, Error *error)
{
    LocalServerOptions *options = &setup->options;
    int chosen[SECTION_COUNT] = {0};
    for (const CourseInfo *course = setup->courses; course < setup->courses + setup->course_count;
         course++) {
        if (!course->in_rotation)
            continue;
        if (options->course_count == LOCAL_COURSES_MAX)
            return error_set(error, "Choose at most %d courses.", LOCAL_COURSES_MAX);
        options->courses[options->course_count++] = course->name;
        chosen[section_of(course)]++;
    }
    return (chosen[SECTION_RACES] > 0 && chosen[SECTION_CRANES] > 0 && chosen[SECTION_TEAMS] > 0) ||
           error_set(error, "Choose at least one race, one crane and one course for teams.");
}

/* Returns the row that is wrong, or 0. */
static int read_options(HostSetup *setup, Error *error)
{
    LocalServerOptions *options = &setup->options;
    *options = (LocalServerOptions){.pages = setup->pages, .upnp = setup->upnp};
    text_copy(options->name, sizeof options->name, text_field_trim(&setup->name));
    if (text_field_trim(&setup->password)[0] &&
        !password_parse(&options->password, setup->password.text, error))
        return PICK_PASSWORD;
    uint32_t port = 0;
    if (!option_assign(&(Option){.whole = &port, .min = 1, .max = UINT16_MAX},
                       text_field_trim(&setup->port), error)) {
        error_within(error, "Port");
        return PICK_PORT;
    }
    options->port = (uint16_t)port;
    return choose_courses(setup, error) ? 0 : PICK_COURSE;
}

static void start(HostSetup *setup)
{
    Error error;
    const int wrong = read_options(setup, &error);
    if (wrong) {
        menu_complain(&setup->page.menu, &error);
        menu_focus(&setup->page.menu, wrong);
    } else {
        setup->starting = local_server_create(&setup->options);
        menu_tell(&setup->page.menu, "Starting the server…");
    }
}

static void await_server(HostSetup *setup, App *app)
{
    Error error;
    if (!local_server_update(setup->starting, &error)) {
        menu_complain(&setup->page.menu, &error);
        local_server_destroy(setup->starting);
        setup->starting = NULL;
    } else if (local_server_status(setup->starting)) {
        app_show(app, host_lobby_screen(host_panel_create(setup->starting, true),
                                        setup->options.password, &(Error){0}));
        setup->starting = NULL;
    }
}

static void list_courses(HostSetup *setup, Section section, const char *heading)
{
    menu_add(&setup->page.menu, (Row){0}, heading);
    for (int i = 0; i < setup->course_count; i++) {
        CourseInfo *course = &setup->courses[i];
        if (!course->workshop && section_of(course) == section)
            menu_add(&setup->page.menu, (Row){PICK_COURSE, i, .toggle = &course->in_rotation},
                     course->title);
    }
}

static void list(Page *page, App *app)
{
    HostSetup *setup = (HostSetup *)page;
    Menu *menu = &page->menu;
    if (setup->starting)
        await_server(setup, app);
    menu_add(menu, (Row){PICK_NAME, .field = &setup->name}, "Name");
    menu_add(menu, (Row){PICK_PASSWORD, .field = &setup->password}, "Password");
    menu_add(menu, (Row){PICK_PORT, .field = &setup->port}, "Port");
    menu_add(menu, (Row){PICK_PAGES, .toggle = &setup->pages}, "A link for browsers");
    menu_add(menu, (Row){PICK_UPNP, .toggle = &setup->upnp}, "Ask the router to let friends in");
    menu_add(menu, (Row){PICK_START, .detail = "other machines can reach it"}, "Start the server");
    list_courses(setup, SECTION_RACES, "RACES");
    list_courses(setup, SECTION_CRANES, "CRANES");
    list_courses(setup, SECTION_TEAMS, "TEAMS");
    menu_add_back(menu);
}

static void pick(Page *page, App *app, MenuSelection selection)
{
    HostSetup *setup = (HostSetup *)page;
    if (selection.id == MENU_BACK)
        app_show(app, main_menu_screen(app));
    else if (selection.id < PICK_START)
        menu_focus(&page->menu, selection.id + 1);
    else if (selection.id == PICK_START && !setup->starting)
        start(setup);
    else if (selection.id == PICK_UPNP)
        setup->pages |= setup->upnp;
}

static void release(Page *page)
{
    local_server_destroy(((HostSetup *)page)->starting);
}

Screen *host_setup_screen(App *app)
{
    static const PageKind kind = {list, pick, .release = release};
    HostSetup *setup = page_create(sizeof *setup, &kind, "Host a server");
    setup->course_count = course_info_list(setup->courses, COURSES_SOLO);
    setup->course_count += course_info_list(setup->courses + setup->course_count, COURSES_TEAM);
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
