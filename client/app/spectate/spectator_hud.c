#include "client/app/spectate/spectator_hud.h"

#include "client/app/hud/standings.h"
#include "client/app/ui/widgets.h"

enum { PROMPT_HEIGHT = 42, HELP_HEIGHT = 72, SPACING = 8 };

static void draw_map(Spectator *spectator, const Frame *frame)
{
    const Scene *scene = spectator->scene;
    const Bounds board =
        standings_bounds(&session_status(spectator->session)->standings, frame->size);
    spectator->map =
        minimap_place(&scene->course->level.geometry, vec_add(board.max, (Vec2){0, SPACING}));
    minimap_draw(
        &spectator->map, frame, scene,
        (Bounds){scene_renderer_point(spectator->renderer, (Vec2){0, frame->canvas->size.y}),
                 scene_renderer_point(spectator->renderer, (Vec2){frame->canvas->size.x, 0})});
}

static void describe_subject(char *text, size_t size, const Spectator *spectator)
{
    const Scene *scene = spectator->scene;
    const char *wanted = session_status(spectator->session)->wanted;
    if (spectator->roaming)
        text_format(text, size, "Roaming%s%s", scene->has_focus ? " · the clock is for " : "",
                    scene->has_focus ? scene->focus_who.name : "");
    else if (!scene->has_focus)
        text_format(text, size, "Waiting for %s", wanted[0] ? wanted : "someone to watch");
    else
        text_format(text, size, "Watching %s%s", scene->focus_who.name,
                    spectator->on_leader ? " · following the lead" : "");
}

static void draw_neighbours(const Spectator *spectator, const Frame *frame, const TimeGaps *gaps,
                            Vec2 top)
{
    const Standings *standings = &session_status(spectator->session)->standings;
    char text[2 * (NAME_SIZE + 32)] = "";
    for (int side = -1; side <= 1; side += 2) {
        const Neighbour neighbour = time_gaps_neighbour(gaps, standings, side);
        if (neighbour.slot == NO_SLOT)
            continue;
        char part[NAME_SIZE + 24];
        text_format(part, sizeof part, "%.1f s %s %s", neighbour.seconds,
                    side < 0 ? "behind" : "ahead of",
                    session_player_info(spectator->session, neighbour.slot).name);
        text_append(text, sizeof text, " · ", part);
    }
    if (text[0])
        widget_prompt(frame, top, ACTION_NONE, text);
}

static void draw_help(const Frame *frame, bool race)
{
    const ControlHelp help[] = {
        {{ACTION_STEP_BACK, ACTION_SWITCH_RUN}, "previous, next"},
        {{ACTION_LEADER}, "leader"},
        {{ACTION_LEFT, ACTION_RIGHT}, race ? "roam" : NULL},
        {{ACTION_ZOOM_OUT, ACTION_ZOOM_IN}, "zoom"},
        {{ACTION_NONE}, NULL},
    };
    widget_controls(frame, help);
}

void spectator_hud_draw(Spectator *spectator, const Frame *frame, const TimeGaps *gaps)
{
    if (!spectator_is_watching(spectator) ||
        session_status(spectator->session)->round.phase == PHASE_PODIUM)
        return;
    spectator->size = frame->size;
    spectator->scale = canvas_layout_scale(frame->canvas);
    const bool race = kit_game(spectator->scene->course->level.kit) == GAME_RACE;
    if (race)
        draw_map(spectator, frame);

    Vec2 top = {frame->size.x / 2, frame->size.y - MARGIN - PROMPT_HEIGHT};
    if (frame->now < spectator->help_until) {
        draw_help(frame, race);
        top.y -= HELP_HEIGHT + SPACING;
    }
    char text[NAME_SIZE + 48];
    describe_subject(text, sizeof text, spectator);
    widget_prompt(frame, top, ACTION_NONE, text);
    if (!spectator->roaming)
        draw_neighbours(spectator, frame, gaps, (Vec2){top.x, top.y - PROMPT_HEIGHT - SPACING});
}
