#include "client/app/hud/standings.h"

#include "client/app/render/race/racer_draw.h"
#include "client/app/ui/widgets.h"
#include "client/game/podium.h"

enum { ROW_HEIGHT = 26, LISTED = 8, PADDING = 7 };

typedef struct {
    Standing rows[LEADERS_MAX + 1];
    int count;
} Table;

/* Whether the row is that player's, or their team's. */
static bool row_includes(const Standing *row, uint16_t slot)
{
    for (int i = 0; i < row->partners.count; i++)
        if (row->partners.slots[i] == slot)
            return true;
    return row->slot == slot;
}

/* The first `limit` leaders, and the followed run wherever it ranks. */
static Table table_of(const Standings *standings, int limit)
{
    Table table = {0};
    bool listed = standings->followed.place == 0;
    for (; table.count < standings->count && table.count < limit; table.count++) {
        table.rows[table.count] = standings->leaders[table.count];
        listed = listed || row_includes(&table.rows[table.count], standings->followed.slot);
    }
    if (!listed)
        table.rows[table.count++] = standings->followed;
    return table;
}

static Colour row_colour(const RoomView *room, const Standing *row)
{
    const uint16_t own = *room->own_slot;
    const PlayerInfo who = room_view_player(room, row_includes(row, own) ? own : row->slot);
    return racer_colour(&who, row_includes(row, own));
}

Colour standings_colour(const Session *session, const Standing *row)
{
    const RoomView room = session_room_view(session);
    return row_colour(&room, row);
}

/* `line` runs through the row's middle. */
static void draw_row(const Frame *frame, const RoomView *room, const Standing *row, Bounds line,
                     const char *score)
{
    const bool followed = row_includes(row, room->standings->followed.slot);
    const double y = line.min.y;
    if (followed)
        canvas_panel(frame->canvas, (Bounds){{line.min.x - 6, y - 12}, {line.max.x + 6, y + 12}}, 6,
                     colour_fade(palette.ink, 0.14));
    char place[8] = "–";
    if (row->place > 0)
        text_format(place, sizeof place, "%d", row->place);
    text_draw(frame, (Vec2){line.min.x + 12, y},
              (TextStyle){15, palette.muted, .align = ALIGN_CENTRE}, place);
    const double taken = text_draw(
        frame, line.max,
        (TextStyle){15, row->finished ? palette.ink : palette.muted, .align = ALIGN_RIGHT}, score);
    text_draw(frame, (Vec2){line.min.x + 32, y},
              (TextStyle){15, row_colour(room, row), .bold = followed,
                          .max_width = line.max.x - line.min.x - 40 - taken},
              room_view_joint_name(room, row->slot, &row->partners, (char[JOINT_NAME_SIZE]){0}));
}

/* As many leaders as leave a row for the followed run. */
static Table table_within(const Standings *standings, int rows)
{
    const Table table = table_of(standings, SDL_min(rows, LISTED));
    return table.count > rows ? table_of(standings, rows - 1) : table;
}

Bounds standings_bounds(const Standings *standings, const Frame *frame, bool playing)
{
    const bool compact = layout_is_compact(frame);
    const bool cramped = layout_is_narrow(frame) || layout_is_short(frame);
    /* On a phone, a longer list would hide the anchors ahead of the player. */
    const int few = playing ? 2 : 4;
    const int count = table_within(standings, cramped ? few : LISTED + 1).count;
    const double height = count > 0 ? count * ROW_HEIGHT + 2 * PADDING : 0;
    const double margin = compact ? COMPACT_MARGIN : MARGIN;
    const Vec2 corner = {frame->size.x - margin, layout_is_narrow(frame) ? BELOW_BUTTONS : margin};
    return (Bounds){{corner.x - layout_side_width(frame), corner.y}, {corner.x, corner.y + height}};
}

static Table table_in(const Standings *standings, Bounds box)
{
    const int rows = (int)lround((box.max.y - box.min.y - 2 * PADDING) / ROW_HEIGHT);
    return rows > 0 ? table_within(standings, rows) : (Table){0};
}

uint16_t standings_slot_at(const Standings *standings, Bounds box, Vec2 at)
{
    const Table table = table_in(standings, box);
    if (table.count == 0 || !bounds_contain(box, at))
        return NO_SLOT;
    return table.rows[(int)clamp((at.y - box.min.y - PADDING) / ROW_HEIGHT, 0, table.count - 1)]
        .slot;
}

double standings_draw(const Frame *frame, const RoomView *room, const Scene *scene,
                      const TimeGaps *gaps)
{
    const Standings *standings = room->standings;
    const Bounds box = standings_bounds(standings, frame, scene->focus_is_own);
    const Table table = table_in(standings, box);
    if (table.count == 0)
        return box.min.y;
    widget_panel(frame, (Vec2){bounds_centre(box).x, box.min.y}, vec_sub(box.max, box.min));
    const uint32_t stages = game_stage_count(&scene->course->level);
    for (int i = 0; i < table.count; i++) {
        const Standing *row = &table.rows[i];
        char score[TIME_TEXT_SIZE] = "";
        double gap = 0;
        if (row->finished)
            text_time(score, row->time_ms);
        else if (time_gaps_between(gaps, table.rows[0].slot, row->slot, &gap))
            text_format(score, sizeof score, "+%.1f s", gap);
        else if (stages > 0)
            text_format(score, sizeof score, "%d/%u", row->stage, stages);
        const double y = box.min.y + 20 + i * ROW_HEIGHT;
        draw_row(frame, room, row, (Bounds){{box.min.x + 12, y}, {box.max.x - 12, y}}, score);
    }
    return box.max.y + 8;
}

static const char *result_text(char out[TIME_TEXT_SIZE], const Standing *row)
{
    return row->finished ? text_time(out, row->time_ms) : "unfinished";
}

void standings_draw_results(const Frame *frame, const Session *session, Bounds box)
{
    box.min.y += 8;
    const int rows = (int)((box.max.y - box.min.y - 10) / ROW_HEIGHT);
    const Table table = table_within(&session_status(session)->standings, SDL_max(rows, 2));
    const TextStyle heading = {13, palette.muted, .align = ALIGN_RIGHT};
    const SessionStatus *status = session_status(session);
    const RoomView room = session_room_view(session);
    const bool knockout = status->gathering.knockout;
    const bool in_cup = knockout || status->round.cup_size > 1;
    const double time_x = box.max.x - (in_cup ? 66 : 0);
    text_draw(frame, (Vec2){time_x, box.min.y}, heading, "TIME");
    if (in_cup)
        text_draw(frame, (Vec2){box.max.x, box.min.y}, heading, knockout ? "CUP" : "POINTS");
    for (int i = 0; i < table.count; i++) {
        const Standing *row = &table.rows[i];
        const double y = box.min.y + (i + 1) * ROW_HEIGHT;
        char text[TIME_TEXT_SIZE];
        draw_row(frame, &room, row, (Bounds){{box.min.x, y}, {time_x, y}}, result_text(text, row));
        if (!in_cup)
            continue;
        text_format(text, sizeof text, "%d", row->points);
        const bool out = podium_is_out(&status->cup, row->slot);
        if (knockout)
            text_copy(text, sizeof text, out ? "✕ out" : "in");
        text_draw(frame, (Vec2){box.max.x, y},
                  (TextStyle){15, out ? palette.danger : palette.ink, ALIGN_RIGHT, .bold = true},
                  text);
    }
}
