#include "client/app/spectate/spectator_hud.h"

#include "client/app/hud/playback/input_lamps.h"
#include "client/app/hud/standings.h"
#include "client/app/ui/widgets.h"

enum { PROMPT_HEIGHT = 42, SPACING = 8, BELOW_TITLE = BELOW_BUTTONS + 44 };

static void draw_map(Spectator *spectator, const Frame *frame, Bounds foot)
{
    const Scene *scene = spectator->scene;
    const Bounds board = spectator->standings;
    const bool cramped = layout_is_narrow(frame) || layout_is_short(frame);
    const Vec2 room = {board.max.x - board.min.x, cramped ? 70 : 190};
    /* In a narrow window the prompts come below the standings, so the map stands on the foot. */
    const Vec2 corner = {board.max.x, layout_is_narrow(frame) ? foot.max.y - room.y - 20
                                                              : board.max.y + SPACING};
    spectator->map = minimap_place(&scene->course->level.geometry, corner, room);
    minimap_draw(
        &spectator->map, frame, scene,
        (Bounds){scene_renderer_point(spectator->renderer, (Vec2){0, frame->canvas->size.y}),
                 scene_renderer_point(spectator->renderer, (Vec2){frame->canvas->size.x, 0})});
}

void spectator_hud_describe(char *text, size_t size, const Spectator *spectator)
{
    const Scene *scene = spectator->scene;
    const char *wanted = spectator->room.wanted;
    if (spectator->roaming)
        text_format(text, size, "Roaming%s%s", scene->has_focus ? " · the clock is for " : "",
                    scene->has_focus ? scene->focus_who.name : "");
    else if (!scene->has_focus && wanted[0])
        text_format(text, size, "Waiting for %s to play", isolated(wanted).text);
    else if (!scene->has_focus)
        text_copy(text, size, "Nobody is playing now");
    else
        text_format(text, size, "Watching %s%s", isolated(scene->focus_who.name).text,
                    spectator->on_leader ? " · following the lead" : "");
}

static void draw_neighbours(const Spectator *spectator, const Frame *frame, const TimeGaps *gaps,
                            Vec2 top)
{
    const Standings *standings = spectator->room.standings;
    char text[2 * (NAME_SIZE + 32)] = "";
    for (int side = -1; side <= 1; side += 2) {
        const Neighbour neighbour = time_gaps_neighbour(gaps, standings, side);
        if (neighbour.slot == NO_SLOT)
            continue;
        char part[NAME_SIZE + 24];
        text_format(part, sizeof part, "%.1f s %s %s", neighbour.seconds,
                    side < 0 ? "behind" : "ahead of",
                    isolated(room_view_player(&spectator->room, neighbour.slot).name).text);
        text_append(text, sizeof text, " · ", part);
    }
    if (text[0])
        widget_prompt(frame, top, ACTION_NONE, text);
}

static Bounds draw_help(const Frame *frame, Bounds foot, bool race, bool has_class)
{
    if (frame->touch) {
        foot.max.y -= PROMPT_HEIGHT;
        widget_prompt(frame, (Vec2){bounds_centre(foot).x, foot.max.y}, ACTION_NONE,
                      race ? "Tap for the next · drag or pinch to roam" : "Tap for the next run");
        foot.max.y -= SPACING;
        return foot;
    }
    const ControlHelp help[] = {
        {{ACTION_STEP_BACK, ACTION_SWITCH_RUN}, "previous, next"},
        {{ACTION_LEADER}, "leader"},
        has_class ? (ControlHelp){{ACTION_CLASS}, "whole class"}
                  : (ControlHelp){{ACTION_LEFT, ACTION_RIGHT}, race ? "roam" : NULL},
        {{ACTION_ZOOM_OUT, ACTION_ZOOM_IN}, race ? "zoom" : NULL},
        {{ACTION_NONE}, NULL},
    };
    return widget_controls(frame, foot, help);
}

static void measure(Spectator *spectator, const Frame *frame)
{
    spectator->standings = standings_bounds(spectator->room.standings, frame, false);
    spectator->scale = canvas_layout_scale(frame->canvas);
}

void spectator_hud_draw_map(Spectator *spectator, const Frame *frame, Bounds foot)
{
    measure(spectator, frame);
    if (kit_game(spectator->scene->course->level.kit) == GAME_RACE)
        draw_map(spectator, frame, foot);
}

Bounds spectator_hud_draw(Spectator *spectator, const Frame *frame, Bounds foot,
                          const TimeGaps *gaps, bool has_class)
{
    if (!spectator_is_watching(spectator) || spectator->room.round->phase == PHASE_PODIUM)
        return foot;
    measure(spectator, frame);
    const bool race = kit_game(spectator->scene->course->level.kit) == GAME_RACE;
    const bool helps = frame->now < spectator->help_until;
    if (helps)
        foot = draw_help(frame, foot, race, has_class);

    const double middle = bounds_centre(foot).x;
    char text[NAME_SIZE + 48];
    spectator_hud_describe(text, sizeof text, spectator);
    widget_prompt(frame, (Vec2){middle, foot.max.y - PROMPT_HEIGHT}, ACTION_NONE, text);
    foot.max.y -= PROMPT_HEIGHT + SPACING;
    if (!spectator->roaming && !(helps && layout_is_compact(frame))) {
        draw_neighbours(spectator, frame, gaps, (Vec2){middle, foot.max.y - PROMPT_HEIGHT});
        foot.max.y -= PROMPT_HEIGHT + SPACING;
    }
    if (race)
        draw_map(spectator, frame, foot);
    if (scene_seats(spectator->scene) > 1 && !layout_is_narrow(frame)) {
        const Bounds above = race ? spectator->map.panel : spectator->standings;
        input_lamps_draw(frame, spectator->scene,
                         layout_is_compact(frame)
                             ? (Vec2){COMPACT_MARGIN, BELOW_TITLE}
                             : (Vec2){above.max.x - TEAM_LAMPS_WIDTH, above.max.y + SPACING});
    }
    if (race && layout_is_narrow(frame))
        foot.max.y = spectator->map.panel.min.y - SPACING;
    return foot;
}
