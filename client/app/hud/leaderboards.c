#include "client/app/hud/leaderboards.h"

#include "client/app/ui/widgets.h"

#include <string.h>

enum { GUTTER = 30, ROW_HEIGHT = 26, TRIM_HEIGHT = 150, PROMPT_HEIGHT = 52 };
enum { COLUMN_WIDTH = 320, TEAM_COLUMN_WIDTH = 540, NUMBERS_WIDTH = 155 };

static const char *name_at(const BoardEntry *entry, int seat)
{
    return seat == 0 ? entry->name : entry->partners[seat - 1];
}

static bool lists_name(const BoardEntry *entry, const char *name)
{
    for (int seat = 0; seat <= entry->partner_count; seat++)
        if (strcmp(name_at(entry, seat), name) == 0)
            return true;
    return false;
}

/* Each name has a cell, so that a long one hides no other. Narrow cells go on two lines. */
static void draw_names(const Frame *frame, Vec2 left, double width, const BoardEntry *entry,
                       bool own)
{
    enum { CELL_MIN = 70, CELL_GAP = 6, LINE_HEIGHT = 12 };
    const int count = entry->partner_count + 1;
    const bool wraps = count > 2 && width / count < CELL_MIN;
    const int across = wraps ? 2 : count;
    const double cell = (width + CELL_GAP) / across;
    const TextStyle style = {wraps ? 11 : 15, own ? palette.accent : palette.ink, .bold = own,
                             .max_width = cell - CELL_GAP};
    for (int seat = 0; seat < count; seat++) {
        const div_t at = div(seat, across);
        const double down = wraps ? (at.quot - 0.5) * LINE_HEIGHT : 0;
        text_draw(frame, (Vec2){left.x + cell * at.rem, left.y + down}, style,
                  name_at(entry, seat));
    }
}

static double column_width(const Frame *frame, const Board *board, int columns)
{
    const Leaderboard *list = board->people.count > 0 ? &board->people : &board->bots;
    if (list->count == 0 || list->top[0].partner_count == 0)
        return COLUMN_WIDTH;
    const double room = (frame->size.x - 2 * MARGIN - GUTTER) / columns - GUTTER;
    return clamp(room, COLUMN_WIDTH, list->top[0].partner_count > 1 ? TEAM_COLUMN_WIDTH : 420);
}

static void draw_entry(const Frame *frame, Vec2 left, double width, const BoardEntry *entry,
                       uint32_t par_ms, bool own)
{
    const double right = left.x + width;
    if (own)
        canvas_panel(frame->canvas, (Bounds){{left.x - 6, left.y - 12}, {right + 6, left.y + 12}},
                     6, colour_fade(palette.ink, 0.14));
    char text[TIME_TEXT_SIZE];
    text_format(text, sizeof text, "%u", entry->place);
    text_draw(frame, (Vec2){left.x + 16, left.y},
              (TextStyle){15, palette.muted, .align = ALIGN_CENTRE}, text);
    draw_names(frame, (Vec2){left.x + 42, left.y}, width - NUMBERS_WIDTH, entry, own);
    text_draw(frame, (Vec2){right - 26, left.y}, (TextStyle){15, palette.ink, .align = ALIGN_RIGHT},
              text_time(text, entry->time_ms));
    widget_medal(frame, (Vec2){right - 9, left.y}, 9, medal_for(entry->time_ms, par_ms));
}

/* `own` is listed wherever it ranks, unless its place is 0, after at most `limit` others. */
static void draw_column(const Frame *frame, Vec2 left, double width, const char *title,
                        const Leaderboard *list, uint32_t par_ms, const BoardEntry *own, int limit)
{
    char text[48];
    text_format(text, sizeof text, "%s · %u", title, list->total);
    text_draw(frame, left, (TextStyle){13, palette.muted, .bold = true}, text);
    left.y += ROW_HEIGHT;
    if (list->count == 0)
        text_draw(frame, left, (TextStyle){.size = 15, .colour = palette.muted}, "No times yet");
    bool listed = own->place == 0;
    for (int i = 0; i < list->count && i < limit; i++) {
        const BoardEntry *entry = &list->top[i];
        const bool is_own = entry->place == own->place && lists_name(entry, own->name);
        draw_entry(frame, left, width, entry, par_ms, is_own);
        listed = listed || is_own;
        left.y += ROW_HEIGHT;
    }
    if (!listed)
        draw_entry(frame, left, width, own, par_ms, true);
}

static void draw_medal_times(const Frame *frame, Vec2 corner, uint32_t par_ms, int columns)
{
    for (Medal medal = MEDAL_ACE; par_ms > 0 && medal > MEDAL_NONE; medal--) {
        const div_t cell = div((int)(MEDAL_ACE - medal), columns);
        const Vec2 left = {corner.x + 172 * cell.rem, corner.y + ROW_HEIGHT * cell.quot};
        char time[TIME_TEXT_SIZE];
        char text[48];
        text_format(text, sizeof text, "%s %s", medal_name(medal),
                    text_time(time, medal_time(medal, par_ms)));
        widget_medal(frame, (Vec2){left.x + 9, left.y}, 9, medal);
        text_draw(frame, (Vec2){left.x + 25, left.y},
                  (TextStyle){.size = 15, .colour = palette.ink}, text);
    }
}

void leaderboards_draw(const Frame *frame, const Board *board, const char *course_title,
                       const char *own_name)
{
    /* In a narrow window the bots go below the people, and the medals take two lines. */
    const bool stacked = layout_is_narrow(frame);
    const double prompt = layout_is_compact(frame) ? PROMPT_HEIGHT : 0;
    const int room = (int)((frame->size.y - TRIM_HEIGHT - prompt - MARGIN) / ROW_HEIGHT);
    const int limit = SDL_max(stacked ? (room - 3) / 2 : room, 2);
    const int people = SDL_min(board->people.count + 1, limit);
    const int bots = SDL_min(board->bots.count, limit);
    const int rows = stacked ? people + SDL_max(bots, 1) + 2 : SDL_max(people, bots);
    const double width = column_width(frame, board, stacked ? 1 : 2);
    const Vec2 size = {stacked ? width + 2 * GUTTER : 2 * width + 3 * GUTTER,
                       TRIM_HEIGHT + rows * ROW_HEIGHT};
    const Vec2 top = {frame->size.x / 2, (frame->size.y - size.y - prompt) / 2};
    canvas_box(frame->canvas, canvas_visible(frame->canvas), colour_fade(palette.shade, 0.35));
    const Bounds box = widget_sheet(frame, top, size);
    text_draw(frame, (Vec2){top.x, top.y + 26},
              (TextStyle){26, palette.ink, ALIGN_CENTRE, .bold = true}, "Leaderboards");
    text_draw(frame, (Vec2){top.x, top.y + 51},
              (TextStyle){15, palette.accent, ALIGN_CENTRE, .max_width = size.x - 2 * GUTTER},
              course_title);
    BoardEntry own = {.time_ms = board->own_ms, .place = board->own_place};
    text_copy(own.name, sizeof own.name, own_name);
    const double left = box.min.x + GUTTER;
    draw_column(frame, (Vec2){left, top.y + 76}, width, "PEOPLE", &board->people, board->par_ms,
                &own, limit - 1);
    const Vec2 second = stacked ? (Vec2){left, top.y + 76 + (people + 1) * ROW_HEIGHT}
                                : (Vec2){left + width + GUTTER, top.y + 76};
    draw_column(frame, second, width, "BOTS", &board->bots, board->par_ms, &(BoardEntry){0}, limit);
    draw_medal_times(frame, (Vec2){left, box.max.y - 28 - (stacked ? ROW_HEIGHT : 0)},
                     board->par_ms, stacked ? 2 : 4);
    widget_prompt(frame, (Vec2){top.x, box.max.y + 8}, ACTION_BOARDS, "close");
}
