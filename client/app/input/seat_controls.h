/* The players at one machine: shares out the keyboard and the pads between a run's seats. A run's
 * only seat gets every device. */
#pragma once

#include "client/app/input/controls.h"

/* Who plays a seat. Pads are numbered as they were plugged in. Two seats at the keyboard have a
 * half of it each. One alone has all of it, with the mouse and the touch screen. */
typedef enum {
    SEAT_BOT,
    SEAT_KEYBOARD,
    SEAT_FIRST_PAD,
    SEAT_PLAYER_COUNT = SEAT_FIRST_PAD + SEATS_MAX,
} SeatPlayer;

typedef struct {
    int count;
    SeatPlayer players[SEATS_MAX];
} Seating;

extern const char *const seat_player_names[SEAT_PLAYER_COUNT];

/* The keyboard, then the pads that are plugged in, then bots. */
Seating seating_default(int count);
/* Fails, saying what to change, unless the seats can be played like this. */
bool seating_check(const Seating *seating, Error *error);
/* The first seat that a person has, or -1. */
int seating_first_person(const Seating *seating);

/* It points into itself, so it must not be copied. */
typedef struct {
    Seating seating;
    Keymap keymaps[SEATS_MAX]; /* their labels are those of each seat's own device */
    Controls seats[SEATS_MAX];
    Controls shared; /* for what anyone may do, such as pausing */
} SeatControls;

/* Fails on a wrong line in the settings of the keyboard's halves, but can still be used. */
bool seat_controls_init(SeatControls *controls, const Seating *seating, const Keymap *keymap,
                        const UserSettings *settings, Error *error);
/* Gives the event to its seat. Returns the action that it begins for everybody, if any. */
Action seat_controls_event(SeatControls *controls, const SDL_Event *event);
/* Lets go of everything, and forgets presses that no tick has seen. */
void seat_controls_release(SeatControls *controls);
