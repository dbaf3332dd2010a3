#include "client/app/hud/gathering_hud.h"

#include "client/app/hud/lobby_panel.h"
#include "client/app/ui/widgets.h"
#include "client/game/start_line.h"

enum { PROMPT_PITCH = 50 };

static bool in_lobby(const SessionStatus *status)
{
    return status->gathering.lobby && status->round.phase == PHASE_WARMUP;
}

static void announce_arrivals(Arrivals *arrivals, const Session *session, Chat *chat, double now)
{
    const Gathering *gathering = &session_status(session)->gathering;
    PlayerInfo names[LISTED_PEOPLE_MAX];
    for (int i = 0; i < gathering->count; i++)
        names[i] = session_player_info(session, gathering->people[i].slot);
    for (ChatLine line = {.sender = SENDER_SERVER};
         arrivals_next(arrivals, gathering, names, line.text);)
        chat_hear(chat, &line, now);
}

void gathering_hud_update(GatheringHud *hud, Session *session, const Scene *scene, Chat *chat,
                          double now, bool reduced_motion)
{
    const SessionStatus *status = session_status(session);
    const Gathering *gathering = &status->gathering;
    announce_arrivals(&hud->arrivals, session, chat, now);
    const double flight_left = (gathering->flight_end - status->tick) * TICK_SECONDS;
    if (status->round.phase != PHASE_COUNTDOWN || flight_left <= 0) {
        hud->flight.flying = false;
    } else if (scene->course && hud->flown != gathering->flight_start && flight_left > 1) {
        hud->flown = gathering->flight_start;
        flight_begin(&hud->flight, scene->course, flight_left);
    }
    if (status->round.phase != PHASE_PODIUM || ceremony_is_on(status))
        hud->vote = (VoteStrip){0};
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
    } else if (in_lobby(status) && action == ACTION_SWITCH_RUN && status->ready && hud->host_panel) {
        host_panel_start_heat(hud->host_panel, status->round.room);
        return true;
    }
    return status->round.phase == PHASE_PODIUM;
}

bool gathering_hud_draw_scene(GatheringHud *hud, SceneRenderer *renderer, const Frame *frame,
                              const Session *session, Scene *scene)
{
    if (hud->ceremony.finish.playing) {
        ceremony_draw_replay(&hud->ceremony, frame, session);
        return false;
    }
    start_line_arrange(scene, &session_status(session)->round);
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

static double draw_wait(const GatheringHud *hud, const Frame *frame, double top,
                        const SessionStatus *status)
{
    const Gathering *gathering = &status->gathering;
    char text[96] = "when ready";
    if (status->ready || status->spectator) {
        text_copy(text, sizeof text, status->ready ? "✓ Ready" : "Lobby");
        char waiting[32];
        text_format(waiting, sizeof waiting, "waiting for %d", gathering->players - gathering->ready);
        if (gathering->ready < gathering->players)
            text_append(text, sizeof text, " · ", waiting);
    }
    char deadline[32];
    text_format(deadline, sizeof deadline, "starts within %.0f s",
                ceil(max_real(status->round.phase_tick - status->tick, 0) * TICK_SECONDS));
    if (!gathering->untimed)
        text_append(text, sizeof text, " · ", deadline);
    else if (!status->ready && !status->spectator)
        text_append(text, sizeof text, " · ", "swing about until then");
    /* A finger needs the button to take its word back. */
    const bool pressable = !status->spectator && (!status->ready || frame->touch);
    top = draw_prompt(frame, top, pressable ? ACTION_READY : ACTION_NONE, text);
    if (hud->host_panel && status->ready && gathering->ready < gathering->players)
        top = draw_prompt(frame, top, ACTION_SWITCH_RUN, "to start without them");
    return top;
}

double gathering_hud_draw_advice(const GatheringHud *hud, const Frame *frame, double top,
                                 const SessionStatus *status)
{
    if (in_lobby(status))
        return draw_wait(hud, frame, top, status);
    if (status->gathering.watching || (status->cup.own.out_in > 0 && !status->cup.over))
        return draw_prompt(frame, top, ACTION_NONE, "You are out · watching until the next cup");
    return top;
}
