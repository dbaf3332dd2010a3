#include "client/app/screens/in_game.h"

#include "client/app/audio/audio_device.h"
#include "client/app/hud/chat/chat.h"
#include "client/app/hud/chat/emote_picker.h"
#include "client/app/hud/chat/speech_bubbles.h"
#include "client/app/hud/hud.h"
#include "client/app/hud/menu/room_menu.h"
#include "client/app/hud/rival_markers.h"
#include "client/app/hud/team_roster.h"
#include "client/app/hud/team_signals.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/screens/connect_error.h"
#include "client/app/screens/menus/host_lobby.h"
#include "client/app/shell.h"
#include "client/app/spectate/class_grid.h"
#include "client/app/spectate/spectator_hud.h"
#include "client/app/ui/widgets.h"
#include "client/net/session_requests.h"
#include "shared/base/memory.h"

#include <stdlib.h>

typedef struct {
    Screen screen;
    Session *session;
    HostPanel *host_panel;
    OwnedJoinRequest request;
    bool joined, left;
    Controls controls;
    Vec2 pointer;      /* in the world */
    double now;        /* of the latest update */
    double sampled_at; /* when the session last sampled an input */
    double pressed_at; /* when a key or a button was last pressed */
    SceneRenderer renderer;
    Scene scene;
    TimeTrial trial;
    Hud hud;
    Spectator spectator;
    ClassView class_view;
    Chat chat;
    SpeechBubbles bubbles;
    EmotePicker emote_picker;
    RoomMenu room_menu;
    TeamSignals signals;
} InGame;

/* Whether the chat or the menu has the keys. */
static bool is_covered(const InGame *in_game)
{
    return in_game->chat.open || in_game->room_menu.open;
}

static Vec2 aim_from(const InGame *in_game, const RunState *state, const Course *course)
{
    return vec_sub(in_game->pointer,
                   game_pose(state, in_game->scene.focus_seat, &course->level).pos);
}

static Input next_input(void *context, const RunState *state, const Course *course)
{
    InGame *in_game = context;
    in_game->sampled_at = in_game->now;
    return controls_take(&in_game->controls, aim_from(in_game, state, course));
}

/* A hosted public server keeps running when its host leaves the game. Returns its lobby screen, or
 * NULL on any other server. */
static Screen *return_to_lobby(InGame *in_game, const Error *error)
{
    HostPanel *host_panel = in_game->host_panel;
    if (!host_panel || !host_panel_is_public(host_panel))
        return NULL;
    in_game->host_panel = in_game->room_menu.host_panel = in_game->hud.gathering.host_panel = NULL;
    room_menu_close(&in_game->room_menu);
    in_game->left = true;
    return host_lobby_screen(host_panel, in_game->request.join_request.session.password, error);
}

static void leave(InGame *in_game, App *app)
{
    Screen *lobby = return_to_lobby(in_game, &(Error){0});
    if (lobby)
        app_show(app, lobby);
    else
        app_leave(app);
}

static Screen *failure_screen(InGame *in_game, App *app, DisconnectCause cause, const Error *reason)
{
    Screen *lobby = return_to_lobby(in_game, reason);
    return lobby ? lobby : connect_error_screen(app, &in_game->request.join_request, cause, reason);
}

static Screen *password_screen(const InGame *in_game, App *app, const RoomSwitch *wanted)
{
    JoinRequest request = in_game->request.join_request;
    request.session.room = wanted->room;
    request.session.spectator = wanted->spectator;
    request.session.password = (Password){0};
    Error reason;
    error_set(&reason, "the room \"%s\" takes a password", wanted->room);
    return connect_error_screen(app, &request, DISCONNECT_PASSWORD, &reason);
}

static void handle_chat_event(InGame *in_game, const SDL_Event *event)
{
    const char *line = chat_event(&in_game->chat, event);
    Error error;
    if (line && !session_say(in_game->session, line, &error)) {
        ChatLine refusal = {.sender = SENDER_SERVER};
        text_copy(refusal.text, sizeof refusal.text, error.text);
        chat_hear(&in_game->chat, &refusal, in_game->now);
    }
}

/* Returns whether the event chose an emote. */
static bool handle_emote_event(InGame *in_game, const SDL_Event *event, Action *action)
{
    if (session_status(in_game->session)->spectator)
        return false;
    const Emote emote = emote_picker_event(&in_game->emote_picker, event, action, in_game->now);
    if (emote != EMOTE_NONE)
        session_emote(in_game->session, emote);
    return emote != EMOTE_NONE;
}

static void handle_play_event(InGame *in_game, const SDL_Event *event)
{
    Action action = controls_event(&in_game->controls, event);
    if (handle_emote_event(in_game, event, &action))
        return;
    if (!in_game->hud.boards_open && class_view_event(&in_game->class_view, event, action)) {
        in_game->spectator.on_leader = false;
        return;
    }
    const bool touched = touch_event_of(event);
    if (action == ACTION_CHAT) {
        chat_open(&in_game->chat, touched);
    } else if (action == ACTION_LEAVE) {
        in_game->room_menu.ghosts_hidden = touched ? &in_game->hud.ghosts_hidden : NULL;
        room_menu_open(&in_game->room_menu, in_game->now);
    } else if (action == ACTION_READY && team_menu_is_needed(session_status(in_game->session))) {
        room_menu_open_team(&in_game->room_menu, in_game->now);
    }
    if (is_covered(in_game))
        controls_release(&in_game->controls);
    scene_renderer_act(&in_game->renderer, action);
    hud_act(&in_game->hud, action);
    const SignalSource source = {in_game->session, &in_game->scene, &in_game->renderer,
                                 &in_game->controls, in_game->pointer};
    team_signals_event(&in_game->signals, &source, event, action);
    if (!in_game->room_menu.open &&
        gathering_hud_event(&in_game->hud.gathering, in_game->session, event, action))
        return;
    spectator_event(&in_game->spectator, event, action);
    if (action == ACTION_READY && !in_game->room_menu.open)
        session_ready(in_game->session);
    else if (action == ACTION_RESTART)
        session_restart(in_game->session);
}

/* The controls still get events, or a key released during a download would stay held. */
static void handle_loading_event(InGame *in_game, App *app, const SDL_Event *event)
{
    if (controls_event(&in_game->controls, event) == ACTION_LEAVE)
        leave(in_game, app);
}

static void handle_menu_event(InGame *in_game, App *app, const SDL_Event *event)
{
    const Action action = room_menu_event(&in_game->room_menu, event);
    if (!in_game->room_menu.open)
        controls_resume(&in_game->controls, SDL_GetKeyboardState(NULL));
    if (action == ACTION_LEAVE)
        leave(in_game, app);
    else
        hud_act(&in_game->hud, action);
}

static void allow_typing(const InGame *in_game)
{
    if (in_game->chat.open)
        text_field_edit(&in_game->chat.draft);
    else if (room_menu_is_about_others(&in_game->room_menu))
        menu_allow_typing(&in_game->room_menu.menu, in_game->controls.keymap->touch);
    else
        text_field_allow_typing(false);
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    InGame *in_game = (InGame *)screen;
    if (key_is_press(event) || gamepad_touched(event) != PAD_NONE || touch_event_of(event))
        in_game->pressed_at = in_game->now;
    if (in_game->chat.open)
        handle_chat_event(in_game, event);
    else if (in_game->room_menu.open)
        handle_menu_event(in_game, app, event);
    else if (in_game->scene.course)
        handle_play_event(in_game, event);
    else
        handle_loading_event(in_game, app, event);
    allow_typing(in_game);
}

static void keep_own_finish(InGame *in_game, const Result *result, const InputTrack *inputs)
{
    const TeamStatus *team = &session_status(in_game->session)->teams.own;
    PlayerInfo players[SEATS_MAX];
    for (int seat = 0; seat < SEATS_MAX; seat++)
        players[seat] = team->name[0] ? team->seats[seat].who : result->who;
    time_trial_finish(&in_game->trial, result, inputs, players, in_game->now);
}

static void announce_finish(InGame *in_game, const Result *result, const InputTrack *inputs)
{
    const bool own = result->who.slot == session_status(in_game->session)->slot;
    const TeamNames team = team_roster_names(&session_status(in_game->session)->teams.own);
    char time[TIME_TEXT_SIZE];
    char text[96];
    text_format(text, sizeof text, "⚑ %s  %s", text_time(time, result->time_ms),
                own && team.text[0] ? team.text : result->who.name);
    event_feed_add(&in_game->hud.feed, in_game->now, own ? palette.accent : palette.ink, text);
    if (own && in_game->trial.course)
        keep_own_finish(in_game, result, inputs);
}

static void hear(InGame *in_game, const ChatLine *line)
{
    chat_hear(&in_game->chat, line, in_game->now);
    room_menu_hear(&in_game->room_menu, line);
    speech_bubbles_hear(&in_game->bubbles, line, in_game->now);
}

static void show_emote(InGame *in_game, PlayerEmote emote)
{
    const PlayerInfo who = session_player_info(in_game->session, emote.slot);
    emotes_add(&in_game->renderer.render_state.emotes, emote);
    speech_bubbles_emote(&in_game->bubbles, who.name, emote.emote, in_game->now);
}

static void poll_session(InGame *in_game)
{
    TimeTrial *trial = &in_game->trial;
    for (SessionEvent event; session_poll(in_game->session, &event);) {
        if (event.kind == EVENT_RESULT)
            announce_finish(in_game, &event.result, event.inputs);
        else if (event.kind == EVENT_CHAT)
            hear(in_game, &event.chat);
        else if (event.kind == EVENT_EMOTE)
            show_emote(in_game, event.emote);
        else if (event.kind == EVENT_SAVED && trial->course)
            time_trial_on_saved(trial, &event.saved);
    }
    session_scene(in_game->session, &in_game->scene);
    if (in_game->scene.course) {
        time_trial_enter(trial, in_game->scene.course);
        time_trial_offer(trial, session_replay(in_game->session, DOWNLOAD_BEST),
                         session_replay(in_game->session, DOWNLOAD_RECORD));
    }
    if (trial->trouble.text[0])
        hud_report(&in_game->hud, &trial->trouble, in_game->now);
    trial->trouble.text[0] = '\0';
}

static void on_joined(InGame *in_game, App *app)
{
    const JoinRequest *join_request = &in_game->request.join_request;
    in_game->joined = true;
    if (!in_game->host_panel)
        profile_note_server(app_profile(app), join_request->session.address);
    if (join_request->for_boards)
        hud_act(&in_game->hud, ACTION_BOARDS);
}

/* So that another try, and a team's link, lead to the server that is still there. */
static void note_redirect(InGame *in_game, const SessionStatus *status)
{
    if (!status->redirected_to[0] || strcmp(status->redirected_to, in_game->request.address) == 0)
        return;
    text_copy(in_game->request.address, sizeof in_game->request.address, status->redirected_to);
    shell_note_redirect(status->redirected_to);
}

/* Tells the server that the player is not idle: on any press, and for a while after it if a menu,
 * the chat or the leaderboards are open. */
static void show_presence(InGame *in_game)
{
    const bool reading = is_covered(in_game) || in_game->hud.boards_open;
    if (in_game->pressed_at > 0 &&
        in_game->now <= in_game->pressed_at + (reading ? OPEN_MENU_SECONDS : 0))
        session_show_presence(in_game->session);
}

/* On the player's own server the session runs on the game clock, which a pause stops. */
static double session_time(const InGame *in_game, double now)
{
    return in_game->host_panel ? local_server_time(host_panel_server(in_game->host_panel)) : now;
}

/* A simulated bad link would hold its packets for the whole pause, and so time out. */
static bool wants_pause(const InGame *in_game)
{
    return in_game->room_menu.open && !room_menu_is_about_others(&in_game->room_menu) &&
           in_game->scene.course &&
           network_conditions_are_perfect(&in_game->request.join_request.session.bad_link);
}

static void update_menu(InGame *in_game)
{
    RoomMenu *room_menu = &in_game->room_menu;
    const Course *course = in_game->scene.course;
    const bool was_open = room_menu->open;
    room_menu->team.crane = course && kit_game(course->level.kit) == GAME_CRANE;
    if (course && !in_game->chat.open)
        room_menu_follow_team(room_menu, in_game->now);
    if (room_menu->open)
        room_menu_update(room_menu, in_game->now);
    /* Its fields come with the server's answers, and not only after an event. */
    if (room_menu->open && room_menu->page == ROOM_MENU_PLAYERS)
        allow_typing(in_game);
    if (room_menu->open == was_open)
        return;
    if (room_menu->open)
        controls_release(&in_game->controls);
    else
        controls_resume(&in_game->controls, SDL_GetKeyboardState(NULL));
    allow_typing(in_game);
}

static void update(Screen *screen, App *app, double now)
{
    InGame *in_game = (InGame *)screen;
    if (in_game->left)
        return;
    show_presence(in_game);
    in_game->now = now;
    in_game->pointer = scene_renderer_point(&in_game->renderer, app_pointer(app));
    if (in_game->host_panel)
        in_game->room_menu.paused = host_panel_update(in_game->host_panel, wants_pause(in_game));
    session_update(in_game->session, session_time(in_game, now));
    if (now - in_game->sampled_at > 0.25)
        controls_forget_taps(&in_game->controls);
    poll_session(in_game);
    spectator_update(&in_game->spectator, &in_game->controls, now);
    class_view_update(&in_game->class_view);
    in_game->hud.from_class = class_view_is_behind(&in_game->class_view);
    update_menu(in_game);
    if (!in_game->room_menu.open)
        session_dress(in_game->session, app_profile(app)->settings.outfit);

    const SessionStatus *status = session_status(in_game->session);
    time_gaps_record(&in_game->hud.gaps, &in_game->scene, &status->round);
    gathering_hud_update(&in_game->hud.gathering, in_game->session, &in_game->scene,
                         app_profile(app)->settings.reduced_motion);
    net_graph_record(&in_game->hud.net_graph, &status->stats, now);
    note_redirect(in_game, status);
    if (status->state == SESSION_JOINED && !in_game->joined)
        on_joined(in_game, app);
    if (status->state == SESSION_FAILED)
        app_show(app, failure_screen(in_game, app, status->cause, &status->failure));
    else if (status->locked_room.room[0])
        app_show(app, password_screen(in_game, app, &status->locked_room));
}

/* Whether thumbs or instruments are in the bottom corners. */
static bool takes_corners(const InGame *in_game)
{
    const Scene *scene = &in_game->scene;
    if (!scene->course || session_status(in_game->session)->round.phase == PHASE_PODIUM)
        return false;
    return kit_game(scene->course->level.kit) == GAME_CRANE ||
           (in_game->controls.keymap->touch && !spectator_is_watching(&in_game->spectator));
}

/* It is offered while there is company, and no heat to race. A key is named only in the warm-up. */
static void draw_emote_picker(InGame *in_game, const Frame *frame)
{
    const SessionStatus *status = session_status(in_game->session);
    const Scene *scene = &in_game->scene;
    if (!scene->course || status->spectator || is_covered(in_game) || in_game->hud.boards_open)
        return;
    const Phase phase = status->round.phase;
    const bool resting =
        phase == PHASE_OPEN || (phase == PHASE_HEAT && scene->focus.progress.finished);
    const bool offered = phase == PHASE_WARMUP || (frame->touch && resting);
    const PlayerInfo own = session_player_info(in_game->session, status->slot);
    emote_picker_draw(&in_game->emote_picker, frame, &own, !in_game->hud.alone && offered);
}

static void draw_class(InGame *in_game, const Frame *frame)
{
    class_grid_draw(&in_game->class_view, frame, &in_game->chat, is_covered(in_game));
    if (in_game->chat.open)
        chat_draw(&in_game->chat, frame, (Vec2){0, 0}, layout_foot(frame, false), (ChatFocus){0});
    if (in_game->room_menu.open)
        menu_draw(&in_game->room_menu.menu, frame);
}

/* Sets the music and the countdown's beeps by the round's phase. */
static void follow_phase(InGame *in_game, const Frame *frame, const SessionStatus *status)
{
    if (status->round.phase == PHASE_WARMUP)
        audio_device_set_mood(frame->audio, MOOD_RESTING);
    else if (status->round.phase == PHASE_PODIUM)
        audio_device_set_mood(frame->audio, MOOD_FINISHED);
    if ((status->round.phase == PHASE_COUNTDOWN || status->round.phase == PHASE_HEAT) &&
        status->tick >= status->gathering.flight_end)
        scene_renderer_count_down(&in_game->renderer, frame,
                                  (status->round.heat_start - status->tick) * TICK_SECONDS);
}

static void draw_waiting(const InGame *in_game, const Frame *frame, const SessionStatus *status)
{
    if (status->state == SESSION_JOINED) {
        char text[TITLE_SIZE + 16];
        text_format(text, sizeof text, "%s  %.0f%%", status->round.title, 100 * status->downloaded);
        widget_notice(frame, palette.accent, "Downloading the course", text, "cancel");
    } else {
        widget_notice(frame, palette.accent, "Connecting", in_game->request.address, "cancel");
    }
}

static void draw_chat(InGame *in_game, const Frame *frame, Bounds foot, bool podium)
{
    const Scene *scene = &in_game->scene;
    const bool covered = in_game->room_menu.open || in_game->hud.boards_open;
    if (covered && layout_is_compact(frame) && !in_game->chat.open)
        return;
    const Vec2 inset =
        scene->course && !podium ? game_renderer_for(scene->course)->chat_inset : (Vec2){0, 0};
    const ChatFocus focus = {scene_renderer_focus_area(&in_game->renderer, frame, scene),
                             .lingers = scene->course && !podium && !covered &&
                                        kit_game(scene->course->level.kit) == GAME_CRANE};
    chat_draw(&in_game->chat, frame, inset, foot, focus);
}

/* Returns whether it drew the play, and not the flight or a replay. */
static bool draw_scene(InGame *in_game, const Frame *frame)
{
    Scene *scene = &in_game->scene;
    if (scene->focus_is_own)
        controls_preview_aim(&in_game->controls, aim_from(in_game, &scene->focus, scene->course),
                             &scene->focus_input.seats[scene->focus_seat]);
    in_game->renderer.render_state.ghosts =
        in_game->hud.ghosts_hidden ? (Ghosts){0} : time_trial_ghosts(&in_game->trial, scene);
    const bool in_play = gathering_hud_draw_scene(&in_game->hud.gathering, &in_game->renderer,
                                                  frame, in_game->session, scene);
    follow_phase(in_game, frame, session_status(in_game->session));
    return in_play;
}

/* Returns what is left of `foot`. */
static Bounds draw_hud(InGame *in_game, const Frame *frame, Bounds foot)
{
    const SessionStatus *status = session_status(in_game->session);
    const Scene *scene = &in_game->scene;
    if (!in_game->hud.boards_open)
        foot = spectator_hud_draw(&in_game->spectator, frame, foot, &in_game->hud.gaps,
                                  class_view_is_offered(status, scene));
    foot = hud_draw(&in_game->hud, frame, foot, in_game->session, scene, &in_game->trial);
    team_signals_draw(&in_game->signals, frame, in_game->renderer.world, status);
    return foot;
}

static void draw(Screen *screen, const Frame *frame)
{
    InGame *in_game = (InGame *)screen;
    if (class_view_is_shown(&in_game->class_view) && !in_game->hud.boards_open) {
        draw_class(in_game, frame);
        return;
    }
    const SessionStatus *status = session_status(in_game->session);
    const Scene *scene = &in_game->scene;
    Bounds foot = layout_foot(frame, takes_corners(in_game));
    /* The compact layout has room for one thing at a time. */
    const bool only_chat = layout_is_compact(frame) && in_game->chat.open;
    const bool podium = status->round.phase == PHASE_PODIUM;
    in_game->renderer.bare = podium || in_game->hud.boards_open || only_chat;
    if (!scene->course)
        draw_waiting(in_game, frame, status);
    const bool in_play = scene->course && draw_scene(in_game, frame);
    if (in_play && !in_game->room_menu.open && !only_chat)
        foot = draw_hud(in_game, frame, foot);
    if (!scene->course || in_game->room_menu.open)
        hud_draw_silence(frame, MARGIN, status->silence);
    draw_chat(in_game, frame, foot, podium);
    draw_emote_picker(in_game, frame);
    if (in_play && !in_game->renderer.bare && !in_game->room_menu.open) {
        speech_bubbles_draw(&in_game->bubbles, frame, in_game->renderer.world, scene);
        rival_markers_draw(frame, &in_game->renderer, scene);
    }
    if (in_game->room_menu.open)
        menu_draw(&in_game->room_menu.menu, frame);
}

static void destroy(Screen *screen)
{
    InGame *in_game = (InGame *)screen;
    if (in_game->session)
        session_destroy(in_game->session);
    room_menu_close(&in_game->room_menu);
    host_panel_release(in_game->host_panel);
    ceremony_destroy(&in_game->hud.gathering.ceremony);
    time_trial_destroy(&in_game->trial);
    free(in_game);
}

InGameView in_game_view(const Screen *screen)
{
    const InGame *in_game = (const InGame *)screen;
    if (screen->update != update || !in_game->scene.course || !in_game->scene.focus_is_own)
        return (InGameView){0};
    return (InGameView){&in_game->scene, &in_game->renderer, &in_game->controls,
                        is_covered(in_game)};
}

Screen *in_game_screen(App *app, const JoinRequest *join_request, HostPanel *host_panel, double now)
{
    InGame *in_game = allocate(1, sizeof *in_game);
    in_game->screen = (Screen){handle_event, update, draw, destroy};
    in_game->host_panel = in_game->room_menu.host_panel = host_panel;
    if (host_panel && host_panel_is_public(host_panel))
        in_game->hud.gathering.host_panel = host_panel;
    in_game->hud.alone = host_panel && !host_panel_is_public(host_panel);
    in_game->room_menu.profile = app_profile(app);
    in_game->controls.keymap = app_keymap(app);
    join_request_copy(&in_game->request, join_request);

    SessionConfig config = join_request->session;
    config.outfit = app_profile(app)->settings.outfit;
    config.input = next_input;
    config.context = in_game;
    Error error;
    in_game->session = session_create(&config, session_time(in_game, now), &error);
    if (!in_game->session) {
        Screen *next = failure_screen(in_game, app, DISCONNECT_OTHER, &error);
        destroy(&in_game->screen);
        return next;
    }
    in_game->spectator = (Spectator){.room = session_room_view(in_game->session),
                                     .chooser = session_run_chooser(in_game->session),
                                     .renderer = &in_game->renderer,
                                     .scene = &in_game->scene};
    in_game->class_view =
        (ClassView){in_game->session, &in_game->scene, .wanted = join_request->for_class};
    in_game->room_menu.session = in_game->session;
    in_game->room_menu.team = (TeamMenu){in_game->session, .address = in_game->request.address};
    if (join_request->follow)
        session_follow(in_game->session, join_request->follow);
    return &in_game->screen;
}
