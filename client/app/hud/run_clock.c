#include "client/app/hud/run_clock.h"

#include "client/app/ui/widgets.h"

bool run_clock_shows_split(const Progress *progress)
{
    return progress->stage > 0 && !progress->finished &&
           progress->time_ms <= progress->split_ms + 3000;
}

void run_clock_draw(const Frame *frame, const Scene *scene)
{
    const Progress *progress = &scene->focus.progress;
    const bool compact = layout_is_compact(frame);
    const Vec2 size = compact ? (Vec2){132, BUTTON_HEIGHT} : (Vec2){220, 60};
    const double at_right = frame->size.x - COMPACT_MARGIN - size.x / 2;
    const Vec2 top = {layout_is_narrow(frame) ? at_right : frame->size.x / 2,
                      compact ? COMPACT_MARGIN : MARGIN};
    char time[TIME_TEXT_SIZE];
    widget_panel(frame, top, size);
    text_draw(frame, (Vec2){top.x, top.y + size.y / 2},
              (TextStyle){compact ? 22 : 34, progress->finished ? palette.good : palette.ink,
                          ALIGN_CENTRE, .bold = true},
              text_time(time, progress->time_ms));
    if (!run_clock_shows_split(progress))
        return;
    char split[48];
    text_format(split, sizeof split, "✓ %u/%u   %s", progress->stage,
                game_stage_count(&scene->course->level), text_time(time, progress->split_ms));
    const Vec2 below = {top.x, top.y + size.y + (compact ? 14 : 17)};
    text_draw(
        frame, layout_is_narrow(frame) ? (Vec2){100, BELOW_BUTTONS + 60} : below,
        (TextStyle){compact ? 15 : 18, palette.good, ALIGN_CENTRE, .bold = true, .shadow = true},
        split);
}
