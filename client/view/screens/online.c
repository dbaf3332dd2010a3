#include "client/view/screens/online.h"

#include "client/view/hud/chat.h"
#include "client/view/hud/hud.h"
#include "client/view/hud/room_menu.h"
#include "client/view/hud/widgets.h"
#include "client/view/screens/failure.h"
#include "client/view/screens/host_lobby.h"
#include "client/view/spectate/overlay.h"
#include "client/view/stage.h"
#include "shared/base/memory.h"

#include <stdlib.h>

typedef struct {
    Screen screen;
    Session *session;
    Helm *helm;
    KeptVisit kept;
    bool arrived, left;
    Controls controls;
    Vec2 pointer;      /* in the world */
    double now;        /* of the latest update */
    double asked_at;   /* when the session last wanted an input */
    double touched_at; /* when a key or a button was last pressed */
    Stage stage;
    Scene scene;
    Chase chase;
    Hud hud;
    Spectator spectator;
    Chat chat;
    RoomMenu room_menu;
} Online;

static Vec2 aim_from(const Online *online, const RunState *state, const Course *course)
{
    return vec_sub(online->pointer, game_pose(state, &course->level).pos);
}

static Input next_input(void *context, const RunState *state, const Course *course)
{
    Online *online = context;
    online->asked_at = online->now;
    const Input input = controls_take(&online->controls, aim_from(online, state, course));
    chase_enter(&online->chase, course);
    recorder_add(&online->chase.recorder, state->progress.ticks, input);
    return input;
}

/* A server that others play on outlasts its host's stay. NULL if this is not one. */
static Screen *return_to_lobby(Online *online, const Error *trouble)
{
    Helm *helm = online->helm;
    if (!helm || !helm_is_public(helm))
        return NULL;
    online->helm = online->room_menu.helm = NULL;
    room_menu_close(&online->room_menu);
    online->left = true;
    return host_lobby_screen(helm, online->kept.visit.session.password, trouble);
}

static void leave(Online *online, App *app)
{
    Screen *lobby = return_to_lobby(online, &(Error){0});
    if (lobby)
        app_show(app, lobby);
    else
        app_leave(app);
}

static Screen *explain(Online *online, App *app, FarewellCause cause, const Error *reason)
{
    Screen *lobby = return_to_lobby(online, reason);
    return lobby ? lobby : failure_screen(app, &online->kept.visit, cause, reason);
}

static void take_typing(Online *online, const SDL_Event *event)
{
    const char *line = chat_event(&online->chat, event);
    Error error;
    if (line && !session_say(online->session, line, &error)) {
        ChatLine refusal = {.voice = VOICE_SERVER};
        text_copy(refusal.text, sizeof refusal.text, error.text);
        chat_hear(&online->chat, &refusal, online->now);
    }
}

static void take_play(Online *online, const SDL_Event *event)
{
    const Action action = controls_event(&online->controls, event);
    if (action == ACTION_CHAT)
        chat_open(&online->chat);
    else if (action == ACTION_LEAVE)
        room_menu_open(&online->room_menu, online->now);
    if (online->chat.open || online->room_menu.open)
        controls_release(&online->controls);
    stage_act(&online->stage, action);
    hud_act(&online->hud, action);
    spectator_event(&online->spectator, event, action);
    if (action == ACTION_READY)
        session_ready(online->session);
    else if (action == ACTION_RESTART)
        session_restart(online->session);
}

/* The controls still listen, or a key let go during a download would stay down. */
static void take_waiting(Online *online, App *app, const SDL_Event *event)
{
    if (controls_event(&online->controls, event) == ACTION_LEAVE)
        leave(online, app);
}

static void take_choosing(Online *online, App *app, const SDL_Event *event)
{
    const Action action = room_menu_event(&online->room_menu, event);
    if (action == ACTION_LEAVE)
        leave(online, app);
    else
        hud_act(&online->hud, action);
}

static void take_event(Screen *screen, App *app, const SDL_Event *event)
{
    Online *online = (Online *)screen;
    if (key_is_press(event) || pad_touched(event) != PAD_NONE)
        online->touched_at = online->now;
    if (online->chat.open)
        take_typing(online, event);
    else if (!online->room_menu.open && !online->scene.course)
        take_waiting(online, app, event);
    else if (!online->room_menu.open)
        take_play(online, event);
    else
        take_choosing(online, app, event);
    field_allow_typing(online->chat.open);
}

static void announce(Online *online, const Result *result)
{
    const bool own = result->who.slot == session_status(online->session)->slot;
    char time[TIME_TEXT_SIZE];
    char text[96];
    text_format(text, sizeof text, "⚑ %s  %s", text_time(time, result->time_ms), result->who.name);
    feed_add(&online->hud.feed, online->now, own ? palette.accent : palette.ink, text);
    if (own && online->chase.course)
        chase_finish(&online->chase, result, online->now);
}

static void take_news(Online *online)
{
    Chase *chase = &online->chase;
    for (SessionEvent event; session_poll(online->session, &event);) {
        if (event.kind == EVENT_RESULT)
            announce(online, &event.result);
        else if (event.kind == EVENT_CHAT)
            chat_hear(&online->chat, &event.chat, online->now);
        else if (event.kind == EVENT_SAVED && chase->course)
            chase_hear_saved(chase, &event.saved);
    }
    session_scene(online->session, &online->scene);
    if (online->scene.course) {
        chase_enter(chase, online->scene.course);
        chase_offer(chase, session_replay(online->session, PARCEL_BEST),
                    session_replay(online->session, PARCEL_RECORD));
    }
    if (chase->trouble.text[0])
        hud_report(&online->hud, &chase->trouble, online->now);
    chase->trouble.text[0] = '\0';
}

static void arrive(Online *online, App *app)
{
    const Visit *visit = &online->kept.visit;
    online->arrived = true;
    if (!online->helm)
        profile_note_server(app_profile(app), visit->session.address);
    if (visit->for_boards)
        hud_act(&online->hud, ACTION_BOARDS);
}

/* Any press shows that the player is there, and so for a while does reading what it opened. */
static void show_presence(Online *online)
{
    const bool reading = online->chat.open || online->room_menu.open || online->hud.boards_open;
    if (online->touched_at > 0 &&
        online->now <= online->touched_at + (reading ? OPEN_MENU_SECONDS : 0))
        session_show_presence(online->session);
}

static void update(Screen *screen, App *app, double now)
{
    Online *online = (Online *)screen;
    if (online->left)
        return;
    show_presence(online);
    online->now = now;
    online->pointer = stage_point(&online->stage, app_pointer(app));
    session_update(online->session, now);
    if (now - online->asked_at > 0.25)
        controls_forget_taps(&online->controls);
    take_news(online);
    spectator_update(&online->spectator, &online->controls, now);
    if (online->room_menu.open)
        room_menu_update(&online->room_menu, now);

    const SessionStatus *status = session_status(online->session);
    gaps_record(&online->hud.gaps, &online->scene, &status->round);
    net_graph_record(&online->hud.net_graph, &status->stats, now);
    if (status->state == SESSION_JOINED && !online->arrived)
        arrive(online, app);
    Error error;
    if (online->helm && !helm_update(online->helm, &error))
        app_show(app, explain(online, app, FAREWELL_OTHER, &error));
    else if (status->state == SESSION_FAILED)
        app_show(app, explain(online, app, status->cause, &status->failure));
}

static void draw(Screen *screen, const Frame *frame)
{
    Online *online = (Online *)screen;
    const SessionStatus *status = session_status(online->session);
    Scene *scene = &online->scene;
    if (scene->course) {
        if (scene->has_focus && scene->focus_is_own)
            controls_preview_aim(&online->controls, aim_from(online, &scene->focus, scene->course),
                                 &scene->focus_input);
        online->stage.memory.ghosts =
            online->hud.ghosts_hidden ? (Ghosts){0} : chase_ghosts(&online->chase, scene);
        stage_draw(&online->stage, frame, scene);
        if (status->round.phase == PHASE_COUNTDOWN || status->round.phase == PHASE_HEAT)
            stage_count_down(&online->stage, frame,
                             (status->round.heat_start - status->tick) * TICK_SECONDS);
        if (!online->room_menu.open) {
            overlay_draw(&online->spectator, frame, &online->hud.gaps);
            hud_draw(&online->hud, frame, online->session, scene, &online->chase);
        }
    } else if (status->state == SESSION_JOINED) {
        char text[TITLE_SIZE + 16];
        text_format(text, sizeof text, "%s  %.0f%%", status->round.title, 100 * status->downloaded);
        widget_notice(frame, palette.accent, "Downloading the course", text, "cancel");
    } else {
        widget_notice(frame, palette.accent, "Connecting", online->kept.address, "cancel");
    }
    if (!scene->course || online->room_menu.open)
        hud_draw_silence(frame, MARGIN, status->silence);
    chat_draw(&online->chat, frame,
              scene->course ? painter_for(scene->course)->chat_inset : (Vec2){0, 0});
    if (online->room_menu.open)
        menu_draw(&online->room_menu.menu, frame);
}

static void destroy(Screen *screen)
{
    Online *online = (Online *)screen;
    if (online->session)
        session_destroy(online->session);
    room_menu_close(&online->room_menu);
    helm_destroy(online->helm);
    chase_destroy(&online->chase);
    free(online);
}

Screen *online_screen(App *app, const Visit *visit, Helm *helm, double now)
{
    Online *online = allocate(1, sizeof *online);
    online->screen = (Screen){take_event, update, draw, destroy};
    online->helm = online->room_menu.helm = helm;
    online->room_menu.profile = app_profile(app);
    online->controls.keymap = app_keymap(app);
    visit_keep(&online->kept, visit);

    SessionConfig config = visit->session;
    config.input = next_input;
    config.context = online;
    Error error;
    online->session = session_create(&config, now, &error);
    if (!online->session) {
        Screen *next = explain(online, app, FAREWELL_OTHER, &error);
        destroy(&online->screen);
        return next;
    }
    online->spectator =
        (Spectator){.session = online->session, .stage = &online->stage, .scene = &online->scene};
    online->room_menu.session = online->session;
    if (visit->follow)
        session_follow(online->session, visit->follow);
    return &online->screen;
}
