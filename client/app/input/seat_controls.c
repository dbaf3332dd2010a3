#include "client/app/input/seat_controls.h"

#include <SDL_gamecontroller.h>

const char *const seat_player_names[SEAT_PLAYER_COUNT] = {"Bot",   "Keyboard", "Pad 1",
                                                          "Pad 2", "Pad 3",    "Pad 4"};

/* NULL unless the player is a pad that is plugged in. */
static SDL_GameController *pad_of(SeatPlayer player)
{
    return player < SEAT_FIRST_PAD
               ? NULL
               : SDL_GameControllerFromPlayerIndex((int)player - SEAT_FIRST_PAD);
}

static int seats_of(const Seating *seating, SeatPlayer player)
{
    int count = 0;
    for (int seat = 0; seat < seating->count; seat++)
        count += seating->players[seat] == player;
    return count;
}

Seating seating_default(int count)
{
    Seating seating = {count, {SEAT_KEYBOARD}};
    int seat = 1;
    for (SeatPlayer pad = SEAT_FIRST_PAD; pad < SEAT_PLAYER_COUNT && seat < count; pad++)
        if (pad_of(pad))
            seating.players[seat++] = pad;
    return seating;
}

int seating_first_person(const Seating *seating)
{
    for (int seat = 0; seat < seating->count; seat++)
        if (seating->players[seat] != SEAT_BOT)
            return seat;
    return -1;
}

bool seating_check(const Seating *seating, Error *error)
{
    if (seating_first_person(seating) < 0)
        return error_set(error, "Bots only follow: give a seat to the keyboard or a pad.");
    if (seats_of(seating, SEAT_KEYBOARD) > KEYBOARD_HALVES)
        return error_set(error, "The keyboard has room for two: give the rest pads or bots.");
    for (SeatPlayer pad = SEAT_FIRST_PAD; pad < SEAT_PLAYER_COUNT; pad++) {
        if (seats_of(seating, pad) > 1)
            return error_set(error, "%s can play only one seat.", seat_player_names[pad]);
        if (seats_of(seating, pad) == 1 && !pad_of(pad))
            return error_set(error, "%s is not plugged in.", seat_player_names[pad]);
    }
    return true;
}

bool seat_controls_init(SeatControls *controls, const Seating *seating, const Keymap *keymap,
                        const UserSettings *settings, Error *error)
{
    *controls = (SeatControls){*seating, .shared.keymap = keymap};
    Keymap halves[KEYBOARD_HALVES];
    const bool split = seats_of(seating, SEAT_KEYBOARD) == KEYBOARD_HALVES;
    const bool valid = !split || keymap_load_halves(halves, settings, error);
    for (int seat = 0, half = 0; seat < seating->count; seat++) {
        const SeatPlayer player = seating->players[seat];
        Keymap *own = &controls->keymaps[seat];
        if (player == SEAT_KEYBOARD)
            *own = split ? halves[half++] : *keymap;
        own->buttons = keymap->buttons;
        own->pad = pad_of(player) ? gamepad_style(pad_of(player)) : PAD_NONE;
        controls->seats[seat].keymap = own;
    }
    return valid;
}

static bool is_for(const Seating *seating, int seat, const SDL_Event *event)
{
    const SeatPlayer player = seating->players[seat];
    if (seating->count == 1)
        return true;
    if (event->type >= SDL_CONTROLLERAXISMOTION && event->type <= SDL_CONTROLLERBUTTONUP)
        return pad_of(player) &&
               pad_of(player) == SDL_GameControllerFromInstanceID(event->cdevice.which);
    if (event->type >= SDL_MOUSEMOTION && event->type <= SDL_MOUSEWHEEL)
        return player == SEAT_KEYBOARD &&
               (event->type != SDL_MOUSEMOTION || seats_of(seating, SEAT_KEYBOARD) == 1);
    if (touch_event_of(event))
        return seat == seating_first_person(seating);
    return player == SEAT_KEYBOARD || key_focus_lost(event);
}

Action seat_controls_event(SeatControls *controls, const SDL_Event *event)
{
    bool taken = false;
    for (int seat = 0; seat < controls->seating.count; seat++) {
        if (!is_for(&controls->seating, seat, event))
            continue;
        const Action action = controls_event(&controls->seats[seat], event);
        taken |= action >= ACTION_LEFT && action <= ACTION_AIM;
    }
    const Action shared = controls_event(&controls->shared, event);
    return taken ? ACTION_NONE : shared;
}

void seat_controls_release(SeatControls *controls)
{
    controls_release(&controls->shared);
    for (int seat = 0; seat < controls->seating.count; seat++) {
        controls_release(&controls->seats[seat]);
        controls_forget_taps(&controls->seats[seat]);
    }
}
