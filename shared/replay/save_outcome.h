/* Whether a server saved a finished run as a record, and if not, why. */
#pragma once

/* The values are sent on the wire, so add new ones at the end. */
typedef enum {
    SAVE_BEST,      /* a new best, which is now on disk */
    SAVE_NO_BETTER, /* no better than the saved best */
    /* The rest were not saved: */
    SAVE_NAME_TAKEN,
    SAVE_TOO_LONG,
    SAVE_FAILED,
    SAVE_HELD, /* kept for a moderator, and not ranked; since protocol 2 */
    SAVE_OUTCOME_COUNT,
} SaveOutcome;

/* A few words for the player, such as "not saved: the run is too long". */
const char *save_outcome_text(SaveOutcome outcome);
