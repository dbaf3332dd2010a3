#include "client/app/hud/standings.h"

#include "client/app/ui/widgets.h"
#include "client/game/podium.h"

enum { ROW_HEIGHT = 26, LISTED = 8, PADDING = 7, STEPS_HEIGHT = 154, CHAT_HEIGHT = 64 };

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

static Colour colour_of(const Session *session, const Standing *row)
{
    return row_includes(row, session_status(session)->slot) ? palette.accent
                                                            : palette_member(row->slot);
}

/* `line` runs through the row's middle. */
static void draw_row(const Frame *frame, const Session *session, const Standing *row, Bounds line,
                     const char *score)
{
    const bool followed = row_includes(row, session_status(session)->standings.followed.slot);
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
              (TextStyle){15, colour_of(session, row), .bold = followed,
                          .max_width = line.max.x - line.min.x - 40 - taken},
              session_joint_name(session, row->slot, &row->partners, (char[JOINT_NAME_SIZE]){0}));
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
    if (table.count == 0 || !bounds_cover(box, (Bounds){at, at}))
        return NO_SLOT;
    return table.rows[(int)clamp((at.y - box.min.y - PADDING) / ROW_HEIGHT, 0, table.count - 1)]
        .slot;
}

double standings_draw(const Frame *frame, const Session *session, const Scene *scene,
                      const TimeGaps *gaps)
{
    const Standings *standings = &session_status(session)->standings;
    const Bounds box = standings_bounds(standings, frame, scene->has_focus && scene->focus_is_own);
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
        draw_row(frame, session, row, (Bounds){{box.min.x + 12, y}, {box.max.x - 12, y}}, score);
    }
    return box.max.y + 8;
}

static const char *result_text(char out[TIME_TEXT_SIZE], const Standing *row)
{
    return row->finished ? text_time(out, row->time_ms) : "unfinished";
}

/* `foot` is the middle of the step's bottom edge. */
static void draw_step(const Frame *frame, const Session *session, const Standing *row, Vec2 foot,
                      double width)
{
    const double top = foot.y - 112 + 20 * row->place;
    const double half = width / 2;
    const Colour colour = colour_of(session, row);
    canvas_gradient(frame->canvas, (Bounds){{foot.x - half, top}, {foot.x + half, foot.y}},
                    colour_fade(colour, 0.45), colour_fade(colour, 0.06));
    canvas_line(frame->canvas, (Vec2){foot.x - half, top}, (Vec2){foot.x + half, top}, 3, colour);
    char place[8];
    text_format(place, sizeof place, "%d", row->place);
    text_draw(frame, (Vec2){foot.x, top + 27},
              (TextStyle){32, palette.ink, ALIGN_CENTRE, .bold = true}, place);
    text_draw(frame, (Vec2){foot.x, top - 18},
              (TextStyle){18, colour, ALIGN_CENTRE, .bold = true, .max_width = width},
              session_joint_name(session, row->slot, &row->partners, (char[JOINT_NAME_SIZE]){0}));
}

/* The winner is in the middle, and the rest go to the left and the right by turns. */
static void draw_steps(const Frame *frame, const Session *session, Vec2 foot, double width)
{
    const Standings *standings = &session_status(session)->standings;
    const int count = podium_step_count(standings);
    if (count == 0)
        text_draw(frame, (Vec2){foot.x, foot.y - 64},
                  (TextStyle){22, palette.muted, .align = ALIGN_CENTRE}, "Nobody finished");
    const double pitch = width / max_real(count, PODIUM_PLACES);
    const double middle = foot.x + (count % 2 == 0 ? pitch / 2 : 0);
    for (int i = 0; i < count; i++) {
        const int offset = i % 2 ? -(i + 1) / 2 : i / 2;
        draw_step(frame, session, &standings->leaders[i], (Vec2){middle + offset * pitch, foot.y},
                  pitch - 8);
    }
}

static void draw_results(const Frame *frame, const Session *session, const Table *table, Bounds box)
{
    const TextStyle heading = {13, palette.muted, .align = ALIGN_RIGHT};
    const double time_x = box.max.x - 110;
    text_draw(frame, (Vec2){time_x, box.min.y}, heading, "TIME");
    text_draw(frame, (Vec2){box.max.x, box.min.y}, heading, "CUP POINTS");
    for (int i = 0; i < table->count; i++) {
        const Standing *row = &table->rows[i];
        const double y = box.min.y + (i + 1) * ROW_HEIGHT;
        char text[TIME_TEXT_SIZE];
        draw_row(frame, session, row, (Bounds){{box.min.x, y}, {time_x, y}},
                 result_text(text, row));
        text_format(text, sizeof text, "%d", row->points);
        text_draw(frame, (Vec2){box.max.x, y},
                  (TextStyle){15, palette.ink, ALIGN_RIGHT, .bold = true}, text);
    }
}

static void draw_cup_leader(const Frame *frame, const Session *session, Vec2 at)
{
    const SessionStatus *status = session_status(session);
    const Standings *standings = &status->standings;
    uint16_t slots[LEADERS_MAX + 2];
    const int count = podium_cup_leaders(standings, slots);
    if (count == 0)
        return;
    char names[PODIUM_PLACES * (NAME_SIZE + 5)] = "";
    for (int i = 0; i < count; i++)
        text_append(names, sizeof names, i == count - 1 ? " and " : ", ",
                    session_player_info(session, slots[i]).name);
    if (count > PODIUM_PLACES)
        text_copy(names, sizeof names, "Several racers");
    const bool over = status->round.heat == status->round.cup_size;
    const char *alone = over ? "wins the cup" : "leads the cup";
    const char *tied = over ? "share the cup" : "share the lead";
    char text[sizeof names + 48];
    char points[32] = "";
    if (!layout_is_narrow(frame))
        text_format(points, sizeof points, " with %d points", standings->cup_points);
    text_format(text, sizeof text, "%s %s%s", names, count > 1 ? tied : alone, points);
    text_draw(frame, at,
              (TextStyle){layout_is_narrow(frame) ? 15 : 18, palette.accent, ALIGN_CENTRE,
                          .bold = true, .max_width = layout_fit_width(frame, 564) - 24},
              text);
}

void standings_draw_podium(const Frame *frame, const Session *session, double ceiling,
                           int seconds_left)
{
    const SessionStatus *status = session_status(session);
    const double steps = layout_is_short(frame) ? 0 : STEPS_HEIGHT;
    const double trim = 142 + steps;
    const double chat = layout_is_compact(frame) ? CHAT_HEIGHT : 0;
    const int rows = (int)((frame->size.y - ceiling - chat - trim) / ROW_HEIGHT);
    const Table table = table_within(&status->standings, SDL_max(rows, 2));
    const Vec2 size = {layout_fit_width(frame, 590), trim + table.count * ROW_HEIGHT};
    const Vec2 top = {frame->size.x / 2, max_real((frame->size.y - size.y - chat) / 2, ceiling)};
    const double inset = layout_is_narrow(frame) ? 16 : 36;
    canvas_box(frame->canvas, canvas_visible(frame->canvas), colour_fade(palette.shade, 0.35));
    const Bounds box = widget_sheet(frame, top, size);

    char title[32];
    text_format(title, sizeof title, "Heat %d of %d", status->round.heat, status->round.cup_size);
    text_draw(frame, (Vec2){top.x, top.y + 36},
              (TextStyle){26, palette.ink, ALIGN_CENTRE, .bold = true}, title);
    text_format(title, sizeof title, "next in %d s", seconds_left);
    text_draw(frame, (Vec2){box.max.x - inset, top.y + 38},
              (TextStyle){15, palette.muted, .align = ALIGN_RIGHT}, title);
    if (steps > 0)
        draw_steps(frame, session, (Vec2){top.x, top.y + 196}, size.x - 2 * inset + 10);
    draw_results(frame, session, &table,
                 (Bounds){{box.min.x + inset, top.y + 68 + steps}, {box.max.x - inset, box.max.y}});
    draw_cup_leader(frame, session, (Vec2){top.x, box.max.y - 30});
}
