#include "client/view/hud/targets.h"

#include "client/view/hud/run_clock.h"
#include "client/view/hud/widgets.h"

enum { WIDTH = 250, ROW_HEIGHT = 24 };

static void draw_target(const Frame *frame, Vec2 left, const char *label, uint32_t time_ms)
{
    char time[TIME_TEXT_SIZE];
    type_draw(frame, (Vec2){left.x + 26, left.y}, (TypeStyle){15, palette.muted, .max_width = 115},
              label);
    type_draw(frame, (Vec2){left.x + WIDTH - 28, left.y},
              (TypeStyle){15, palette.ink, .align = ALIGN_RIGHT},
              time_ms > 0 ? text_time(time, time_ms) : "–");
}

static void draw_switch(const Frame *frame, Vec2 left, Action action, const char *label)
{
    widget_key(frame, left, action);
    type_draw(frame, (Vec2){left.x + widget_key_width(frame, action) + 6, left.y},
              (TypeStyle){.size = 14, .colour = palette.muted}, label);
}

void targets_draw(const Frame *frame, Vec2 top, const Chase *chase, const Board *board,
                  bool ghosts_shown)
{
    const Bounds box = widget_panel(frame, top, (Vec2){WIDTH, TARGETS_HEIGHT});
    const TypeStyle mark = {15, palette.ink, .align = ALIGN_CENTRE};
    const Medal won = medal_for(ghost_time(chase->best), board->par_ms);
    const Medal next = won == MEDAL_ACE ? won : won + 1;
    const BoardEntry *record = chase_record(board);
    Vec2 left = vec_add(box.min, (Vec2){14, 19});
    type_draw(frame, (Vec2){left.x + 9, left.y}, mark, "◆");
    draw_target(frame, left, "Your best", ghost_time(chase->best));
    left.y += ROW_HEIGHT;
    type_draw(frame, (Vec2){left.x + 9, left.y}, mark, "★");
    draw_target(frame, left, board->people.count == 0 && record ? "Bots' record" : "Record",
                record ? record->time_ms : 0);
    left.y += ROW_HEIGHT;
    char label[32];
    text_format(label, sizeof label, won == next ? "%s ✓" : "Next: %s", medal_name(next));
    widget_medal(frame, (Vec2){left.x + 9, left.y}, 9, next);
    draw_target(frame, left, label, medal_time(next, board->par_ms));
    left.y += ROW_HEIGHT + 5;
    draw_switch(frame, left, ACTION_GHOSTS, ghosts_shown ? "ghosts on" : "ghosts off");
    draw_switch(frame, (Vec2){left.x + 130, left.y}, ACTION_BOARDS, "boards");
}

static void draw_gap(const Frame *frame, Vec2 at, const char *label, uint32_t time_ms,
                     uint32_t other_ms)
{
    char gap[TIME_TEXT_SIZE];
    char text[48];
    text_format(text, sizeof text, "%s %s", chase_gap_text(gap, time_ms, other_ms), label);
    type_tag(frame, at,
             (TypeStyle){18, time_ms <= other_ms ? palette.good : palette.danger, .bold = true},
             palette.panel, text);
}

void targets_draw_gaps(const Frame *frame, double top, const Chase *chase, const Scene *scene)
{
    const Progress *progress = &scene->focus.progress;
    if (!run_clock_shows_split(progress))
        return;
    const uint32_t best = scene->focus_is_own ? ghost_split(chase->best, progress) : 0;
    const uint32_t record = ghost_split(chase->record, progress);
    const Vec2 at = {frame->size.x / 2, top + 14};
    if (best > 0)
        draw_gap(frame, at, "◆ best", progress->split_ms, best);
    if (record > 0 && record != best)
        draw_gap(frame, (Vec2){at.x, at.y + (best > 0 ? 32 : 0)}, "★ record", progress->split_ms,
                 record);
}

static void describe_time(char *out, size_t size, const Finish *finish, Medal medal)
{
    char time[TIME_TEXT_SIZE];
    text_time(time, finish->time_ms);
    text_copy(out, size, time);
    if (medal != MEDAL_NONE)
        text_append(out, size, " · ", medal_name(medal));
    if (finish->best_before_ms == 0 || finish->time_ms < finish->best_before_ms)
        text_append(out, size, " · ", "New best");
    if (finish->best_before_ms > 0)
        text_append(out, size, "  ", chase_gap_text(time, finish->time_ms, finish->best_before_ms));
}

static void describe_saving(char *out, size_t size, const Chase *chase)
{
    const Finish *finish = &chase->finish;
    if (!finish->answered)
        text_copy(out, size, "Server: not saved yet");
    else if (finish->saved.outcome == SAVED_BEST)
        text_format(out, size, "✓ Saved on the server, in place %u", finish->saved.place);
    else
        text_format(out, size, "Server: %s", saved_outcome_text(finish->saved.outcome));
    if (chase->best_on_disk && ghost_time(chase->best) == finish->time_ms)
        text_append(out, size, "   ", "✓ Replay saved");
}

void targets_draw_finish(const Frame *frame, double top, const Chase *chase, const Board *board)
{
    const Finish *finish = &chase->finish;
    if (finish->time_ms == 0)
        return;
    const Medal medal = medal_for(finish->time_ms, board->par_ms);
    char heading[96];
    char detail[160];
    describe_time(heading, sizeof heading, finish, medal);
    describe_saving(detail, sizeof detail, chase);
    const TypeStyle large = {20, palette.ink, .bold = true};
    const TypeStyle small = {15, palette.muted, .max_width = 600};
    const double indent = medal == MEDAL_NONE ? 18 : 72;
    const double width =
        greater(type_width(frame, large, heading), type_width(frame, small, detail));
    const Bounds box =
        widget_panel(frame, (Vec2){frame->size.x / 2, top}, (Vec2){indent + width + 18, 70});
    widget_medal(frame, vec_add(box.min, (Vec2){36, 35}), 23, medal);
    type_draw(frame, vec_add(box.min, (Vec2){indent, 23}), large, heading);
    type_draw(frame, vec_add(box.min, (Vec2){indent, 50}), small, detail);
}
