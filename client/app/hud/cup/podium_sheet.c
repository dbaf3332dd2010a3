#include "client/app/hud/cup/podium_sheet.h"

#include "client/app/gfx/unicode.h"
#include "client/app/hud/cup/podium_steps.h"
#include "client/app/hud/standings.h"
#include "client/app/ui/widgets.h"
#include "client/game/podium.h"

enum {
    WIDTH = 860,
    STEPS_HEIGHT = 210,
    LINE = 26,
    ROWS_MAX = 10,
    CHAT_HEIGHT = 64,
    GAP = 10,
    SEAM = 6,
    UPRIGHT_BELOW = 560
};

static bool is_upright(const Frame *frame)
{
    return frame->size.x < UPRIGHT_BELOW && !layout_is_short(frame);
}

SheetParts podium_sheet_begin(const Frame *frame, double ceiling, SheetPlan plan)
{
    const bool upright = is_upright(frame), low = layout_is_short(frame);
    const double heading = upright ? 66 : low ? 40 : 60;
    const double room = frame->size.y - ceiling - (low ? COMPACT_MARGIN : CHAT_HEIGHT);
    const double table = (SDL_min(plan.rows, ROWS_MAX) + 1) * LINE + GAP;
    const double wanted =
        heading + 2 * GAP +
        (upright ? plan.steps_height + table : max_real(plan.steps_height, table));
    const Vec2 size = {layout_fit_width(frame, WIDTH),
                       min_real(wanted, room - plan.foot_height - SEAM)};
    canvas_box(frame->canvas, canvas_visible(frame->canvas), colour_fade(palette.shade, 0.35));
    const Bounds box = widget_sheet(frame, (Vec2){frame->size.x / 2, ceiling}, size);
    const double inset = layout_is_compact(frame) ? 16 : 28;
    const double left = box.min.x + inset, right = box.max.x - inset;

    const double y = box.min.y + (upright || low ? 22 : 32);
    const double end = right - 12 -
                       text_draw(frame, (Vec2){right, y},
                                 (TextStyle){15, palette.muted, .align = ALIGN_RIGHT}, plan.aside);
    const double taken = text_draw(
        frame, (Vec2){left, y},
        (TextStyle){upright || low ? 20 : 26, palette.ink, .bold = true, .max_width = end - left},
        plan.title);
    const Vec2 at = upright ? (Vec2){left, y + 26} : (Vec2){left + taken + 18, y + 1};
    text_draw(frame, at,
              (TextStyle){16, palette.accent, .bold = true,
                          .max_width = max_real((upright ? right : end) - at.x, 1)},
              plan.news);

    const Bounds foot = {{box.min.x, box.max.y + SEAM},
                         {box.max.x, box.max.y + SEAM + plan.foot_height}};
    const Bounds body = {{left, box.min.y + heading}, {right, box.max.y - (low ? GAP : 2 * GAP)}};
    SheetParts parts = {body, body, foot};
    if (upright) {
        parts.steps.max.y = max_real(lerp(body.min.y, body.max.y, 0.4), body.max.y - table);
        parts.table.min.y = parts.steps.max.y + GAP;
    } else {
        parts.steps.max.x = lerp(left, right, 0.46);
        parts.table.min.x = parts.steps.max.x + 2 * GAP;
    }
    return parts;
}

static void write_cup_leader(char *text, size_t size, const Session *session)
{
    const SessionStatus *status = session_status(session);
    const Standings *standings = &status->standings;
    uint16_t slots[LEADERS_MAX + 2];
    const int count = podium_cup_leaders(standings, slots);
    if (count == 0)
        return;
    char names[PODIUM_PLACES * (NAME_SIZE + 12)] = "";
    for (int i = 0; i < count; i++)
        text_append(names, sizeof names, i == count - 1 ? " and " : ", ",
                    isolated(session_player_info(session, slots[i]).name).text);
    if (count > PODIUM_PLACES)
        text_copy(names, sizeof names, "Several racers");
    const bool over = status->round.heat == status->round.cup_size;
    const char *alone = over ? "wins the cup" : "leads the cup";
    const char *tied = over ? "share the cup" : "share the lead";
    text_format(text, size, "%s %s", names, count > 1 ? tied : alone);
}

static void write_knocked_out(char *text, size_t size, const Session *session)
{
    const SessionStatus *status = session_status(session);
    const CupTable *cup = &status->cup;
    char names[PODIUM_PLACES * (NAME_SIZE + 12)] = "";
    int count = 0;
    for (int i = 0; i < cup->count; i++)
        if (cup->rows[i].out_in == status->round.heat && count++ < PODIUM_PLACES)
            text_append(names, sizeof names, ", ",
                        isolated(session_player_info(session, cup->rows[i].slot).name).text);
    if (cup->own.out_in == status->round.heat)
        text_copy(text, size, "You are out");
    else if (count > PODIUM_PLACES)
        text_format(text, size, "%d racers are out", count);
    else if (count > 0)
        text_format(text, size, "%s %s out", names, count > 1 ? "are" : "is");
}

void podium_sheet_draw(const Frame *frame, const Session *session, const Emotes *emotes,
                       VoteStrip *vote, double ceiling, int seconds_left)
{
    const SessionStatus *status = session_status(session);
    const bool votes = status->lobby.vote_status.count > 1 && !status->round.host_starts;
    const bool in_cup = status->round.cup_size > 1;
    char title[32] = "Results";
    char news[PODIUM_PLACES * (NAME_SIZE + 12) + 32] = "";
    char aside[32];
    if (in_cup)
        text_format(title, sizeof title, "Heat %d of %d", status->round.heat,
                    status->round.cup_size);
    if (status->gathering.knockout)
        write_knocked_out(news, sizeof news, session);
    else if (in_cup)
        write_cup_leader(news, sizeof news, session);
    text_format(aside, sizeof aside, "%s in %d s", status->round.host_starts ? "warm-up" : "next",
                seconds_left);
    const double vote_height = layout_is_short(frame) ? 140 : 186;
    const SheetParts parts =
        podium_sheet_begin(frame, ceiling,
                           (SheetPlan){title, news, aside, status->standings.ranked, STEPS_HEIGHT,
                                       votes ? vote_height : 0});
    podium_steps_draw(frame, session, emotes, status->standings.leaders,
                      podium_step_count(&status->standings), parts.steps);
    standings_draw_results(frame, session, parts.table);
    if (votes)
        vote_strip_draw(vote, frame, &status->lobby, parts.foot);
}
