#include "client/app/hud/playback/replay_controls.h"

#include "client/app/hud/playback/input_lamps.h"
#include "client/app/hud/playback/timeline.h"
#include "client/app/hud/run_clock.h"
#include "client/game/course_info.h"
#include "shared/base/memory.h"
#include "shared/platform/user.h"

#include <stdlib.h>

enum { LINE_HEIGHT = 30 };

static void draw_timeline(const Frame *frame, Bounds box, const Playback *playback)
{
    const double ticks = max_real(playback->end.ticks, 1);
    double marks[CHECKPOINTS_MAX];
    for (uint32_t i = 0; i < playback->end.stage; i++)
        marks[i] = playback->stage_ticks[i] / ticks;
    char state[48], detail[48];
    const int factor = 1 << abs(playback->speed_step);
    text_format(state, sizeof state, "%s  %s%d×", playback->paused ? "❚❚" : "▶",
                playback->speed_step < 0 ? "1/" : "", factor);
    text_format(detail, sizeof detail, "tick %.0f of %u", floor(playback->tick),
                playback->end.ticks);
    timeline_draw(frame, box,
                  &(Timeline){playback->tick / ticks, state, detail, palette.ink, marks,
                              (int)playback->end.stage});
}

static void describe_authors(char *out, size_t size, const Replay *replay)
{
    out[0] = '\0';
    for (int seat = 0; seat < level_seats(&replay->course->level); seat++) {
        const Author *author = &replay->authors[seat];
        text_append(out, size, " + ", author->name[0] ? isolated(author->name).text : "Unsigned");
        text_append(out, size, "", author->bot ? " (bot)" : "");
    }
}

static void describe_origin(char *out, size_t size, const Playback *playback)
{
    char text[TIME_TEXT_SIZE];
    text_copy(out, size,
              playback->end.finished ? text_time(text, playback->end.time_ms) : "unfinished");
    char date[DATE_TEXT_SIZE];
    if (user_local_date(date, playback->replay->authors[0].date)[0])
        text_append(out, size, " · ", date);
}

/* Returns its lower edge. */
static double draw_label(const Frame *frame, Vec2 corner, const Playback *playback,
                         const char *warning)
{
    const Course *course = playback->replay->course;
    const double width = layout_side_width(frame) - 28;
    const TextStyle small = {14, palette.muted, .max_width = width};
    const double height = 110 + (warning[0] ? text_paragraph_height(frame, small, warning) : 0);
    const Bounds box = widget_panel(frame, (Vec2){corner.x + width / 2 + 14, corner.y},
                                    (Vec2){width + 28, height});
    const double x = box.min.x + 14;
    text_draw(frame, (Vec2){x, corner.y + 20},
              (TextStyle){19, palette.ink, .bold = true, .max_width = width},
              course_info_title(course));
    char text[2 * AUTHORS_TEXT_SIZE];
    describe_authors(text, sizeof text, playback->replay);
    text_draw(frame, (Vec2){x, corner.y + 45}, (TextStyle){16, palette.accent, .max_width = width},
              text);
    describe_origin(text, sizeof text, playback);
    text_draw(frame, (Vec2){x, corner.y + 67}, small, text);
    text_draw(frame, (Vec2){x, corner.y + 90},
              (TextStyle){14, warning[0] ? palette.danger : palette.good, .bold = true},
              warning[0] ? "✗ Does not verify" : "✓ Verified");
    text_draw_paragraph(frame, (Vec2){x, corner.y + 111}, small, warning);
    return box.max.y;
}

static void draw_keys(const Frame *frame)
{
    static const ControlHelp keys[] = {
        {{ACTION_JUMP}, "pause"},
        {{ACTION_LEFT, ACTION_RIGHT}, "seek"},
        {{ACTION_STEP_BACK, ACTION_STEP_ON}, "step"},
        {{ACTION_REEL_OUT, ACTION_REEL_IN}, "speed"},
    };
    const int count = COUNT_OF(keys);
    double column = 34;
    for (int i = 0; i < 2 * count; i++)
        column = max_real(column, widget_key_width(frame, keys[i / 2].actions[i % 2]) + 5);
    const Vec2 size = {76 + 2 * column, 14 + LINE_HEIGHT * count};
    const Bounds box =
        widget_panel(frame, (Vec2){frame->size.x - MARGIN - size.x / 2, MARGIN}, size);
    for (int i = 0; i < count; i++) {
        const Vec2 left = {box.min.x + 12, box.min.y + 21 + LINE_HEIGHT * i};
        widget_key(frame, left, keys[i].actions[0]);
        widget_key(frame, (Vec2){left.x + column, left.y}, keys[i].actions[1]);
        text_draw(frame, (Vec2){left.x + 2 * column + 6, left.y},
                  (TextStyle){.size = 15, .colour = palette.ink}, keys[i].meaning);
    }
}

static void draw_buttons(const Frame *frame, Bounds timeline, const Playback *playback)
{
    const Tool tools[] = {{ACTION_REEL_OUT, "Slower"},
                          {ACTION_STEP_BACK, "◀"},
                          {ACTION_JUMP, playback->paused ? "Play" : "Pause"},
                          {ACTION_STEP_ON, "▶"},
                          {ACTION_REEL_IN, "Faster"}};
    timeline_draw_buttons(frame, timeline, tools, COUNT_OF(tools));
}

Bounds replay_controls_draw(const Frame *frame, const Playback *playback, const Scene *scene,
                            const char *warning)
{
    const Bounds timeline = timeline_bounds(frame, scene);
    if (layout_is_compact(frame)) {
        widget_toolbar(frame,
                       (const Tool[]){{ACTION_LEAVE, "Leave"}, {.action = ACTION_RESTART}, {0}});
        const bool narrow = layout_is_narrow(frame);
        const Vec2 corner = {frame->size.x - COMPACT_MARGIN - layout_side_width(frame),
                             narrow ? BELOW_BUTTONS : COMPACT_MARGIN};
        draw_label(frame, corner, playback, warning);
        if (!narrow)
            input_lamps_draw(frame, scene, (Vec2){COMPACT_MARGIN, BELOW_BUTTONS});
    } else {
        const double below = draw_label(frame, (Vec2){MARGIN, MARGIN}, playback, warning);
        input_lamps_draw(frame, scene, (Vec2){MARGIN, below + 8});
        draw_keys(frame);
    }
    run_clock_draw(frame, scene);
    draw_timeline(frame, timeline, playback);
    if (frame->touch)
        draw_buttons(frame, timeline, playback);
    return timeline;
}
