#include "client/app/hud/playback/broadcast_hud.h"

#include "client/app/hud/playback/timeline.h"
#include "client/app/hud/rival_markers.h"
#include "client/app/hud/room_title.h"
#include "client/app/hud/run_clock.h"
#include "client/app/hud/standings.h"
#include "client/app/spectate/spectator_hud.h"

#include <ctype.h>

enum { NOTICE_SECONDS = 6, SPACING = 8, SENTENCE_SIZE = 600 };

/* One lost request is not worth an alarm. */
static const double trouble_shown_after = 1.5;

static void write_sentence(char *out, size_t size, const char *text, const char *more)
{
    text_format(out, size, "%s.%s", text, more);
    out[0] = (char)toupper((unsigned char)out[0]);
}

static void describe_trouble(char out[SENTENCE_SIZE], const Error *trouble)
{
    write_sentence(out, SENTENCE_SIZE, trouble->text,
                   trouble->code == ERROR_UNSUPPORTED ? "" : " Hawser keeps trying.");
}

static const char *trouble_heading(const Error *trouble)
{
    return trouble->code == ERROR_NOT_FOUND || trouble->code == ERROR_REFUSED ? "Off air"
                                                                              : "No signal";
}

void broadcast_hud_notify(BroadcastHud *hud, const char *text, double now)
{
    text_copy(hud->notice, sizeof hud->notice, text);
    hud->notice_until = now + NOTICE_SECONDS;
}

static const char *mishap_word(const FollowerStatus *status)
{
    return status->game == GAME_CRANE ? "strike" : "fall";
}

static void describe_phase(char *text, size_t size, const FollowerStatus *status)
{
    const Phase phase = status->round.phase;
    text[0] = '\0';
    if (status->searching)
        text_format(text, size, "Looking for the last %s", mishap_word(status));
    else if (status->quiet)
        text_copy(text, size, "Waiting for the broadcast to go on");
    else if (phase == PHASE_WARMUP)
        text_copy(text, size, "Warm-up");
    else if (phase == PHASE_PODIUM && status->round.cup_size == 1)
        text_copy(text, size, "The heat is over");
    else if (phase == PHASE_PODIUM)
        text_format(text, size, "Heat %d of %d is over", status->round.heat,
                    status->round.cup_size);
}

static void draw_messages(const BroadcastHud *hud, const Frame *frame, const FollowerStatus *status,
                          const Scene *scene, double top)
{
    Vec2 at = {frame->size.x / 2, top};
    char text[SENTENCE_SIZE];
    if (status->trouble.text[0] && frame->now > status->trouble_since + trouble_shown_after) {
        describe_trouble(text, &status->trouble);
        widget_alert(frame, at, trouble_heading(&status->trouble), text);
        return;
    }
    if (frame->now < hud->notice_until) {
        const TextStyle style = {15, palette.ink, ALIGN_CENTRE, .max_width = MIDDLE_WIDTH - 36};
        const Vec2 size = {MIDDLE_WIDTH, 22 + text_paragraph_height(frame, style, hud->notice)};
        widget_panel(frame, at, size);
        text_draw_paragraph(frame, (Vec2){at.x, at.y + 21}, style, hud->notice);
        return;
    }
    describe_phase(text, sizeof text, status);
    if (text[0])
        widget_prompt(frame, at, ACTION_NONE, text);
    else if (status->round.phase == PHASE_COUNTDOWN || status->round.phase == PHASE_HEAT)
        widget_countdown(frame, top, (status->round.heat_start - scene->tick) * TICK_SECONDS);
}

static void draw_timeline(const Frame *frame, Bounds box, const FollowerStatus *status,
                          const Spectator *spectator)
{
    const double length = max_real(status->newest - status->oldest, 1);
    const unsigned behind = (unsigned)clamp(status->newest - status->position, 0, 1e6);
    const bool live = status->live && !status->trouble.text[0];
    char state[48] = "● LIVE", detail[160], delay[32];
    if (!live)
        text_format(state, sizeof state, "%s  −%u:%02u", status->paused ? "❚❚" : "▶", behind / 60,
                    behind % 60);
    spectator_hud_describe(detail, sizeof detail, spectator);
    text_format(delay, sizeof delay, "delayed by %u s", status->delay_seconds);
    if (status->delay_seconds > 0)
        text_append(detail, sizeof detail, " · ", delay);
    if (status->standings.ranked > status->on_air && status->on_air > 0)
        text_append(detail, sizeof detail, " · ", "leaders only");
    const double share = status->live ? 1 : (status->position - status->oldest) / length;
    timeline_draw(frame, box,
                  &(Timeline){clamp(share, 0, 1), state, detail,
                              .state_colour = live ? palette.good : palette.ink});
}

/* Returns their upper edge. */
static double draw_controls(const Frame *frame, Bounds timeline, const FollowerStatus *status)
{
    const bool crane = status->game == GAME_CRANE;
    if (frame->touch) {
        const Tool tools[] = {{ACTION_RESPAWN, crane ? "◀ Strike" : "◀ Fall"},
                              {ACTION_LEFT, "−5 s"},
                              {ACTION_JUMP, status->paused ? "Play" : "Pause"},
                              {ACTION_RIGHT, "+5 s"},
                              {ACTION_READY, "Live"}};
        return timeline_draw_buttons(frame, timeline, tools, COUNT_OF(tools));
    }
    const ControlHelp keys[] = {{{ACTION_JUMP}, status->paused ? "play" : "pause"},
                                {{ACTION_LEFT, ACTION_RIGHT}, "seek"},
                                {{ACTION_RESPAWN}, crane ? "last strike" : "last fall"},
                                {{ACTION_READY}, "live"},
                                {{ACTION_SWITCH_RUN}, "next run"},
                                {{ACTION_LEADER}, "leader"},
                                {{ACTION_NONE}, NULL}};
    const Bounds above = {{timeline.min.x, 0}, {timeline.max.x, timeline.min.y - SPACING}};
    return widget_controls(frame, above, keys).max.y;
}

void broadcast_hud_draw(BroadcastHud *hud, const Frame *frame, const FollowerStatus *status,
                        Spectator *spectator)
{
    const Scene *scene = spectator->scene;
    const bool compact = layout_is_compact(frame);
    char detail[96];
    room_title_describe(detail, sizeof detail, frame, &status->round);
    const Bounds title = room_title_draw(frame, scene->course, detail);
    if (compact)
        widget_toolbar(frame,
                       (const Tool[]){{ACTION_LEAVE, "Leave"}, {ACTION_SWITCH_RUN, "Next"}, {0}});
    else
        widget_reminder(frame, vec_add(title.min, (Vec2){14, 70}), ACTION_LEAVE, "leave");
    const double listed = standings_draw(frame, &spectator->room, scene, &hud->gaps);
    if (scene->has_focus)
        run_clock_draw(frame, scene);

    hud->timeline = timeline_bounds(frame, scene);
    draw_timeline(frame, hud->timeline, status, spectator);
    Bounds foot = {{hud->timeline.min.x, 0}, hud->timeline.max};
    foot.max.y = hud->timeline.min.y;
    if (frame->touch || frame->now < spectator->help_until)
        foot.max.y = draw_controls(frame, hud->timeline, status);
    spectator_hud_draw_map(spectator, frame, foot);

    const double top = layout_is_narrow(frame) ? max_real(listed, BELOW_BUTTONS + 76)
                       : compact               ? BELOW_BUTTONS + 24
                                               : 116;
    draw_messages(hud, frame, status, scene, top);
    rival_markers_draw(frame, spectator->renderer, scene);
}

void broadcast_hud_draw_wait(const Frame *frame, const FollowerStatus *status, const char *site)
{
    char text[SENTENCE_SIZE];
    if (status->trouble.text[0]) {
        describe_trouble(text, &status->trouble);
        widget_notice(frame, palette.danger, trouble_heading(&status->trouble), text, "leave");
    } else if (status->quiet) {
        text_copy(text, sizeof text, "The room has sent nothing so far.");
        if (status->delay_seconds > 0)
            text_format(text, sizeof text,
                        "The host delays the broadcast by %u s, so it begins after that.",
                        status->delay_seconds);
        widget_notice(frame, palette.accent, "Nothing to show yet", text, "leave");
    } else {
        widget_notice(frame, palette.accent, "Tuning in", site, "cancel");
    }
}
