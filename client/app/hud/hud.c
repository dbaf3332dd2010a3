#include "client/app/hud/hud.h"

#include "client/app/hud/cup/podium_sheet.h"
#include "client/app/hud/hint.h"
#include "client/app/hud/leaderboards.h"
#include "client/app/hud/menu/team_menu.h"
#include "client/app/hud/room_title.h"
#include "client/app/hud/run_clock.h"
#include "client/app/hud/standings.h"
#include "client/app/hud/target_times.h"
#include "client/app/hud/team_roster.h"
#include "client/app/hud/team_signals.h"
#include "client/app/hud/thumb_controls.h"
#include "client/app/spectate/class_view.h"
#include "client/app/ui/widgets.h"
#include "client/game/crane_hint.h"
#include "client/game/podium.h"

enum {
    PROMPT_TOP = 112,
    COMPACT_PROMPT_TOP = 84,
    FINISH_HEIGHT = 90,
    CLOSING_WARNING = 30,
    FINISH_SECONDS = 8,
    ALERT_SECONDS = 15
};

static const char key_doubt[] = "⚠ This server may not be the one you know";

static double seconds_until(const SessionStatus *status, uint32_t tick)
{
    return (tick - status->tick) * TICK_SECONDS;
}

static int seconds_left(const SessionStatus *status)
{
    return (int)ceil(max_real(seconds_until(status, status->round.phase_tick), 0));
}

static void draw_title(const Hud *hud, const Frame *frame, const SessionStatus *status,
                       const Course *course)
{
    char detail[96];
    room_title_describe(detail, sizeof detail, frame, &status->round);
    char ping[16];
    text_format(ping, sizeof ping, "%.0f ms", status->stats.rtt * 1000);
    if (!hud->alone)
        text_append(detail, sizeof detail, " · ", ping);
    if (layout_is_compact(frame) && status->teams.own.name[0])
        text_copy(detail, sizeof detail, team_roster_names(&status->teams.own).text);
    const Bounds box = room_title_draw(frame, course, detail);
    if (layout_is_compact(frame))
        return;
    widget_reminder(frame, vec_add(box.min, (Vec2){14, 70}), ACTION_LEAVE,
                    hud->from_class ? "class" : "menu");
    if (!hud->alone)
        widget_reminder(frame, vec_add(box.min, (Vec2){128, 70}), ACTION_CHAT, "chat");
}

/* Uses the predicted clock, which runs ahead of the server's message that the heat has begun. */
static void draw_countdown(const Frame *frame, double top, const SessionStatus *status)
{
    if (status->tick >= status->gathering.flight_end)
        widget_countdown(frame, top, seconds_until(status, status->round.heat_start));
}

/* Writes what the player should know or do now, or nothing. Returns the key that does it. */
static Action write_advice(char *text, size_t size, const SessionStatus *status, const Scene *scene)
{
    const Phase phase = status->round.phase;
    const bool playing = scene->focus_is_own;
    const int left = seconds_left(status);
    if (phase == PHASE_WARMUP && status->round.host_starts) {
        text_copy(text, size, "Warm-up · the host will start everybody together");
        return ACTION_NONE;
    }
    if (phase == PHASE_WARMUP && playing && !status->ready) {
        text_format(text, size, "when ready · warm-up ends in %d s", left);
        return ACTION_READY;
    }
    if (phase == PHASE_WARMUP && !scene->has_focus && scene->rival_count == 0) {
        text_copy(text, size, "Warm-up · waiting for players");
    } else if (phase == PHASE_WARMUP) {
        text_format(text, size, "%s · countdown in %d s at most",
                    status->ready ? "Ready" : "Warm-up", left);
    } else if (phase == PHASE_OPEN && playing && scene->focus.progress.finished) {
        text_copy(text, size, "to go again");
        return ACTION_RESTART;
    } else if (phase != PHASE_OPEN && playing && !status->round.entrant) {
        text_copy(text, size, "Practising until the next heat");
    } else if (phase == PHASE_HEAT && left <= CLOSING_WARNING) {
        text_format(text, size, "The heat closes in %d s", left);
    }
    return ACTION_NONE;
}

static double draw_team_prompt(const Frame *frame, double top, const TeamStatus *team)
{
    const double middle = frame->size.x / 2;
    if (frame->touch)
        widget_button(frame, (Bounds){{middle - 80, top}, {middle + 80, top + BUTTON_HEIGHT}},
                      ACTION_READY, team->name[0] ? "Find partners" : "Find a team");
    else
        widget_prompt(frame, (Vec2){middle, top}, ACTION_READY,
                      team->name[0] ? "to find partners" : "to find a team");
    return top + BUTTON_HEIGHT + 8;
}

/* Returns the y at which the next panel can start. */
static double draw_advice(const Hud *hud, const Frame *frame, double top,
                          const SessionStatus *status, const Scene *scene)
{
    if (team_menu_is_needed(status))
        return draw_team_prompt(frame, top, &status->teams.own);
    const double below = gathering_hud_draw_advice(&hud->gathering, frame, top, status);
    if (below > top)
        return below;
    char text[96] = "";
    const Action action = write_advice(text, sizeof text, status, scene);
    if (!text[0])
        return top;
    widget_prompt(frame, (Vec2){frame->size.x / 2, top}, action, text);
    return top + 50;
}

static bool wants_controls(const SessionStatus *status, const Scene *scene)
{
    const Phase phase = status->round.phase;
    return phase == PHASE_WARMUP || phase == PHASE_COUNTDOWN ||
           (phase == PHASE_OPEN && scene->focus.progress.time_ms < 6000);
}

static Bounds draw_footer(const Hud *hud, const Frame *frame, Bounds foot,
                          const SessionStatus *status, const Scene *scene)
{
    const Phase phase = status->round.phase;
    const char *hint = hint_for(scene);
    if (hint[0] && (phase == PHASE_OPEN || phase == PHASE_HEAT))
        return hint_draw(frame, foot, hint, scene_seats(scene) > 1);
    const Help help =
        game_renderer_for(scene->course)->help(&scene->course->level, scene->focus_seat);
    const bool learnt = hud->learnt[scene->course->level.kit];
    return !learnt && wants_controls(status, scene) ? widget_controls(frame, foot, help.items)
                                                    : foot;
}

static void draw_watchers(const Frame *frame, const Session *session, Vec2 at)
{
    const Standings *standings = &session_status(session)->standings;
    char names[WATCHERS_MAX * (NAME_SIZE + 2)] = "";
    for (int i = 0; i < standings->watcher_count && i < WATCHERS_MAX; i++)
        text_append(names, sizeof names, ", ",
                    isolated(session_player_info(session, standings->watchers[i]).name).text);
    char text[sizeof names + 32];
    text_format(text, sizeof text, "%d watching: %s", standings->watcher_count, names);
    text_draw(frame, at, (TextStyle){14, palette.ink, .shadow = true, .max_width = SIDE_WIDTH},
              text);
}

static void draw_finish(const Frame *frame, double top, const SessionStatus *status,
                        const TimeTrial *trial)
{
    target_times_draw_finish(
        frame, top, trial, &status->board,
        podium_own_place(&status->round, &status->standings, trial->finish.start));
}

/* A short window has no room for the player's own finish above the sheet. */
static void draw_podium(Hud *hud, const Frame *frame, const Session *session,
                        const TimeTrial *trial)
{
    const SessionStatus *status = session_status(session);
    const double top = layout_is_narrow(frame) ? BELOW_BUTTONS : MARGIN / 2.0;
    const bool low = layout_is_short(frame), ceremony = ceremony_is_on(status);
    const double ceiling = low ? BELOW_BUTTONS : top + FINISH_HEIGHT;
    if (ceremony)
        ceremony_draw(&hud->gathering.ceremony, frame, session, hud->gathering.emotes, ceiling,
                      seconds_left(status));
    else
        podium_sheet_draw(frame, session, hud->gathering.emotes, &hud->gathering.vote, ceiling,
                          seconds_left(status));
    if (status->silence > 0)
        hud_draw_silence(frame, top, status->silence);
    else if (trial->finish.start == status->round.heat_start && !low && !ceremony)
        draw_finish(frame, top, status, trial);
}

/* The result stays up while the player is at that finish, or for a while as they watch others. */
static bool shows_finish(const OwnFinish *finish, const Scene *scene, double now)
{
    if (!scene->focus_is_own)
        return now < finish->at + FINISH_SECONDS;
    return scene->focus.progress.finished && scene->focus.progress.time_ms == finish->time_ms;
}

static Bounds draw_targets(const Hud *hud, const Frame *frame, Vec2 top,
                           const SessionStatus *status, const TimeTrial *trial)
{
    return status->spectator
               ? target_times_draw_record(frame, top, &status->board)
               : target_times_draw(frame, top, trial, &status->board, !hud->ghosts_hidden);
}

/* Returns the y at which the panels in the middle can start. */
static double draw_sides(const Hud *hud, const Frame *frame, const Session *session,
                         const Scene *scene, const TimeTrial *trial)
{
    const SessionStatus *status = session_status(session);
    draw_title(hud, frame, status, scene->course);
    const double inset = MARGIN + SIDE_WIDTH / 2.0;
    const RoomView room = session_room_view(session);
    const double listed = gathering_hud_has_lobby(&hud->gathering, status)
                              ? gathering_hud_draw_lobby(&hud->gathering, frame, session)
                              : standings_draw(frame, &room, scene, &hud->gaps);
    const double right = team_signals_draw_buttons(frame, listed, status);
    if (layout_is_narrow(frame))
        return max_real(right, BELOW_BUTTONS + 76);
    if (layout_is_compact(frame))
        return COMPACT_PROMPT_TOP;
    double left = MARGIN + TITLE_HEIGHT + 8;
    const bool crane = kit_game(scene->course->level.kit) == GAME_CRANE;
    left = team_roster_draw(frame, (Vec2){inset, left}, status, crane);
    /* In a heat, the rivals matter and the targets do not. */
    const bool targets = status->round.phase != PHASE_HEAT;
    if (targets && !game_renderer_for(scene->course)->works_at_left)
        left = draw_targets(hud, frame, (Vec2){inset, left}, status, trial).max.y + 8;
    else if (targets && !hud->net_graph_open)
        draw_targets(hud, frame, (Vec2){frame->size.x - inset, right}, status, trial);
    if (status->standings.watcher_count > 0) {
        draw_watchers(frame, session, (Vec2){MARGIN + 4, left + 6});
        left += 20;
    }
    event_feed_draw(&hud->feed, frame, (Vec2){MARGIN, left});
    return PROMPT_TOP;
}

double hud_draw_silence(const Frame *frame, double top, double seconds)
{
    if (seconds <= 0)
        return top;
    char heading[48];
    char detail[128];
    text_format(heading, sizeof heading, "Reconnecting… %.0f s", floor(seconds));
    text_format(detail, sizeof detail, "The server is not answering. It keeps your place for %d s.",
                (int)AWAY_SECONDS);
    return widget_alert(frame, (Vec2){frame->size.x / 2, top}, heading, detail).max.y + 8;
}

/* A warning about the server's key is explained at first, and its heading stays for the whole
 * session. Returns the y at which the next panel can start. */
static double draw_alerts(const Hud *hud, const Frame *frame, double top, const Error *warning)
{
    const double middle = frame->size.x / 2;
    const char *detail = frame->now < hud->entered_at + ALERT_SECONDS ? warning->text : "";
    if (warning->text[0])
        top = widget_alert(frame, (Vec2){middle, top}, key_doubt, detail).max.y + 8;
    if (frame->now < hud->error_until)
        top =
            widget_alert(frame, (Vec2){middle, top}, "⚠ Replay trouble", hud->error.text).max.y + 8;
    return top;
}

/* Returns the y at which the next panel can start. */
static double draw_missed_checkpoint(Hud *hud, const Frame *frame, double top, const Scene *scene)
{
    if (!scene->focus_is_own)
        return top;
    const Level *level = &scene->course->level;
    const uint32_t number =
        missed_checkpoint_update(&hud->missed, &scene->focus, scene->focus_seat, level, frame->now);
    if (number == 0)
        return top;
    char heading[64];
    text_format(heading, sizeof heading, "You missed checkpoint %u of %u", number,
                game_stage_count(level));
    top = widget_alert(frame, (Vec2){frame->size.x / 2, top}, heading,
                       "The finish counts only after all of them.")
              .max.y +
          8;
    widget_prompt(frame, (Vec2){frame->size.x / 2, top}, ACTION_RESPAWN, "to go back");
    return top + 50;
}

static void draw_play(Hud *hud, const Frame *frame, const Session *session, const Scene *scene,
                      const TimeTrial *trial)
{
    const SessionStatus *status = session_status(session);
    const Phase phase = status->round.phase;
    double top = draw_sides(hud, frame, session, scene, trial);
    top = team_roster_draw_dropped(frame, top, status);
    top = draw_alerts(hud, frame, top, &status->warning);
    top = draw_missed_checkpoint(hud, frame, top, scene);
    top = draw_advice(hud, frame, top, status, scene);
    /* It comes and goes with a bad link, and must not move a button from under a finger. */
    top = hud_draw_silence(frame, top, status->silence);
    if (scene->has_focus) {
        run_clock_draw(frame, scene);
        target_times_draw_gaps(frame, top, trial, scene);
    }
    if (shows_finish(&trial->finish, scene, frame->now))
        draw_finish(frame, team_roster_draw_names(frame, top, &status->teams.own), status, trial);
    if (phase == PHASE_COUNTDOWN || phase == PHASE_HEAT)
        draw_countdown(frame, top, status);
}

/* Only what can be done now gets a button. */
static void draw_toolbar(const Hud *hud, const Frame *frame, const SessionStatus *status,
                         const Scene *scene)
{
    Tool tools[5] = {{ACTION_LEAVE, hud->from_class && !frame->touch ? "Class" : NULL},
                     {.action = ACTION_CHAT}};
    const Phase phase = status->round.phase;
    const bool playing = scene->focus_is_own;
    if (phase != PHASE_PODIUM && playing) {
        const Level *level = &scene->course->level;
        Tool *next = &tools[2];
        if (kit_game(level->kit) == GAME_RACE)
            next++->action = ACTION_RESPAWN;
        else if (crane_has_coach(level))
            next++->action = ACTION_COACH;
        if (phase == PHASE_OPEN || phase == PHASE_WARMUP || !status->round.entrant)
            next->action = ACTION_RESTART;
    } else if (phase != PHASE_PODIUM) {
        tools[2].action = ACTION_SWITCH_RUN;
        tools[3].action = class_view_is_offered(status, scene) ? ACTION_CLASS : ACTION_LEADER;
    }
    /* Without a touch screen, only the first two would be shown. */
    for (int i = 1; hud->alone && i < 4; i++)
        tools[i] = frame->touch ? tools[i + 1] : (Tool){0};
    widget_toolbar(frame, tools);
}

void hud_act(Hud *hud, Action action)
{
    hud->boards_open ^= action == ACTION_BOARDS;
    hud->net_graph_open ^= action == ACTION_NET_GRAPH;
    hud->ghosts_hidden ^= action == ACTION_GHOSTS;
}

void hud_report(Hud *hud, const Error *error, double now)
{
    hud->error = *error;
    hud->error_until = now + ALERT_SECONDS;
}

Bounds hud_draw(Hud *hud, const Frame *frame, Bounds foot, const Session *session,
                const Scene *scene, const TimeTrial *trial)
{
    const SessionStatus *status = session_status(session);
    const bool podium = status->round.phase == PHASE_PODIUM;
    if (hud->entered_at == 0 && !podium)
        hud->entered_at = frame->now;
    hud->learnt[scene->course->level.kit] |=
        ghost_time(trial->best) > 0 && level_seats(&scene->course->level) == 1;
    if (hud->boards_open) {
        leaderboards_draw(frame, &status->board, scene->course->title,
                          session_player_info(session, status->slot).name);
        return foot;
    }
    if (!podium && scene->focus_is_own) {
        thumb_controls_draw(frame, scene->course, scene->focus_seat);
        foot = draw_footer(hud, frame, foot, status, scene);
    }
    if (!podium)
        draw_play(hud, frame, session, scene, trial);
    else
        draw_podium(hud, frame, session, trial);
    if (layout_is_compact(frame))
        draw_toolbar(hud, frame, status, scene);
    if (hud->net_graph_open)
        net_graph_draw(&hud->net_graph, frame);
    if (podium && status->warning.text[0])
        widget_alert(frame, (Vec2){frame->size.x / 2, frame->size.y - MARGIN - 40}, key_doubt, "");
    return foot;
}
