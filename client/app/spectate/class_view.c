#include "client/app/spectate/class_view.h"

#include "client/app/input/touch.h"
#include "client/net/session_requests.h"

#include <string.h>

enum { SWIPE_LENGTH = 60, NO_TILE = -1 };

bool class_view_is_offered(const SessionStatus *status, const Scene *scene)
{
    return status->spectator && scene->course && kit_game(scene->course->level.kit) == GAME_CRANE;
}

bool class_view_is_shown(const ClassView *view)
{
    return view->wanted && class_view_is_offered(session_status(view->session), view->scene);
}

bool class_view_is_behind(const ClassView *view)
{
    return view->used && !view->wanted &&
           class_view_is_offered(session_status(view->session), view->scene);
}

int class_view_page_size(const ClassView *view)
{
    return SDL_max(view->grid.columns * view->grid.rows, 1);
}

int class_view_page_count(const ClassView *view)
{
    return SDL_max(view->report.count - 1, 0) / class_view_page_size(view) + 1;
}

Bounds class_view_tile(const ClassView *view, int index)
{
    const TileGrid *grid = &view->grid;
    const div_t place = div(index % class_view_page_size(view), grid->columns);
    const Vec2 corner = {grid->origin.x + place.rem * grid->pitch.x,
                         grid->origin.y + place.quot * grid->pitch.y};
    return (Bounds){corner, vec_add(corner, grid->tile)};
}

static int tile_at(const ClassView *view, Vec2 at)
{
    const int size = class_view_page_size(view);
    const int first = view->cursor / size * size;
    for (int i = first; i < first + size && i < view->report.count; i++)
        if (bounds_contain(class_view_tile(view, i), at))
            return i;
    return NO_TILE;
}

static void open_crane(ClassView *view, int index)
{
    if (index == NO_TILE || index >= view->report.count)
        return;
    session_follow_slot(view->session, view->report.cranes[index].slot);
    view->cursor = index;
    view->wanted = false;
}

static void move_cursor(ClassView *view, int index)
{
    if (index >= 0 && index < view->report.count)
        view->cursor = index;
    view->cursor_shown = true;
}

static void turn_page(ClassView *view, int step)
{
    const int size = class_view_page_size(view), pages = class_view_page_count(view);
    view->cursor = (view->cursor / size + step + pages) % pages * size;
}

/* The wheel stops at the first and the last page, since a touchpad sends many small turns. */
static void handle_mouse(ClassView *view, const SDL_Event *event)
{
    if (event->type == SDL_MOUSEMOTION) {
        const Vec2 pixels = {event->motion.x, event->motion.y};
        move_cursor(view, tile_at(view, vec_scale(pixels, 1 / view->scale)));
    } else if (key_of(event) == KEY_MOUSE + SDL_BUTTON_LEFT && key_is_press(event)) {
        const Vec2 pixels = {event->button.x, event->button.y};
        open_crane(view, tile_at(view, vec_scale(pixels, 1 / view->scale)));
    } else if (event->type == SDL_MOUSEWHEEL && event->wheel.y != 0) {
        const int size = class_view_page_size(view);
        move_cursor(view, (view->cursor / size + (event->wheel.y < 0 ? 1 : -1)) * size);
    }
}

static void handle_gesture(ClassView *view, Gesture gesture)
{
    const Vec2 swipe = vec_sub(gesture.at, gesture.start);
    if (gesture.kind == GESTURE_TAP)
        open_crane(view, tile_at(view, gesture.at));
    else if (gesture.kind == GESTURE_RELEASE && vec_length(swipe) > SWIPE_LENGTH)
        turn_page(view, swipe.x + swipe.y < 0 ? 1 : -1);
}

static void handle_action(ClassView *view, Action action)
{
    const int across = (action == ACTION_RIGHT) - (action == ACTION_LEFT);
    const int down = (action == ACTION_REEL_OUT) - (action == ACTION_REEL_IN);
    if (across != 0 || down != 0)
        move_cursor(view, view->cursor + across + down * view->grid.columns);
    else if (action == ACTION_SWITCH_RUN || action == ACTION_STEP_ON)
        turn_page(view, 1);
    else if (action == ACTION_STEP_BACK)
        turn_page(view, -1);
    else if (action == ACTION_READY || action == ACTION_JUMP)
        open_crane(view, view->cursor);
}

bool class_view_event(ClassView *view, const SDL_Event *event, Action action)
{
    if (!class_view_is_offered(session_status(view->session), view->scene))
        return false;
    const bool goes_back =
        action == ACTION_LEAVE && class_view_is_behind(view) && !touch_event_of(event);
    if (action == ACTION_CLASS || goes_back) {
        view->wanted = !view->wanted;
        return true;
    }
    if (!view->wanted || action == ACTION_LEAVE || action == ACTION_CHAT || action == ACTION_BOARDS)
        return false;
    if (view->scale > 0) {
        handle_mouse(view, event);
        handle_gesture(view, touch_gesture_of(event));
        handle_action(view, action);
    }
    return true;
}

/* Numbers go by their value, so that "Desk 2" comes before "Desk 10". */
static int compare_names(const char *a, const char *b)
{
    static const char digits[] = "0123456789";
    for (; *a && *b; a++, b++) {
        const int more_digits = (int)strspn(a, digits) - (int)strspn(b, digits);
        if (more_digits != 0 && SDL_isdigit((unsigned char)*a) && SDL_isdigit((unsigned char)*b))
            return more_digits;
        if (SDL_tolower((unsigned char)*a) != SDL_tolower((unsigned char)*b))
            break;
    }
    return SDL_tolower((unsigned char)*a) - SDL_tolower((unsigned char)*b);
}

/* An insertion sort, which keeps namesakes in their order of arrival. */
static void sort_by_name(ClassReport *report, const Session *session)
{
    for (int i = 1; i < report->count; i++) {
        const CraneSummary crane = report->cranes[i];
        const PlayerInfo who = session_player_info(session, crane.slot);
        int at = i;
        for (; at > 0; at--) {
            const PlayerInfo other = session_player_info(session, report->cranes[at - 1].slot);
            if (compare_names(other.name, who.name) <= 0)
                break;
            report->cranes[at] = report->cranes[at - 1];
        }
        report->cranes[at] = crane;
    }
}

void class_view_update(ClassView *view)
{
    const bool shown = class_view_is_shown(view);
    view->used |= shown;
    session_watch_class(view->session, view->used && session_status(view->session)->spectator);
    if (!shown)
        return;
    view->known = session_class(view->session, &view->report);
    if (!view->known)
        view->report.count = 0;
    sort_by_name(&view->report, view->session);
    view->cursor = SDL_max(SDL_min(view->cursor, view->report.count - 1), 0);
}
