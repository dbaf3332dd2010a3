#include "client/app/screens/together_game.h"

#include "client/app/hud/hint.h"
#include "client/app/hud/run_clock.h"
#include "client/app/hud/seat_help.h"
#include "client/app/hud/target_times.h"
#include "client/app/hud/thumb_controls.h"
#include "client/app/render/scene_renderer.h"
#include "client/app/screens/replay_viewer.h"
#include "client/app/screens/together_menu.h"
#include "client/app/ui/menu.h"
#include "client/app/ui/widgets.h"
#include "client/game/local_run.h"
#include "shared/base/memory.h"
#include "shared/bot/kept_routes.h"
#include "shared/bot/partner.h"
#include "shared/platform/clock.h"

#include <stdlib.h>

enum { PICK_RESUME = 1, PICK_RESTART, PICK_WATCH, PICK_SEATS, PICK_LEAVE };

/* From the finish to its menu, so that a late press of jump picks nothing. */
static const double finish_seconds = 1.2;

typedef struct {
    Course *course;
    uint32_t par_ms;
} ParJob;

typedef struct {
    Screen screen;
    Course *course;
    PlayerInfo team[SEATS_MAX];
    SeatControls controls;
    PartnerBot bots[SEATS_MAX];
    LocalRun run;
    InputTrack inputs;
    TimeTrial trial;
    Job *par;     /* a ParJob */
    Vec2 pointer; /* in the world */
    double now;   /* of the latest update */
    bool menu_open, ghost_hidden;
    Menu menu;
    SceneRenderer renderer;
    Scene scene;
} TogetherGame;

static void find_par(void *data)
{
    ParJob *job = data;
    job->par_ms = kept_routes_par(job->course);
}

static void clear_par(void *data)
{
    course_release(((ParJob *)data)->course);
}

/* 0 if there is none, or it is not known yet. */
static uint32_t par_of(const TogetherGame *game)
{
    const ParJob *job = job_result(game->par);
    return job ? job->par_ms : 0;
}

static bool is_finished(const TogetherGame *game)
{
    return game->run.state.progress.finished;
}

static void restart(TogetherGame *game)
{
    local_run_start(&game->run, game->course);
    input_track_destroy(&game->inputs);
    unsigned people = 0;
    for (int seat = 0; seat < game->controls.seating.count; seat++)
        people |= (unsigned)(game->controls.seating.players[seat] != SEAT_BOT) << seat;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        game->bots[seat] = partner_bot_create(seat, people);
    scene_renderer_reset(&game->renderer);
    game->menu_open = false;
}

static void open_menu(TogetherGame *game)
{
    game->menu = (Menu){.title = is_finished(game) ? "Finished" : "Paused"};
    game->menu_open = true;
    seat_controls_release(&game->controls);
}

static void describe_finish(TogetherGame *game)
{
    char text[MENU_MESSAGE_SIZE];
    target_times_describe_finish(text, sizeof text, &game->trial, par_of(game));
    menu_tell(&game->menu, text);
}

static void list_menu(TogetherGame *game)
{
    Menu *menu = &game->menu;
    Error error;
    menu_begin(menu);
    if (!seating_check(&game->controls.seating, &error))
        menu_complain(menu, &error);
    else if (game->trial.trouble.text[0])
        menu_complain(menu, &game->trial.trouble);
    else if (is_finished(game))
        describe_finish(game);
    else
        menu_tell(menu, "");
    if (!is_finished(game))
        menu_add(menu, (Row){.id = PICK_RESUME}, "Resume");
    menu_add(menu, (Row){.id = PICK_RESTART}, is_finished(game) ? "Go again" : "Restart");
    if (is_finished(game))
        menu_add(menu, (Row){.id = PICK_WATCH}, "Watch the replay");
    menu_add(menu, (Row){.id = PICK_SEATS}, "Change seats");
    menu_add(menu, (Row){.id = PICK_LEAVE}, "Leave");
    menu_end(menu);
}

static void watch(const TogetherGame *game, App *app)
{
    Replay replay = replay_create(game->course, &game->inputs, game->run.ticks, &(Author){0});
    time_trial_credit(&replay, game->team);
    app_show(app, replay_viewer_screen(&replay));
}

static void pick(TogetherGame *game, App *app, MenuSelection selection)
{
    const bool back = selection.id == MENU_BACK;
    if (selection.id == PICK_RESTART)
        restart(game);
    else if (selection.id == PICK_WATCH)
        watch(game, app);
    else if (selection.id == PICK_SEATS)
        app_show(app, seat_menu_screen(game->course, &game->controls.seating));
    else if (selection.id == PICK_LEAVE || (back && is_finished(game)))
        app_leave(app);
    else if (selection.id == PICK_RESUME || back)
        game->menu_open = false;
}

static void handle_event(Screen *screen, App *app, const SDL_Event *event)
{
    TogetherGame *game = (TogetherGame *)screen;
    if (game->menu_open) {
        pick(game, app, menu_event(&game->menu, event));
        return;
    }
    const Action action = seat_controls_event(&game->controls, event);
    scene_renderer_act(&game->renderer, action);
    if (action == ACTION_LEAVE || !seating_check(&game->controls.seating, &(Error){0}))
        open_menu(game);
    else if (action == ACTION_RESTART)
        restart(game);
    else if (action == ACTION_GHOSTS)
        game->ghost_hidden = !game->ghost_hidden;
}

static Vec2 aim_of(const TogetherGame *game, int seat)
{
    return vec_sub(game->pointer, game_pose(&game->run.state, seat, &game->course->level).pos);
}

static void step(TogetherGame *game)
{
    LocalRun *run = &game->run;
    const Level *level = &game->course->level;
    RunInput input = {0};
    for (int seat = 0; seat < level_seats(level); seat++)
        input.seats[seat] = game->controls.seating.players[seat] == SEAT_BOT
                                ? partner_bot_next(&game->bots[seat], &run->state, level)
                                : controls_take(&game->controls.seats[seat], aim_of(game, seat));
    input_track_set(&game->inputs, run->ticks, input);
    local_run_step(run, input);
    if (!is_finished(game))
        return;
    const Result result = {.who = game->team[seating_first_person(&game->controls.seating)],
                           .time_ms = run->state.progress.time_ms,
                           .ticks = run->ticks,
                           .hash = game_hash(&run->state, level)};
    time_trial_finish(&game->trial, &result, &game->inputs, game->now);
}

static void update(Screen *screen, App *app, double now)
{
    TogetherGame *game = (TogetherGame *)screen;
    game->pointer = scene_renderer_point(&game->renderer, app_pointer(app));
    if (!game->menu_open)
        local_run_elapse(&game->run, now - game->now);
    game->now = now;
    while (local_run_is_due(&game->run) && !is_finished(game))
        step(game);
    time_trial_offer(&game->trial, NULL, NULL);
    if (game->menu_open)
        pick(game, app, menu_repeat(&game->menu, now));
    else if (is_finished(game) && now > game->trial.finish.at + finish_seconds)
        open_menu(game);
    if (game->menu_open)
        list_menu(game);
}

static void draw_hud(const TogetherGame *game, const Frame *frame)
{
    static const Tool buttons[] = {
        {.action = ACTION_LEAVE}, {.action = ACTION_RESPAWN}, {.action = ACTION_RESTART}, {0}};
    const Scene *scene = &game->scene;
    const Level *level = &game->course->level;
    Bounds foot = layout_foot(frame, frame->touch || kit_game(level->kit) == GAME_CRANE);
    thumb_controls_draw(frame, game->course, scene->focus_seat);
    run_clock_draw(frame, scene);
    if (layout_is_compact(frame)) {
        widget_toolbar(frame, buttons);
    } else {
        const Bounds times = target_times_draw_offline(
            frame, (Vec2){frame->size.x - MARGIN - SIDE_WIDTH / 2.0, MARGIN}, &game->trial,
            par_of(game));
        target_times_draw_gaps(frame, times.max.y, &game->trial, scene);
        const Vec2 size = {kit_game(level->kit) == GAME_CRANE ? 220 : 680,
                           seat_help_height(&game->controls.seating) + 8};
        const Bounds box =
            widget_panel(frame, (Vec2){frame->size.x / 2, foot.max.y - size.y}, size);
        seat_help_draw(frame, (Bounds){vec_add(box.min, (Vec2){12, 4}), box.max}, &game->controls,
                       level);
        foot.max.y = box.min.y - 8;
    }
    Frame first = *frame;
    if (!frame->touch)
        first.keymap = &game->controls.keymaps[scene->focus_seat];
    const char *hint = hint_for(scene);
    if (hint[0])
        hint_draw(&first, foot, hint, true);
}

static void draw(Screen *screen, const Frame *frame)
{
    TogetherGame *game = (TogetherGame *)screen;
    Scene *scene = &game->scene;
    local_run_scene(&game->run, scene);
    const int seat = seating_first_person(&game->controls.seating);
    scene->focus_seat = seat;
    scene->focus_who = game->team[seat];
    SDL_memcpy(scene->focus_team, game->team, sizeof game->team);
    controls_preview_aim(&game->controls.seats[seat], aim_of(game, seat),
                         &scene->focus_input.seats[seat]);
    game->renderer.render_state.ghosts =
        game->ghost_hidden ? (Ghosts){0} : time_trial_ghosts(&game->trial, scene);
    scene_renderer_draw(&game->renderer, frame, scene);
    if (game->menu_open)
        menu_draw(&game->menu, frame);
    else
        draw_hud(game, frame);
}

static void destroy(Screen *screen)
{
    TogetherGame *game = (TogetherGame *)screen;
    job_release(&game->par);
    time_trial_destroy(&game->trial);
    input_track_destroy(&game->inputs);
    course_release(game->course);
    free(game);
}

static void name_team(TogetherGame *game, const Profile *profile)
{
    const Seating *seating = &game->controls.seating;
    for (int seat = 0; seat < seating->count; seat++) {
        PlayerInfo *who = &game->team[seat];
        *who = (PlayerInfo){.slot = (uint16_t)seat, .bot = seating->players[seat] == SEAT_BOT};
        if (seat == seating_first_person(seating)) {
            text_copy(who->name, sizeof who->name, profile->name);
            who->outfit = profile->settings.outfit;
        } else {
            text_format(who->name, sizeof who->name, "%s %d", who->bot ? "Bot" : "Player",
                        seat + 1);
        }
    }
}

Screen *together_game_screen(App *app, const Course *course, const Seating *seating)
{
    static const JobKind par_kind = {.work = find_par, .clear = clear_par};
    TogetherGame *game = allocate(1, sizeof *game);
    game->screen = (Screen){handle_event, update, draw, destroy};
    game->course = course_retain(course);
    game->now = clock_seconds();
    seat_controls_init(&game->controls, seating, app_keymap(app), &app_profile(app)->settings,
                       &(Error){0});
    name_team(game, app_profile(app));
    time_trial_enter(&game->trial, course);
    game->trial.team = game->team;
    ParJob *par = allocate(1, sizeof *par);
    par->course = course_retain(course);
    game->par = job_start(&par_kind, par);
    restart(game);
    return &game->screen;
}
