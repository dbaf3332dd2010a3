#include "server/room/presence.h"

enum {
    MENU_CLOSED_TICKS = 3 * TICK_HZ, /* this long without a request means a closed menu */
    HEADWAY_EVERY = TICK_HZ / 2,
};

static const double headway_metres = 0.25;

void presence_note(Member *member)
{
    member->presence.present = member->room->tick;
    member->presence.idle = false;
}

void presence_note_play(Member *member, uint32_t tick)
{
    member->presence.active = tick;
}

void presence_set_idle(Member *member, bool idle)
{
    member->presence.idle = idle;
}

void presence_note_menu(Member *member)
{
    const uint32_t tick = member->room->tick;
    if (tick > member->presence.menu_seen + MENU_CLOSED_TICKS)
        member->presence.menu_opened = tick;
    member->presence.menu_seen = tick;
    if (tick < member->presence.menu_opened + OPEN_MENU_SECONDS * TICK_HZ)
        presence_note(member);
}

static bool makes_headway(Member *member)
{
    const Score score = member_score(member);
    const Score *furthest = &member->presence.furthest;
    if (score.stage == furthest->stage &&
        score.distance_left > furthest->distance_left - headway_metres)
        return false;
    member->presence.furthest = score;
    return true;
}

void presence_update(Member *member)
{
    Run *run = member->run;
    const uint32_t tick = member->room->tick;
    RunSeat *seat = &run->seats[member->run_seat];
    if (seat->input_changed) {
        seat->input_changed = false;
        member->presence.active = tick;
        presence_note(member);
    } else if (tick % HEADWAY_EVERY == 0 && !input_is_neutral(run->last.seats[member->run_seat]) &&
               !run->confirmed.progress.finished && makes_headway(member)) {
        /* A long straight is driven with one key. That keeps the run alive, but a book on the
         * keyboard would do the same, so it does not show that a person is there. */
        member->presence.active = tick;
        if (member->info.bot)
            presence_note(member);
    }
}

static uint32_t later(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

uint32_t presence_last_play(const Member *member)
{
    uint32_t last = member->presence.active;
    for (int seat = 0; member->team && seat < SEATS_MAX; seat++)
        if (member->team->seats[seat])
            last = later(last, member->team->seats[seat]->presence.active);
    return last;
}

uint32_t presence_quiet_ticks(const Member *member)
{
    const uint32_t tick = member->room->tick;
    uint32_t last = later(presence_last_play(member), member->presence.present);
    for (int seat = 0; member->team && seat < SEATS_MAX; seat++)
        if (member->team->seats[seat])
            last = later(last, member->team->seats[seat]->presence.present);
    return tick > last ? tick - last : 0;
}
