#include "client/app/screens/offline_game.h"

#include "client/app/hud/hint.h"
#include "client/app/hud/run_clock.h"
#include "client/app/hud/seat_help.h"
#include "client/app/hud/target_times.h"
#include "client/app/hud/thumb_controls.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/screens/local_game.h"
#include "client/app/screens/menus/play_menu.h"
#include "client/app/screens/menus/seat_menu.h"
#include "client/app/screens/replay_viewer.h"
#include "client/app/ui/widgets.h"
#include "client/game/crane_hint.h"
#include "client/game/local_run.h"
#include "client/game/trial_targets.h"
#include "shared/base/memory.h"
#include "shared/bot/partner.h"

#include <stdlib.h>

enum { PICK_RESUME = 1, PICK_RESTART, PICK_LEAVE, PICK_NEXT, PICK_GHOSTS, PICK_WATCH, PICK_SEATS };

/* The countdown has three beats. After a restart they are so quick that nobody waits. */
static const double beats = 3, first_beat_seconds = 1, restart_beat_seconds = 0.25;
static const double go_seconds = 0.5;
/* From the finish to its menu, so that a late press of jump picks nothing. */
static const double finish_seconds = 1.2;

typedef enum {
    MODE_TIME_TRIAL, /* alone, after a countdown */
    MODE_WORKSHOP,   /* alone, with no clock or ghosts */
    MODE_TEAM,
} Mode;

typedef struct {
    Screen screen;
    Mode mode;
    Course *course;
    const CatalogueEntry *next; /* the course to offer afterwards; NULL for a team */
    Profile *profile;
    PlayerInfo players[SEATS_MAX];
    SeatControls controls;
    PartnerBot bots[SEATS_MAX];
    LocalRun run;
    InputTrack inputs;
    TimeTrial trial;
    Job *targets;
    bool team_ghost_hidden;
    double beat_seconds;
    double until_start; /* negative once the run has begun */
    Vec2 pointer;       /* in the world */
    double now;         /* of the latest update; 0 before the first, which starts the countdown */
    bool menu_open;
    Menu menu;
    SceneRenderer renderer;
    Scene scene;
} OfflineGame;

static GhostChoice ghost_choice(const OfflineGame *game)
{
    if (game->mode == MODE_TIME_TRIAL)
        return (GhostChoice)game->profile->settings.trial_ghosts;
    return game->mode == MODE_TEAM && !game->team_ghost_hidden ? GHOSTS_BEST : GHOSTS_NONE;
}

static void load_targets(OfflineGame *game)
{
    job_release(&game->targets);
    game->targets = trial_targets_load(game->course, ghost_choice_medal(ghost_choice(game)));
}

static void keep_ghost_choice(OfflineGame *game)
{
    profile_save(game->profile);
    load_targets(game);
}

static void switch_ghosts(OfflineGame *game)
{
    if (game->mode == MODE_TEAM) {
        game->team_ghost_hidden = !game->team_ghost_hidden;
    } else if (game->mode == MODE_TIME_TRIAL) {
        game->profile->settings.trial_ghosts = (int)(ghost_choice(game) + 1) % GHOST_CHOICE_COUNT;
        keep_ghost_choice(game);
    }
}

static bool is_finished(const OfflineGame *game)
{
    return game->run.state.progress.finished;
}

static void restart(OfflineGame *game, double beat_seconds)
{
    local_run_start(&game->run, game->course);
    input_track_destroy(&game->inputs);
    unsigned people = 0;
    for (int seat = 0; seat < game->controls.seating.count; seat++)
        people |= (unsigned)!game->players[seat].bot << seat;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        game->bots[seat] = partner_bot_create(seat, people);
    scene_renderer_reset(&game->renderer);
    game->beat_seconds = beat_seconds;
    game->until_start = game->mode == MODE_TIME_TRIAL ? beats * beat_seconds : 0;
    game->menu_open = false;
}

static void open_menu(OfflineGame *game)
{
    game->menu = (Menu){.title = is_finished(game) ? "Finished" : "Paused"};
    game->menu_open = true;
    seat_controls_release(&game->controls);
}

static void set_menu_message(OfflineGame *game)
{
    char text[MENU_MESSAGE_SIZE];
    text_copy(text, sizeof text, game->mode == MODE_TEAM ? "" : game->course->title);
    if (is_finished(game) && game->mode != MODE_WORKSHOP)
        target_times_describe_finish(text, sizeof text, &game->trial,
                                     trial_targets_par(game->targets));
    Error error;
    if (!seating_check(&game->controls.seating, &error))
        menu_complain(&game->menu, &error);
    else if (game->trial.trouble.text[0])
        menu_complain(&game->menu, &game->trial.trouble);
    else
        menu_tell(&game->menu, text);
}

static void add_next(OfflineGame *game)
{
    const char *label = "Next course";
    if (game->mode == MODE_WORKSHOP)
        label = catalogue_is_workshop(game->next->name) ? "Next workshop" : "On to the races";
    Row *row = menu_add(&game->menu, (Row){.id = PICK_NEXT}, label);
    row_set_detail(row, "%s", catalogue_course(game->next)->title);
}

static void list_menu(OfflineGame *game)
{
    Menu *menu = &game->menu;
    const bool finished = is_finished(game);
    const bool next_first = finished && game->mode == MODE_WORKSHOP;
    menu_begin(menu);
    set_menu_message(game);
    if (next_first)
        add_next(game);
    if (!finished)
        menu_add(menu, (Row){.id = PICK_RESUME}, "Resume");
    menu_add(menu, (Row){.id = PICK_RESTART}, finished ? "Go again" : "Restart");
    if (game->next && !next_first)
        add_next(game);
    if (game->mode == MODE_TIME_TRIAL)
        play_menu_add_ghosts(menu, PICK_GHOSTS, &game->profile->settings);
    if (finished && game->mode != MODE_WORKSHOP)
        menu_add(menu, (Row){.id = PICK_WATCH}, "Watch the replay");
    if (game->mode == MODE_TEAM)
        menu_add(menu, (Row){.id = PICK_SEATS}, "Change seats");
    menu_add(menu, (Row){.id = PICK_LEAVE}, "Leave");
    menu_end(menu);
}

static void watch(const OfflineGame *game, App *app)
{
    Replay replay = replay_create(game->course, &game->inputs, game->run.ticks, &(Author){0});
    time_trial_credit(&replay, game->players);
    app_show(app, replay_viewer_screen(&replay));
}

static void play_next(const OfflineGame *game, App *app)
{
    const JoinRequest request = {.session = {.name = game->profile->name}};
    app_show(app, game->mode == MODE_WORKSHOP ? local_game_screen(&request, game->next->name)
                                              : offline_game_solo_screen(app, game->next));
}

static void pick(OfflineGame *game, App *app, MenuSelection selection)
{
    const bool back = selection.id == MENU_BACK;
    if (selection.id == PICK_RESTART)
        restart(game, restart_beat_seconds);
    else if (selection.id == PICK_NEXT)
        play_next(game, app);
    else if (selection.id == PICK_GHOSTS)
        keep_ghost_choice(game);
    else if (selection.id == PICK_WATCH)
        watch(game, app);
    else if (selection.id == PICK_SEATS)
        app_show(app, seat_menu_screen(game->course, &game->controls.seating));
    else if (selection.id == PICK_LEAVE || (back && is_finished(game)))
        app_leave(app);
    else if (selection.id == PICK_RESUME || back)
        game->menu_open = false;
}

/* A lone player's restart key works in the menu too, unless the menu has a use for it. */
static void handle_menu_event(OfflineGame *game, App *app, const SDL_Event *event)
{
    const MenuSelection selection = menu_event(&game->menu, event);
    pick(game, app, selection);
    if (selection.id != MENU_NOTHING || game->mode == MODE_TEAM || !key_is_press(event))
        return;
    if (seat_controls_event(&game->controls, event) == ACTION_RESTART)
        restart(game, restart_beat_seconds);
    seat_controls_release(&game->controls);
}

static bool takes_player_away(const OfflineGame *game, const SDL_Event *event)
{
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        return true;
    if (game->mode == MODE_TEAM)
        return !seating_check(&game->controls.seating, &(Error){0});
    return event->type == SDL_CONTROLLERDEVICEREMOVED;
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    OfflineGame *game = (OfflineGame *)screen;
    if (game->menu_open) {
        handle_menu_event(game, app, event);
        for (int seat = 0; !game->menu_open && seat < game->controls.seating.count; seat++)
            controls_resume(&game->controls.seats[seat], SDL_GetKeyboardState(NULL));
        return;
    }
    const Action action = seat_controls_event(&game->controls, event);
    scene_renderer_act(&game->renderer, action);
    if (action == ACTION_LEAVE || takes_player_away(game, event))
        open_menu(game);
    else if (action == ACTION_RESTART)
        restart(game, restart_beat_seconds);
    else if (action == ACTION_GHOSTS)
        switch_ghosts(game);
}

static void step(OfflineGame *game)
{
    LocalRun *run = &game->run;
    const Level *level = &game->course->level;
    RunInput input = {0};
    for (int seat = 0; seat < level_seats(level); seat++)
        input.seats[seat] = game->players[seat].bot
                                ? partner_bot_next(&game->bots[seat], &run->state, level)
                                : controls_take(&game->controls.seats[seat],
                                                local_run_aim(&game->run, seat, game->pointer));
    input_track_set(&game->inputs, run->ticks, input);
    local_run_step(run, input);
    if (!is_finished(game))
        return;
    const Result result = {.time_ms = run->state.progress.time_ms,
                           .ticks = run->ticks,
                           .hash = game_hash(&run->state, level)};
    time_trial_finish(&game->trial, &result, &game->inputs, game->players, game->now);
}

static void elapse(OfflineGame *game, double seconds)
{
    game->until_start -= seconds;
    if (game->until_start <= 0)
        local_run_elapse(&game->run, min_real(seconds, -game->until_start));
    else
        controls_forget_taps(&game->controls.seats[0]);
    while (local_run_is_due(&game->run) && !is_finished(game))
        step(game);
}

static void update(Screen *screen, App *app, double now)
{
    OfflineGame *game = (OfflineGame *)screen;
    game->pointer = scene_renderer_point(&game->renderer, app_pointer(app));
    const double seconds = game->now > 0 ? now - game->now : 0;
    game->now = now;
    if (!game->menu_open)
        elapse(game, seconds);
    time_trial_offer(&game->trial, NULL, NULL);
    if (game->menu_open)
        pick(game, app, menu_repeat(&game->menu, now));
    else if (is_finished(game) && now > game->trial.finish.at + finish_seconds)
        open_menu(game);
    if (game->menu_open)
        list_menu(game);
}

static void draw_countdown(OfflineGame *game, const Frame *frame)
{
    const Vec2 centre = {frame->size.x / 2, max_real(frame->size.y * 0.32, 170)};
    const double left = game->until_start / game->beat_seconds;
    scene_renderer_count_down(&game->renderer, frame, left);
    char number[16];
    text_format(number, sizeof number, "%.0f", ceil(left));
    if (left > 0)
        widget_count(frame, centre, 70, number, palette.accent, ceil(left) - left);
    else if (game->until_start > -go_seconds)
        widget_count(frame, centre, 70, "GO", palette.good, -game->until_start / go_seconds);
    if (left > 0 && game->beat_seconds == first_beat_seconds)
        text_draw_tag(frame, (Vec2){centre.x, centre.y + 112},
                      (TextStyle){22, palette.ink, .bold = true}, palette.panel,
                      game->course->title);
}

static void draw_times(OfflineGame *game, const Frame *frame)
{
    run_clock_draw(frame, &game->scene);
    if (game->mode == MODE_TIME_TRIAL)
        draw_countdown(game, frame);
    if (layout_is_compact(frame))
        return;
    const Vec2 top = {frame->size.x - MARGIN - SIDE_WIDTH / 2.0, MARGIN};
    const Bounds times =
        target_times_draw_offline(frame, top, &game->trial, trial_targets_par(game->targets));
    target_times_draw_gaps(frame, times.max.y, &game->trial, &game->scene);
}

static void draw_toolbar(const OfflineGame *game, const Frame *frame)
{
    const Level *level = &game->course->level;
    const Action coach = crane_has_coach(level) ? ACTION_COACH : ACTION_NONE;
    const Tool alone[] = {{.action = ACTION_LEAVE},
                          {.action = ACTION_RESTART},
                          {.action = kit_game(level->kit) == GAME_CRANE ? coach : ACTION_RESPAWN},
                          {0}};
    static const Tool team[] = {
        {.action = ACTION_LEAVE}, {.action = ACTION_RESPAWN}, {.action = ACTION_RESTART}, {0}};
    widget_toolbar(frame, game->mode == MODE_TEAM ? team : alone);
}

/* Returns what is left of `foot`. */
static Bounds draw_help(const OfflineGame *game, const Frame *frame, Bounds foot)
{
    const Level *level = &game->course->level;
    if (game->mode == MODE_TEAM)
        return seat_help_draw_panel(frame, foot, &game->controls, level);
    if (game->mode == MODE_TIME_TRIAL && game->run.state.progress.time_ms >= 6000)
        return foot;
    const Help help = game_renderer_for(game->course)->help(level, 0);
    return widget_controls(frame, foot, help.items);
}

/* A team's hints name the keys of its first person. */
static void draw_hint(const OfflineGame *game, const Frame *frame, Bounds foot)
{
    const bool team = game->mode == MODE_TEAM;
    Frame with_keys = *frame;
    if (team && !frame->touch)
        with_keys.keymap = &game->controls.keymaps[game->scene.focus_seat];
    const char *hint = hint_for(&game->scene);
    if (hint[0])
        hint_draw(&with_keys, foot, hint, team);
}

static void draw_hud(OfflineGame *game, const Frame *frame)
{
    const bool crane = kit_game(game->course->level.kit) == GAME_CRANE;
    Bounds foot = layout_foot(frame, frame->touch || crane);
    thumb_controls_draw(frame, game->course, game->scene.focus_seat);
    if (game->mode != MODE_WORKSHOP)
        draw_times(game, frame);
    if (layout_is_compact(frame))
        draw_toolbar(game, frame);
    else
        foot = draw_help(game, frame, foot);
    draw_hint(game, frame, foot);
}

static Ghosts ghosts_of(const OfflineGame *game)
{
    if (ghost_choice(game) == GHOSTS_NONE)
        return (Ghosts){0};
    Ghosts ghosts = time_trial_ghosts(&game->trial, &game->scene);
    trial_targets_add_ghost(game->targets, &game->scene, &ghosts);
    return ghosts;
}

static void draw(Screen *screen, const Frame *frame)
{
    OfflineGame *game = (OfflineGame *)screen;
    Scene *scene = &game->scene;
    local_run_scene(&game->run, scene);
    const int seat = seating_first_person(&game->controls.seating);
    scene->focus_seat = seat;
    scene->focus_who = game->players[seat];
    if (game->mode != MODE_TEAM)
        scene->focus_who.name[0] = '\0'; /* a lone racer needs no name tag */
    SDL_memcpy(scene->focus_team, game->players, sizeof game->players);
    controls_preview_aim(&game->controls.seats[seat],
                         local_run_aim(&game->run, seat, game->pointer),
                         &scene->focus_input.seats[seat]);
    game->renderer.render_state.ghosts = ghosts_of(game);
    scene_renderer_draw(&game->renderer, frame, scene);
    if (game->menu_open)
        menu_draw(&game->menu, frame);
    else
        draw_hud(game, frame);
}

static void destroy(Screen *screen)
{
    OfflineGame *game = (OfflineGame *)screen;
    job_release(&game->targets);
    time_trial_destroy(&game->trial);
    input_track_destroy(&game->inputs);
    course_release(game->course);
    free(game);
}

static void name_players(OfflineGame *game)
{
    const Seating *seating = &game->controls.seating;
    for (int seat = 0; seat < seating->count; seat++) {
        PlayerInfo *who = &game->players[seat];
        *who = (PlayerInfo){.slot = (uint16_t)seat, .bot = seating->players[seat] == SEAT_BOT};
        if (seat == seating_first_person(seating)) {
            text_copy(who->name, sizeof who->name, game->profile->name);
            who->outfit = game->profile->settings.outfit;
        } else {
            text_format(who->name, sizeof who->name, "%s %d", who->bot ? "Bot" : "Player",
                        seat + 1);
        }
    }
}

static Screen *create(App *app, Mode mode, const Course *course, const Seating *seating,
                      const CatalogueEntry *next)
{
    OfflineGame *game = allocate(1, sizeof *game);
    game->screen = (Screen){handle_event, update, draw, destroy};
    game->mode = mode;
    game->course = course_retain(course);
    game->next = next;
    game->profile = app_profile(app);
    seat_controls_init(&game->controls, seating, app_keymap(app), &game->profile->settings,
                       &(Error){0});
    name_players(game);
    time_trial_enter(&game->trial, course);
    if (mode != MODE_WORKSHOP)
        load_targets(game);
    restart(game, first_beat_seconds);
    return &game->screen;
}

Screen *offline_game_solo_screen(App *app, const CatalogueEntry *entry)
{
    const Mode mode = catalogue_is_workshop(entry->name) ? MODE_WORKSHOP : MODE_TIME_TRIAL;
    return create(app, mode, catalogue_course(entry), &(Seating){1, {SEAT_KEYBOARD}},
                  course_info_after(entry));
}

Screen *offline_game_team_screen(App *app, const Course *course, const Seating *seating)
{
    return create(app, MODE_TEAM, course, seating, NULL);
}

const RunState *offline_game_run(const Screen *screen)
{
    return &((const OfflineGame *)screen)->run.state;
}
