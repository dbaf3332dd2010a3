#include "client/app/hud/cup/gathering_hud.h"

#include "client/app/hud/cup/lobby_panel.h"
#include "client/app/ui/widgets.h"
#include "client/game/rival_teams.h"
#include "client/game/start_line.h"
#include "client/net/session_requests.h"

enum { PROMPT_PITCH = 50, BUTTON_WIDTH = 164 };

static bool in_lobby(const SessionStatus *status)
{
    return status->gathering.lobby && status->round.phase == PHASE_WARMUP;
}

static bool host_can_start(const GatheringHud *hud, const SessionStatus *status)
{
    return hud->host_panel && in_lobby(status) && status->ready;
}

void gathering_hud_update(GatheringHud *hud, Session *session, Scene *scene, bool reduced_motion)
{
    const SessionStatus *status = session_status(session);
    const Gathering *gathering = &status->gathering;
    const double flight_left = (gathering->flight_end - status->tick) * TICK_SECONDS;
    if (status->round.phase != PHASE_COUNTDOWN || flight_left <= 0) {
        hud->flight.flying = false;
    } else if (scene->course && hud->flown != gathering->flight_start && flight_left > 1) {
        hud->flown = gathering->flight_start;
        flight_begin(&hud->flight, scene->course, flight_left);
    }
    if (status->round.phase != PHASE_PODIUM || ceremony_is_on(status))
        hud->vote = (VoteStrip){0};
    if (scene->course) {
        start_line_arrange(scene, &status->round);
        rival_teams_link(scene, &status->standings);
    }
    ceremony_update(&hud->ceremony, session, reduced_motion);
}

bool gathering_hud_event(GatheringHud *hud, Session *session, const SDL_Event *event, Action action)
{
    const SessionStatus *status = session_status(session);
    flight_event(&hud->flight, event);
    uint8_t choice = NO_CHOICE;
    if (ceremony_is_on(status)) {
        ceremony_act(&hud->ceremony, session, action);
    } else if (vote_strip_event(&hud->vote, &status->lobby.vote_status, event, action, &choice)) {
        session_vote(session, choice);
    } else if (in_lobby(status) && action == ACTION_READY && status->ready) {
        session_unready(session);
        return true;
    } else if (action == ACTION_SWITCH_RUN && host_can_start(hud, status)) {
        host_panel_start_heat(hud->host_panel, status->round.room);
        return true;
    }
    return status->round.phase == PHASE_PODIUM;
}

bool gathering_hud_draw_scene(GatheringHud *hud, SceneRenderer *renderer, const Frame *frame,
                              const Session *session, const Scene *scene)
{
    const SessionStatus *status = session_status(session);
    if (status->round.phase == PHASE_WARMUP)
        vote_strip_prepare(&status->lobby);
    hud->emotes = &renderer->render_state.emotes;
    if (hud->ceremony.finish.playing) {
        ceremony_draw_replay(&hud->ceremony, frame, session);
        return false;
    }
    return !flight_draw(&hud->flight, renderer, frame, scene);
}

bool gathering_hud_has_lobby(const GatheringHud *hud, const SessionStatus *status)
{
    const Gathering *gathering = &status->gathering;
    return in_lobby(status) && (hud->host_panel || gathering->total > 1 || gathering->link[0]);
}

double gathering_hud_draw_lobby(const GatheringHud *hud, const Frame *frame, const Session *session)
{
    const HostPanel *host = hud->host_panel;
    return lobby_panel_draw(
        frame, session, host ? &local_server_status(host_panel_server(host))->invitation : NULL);
}

static double draw_prompt(const Frame *frame, double top, Action action, const char *text)
{
    widget_prompt(frame, (Vec2){frame->size.x / 2, top}, action, text);
    return top + PROMPT_PITCH;
}

/* Such as "✓ Ready · waiting for 2 · 25 s". */
static void write_wait(char *text, size_t size, const SessionStatus *status, bool touch)
{
    const Gathering *gathering = &status->gathering;
    char part[32];
    if (status->ready || status->spectator)
        text_copy(text, size, status->ready ? "✓ Ready" : "Lobby");
    else /* on a touch screen, the button before it says "Ready" */
        text_copy(text, size, touch ? "" : "when ready");
    text_format(part, sizeof part, "waiting for %d", gathering->players - gathering->ready);
    if ((status->ready || status->spectator) && gathering->ready < gathering->players)
        text_append(text, size, " · ", part);
    text_format(part, sizeof part, "starts in %.0f s",
                ceil(max_real(status->round.phase_tick - status->tick, 0) * TICK_SECONDS));
    if (!gathering->untimed)
        text_append(text, size, " · ", part);
    else if (!status->ready && !status->spectator)
        text_append(text, size, " · ", "swing about until then");
}

/* What a player who is ready can still do. */
static double draw_buttons(const GatheringHud *hud, const Frame *frame, double top,
                           const SessionStatus *status)
{
    const bool starts = host_can_start(hud, status);
    const double left = frame->size.x / 2 - (starts ? BUTTON_WIDTH + 4 : BUTTON_WIDTH / 2.0);
    Bounds box = {{left, top}, {left + BUTTON_WIDTH, top + BUTTON_HEIGHT}};
    widget_choice(frame, box, ACTION_READY, "Not ready");
    box.min.x += BUTTON_WIDTH + 8;
    box.max.x += BUTTON_WIDTH + 8;
    if (starts)
        widget_choice(frame, box, ACTION_SWITCH_RUN, "Start now");
    return box.max.y + 8;
}

static double draw_wait(const GatheringHud *hud, const Frame *frame, double top,
                        const SessionStatus *status)
{
    char text[96];
    write_wait(text, sizeof text, status, frame->touch);
    top = draw_prompt(frame, top, status->ready || status->spectator ? ACTION_NONE : ACTION_READY,
                      text);
    return status->ready ? draw_buttons(hud, frame, top, status) : top;
}

double gathering_hud_draw_advice(const GatheringHud *hud, const Frame *frame, double top,
                                 const SessionStatus *status)
{
    if (in_lobby(status))
        return draw_wait(hud, frame, top, status);
    if (status->gathering.watching || (status->cup.own.out_in > 0 && !status->cup.over))
        return draw_prompt(frame, top, ACTION_NONE, "You are out · watching until the next cup");
    if (status->round.phase == PHASE_COUNTDOWN && status->tick < status->gathering.flight_end)
        return draw_prompt(frame, top, ACTION_NONE,
                           status->gathering.knockout ? "On your marks · the last drops out"
                                                      : "On your marks");
    return top;
}
