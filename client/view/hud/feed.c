#include "client/view/hud/feed.h"

#include "client/view/gfx/type.h"
#include "shared/base/text.h"

#include <string.h>

static const double seconds_shown = 7;

void feed_add(Feed *feed, double now, Colour colour, const char *text)
{
    memmove(feed->lines + 1, feed->lines, sizeof feed->lines - sizeof *feed->lines);
    feed->lines[0] = (FeedLine){.colour = colour, .until = now + seconds_shown};
    text_copy(feed->lines[0].text, sizeof feed->lines[0].text, text);
}

void feed_draw(const Feed *feed, const Frame *frame, Vec2 corner)
{
    for (int i = 0; i < FEED_LINES && feed->lines[i].until > frame->now; i++) {
        const FeedLine *line = &feed->lines[i];
        const Colour colour = colour_fade(line->colour, line->until - frame->now);
        type_draw(frame, (Vec2){corner.x, corner.y + 10 + 22 * i},
                  (TypeStyle){15, colour, .shadow = true, .max_width = 270}, line->text);
    }
}
