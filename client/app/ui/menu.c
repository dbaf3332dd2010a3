#include "client/app/ui/menu.h"

#include "client/app/input/touch.h"
#include "shared/base/text.h"
#include "shared/platform/user.h"

enum { SLIDER_STEPS = 20, COMPACT_ROW_HEIGHT = 54, CARD_WIDTH = 186, COMPACT_CARD_WIDTH = 170 };

static int lines_of(const Menu *menu, const Row *row)
{
    return row->course ? menu->card_lines : 1;
}

static void assign_lines(Menu *menu)
{
    menu->lines = 0;
    for (int i = 0; i < menu->count; i++) {
        Row *row = &menu->rows[i];
        const bool beside =
            i > 0 && row->course && row[-1].course && row[-1].column + 1 < menu->columns;
        row->line = beside ? row[-1].line : menu->lines;
        row->column = beside ? row[-1].column + 1 : 0;
        menu->lines = row->line + lines_of(menu, row);
    }
}

void menu_arrange(Menu *menu, double width)
{
    menu->columns = SDL_max((int)(width / (menu->compact ? COMPACT_CARD_WIDTH : CARD_WIDTH)), 1);
    menu->card_lines = menu->compact ? 3 : 4;
    assign_lines(menu);
}

static void scroll_to(Menu *menu, int first)
{
    menu->first = SDL_max(SDL_min(first, menu->lines - menu->shown), 0);
}

static void reveal_focus(Menu *menu)
{
    /* Keep one more line in view, to show a list's heading or that the list goes on. */
    const Row *row = &menu->rows[menu->focus];
    const int lines = lines_of(menu, row);
    if (menu->shown > 0)
        scroll_to(menu, SDL_min(SDL_max(menu->first, row->line + lines + 1 - menu->shown),
                                row->line - (menu->shown > lines + 1)));
}

static void set_focus(Menu *menu, int index)
{
    menu->focus = index;
    menu->focus_id = menu->rows[index].id;
    menu->focus_item = menu->rows[index].item;
}

/* Focuses the first row from `index` on that is not a heading, wrapping round. */
static void seek_focus(Menu *menu, int index, int step)
{
    for (int tried = 0; tried < menu->count; tried++, index += step) {
        index = (index + menu->count) % menu->count;
        if (menu->rows[index].id) {
            set_focus(menu, index);
            reveal_focus(menu);
            return;
        }
    }
}

/* Like seek_focus, but among cards it goes on to the one nearest the focus's column. */
static void seek_line(Menu *menu, int index, int step)
{
    const int column = menu->rows[menu->focus].column;
    seek_focus(menu, index, step);
    index = menu->focus - menu->rows[menu->focus].column;
    while (index + 1 < menu->count && menu->rows[index].column < column &&
           menu->rows[index + 1].column > 0)
        index++;
    set_focus(menu, index);
}

/* The last row that starts at or above `line`, or the first row. */
static int row_at_line(const Menu *menu, int line)
{
    int index = 0;
    while (index + 1 < menu->count && menu->rows[index + 1].line <= line)
        index++;
    return index;
}

void menu_begin(Menu *menu)
{
    menu->count = 0;
    menu->banner = (MenuBanner){0};
}

Row *menu_add(Menu *menu, Row row, const char *label)
{
    menu->count = SDL_min(menu->count + 1, MENU_ROWS_MAX);
    text_copy(row.label, sizeof row.label, label);
    menu->rows[menu->count - 1] = row;
    return &menu->rows[menu->count - 1];
}

void menu_add_back(Menu *menu)
{
    menu_add(menu, (Row){0}, "");
    menu_add(menu, (Row){.id = MENU_BACK}, "Back");
}

void row_set_detail(Row *row, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(row->detail, sizeof row->detail, format, arguments);
    va_end(arguments);
}

void row_show_run(Row *row, int64_t date, uint32_t time_ms)
{
    char time[TIME_TEXT_SIZE];
    user_local_date(row->detail, date);
    text_append(row->detail, sizeof row->detail, " · ", text_time(time, time_ms));
}

int row_item_for(const char *name)
{
    uint32_t hash = 0;
    for (; *name; name++)
        hash = 31 * hash + (uint8_t)*name;
    return (int)(hash & INT32_MAX);
}

void menu_end(Menu *menu)
{
    menu->card_lines = SDL_max(menu->card_lines, 1);
    assign_lines(menu);
    for (int i = 0; i < menu->count && menu->focus_id; i++) {
        if (menu->rows[i].id == menu->focus_id && menu->rows[i].item == menu->focus_item) {
            menu->focus = i;
            return;
        }
    }
    seek_focus(menu, SDL_min(menu->focus, menu->count - 1), 1);
}

void menu_focus(Menu *menu, int id)
{
    for (int i = 0; i < menu->count; i++) {
        if (menu->rows[i].id == id) {
            seek_focus(menu, i, 1);
            return;
        }
    }
}

void menu_tell(Menu *menu, const char *text)
{
    text_copy(menu->message, sizeof menu->message, text);
    menu->alarming = false;
}

void menu_warn(Menu *menu, const char *text)
{
    menu_tell(menu, text);
    menu->alarming = true;
}

void menu_complain(Menu *menu, const Error *error)
{
    menu_warn(menu, error->text);
}

static bool has_field(const Menu *menu)
{
    for (int i = 0; i < menu->count; i++)
        if (menu->rows[i].field)
            return true;
    return false;
}

void menu_allow_typing(const Menu *menu, bool touch)
{
    const TextField *field = menu->count > 0 ? menu->rows[menu->focus].field : NULL;
    if (field && (menu->editing || !touch))
        text_field_edit(field);
    else
        text_field_allow_typing(!touch && has_field(menu));
}

double menu_row_height(const Menu *menu)
{
    return menu->compact ? COMPACT_ROW_HEIGHT : ROW_HEIGHT;
}

void menu_place(Menu *menu, Bounds space, double scale)
{
    const int before = menu->shown;
    menu_arrange(menu, space.max.x - space.min.x);
    menu->shown =
        SDL_min(menu->lines, (int)max_real((space.max.y - space.min.y) / menu_row_height(menu), 1));
    menu->list =
        (Bounds){space.min, {space.max.x, space.min.y + menu->shown * menu_row_height(menu)}};
    menu->scale = scale;
    scroll_to(menu, menu->first);
    if (menu->shown != before)
        reveal_focus(menu);
}

Bounds menu_row_bounds(const Menu *menu, int index)
{
    const Row *row = &menu->rows[index];
    const Vec2 size = {(menu->list.max.x - menu->list.min.x) / (row->course ? menu->columns : 1),
                       lines_of(menu, row) * menu_row_height(menu)};
    const Vec2 corner = {menu->list.min.x + row->column * size.x,
                         menu->list.min.y + (row->line - menu->first) * menu_row_height(menu)};
    return (Bounds){corner, vec_add(corner, size)};
}

Bounds menu_value_bounds(const Menu *menu, int index)
{
    const Bounds row = menu_row_bounds(menu, index);
    return (Bounds){{row.min.x + 0.36 * (row.max.x - row.min.x), row.min.y + 6},
                    {row.max.x - 14, row.max.y - 6}};
}

static MenuSelection selection(const Row *row)
{
    return (MenuSelection){row->id, row->item};
}

static MenuSelection adjust(const Row *row, int step)
{
    if (row->toggle)
        *row->toggle = !*row->toggle;
    else if (row->choice)
        *row->choice = (*row->choice + step + row->option_count) % row->option_count;
    else if (row->slider)
        *row->slider = clamp((round(*row->slider * SLIDER_STEPS) + step) / SLIDER_STEPS, 0, 1);
    else
        return (MenuSelection){0};
    return selection(row);
}

static MenuSelection press(const Row *row)
{
    return row->toggle || row->choice ? adjust(row, 1) : selection(row);
}

static MenuSelection handle_action(Menu *menu, MenuAction action)
{
    const Row *row = &menu->rows[menu->focus];
    switch (action) {
    case MENU_ACTION_UP:
        seek_line(menu, menu->focus - row->column - 1, -1);
        break;
    case MENU_ACTION_DOWN:
        seek_line(menu, row_at_line(menu, row->line) + 1, 1);
        break;
    case MENU_ACTION_PAGE_UP:
        seek_line(menu, row_at_line(menu, row->line - menu->shown), 1);
        break;
    case MENU_ACTION_PAGE_DOWN:
        seek_line(menu, row_at_line(menu, row->line + menu->shown), -1);
        break;
    case MENU_ACTION_LEFT:
    case MENU_ACTION_RIGHT: {
        const int step = action == MENU_ACTION_LEFT ? -1 : 1;
        if (!row->course)
            return adjust(row, step);
        seek_focus(menu, menu->focus + step, step);
        break;
    }
    case MENU_ACTION_ACCEPT:
        menu->editing = false;
        return press(row);
    case MENU_ACTION_BACK:
        return (MenuSelection){.id = MENU_BACK};
    case MENU_ACTION_NONE:
        break;
    }
    return (MenuSelection){0};
}

/* Returns whether there is a row to focus under the pointer. */
static bool focus_under(Menu *menu, Vec2 at)
{
    if (!bounds_contain(menu->list, at) || at.y >= menu->list.max.y)
        return false;
    for (int i = menu->count - 1; i >= 0; i--) {
        if (!bounds_contain(menu_row_bounds(menu, i), at))
            continue;
        if (menu->rows[i].id)
            set_focus(menu, i);
        return menu->rows[i].id != 0;
    }
    return false;
}

static MenuSelection drag(Menu *menu, Vec2 at)
{
    const Row *row = &menu->rows[menu->focus];
    const Bounds track = menu_value_bounds(menu, menu->focus);
    *row->slider = clamp((at.x - track.min.x) / (track.max.x - track.min.x), 0, 1);
    return selection(row);
}

static MenuSelection press_at(Menu *menu, Vec2 at)
{
    const Row *row = &menu->rows[menu->focus];
    const Bounds value = menu_value_bounds(menu, menu->focus);
    menu->dragging = row->slider && at.x > value.min.x - 10;
    if (menu->dragging)
        return drag(menu, at);
    if (row->choice && at.x > value.min.x && at.x < bounds_centre(value).x)
        return adjust(row, -1);
    return row->field || row->slider ? (MenuSelection){0} : press(row);
}

static bool is_on_back(const Menu *menu, Vec2 at)
{
    return menu->compact && menu->title && bounds_contain(menu->back, at);
}

static MenuSelection handle_click(Menu *menu, Vec2 at)
{
    if (is_on_back(menu, at))
        return (MenuSelection){.id = MENU_BACK};
    return focus_under(menu, at) ? press_at(menu, at) : (MenuSelection){0};
}

/* A drag that begins along a slider moves it, and any other scrolls. */
static MenuSelection handle_drag(Menu *menu, Gesture gesture)
{
    const Vec2 moved = vec_sub(gesture.at, gesture.start);
    const bool on_slider = menu->rows[menu->focus].slider;
    menu->dragging |= menu->touched_row && fabs(moved.x) > fabs(moved.y);
    menu->touched_row = false;
    if (menu->dragging && on_slider)
        return drag(menu, gesture.at);
    scroll_to(menu, menu->first_touched - (int)lround(moved.y / menu_row_height(menu)));
    return (MenuSelection){0};
}

/* A tap goes to the row on which the finger landed, even if the rows have moved since. */
static MenuSelection handle_gesture(Menu *menu, Gesture gesture)
{
    MenuSelection chosen = {0};
    if (gesture.kind == GESTURE_DRAG)
        return handle_drag(menu, gesture);
    if (gesture.kind == GESTURE_PRESS) {
        menu->editing = false;
        menu->touched_row = focus_under(menu, gesture.at);
        menu->first_touched = menu->first;
    } else if (gesture.kind == GESTURE_TAP && menu->touched_row) {
        menu->touched_row = false;
        menu->editing = menu->rows[menu->focus].field != NULL;
        chosen = press_at(menu, gesture.at);
    } else if (gesture.kind == GESTURE_TAP && is_on_back(menu, gesture.at)) {
        chosen.id = MENU_BACK;
    }
    menu->dragging = false;
    return chosen;
}

static MenuSelection handle_motion(Menu *menu, Vec2 at)
{
    const Row *row = &menu->rows[menu->focus];
    if (menu->dragging && row->slider)
        return drag(menu, at);
    /* A small mouse movement must not take the focus from a text field. */
    if (!row->field)
        focus_under(menu, at);
    return (MenuSelection){0};
}

MenuSelection menu_event(Menu *menu, const SDL_Event *event)
{
    TextField *field = menu->rows[menu->focus].field;
    if (menu->count == 0 || (field && text_field_event(field, event)))
        return (MenuSelection){0};
    const Gesture gesture = touch_gesture_of(event);
    if (gesture.kind != GESTURE_NONE)
        return handle_gesture(menu, gesture);
    const double unit = menu->scale > 0 ? 1 / menu->scale : 0;
    if (event->type == SDL_MOUSEMOTION)
        return handle_motion(menu, vec_scale((Vec2){event->motion.x, event->motion.y}, unit));
    if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT)
        return handle_click(menu, vec_scale((Vec2){event->button.x, event->button.y}, unit));
    if (event->type == SDL_MOUSEBUTTONUP)
        menu->dragging = false;
    if (event->type == SDL_MOUSEWHEEL)
        scroll_to(menu, menu->first - event->wheel.y);
    return handle_action(menu, menu_navigation_event(&menu->navigation, event));
}

MenuSelection menu_repeat(Menu *menu, double now)
{
    return handle_action(menu, menu_navigation_repeat(&menu->navigation, now));
}
