#include "client/app/hud/event_feed.h"

#include "client/app/ui/widgets.h"
#include "shared/base/text.h"

#include <string.h>

static const double seconds_shown = 7;

void event_feed_add(EventFeed *feed, double now, Colour colour, const char *text)
{
    memmove(feed->lines + 1, feed->lines, sizeof feed->lines - sizeof *feed->lines);
    feed->lines[0] = (FeedLine){.colour = colour, .until = now + seconds_shown};
    text_copy(feed->lines[0].text, sizeof feed->lines[0].text, text);
}

void event_feed_draw(const EventFeed *feed, const Frame *frame, Vec2 corner)
{
    for (int i = 0; i < FEED_LINES && feed->lines[i].until > frame->now; i++) {
        const FeedLine *line = &feed->lines[i];
        const double opacity = line->until - frame->now;
        const TextStyle style = {14, colour_fade(line->colour, opacity),
                                 .max_width = SIDE_WIDTH - 16};
        const Vec2 at = {corner.x, corner.y + 24 * i};
        const Vec2 size = {text_draw_width(frame, style, line->text) + 16, 21};
        if (!layout_claim(frame, (Bounds){at, vec_add(at, size)}))
            return;
        canvas_panel(frame->canvas, (Bounds){at, vec_add(at, size)}, 6,
                     colour_fade(palette.panel, opacity));
        text_draw(frame, vec_add(at, (Vec2){8, 10}), style, line->text);
    }
}
