/* When a client sends its next input packet. A server pays for each datagram, and rightly guesses
 * an input that has not changed, so a player with nothing new to say only answers each snapshot. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* All zero sends at once. Times are in seconds. */
typedef struct {
    double sent;       /* when the last packet went */
    double next;       /* when the next is due at the full rate */
    uint32_t answered; /* the newest snapshot at that time */
    int repeats; /* packets that are still to go at the full rate, in case a change was lost */
} InputPacer;

typedef struct {
    bool playing;
    bool changed;      /* the input has, since the last packet */
    bool urgent;       /* and partners guess wrong for as long as they lack the change */
    uint32_t snapshot; /* the newest one's tick */
    int losses;        /* as clock_sync_losses_to_cover */
} PacingNews;

/* Whether a packet is due. If so, the caller must send it. */
bool input_pacer_take(InputPacer *pacer, const PacingNews *news, double now);
