#include "client/app/spectate/class_grid.h"

#include "client/app/spectate/crane_tile.h"
#include "client/app/ui/widgets.h"
#include "client/game/course_info.h"
#include "client/net/session_requests.h"

enum { GAP = 6, HEADING_HEIGHT = 44, FOOT_HEIGHT = 34, CHAT_SECONDS = 12 };

/* The shape in which a tile has most room for its picture. */
static const double best_aspect = 1.45;

static Vec2 tile_size(Vec2 room, int columns, int rows)
{
    return (Vec2){(room.x + GAP) / columns - GAP, (room.y + GAP) / rows - GAP};
}

/* The largest tiles of which `count` fit in `area`, or else as many of the smallest as do. */
static TileGrid fit_grid(Bounds area, int count)
{
    const Vec2 room = vec_sub(area.max, area.min);
    const int most_columns = SDL_max((int)((room.x + GAP) / (TILE_LEAST_WIDTH + GAP)), 1);
    const int most_rows = SDL_max((int)((room.y + GAP) / (TILE_LEAST_HEIGHT + GAP)), 1);
    TileGrid grid = {most_columns, most_rows, .origin = area.min};
    double widest = 0;
    for (int columns = 1; columns <= most_columns; columns++) {
        const int rows = SDL_max(count - 1, 0) / columns + 1;
        const Vec2 size = tile_size(room, columns, rows);
        const double width = min_real(size.x, size.y * best_aspect);
        if (rows <= most_rows && width > widest) {
            widest = width;
            grid.columns = columns;
            grid.rows = rows;
        }
    }
    grid.tile = tile_size(room, grid.columns, grid.rows);
    grid.tile.y = min_real(grid.tile.y, 0.8 * grid.tile.x);
    grid.pitch = vec_add(grid.tile, (Vec2){GAP, GAP});
    return grid;
}

static void describe_class(char *text, size_t size, const ClassView *view)
{
    const SessionStatus *status = session_status(view->session);
    const ClassReport *report = &view->report;
    int finished = 0;
    for (int i = 0; i < report->count; i++)
        finished += report->cranes[i].finished;
    if (report->total > report->count)
        text_format(text, size, "The first %d of %d cranes · %d finished", report->count,
                    report->total, finished);
    else
        text_format(text, size, "%d %s · %d finished", report->count,
                    report->count == 1 ? "crane" : "cranes", finished);
    char part[32];
    const double wait = (status->round.heat_start - status->tick) * TICK_SECONDS;
    text_format(part, sizeof part, "start in %.0f s", ceil(wait));
    if (status->round.phase == PHASE_COUNTDOWN && wait > 0)
        text_append(text, size, " · ", part);
    else if (status->round.phase == PHASE_WARMUP)
        text_append(text, size, " · ", "warm-up");
    text_format(part, sizeof part, "page %d of %d", view->cursor / class_view_page_size(view) + 1,
                class_view_page_count(view));
    if (class_view_page_count(view) > 1)
        text_append(text, size, " · ", part);
}

static void draw_heading(const ClassView *view, const Frame *frame, Bounds box)
{
    const SessionStatus *status = session_status(view->session);
    const Course *course = view->scene->course;
    const double width = box.max.x - box.min.x - 4;
    char text[TITLE_SIZE + NAME_SIZE + 32];
    text_format(text, sizeof text, "%s · %s", isolated(course_info_title(course)).text,
                isolated(status->round.room).text);
    layout_declare(frame, box);
    text_draw(frame, vec_add(box.min, (Vec2){4, 11}),
              (TextStyle){18, palette.ink, .bold = true, .max_width = width}, text);
    if (status->silence > 0)
        text_format(text, sizeof text, "Reconnecting… %.0f s", floor(status->silence));
    else
        describe_class(text, sizeof text, view);
    widget_fitted_text(
        frame, vec_add(box.min, (Vec2){4, 33}),
        (TextStyle){14, status->silence > 0 ? palette.danger : palette.muted, .max_width = width},
        11, text);
}

/* Along the top, from the right. Returns the x at which they end. */
static double draw_buttons(const ClassView *view, const Frame *frame)
{
    enum { WIDTH = 54 };
    static const Tool tools[] = {
        {ACTION_LEAVE, "Menu"}, {ACTION_CHAT, "Chat"}, {ACTION_SWITCH_RUN, "Page"}};
    const int count = !frame->touch ? 0 : class_view_page_count(view) > 1 ? 3 : 2;
    double x = frame->size.x - COMPACT_MARGIN;
    for (int i = 0; i < count; i++) {
        widget_button(frame,
                      (Bounds){{x - WIDTH, COMPACT_MARGIN}, {x, COMPACT_MARGIN + HEADING_HEIGHT}},
                      tools[i].action, tools[i].text);
        x -= WIDTH + GAP;
    }
    return x;
}

static void draw_keys(const ClassView *view, const Frame *frame, Vec2 left)
{
    const Tool tools[] = {{ACTION_READY, "or a click opens a crane"},
                          {ACTION_CLASS, "comes back"},
                          {ACTION_SWITCH_RUN, class_view_page_count(view) > 1 ? "page" : NULL},
                          {ACTION_CHAT, "chat"},
                          {ACTION_LEAVE, "menu"}};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        if (!tools[i].text)
            continue;
        const double width = widget_key_width(frame, tools[i].action) + 6 +
                             text_draw_width(frame, (TextStyle){.size = 14}, tools[i].text);
        if (left.x + width > frame->size.x)
            return;
        widget_reminder(frame, left, tools[i].action, tools[i].text);
        left.x += width + 18;
    }
}

static void draw_foot(const ClassView *view, const Frame *frame, const Chat *chat, Bounds box)
{
    const Error *warning = &session_status(view->session)->warning;
    const ChatLine *line = &chat->lines[0];
    const Vec2 left = {box.min.x + 4, bounds_centre(box).y};
    TextStyle style = {14, palette.muted, .max_width = box.max.x - left.x};
    layout_declare(frame, box);
    if (warning->text[0]) {
        style.colour = palette.danger;
        text_draw(frame, left, style, warning->text);
    } else if (chat->count > 0 && frame->now < chat->heard_at[0] + CHAT_SECONDS) {
        char text[NAME_SIZE + CHAT_SIZE + 32];
        style.bold = line->sender == SENDER_SERVER || line->sender == SENDER_WELCOME;
        style.colour = style.bold ? palette.accent : palette.ink;
        text_format(text, sizeof text, "%s%s%s", isolated(line->name).text, style.bold ? "" : ": ",
                    isolated(line->text).text);
        text_draw(frame, left, style, text);
    } else if (frame->touch) {
        text_draw(frame, left, style,
                  class_view_page_count(view) > 1 ? "Tap a crane to open it · swipe for more"
                                                  : "Tap a crane to open it");
    } else {
        draw_keys(view, frame, left);
    }
}

static void draw_tiles(const ClassView *view, const Frame *frame)
{
    const int size = class_view_page_size(view);
    const int first = view->cursor / size * size;
    for (int i = first; i < first + size && i < view->report.count; i++) {
        const CraneSummary *crane = &view->report.cranes[i];
        const Bounds box = class_view_tile(view, i);
        const Partners partners = {crane->partner != NO_SLOT, {crane->partner}};
        char name[JOINT_NAME_SIZE];
        if (i == view->cursor && view->cursor_shown && !frame->touch)
            canvas_panel(frame->canvas,
                         (Bounds){vec_sub(box.min, (Vec2){2, 2}), vec_add(box.max, (Vec2){2, 2})},
                         10, palette.accent);
        layout_declare(frame, box);
        crane_tile_draw(frame, box, crane, &view->scene->course->level,
                        session_joint_name(view->session, crane->slot, &partners, name));
    }
}

static const char *why_empty(const ClassView *view)
{
    if (!session_offers_class(view->session))
        return "This server is too old to show the class";
    return view->known ? "Nobody is at a crane yet" : "Asking for the class…";
}

void class_grid_draw(ClassView *view, const Frame *frame, const Chat *chat, bool covered)
{
    const Bounds window = {{0, 0}, frame->size};
    const Bounds area = {{COMPACT_MARGIN, COMPACT_MARGIN + HEADING_HEIGHT + GAP},
                         {frame->size.x - COMPACT_MARGIN, frame->size.y - FOOT_HEIGHT - 2}};
    view->grid = fit_grid(area, view->report.count);
    view->scale = canvas_layout_scale(frame->canvas);
    canvas_box(frame->canvas, window, palette.shade);
    const size_t declared = frame->canvas->panel_count;
    draw_tiles(view, frame);
    if (covered) {
        frame->canvas->panel_count = declared;
        canvas_box(frame->canvas, window, colour_fade(palette.shade, 0.75));
        return;
    }
    if (view->report.count == 0)
        text_draw(frame, bounds_centre(area), (TextStyle){18, palette.ink, .align = ALIGN_CENTRE},
                  why_empty(view));
    draw_heading(view, frame,
                 (Bounds){{COMPACT_MARGIN, COMPACT_MARGIN},
                          {draw_buttons(view, frame), COMPACT_MARGIN + HEADING_HEIGHT}});
    draw_foot(view, frame, chat,
              (Bounds){{area.min.x, frame->size.y - FOOT_HEIGHT}, {area.max.x, frame->size.y}});
}
