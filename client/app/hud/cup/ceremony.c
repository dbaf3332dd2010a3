#include "client/app/hud/cup/ceremony.h"

#include "client/app/gfx/unicode.h"
#include "client/app/hud/cup/podium_sheet.h"
#include "client/app/hud/cup/podium_steps.h"
#include "client/app/hud/standings.h"
#include "client/app/ui/widgets.h"
#include "client/game/podium.h"
#include "client/net/session_requests.h"

#include <string.h>

enum { REPLAY_AFTER_TICKS = 6 * TICK_HZ, LINE = 26, TOTAL_WIDTH = 50 };
enum { CONFETTI = 70, STEPS_HEIGHT = 300 };

bool ceremony_is_on(const SessionStatus *status)
{
    return status->round.phase == PHASE_PODIUM && status->cup.over &&
           status->gathering.ceremony_start > 0 && status->tick >= status->gathering.ceremony_start;
}

void ceremony_update(Ceremony *ceremony, Session *session, bool reduced_motion)
{
    const SessionStatus *status = session_status(session);
    if (status->round.phase != PHASE_PODIUM || !status->cup.over) {
        photo_finish_clear(&ceremony->finish);
        ceremony->replayed = false;
        return;
    }
    if (!ceremony->finish.job && status->cup.closest.heat > 0) {
        const Replay *faster = session_closest_replay(session, 0);
        const Replay *slower = session_closest_replay(session, 1);
        if (faster && slower)
            photo_finish_load(&ceremony->finish, faster, slower);
    }
    if (ceremony_is_on(status) && !ceremony->replayed && !reduced_motion &&
        status->tick >= status->gathering.ceremony_start + REPLAY_AFTER_TICKS)
        ceremony->replayed = photo_finish_play(&ceremony->finish);
}

void ceremony_act(Ceremony *ceremony, Session *session, Action action)
{
    if (action == ACTION_READY && !session_status(session)->spectator)
        session_rematch(session);
    if (ceremony->finish.playing && (action == ACTION_SWITCH_RUN || action == ACTION_READY))
        ceremony->finish.playing = false;
    else if (action == ACTION_SWITCH_RUN)
        ceremony->replayed |= photo_finish_play(&ceremony->finish);
}

static Standing standing_of(const CupRow *row)
{
    return (Standing){.slot = row->slot, .place = row->place};
}

/* `line` runs through the row's middle, and each heat has a column of width `pitch`. */
static void draw_row(const Frame *frame, const Session *session, const CupRow *row, Bounds line,
                     double pitch)
{
    const SessionStatus *status = session_status(session);
    const bool own = row->slot == status->slot;
    const double y = line.min.y, columns = line.max.x - TOTAL_WIDTH - status->cup.heats * pitch;
    if (own)
        canvas_panel(frame->canvas, (Bounds){{line.min.x - 6, y - 12}, {line.max.x + 6, y + 12}}, 6,
                     colour_fade(palette.ink, 0.14));
    char text[8];
    text_format(text, sizeof text, "%d", row->place);
    text_draw(frame, (Vec2){line.min.x + 10, y},
              (TextStyle){15, palette.muted, .align = ALIGN_CENTRE}, text);
    const Standing standing = standing_of(row);
    text_draw(frame, (Vec2){line.min.x + 28, y},
              (TextStyle){15, standings_colour(session, &standing), .bold = own,
                          .max_width = columns - line.min.x - 28},
              session_player_info(session, row->slot).name);
    for (int heat = 0; heat < status->cup.heats && heat < CUP_HEATS_MAX; heat++) {
        const bool won = row->places[heat] == 1, out = row->out_in == heat + 1;
        text_format(text, sizeof text, "%d", row->places[heat]);
        const char *mark = row->places[heat] > 0 ? text : "–";
        text_draw(frame, (Vec2){columns + (heat + 0.5) * pitch, y},
                  (TextStyle){15, won ? palette.gold : palette.muted, ALIGN_CENTRE, .bold = won},
                  out ? "✕" : mark);
    }
    text_format(text, sizeof text, "%d", row->points);
    text_draw(frame, line.max, (TextStyle){15, palette.ink, ALIGN_RIGHT, .bold = true}, text);
}

static void draw_table(const Frame *frame, const Session *session, Bounds box)
{
    const SessionStatus *status = session_status(session);
    const CupTable *cup = &status->cup;
    const double pitch = min_real(34, (box.max.x - box.min.x - 170) / SDL_max(cup->heats, 1));
    Bounds line = {{box.min.x, box.min.y + 8}, {box.max.x, box.min.y + 8}};
    const double columns = box.max.x - TOTAL_WIDTH - cup->heats * pitch;
    const TextStyle heading = {12, palette.muted, .align = ALIGN_RIGHT};
    text_draw(frame, (Vec2){columns, line.min.y}, heading, "HEAT");
    text_draw(frame, line.max, heading, status->gathering.knockout ? "LASTED" : "POINTS");
    for (int heat = 0; heat < cup->heats; heat++) {
        char number[8];
        text_format(number, sizeof number, "%d", heat + 1);
        text_draw(frame, (Vec2){columns + (heat + 0.5) * pitch, line.min.y},
                  (TextStyle){12, palette.muted, .align = ALIGN_CENTRE}, number);
    }
    const int rows = SDL_min(cup->count, (int)((box.max.y - box.min.y - 18) / LINE));
    bool listed = cup->own.place == 0;
    for (int i = 0; i < rows; i++) {
        listed |= cup->rows[i].slot == cup->own.slot;
        line.min.y = line.max.y += LINE;
        draw_row(frame, session, i == rows - 1 && !listed ? &cup->own : &cup->rows[i], line, pitch);
    }
}

static void draw_choices(const Ceremony *ceremony, const Frame *frame, const SessionStatus *status,
                         Bounds box)
{
    if (job_result(ceremony->finish.job)) {
        const double middle = bounds_centre(box).x;
        widget_choice(frame, (Bounds){box.min, {middle - 4, box.max.y}}, ACTION_SWITCH_RUN,
                      "Closest finish");
        box.min.x = middle + 4;
    }
    const Gathering *gathering = &status->gathering;
    char text[48];
    text_format(text, sizeof text, "%sRematch", status->rematch ? "✓ " : "");
    char count[24];
    text_format(count, sizeof count, "%d of %d", gathering->ready, gathering->players);
    if (gathering->players > 1)
        text_append(text, sizeof text, " · ", count);
    if (!status->spectator)
        widget_choice(frame, box, status->rematch ? ACTION_NONE : ACTION_READY, text);
}

static void draw_spotlight(const Frame *frame, Bounds box)
{
    const double middle = bounds_centre(box).x, width = box.max.x - box.min.x;
    const Colour lit = colour_fade(palette.gold, 0.3), dark = colour_fade(palette.gold, 0);
    canvas_shaded(frame->canvas,
                  (const Vec2[]){{middle - 0.06 * width, box.min.y},
                                 {middle + 0.06 * width, box.min.y},
                                 {middle + 0.34 * width, box.max.y},
                                 {middle - 0.34 * width, box.max.y}},
                  (const Colour[]){dark, dark, lit, lit});
}

static void draw_confetti(const Frame *frame, Bounds box)
{
    for (int i = 0; i < CONFETTI; i++) {
        const double across = fmod(i * 0.618034, 1), pace = fmod(i * 0.414214, 1);
        const double fallen = fmod(frame->now * lerp(0.15, 0.3, pace) + i * 0.732051, 1);
        const double turn = frame->now * lerp(2, 5, pace) + i;
        const Vec2 at = {lerp(box.min.x + 8, box.max.x - 8, across) + 6 * sin(turn),
                         lerp(box.min.y, box.max.y, fallen)};
        canvas_line(frame->canvas, at, vec_add(at, (Vec2){5 * cos(turn), 3}), 2.5,
                    colour_fade(palette_member((uint16_t)i), 1 - fallen * fallen));
    }
}

void ceremony_draw(const Ceremony *ceremony, const Frame *frame, const Session *session,
                   const Emotes *emotes, double ceiling, int seconds_left)
{
    const SessionStatus *status = session_status(session);
    const CupTable *cup = &status->cup;
    Standing placed[CUP_ROWS_MAX];
    int count = 0;
    for (; count < cup->count && cup->rows[count].place <= PODIUM_PLACES && count < 6; count++)
        placed[count] = standing_of(&cup->rows[count]);

    char title[NAME_SIZE + 32] = "The cup is shared";
    if (count == 1 || (count > 1 && placed[1].place > 1))
        text_format(title, sizeof title, "%s wins the cup",
                    isolated(session_player_info(session, placed[0].slot).name).text);
    char news[32] = "";
    if (cup->own.place > 0)
        text_format(news, sizeof news, "You came %s",
                    podium_ordinal((char[ORDINAL_SIZE]){0}, cup->own.place));
    char aside[32];
    text_format(aside, sizeof aside, layout_is_narrow(frame) ? "%d s" : "new cup in %d s",
                seconds_left);
    const SheetParts parts = podium_sheet_begin(
        frame, ceiling, (SheetPlan){title, news, aside, cup->count, STEPS_HEIGHT, BUTTON_HEIGHT});
    draw_spotlight(frame, parts.steps);
    if (!frame->reduced_motion)
        draw_confetti(frame, parts.steps);
    podium_steps_draw(frame, session, emotes, placed, count, parts.steps);
    draw_table(frame, session, parts.table);
    draw_choices(ceremony, frame, status, parts.foot);
}

/* The table gives the slot, and so the look, of one who is still in it. */
static PlayerInfo player_named(const Session *session, const char *name)
{
    const CupTable *cup = &session_status(session)->cup;
    PlayerInfo player = {0};
    for (int i = 0; i < cup->count; i++) {
        PlayerInfo listed = session_player_info(session, cup->rows[i].slot);
        /* A replay has no own racer, so it is given the colour that the player saw. */
        if (listed.slot == session_status(session)->slot && listed.outfit.dye == DYE_AUTOMATIC)
            listed.outfit.dye = DYE_AMBER;
        if (strcmp(listed.name, name) == 0)
            return listed;
    }
    text_copy(player.name, sizeof player.name, name);
    return player;
}

void ceremony_draw_replay(Ceremony *ceremony, const Frame *frame, const Session *session)
{
    const ClosestFinish *closest = &session_status(session)->cup.closest;
    const PlayerInfo players[] = {player_named(session, closest->names[0]),
                                  player_named(session, closest->names[1])};
    photo_finish_draw(&ceremony->finish, frame, players);
    widget_toolbar(frame, (const Tool[]){{ACTION_SWITCH_RUN, "Skip"}, {ACTION_NONE, NULL}});
}

void ceremony_destroy(Ceremony *ceremony)
{
    photo_finish_clear(&ceremony->finish);
}
