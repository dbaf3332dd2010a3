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
    const Vec2 top = {frame->size.x / 2, MARGIN};
    char time[TIME_TEXT_SIZE];
    widget_panel(frame, top, (Vec2){220, 60});
    text_draw(frame, (Vec2){top.x, top.y + 30},
              (TextStyle){34, progress->finished ? palette.good : palette.ink, ALIGN_CENTRE,
                          .bold = true},
              text_time(time, progress->time_ms));
    if (!run_clock_shows_split(progress))
        return;
    char split[48];
    text_format(split, sizeof split, "✓ %u/%u   %s", progress->stage,
                game_stage_count(&scene->course->level), text_time(time, progress->split_ms));
    text_draw(frame, (Vec2){top.x, top.y + 77},
              (TextStyle){18, palette.good, ALIGN_CENTRE, .bold = true, .shadow = true}, split);
}
