#include "client/app/hud/target_times.h"

#include "client/app/hud/run_clock.h"
#include "client/app/ui/widgets.h"
#include "client/game/podium.h"

enum { ROW_HEIGHT = 24 };

static void draw_target(const Frame *frame, Vec2 left, const char *label, uint32_t time_ms)
{
    char time[TIME_TEXT_SIZE];
    text_draw(frame, (Vec2){left.x + 26, left.y}, (TextStyle){15, palette.muted, .max_width = 115},
              label);
    text_draw(frame, (Vec2){left.x + SIDE_WIDTH - 28, left.y},
              (TextStyle){15, palette.ink, .align = ALIGN_RIGHT},
              time_ms > 0 ? text_time(time, time_ms) : "–");
}

static void draw_mark(const Frame *frame, Vec2 left, const char *mark)
{
    text_draw(frame, (Vec2){left.x + 9, left.y},
              (TextStyle){15, palette.ink, .align = ALIGN_CENTRE}, mark);
}

static void draw_record(const Frame *frame, Vec2 left, const Board *board)
{
    const BoardEntry *record = time_trial_record(board);
    draw_mark(frame, left, "★");
    draw_target(frame, left, board->people.count == 0 && record ? "Bots' record" : "Record",
                record ? record->time_ms : 0);
}

Bounds target_times_draw(const Frame *frame, Vec2 top, const TimeTrial *trial, const Board *board,
                         bool ghosts_shown)
{
    const Bounds box = widget_panel(frame, top, (Vec2){SIDE_WIDTH, 4 * ROW_HEIGHT + 22});
    const Medal won = medal_for(ghost_time(trial->best), board->par_ms);
    const Medal next = won == MEDAL_ACE ? won : won + 1;
    Vec2 left = vec_add(box.min, (Vec2){14, 19});
    draw_mark(frame, left, "◆");
    draw_target(frame, left, "Your best", ghost_time(trial->best));
    left.y += ROW_HEIGHT;
    draw_record(frame, left, board);
    left.y += ROW_HEIGHT;
    char label[32];
    text_format(label, sizeof label, won == next ? "%s ✓" : "Next: %s", medal_name(next));
    widget_medal(frame, (Vec2){left.x + 9, left.y}, 9, next);
    draw_target(frame, left, label, medal_time(next, board->par_ms));
    left.y += ROW_HEIGHT + 5;
    widget_reminder(frame, left, ACTION_GHOSTS, ghosts_shown ? "ghosts on" : "ghosts off");
    widget_reminder(frame, (Vec2){left.x + 130, left.y}, ACTION_BOARDS, "boards");
    return box;
}

Bounds target_times_draw_record(const Frame *frame, Vec2 top, const Board *board)
{
    const Bounds box = widget_panel(frame, top, (Vec2){SIDE_WIDTH, 2 * ROW_HEIGHT + 22});
    const Vec2 left = vec_add(box.min, (Vec2){14, 19});
    draw_record(frame, left, board);
    widget_reminder(frame, (Vec2){left.x, left.y + ROW_HEIGHT + 5}, ACTION_BOARDS, "boards");
    return box;
}

Bounds target_times_draw_offline(const Frame *frame, Vec2 top, const TimeTrial *trial,
                                 uint32_t par_ms)
{
    const Bounds box = widget_panel(frame, top, (Vec2){SIDE_WIDTH, 4 * ROW_HEIGHT + 27});
    Vec2 left = vec_add(box.min, (Vec2){14, 19});
    draw_mark(frame, left, "◆");
    draw_target(frame, left, "Your best", ghost_time(trial->best));
    left.y += ROW_HEIGHT;
    draw_target(frame, left, "Par", par_ms);
    left.y += ROW_HEIGHT + 5;
    widget_reminder(frame, left, ACTION_RESTART, "restart");
    left.y += ROW_HEIGHT + 5;
    widget_reminder(frame, left, ACTION_LEAVE, "pause");
    return box;
}

static void draw_gap(const Frame *frame, Vec2 at, const char *label, uint32_t time_ms,
                     uint32_t other_ms)
{
    char gap[TIME_TEXT_SIZE];
    char text[64];
    text_format(text, sizeof text, "%s %s %s", time_trial_gap_text(gap, time_ms, other_ms),
                time_ms == other_ms  ? "level with"
                : time_ms < other_ms ? "ahead of"
                                     : "behind",
                label);
    const TextStyle style = {18, time_ms <= other_ms ? palette.good : palette.danger, .bold = true};
    layout_declare(frame, text_draw_tag_bounds(frame, at, style, text));
    text_draw_tag(frame, at, style, palette.panel, text);
}

void target_times_draw_gaps(const Frame *frame, double top, const TimeTrial *trial,
                            const Scene *scene)
{
    const Progress *progress = &scene->focus.progress;
    if (!run_clock_shows_split(progress))
        return;
    const uint32_t best = scene->focus_is_own ? ghost_split(trial->best, progress) : 0;
    const uint32_t record = ghost_split(trial->record, progress);
    const Vec2 at = {frame->size.x / 2, top + 14};
    if (best > 0)
        draw_gap(frame, at, "◆ best", progress->split_ms, best);
    if (record > 0 && record != best)
        draw_gap(frame, (Vec2){at.x, at.y + (best > 0 ? 32 : 0)}, "★ record", progress->split_ms,
                 record);
}

static void describe_best(char *out, size_t size, const TimeTrial *trial)
{
    const OwnFinish *finish = &trial->finish;
    char gap[TIME_TEXT_SIZE];
    const bool best = finish->best_before_ms == 0 || finish->time_ms < finish->best_before_ms;
    text_copy(out, size, best ? "New best" : "Against your best");
    if (finish->best_before_ms > 0)
        text_append(out, size, "  ",
                    time_trial_gap_text(gap, finish->time_ms, finish->best_before_ms));
    if (trial->best_on_disk && ghost_time(trial->best) == finish->time_ms)
        text_append(out, size, "   ", "✓ Replay saved");
}

void target_times_describe_finish(char *out, size_t size, const TimeTrial *trial, uint32_t par_ms)
{
    const Medal medal = medal_for(trial->finish.time_ms, par_ms);
    char time[TIME_TEXT_SIZE];
    char best[96];
    text_copy(out, size, text_time(time, trial->finish.time_ms));
    if (medal != MEDAL_NONE)
        text_append(out, size, " · ", medal_name(medal));
    describe_best(best, sizeof best, trial);
    text_append(out, size, " · ", best);
}

static void describe_saving(char *out, size_t size, const OwnFinish *finish)
{
    char place[ORDINAL_SIZE];
    if (!finish->answered)
        text_copy(out, size, "Server: not saved yet");
    else if (finish->saved.outcome == SAVE_BEST)
        text_format(out, size, "✓ Saved: %s on the people's all-time board",
                    podium_ordinal(place, finish->saved.place));
    else
        text_format(out, size, "Server: %s", save_outcome_text(finish->saved.outcome));
}

void target_times_draw_finish(const Frame *frame, double top, const TimeTrial *trial,
                              const Board *board, uint32_t heat_place)
{
    const OwnFinish *finish = &trial->finish;
    if (finish->time_ms == 0)
        return;
    const Medal medal = medal_for(finish->time_ms, board->par_ms);
    char heading[TIME_TEXT_SIZE + 48];
    char best[96];
    char saving[128];
    text_time(heading, finish->time_ms);
    if (medal != MEDAL_NONE)
        text_append(heading, sizeof heading, " · ", medal_name(medal));
    if (heat_place > 0) {
        char place[ORDINAL_SIZE];
        text_append(heading, sizeof heading, " · ", podium_ordinal(place, heat_place));
        text_append(heading, sizeof heading, " ", "in heat");
    }
    describe_best(best, sizeof best, trial);
    describe_saving(saving, sizeof saving, finish);
    const double indent = medal == MEDAL_NONE ? 18 : 72;
    const TextStyle small = {14, palette.muted, .max_width = MIDDLE_WIDTH - indent - 12};
    const Vec2 size = {MIDDLE_WIDTH, 61 + text_paragraph_height(frame, small, saving)};
    const Bounds box = widget_panel(frame, (Vec2){frame->size.x / 2, top}, size);
    widget_medal(frame, vec_add(box.min, (Vec2){36, size.y / 2}), 23, medal);
    widget_fitted_text(frame, vec_add(box.min, (Vec2){indent, 19}),
                       (TextStyle){20, palette.ink, .bold = true, .max_width = small.max_width}, 15,
                       heading);
    text_draw(frame, vec_add(box.min, (Vec2){indent, 42}),
              (TextStyle){14, palette.ink, .max_width = small.max_width}, best);
    text_draw_paragraph(frame, vec_add(box.min, (Vec2){indent, 61}), small, saving);
}
