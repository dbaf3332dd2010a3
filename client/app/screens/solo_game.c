#include "client/app/screens/solo_game.h"

#include "client/app/hud/hint.h"
#include "client/app/hud/run_clock.h"
#include "client/app/hud/target_times.h"
#include "client/app/hud/thumb_controls.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/screens/local_game.h"
#include "client/app/screens/play_menu.h"
#include "client/app/screens/replay_viewer.h"
#include "client/app/ui/menu.h"
#include "client/app/ui/widgets.h"
#include "client/game/crane_hint.h"
#include "client/game/local_run.h"
#include "client/game/medal_ghost.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/platform/clock.h"

#include <stdlib.h>

enum { PICK_RESUME = 1, PICK_RESTART, PICK_LEAVE, PICK_NEXT, PICK_GHOSTS, PICK_WATCH };

/* The countdown has three beats. After a restart they are so quick that nobody waits. */
static const double beats = 3, first_beat_seconds = 1, restart_beat_seconds = 0.25;
static const double go_seconds = 0.5;
/* From the finish to its menu, so that a late press of jump picks nothing. */
static const double finish_seconds = 1.2;

/* The data of a job that finds what to race against. */
typedef struct {
    const Course *course;
    Medal medal;
    uint32_t par_ms;
    MedalGhost ghost;
} Targets;

typedef struct {
    Screen screen;
    const CatalogueEntry *next;
    const Course *course;
    bool workshop;
    Profile *profile;
    Controls controls;
    LocalRun run;
    InputTrack inputs;
    TimeTrial trial;
    Job *targets;
    double beat_seconds, until_start; /* the second is negative once the run has begun */
    Vec2 pointer;                     /* in the world */
    double now;                       /* of the latest update */
    bool menu_open;
    Menu menu;
    SceneRenderer renderer;
    Scene scene;
} SoloGame;

static void find_targets(void *data)
{
    Targets *targets = data;
    targets->par_ms = kept_routes_par(targets->course);
    if (targets->medal != MEDAL_NONE)
        targets->ghost = medal_ghost_create(targets->course, targets->medal);
}

static void clear_targets(void *data)
{
    ghost_destroy(((Targets *)data)->ghost.ghost);
}

static GhostChoice ghost_choice(const SoloGame *game)
{
    return game->workshop ? GHOSTS_NONE : (GhostChoice)game->profile->settings.trial_ghosts;
}

static void load_targets(SoloGame *game)
{
    static const JobKind kind = {.work = find_targets, .clear = clear_targets};
    Targets *targets = allocate(1, sizeof *targets);
    *targets = (Targets){game->course, .medal = ghost_choice_medal(ghost_choice(game))};
    job_release(&game->targets);
    game->targets = job_start(&kind, targets);
}

/* 0 if it is not known yet. */
static uint32_t par_of(const SoloGame *game)
{
    const Targets *targets = job_result(game->targets);
    return targets ? targets->par_ms : 0;
}

static bool is_finished(const SoloGame *game)
{
    return game->run.state.progress.finished;
}

static void restart(SoloGame *game, double beat_seconds)
{
    local_run_start(&game->run, game->course);
    input_track_destroy(&game->inputs);
    scene_renderer_reset(&game->renderer);
    game->beat_seconds = beat_seconds;
    game->until_start = game->workshop ? -go_seconds : beats * beat_seconds;
    game->menu_open = false;
}

static void open_menu(SoloGame *game)
{
    game->menu = (Menu){.title = is_finished(game) ? "Finished" : "Paused"};
    game->menu_open = true;
    controls_release(&game->controls);
}

static void add_next(SoloGame *game)
{
    const char *label = "Next course";
    if (game->workshop)
        label = catalogue_is_workshop(game->next->name) ? "Next workshop" : "On to the races";
    Row *row = menu_add(&game->menu, (Row){.id = PICK_NEXT}, label);
    text_copy(row->detail, sizeof row->detail, catalogue_course(game->next)->title);
}

static void list_menu(SoloGame *game)
{
    Menu *menu = &game->menu;
    const bool finished = is_finished(game);
    const bool leads_on = game->workshop && finished;
    char text[MENU_MESSAGE_SIZE];
    text_copy(text, sizeof text, game->course->title);
    if (finished && !game->workshop)
        target_times_describe_finish(text, sizeof text, &game->trial, par_of(game));
    menu_begin(menu);
    if (game->trial.trouble.text[0])
        menu_complain(menu, &game->trial.trouble);
    else
        menu_tell(menu, text);
    if (leads_on)
        add_next(game);
    if (!finished)
        menu_add(menu, (Row){.id = PICK_RESUME}, "Resume");
    menu_add(menu, (Row){.id = PICK_RESTART}, finished ? "Go again" : "Restart");
    if (!leads_on)
        add_next(game);
    if (!game->workshop)
        play_menu_add_ghosts(menu, PICK_GHOSTS, &game->profile->settings);
    if (finished && !game->workshop)
        menu_add(menu, (Row){.id = PICK_WATCH}, "Watch the replay");
    menu_add(menu, (Row){.id = PICK_LEAVE}, "Leave");
    menu_end(menu);
}

static void watch(const SoloGame *game, App *app)
{
    Author author = {0};
    text_copy(author.name, sizeof author.name, game->profile->name);
    Replay replay = replay_create(game->course, &game->inputs, game->run.ticks, &author);
    app_show(app, replay_viewer_screen(&replay));
}

static void go_on(const SoloGame *game, App *app)
{
    const JoinRequest request = {.session = {.name = game->profile->name}};
    app_show(app, game->workshop ? local_game_screen(&request, game->next->name)
                                 : solo_game_screen(app, game->next));
}

static void keep_ghost_choice(SoloGame *game)
{
    profile_save(game->profile);
    load_targets(game);
}

static void pick(SoloGame *game, App *app, MenuSelection selection)
{
    const bool back = selection.id == MENU_BACK;
    if (selection.id == PICK_RESTART)
        restart(game, restart_beat_seconds);
    else if (selection.id == PICK_NEXT)
        go_on(game, app);
    else if (selection.id == PICK_GHOSTS)
        keep_ghost_choice(game);
    else if (selection.id == PICK_WATCH)
        watch(game, app);
    else if (selection.id == PICK_LEAVE || (back && is_finished(game)))
        app_leave(app);
    else if (selection.id == PICK_RESUME || back)
        game->menu_open = false;
}

/* The restart key works in the menu too, unless the menu has a use for it. */
static void handle_menu_event(SoloGame *game, App *app, const SDL_Event *event)
{
    const MenuSelection selection = menu_event(&game->menu, event);
    pick(game, app, selection);
    if (selection.id != MENU_NOTHING || !key_is_press(event))
        return;
    if (controls_event(&game->controls, event) == ACTION_RESTART)
        restart(game, restart_beat_seconds);
    controls_release(&game->controls);
}

static bool takes_player_away(const SDL_Event *event)
{
    return event->type == SDL_CONTROLLERDEVICEREMOVED ||
           (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST);
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    SoloGame *game = (SoloGame *)screen;
    if (game->menu_open) {
        handle_menu_event(game, app, event);
        return;
    }
    const Action action = controls_event(&game->controls, event);
    scene_renderer_act(&game->renderer, action);
    if (action == ACTION_LEAVE || takes_player_away(event)) {
        open_menu(game);
    } else if (action == ACTION_RESTART) {
        restart(game, restart_beat_seconds);
    } else if (action == ACTION_GHOSTS && !game->workshop) {
        game->profile->settings.trial_ghosts = (int)(ghost_choice(game) + 1) % GHOST_CHOICE_COUNT;
        keep_ghost_choice(game);
    }
}

static Vec2 aim_of(const SoloGame *game)
{
    return vec_sub(game->pointer, game_pose(&game->run.state, 0, &game->course->level).pos);
}

static void step(SoloGame *game)
{
    LocalRun *run = &game->run;
    const RunInput input = input_alone(controls_take(&game->controls, aim_of(game)));
    input_track_set(&game->inputs, run->ticks, input);
    local_run_step(run, input);
    if (!is_finished(game))
        return;
    Result result = {.time_ms = run->state.progress.time_ms,
                     .ticks = run->ticks,
                     .hash = game_hash(&run->state, &game->course->level)};
    text_copy(result.who.name, sizeof result.who.name, game->profile->name);
    time_trial_finish(&game->trial, &result, &game->inputs, game->now);
}

static void elapse(SoloGame *game, double seconds)
{
    game->until_start -= seconds;
    if (game->until_start < 0)
        local_run_elapse(&game->run, min_real(seconds, -game->until_start));
    else
        controls_forget_taps(&game->controls);
    while (local_run_is_due(&game->run) && !is_finished(game))
        step(game);
}

static void update(Screen *screen, App *app, double now)
{
    SoloGame *game = (SoloGame *)screen;
    game->pointer = scene_renderer_point(&game->renderer, app_pointer(app));
    game->run.outfit = game->profile->settings.outfit;
    const double seconds = now - game->now;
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

static void draw_countdown(SoloGame *game, const Frame *frame)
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

static void draw_times(SoloGame *game, const Frame *frame)
{
    run_clock_draw(frame, &game->scene);
    draw_countdown(game, frame);
    if (layout_is_compact(frame))
        return;
    const Vec2 top = {frame->size.x - MARGIN - SIDE_WIDTH / 2.0, MARGIN};
    const Bounds times = target_times_draw_offline(frame, top, &game->trial, par_of(game));
    target_times_draw_gaps(frame, times.max.y, &game->trial, &game->scene);
}

static void draw_hud(SoloGame *game, const Frame *frame)
{
    const Level *level = &game->course->level;
    const bool crane = kit_game(level->kit) == GAME_CRANE;
    const Action coach = crane_has_coach(level) ? ACTION_COACH : ACTION_NONE;
    const Tool buttons[] = {{.action = ACTION_LEAVE},
                            {.action = ACTION_RESTART},
                            {.action = crane ? coach : ACTION_RESPAWN},
                            {0}};
    Bounds foot = layout_foot(frame, frame->touch || crane);
    thumb_controls_draw(frame, game->course, 0);
    if (!game->workshop)
        draw_times(game, frame);
    if (layout_is_compact(frame)) {
        widget_toolbar(frame, buttons);
    } else if (game->workshop || game->run.state.progress.time_ms < 6000) {
        const Help help = game_renderer_for(game->course)->help(level, 0);
        foot = widget_controls(frame, foot, help.items);
    }
    const char *hint = hint_for(&game->scene);
    if (hint[0])
        hint_draw(frame, foot, hint, false);
}

static Ghosts ghosts_of(const SoloGame *game)
{
    if (ghost_choice(game) == GHOSTS_NONE)
        return (Ghosts){0};
    Ghosts ghosts = time_trial_ghosts(&game->trial, &game->scene);
    const Targets *targets = job_result(game->targets);
    if (targets)
        medal_ghost_add(&targets->ghost, &game->scene, &ghosts);
    return ghosts;
}

static void draw(Screen *screen, const Frame *frame)
{
    SoloGame *game = (SoloGame *)screen;
    Scene *scene = &game->scene;
    local_run_scene(&game->run, scene);
    scene->focus_who.outfit = game->profile->settings.outfit;
    controls_preview_aim(&game->controls, aim_of(game), &scene->focus_input.seats[0]);
    game->renderer.render_state.ghosts = ghosts_of(game);
    scene_renderer_draw(&game->renderer, frame, scene);
    if (game->menu_open)
        menu_draw(&game->menu, frame);
    else
        draw_hud(game, frame);
}

static void destroy(Screen *screen)
{
    SoloGame *game = (SoloGame *)screen;
    job_release(&game->targets);
    time_trial_destroy(&game->trial);
    input_track_destroy(&game->inputs);
    free(game);
}

const RunState *solo_game_run(const Screen *screen)
{
    return &((const SoloGame *)screen)->run.state;
}

Screen *solo_game_screen(App *app, const CatalogueEntry *entry)
{
    SoloGame *game = allocate(1, sizeof *game);
    game->screen = (Screen){handle_event, update, draw, destroy};
    game->next = course_info_after(entry);
    game->course = catalogue_course(entry);
    game->workshop = catalogue_is_workshop(entry->name);
    game->profile = app_profile(app);
    game->controls.keymap = app_keymap(app);
    time_trial_enter(&game->trial, game->course);
    if (!game->workshop)
        load_targets(game);
    restart(game, first_beat_seconds);
    game->now = clock_seconds();
    return &game->screen;
}
