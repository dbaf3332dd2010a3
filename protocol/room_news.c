#include "protocol/room_news.h"

const char *saved_outcome_text(SavedOutcome outcome)
{
    static const char *const texts[SAVED_OUTCOME_COUNT] = {
        [SAVED_BEST] = "saved",
        [SAVED_NO_BETTER] = "no better than the saved best",
        [SAVED_NAME_TAKEN] = "not saved: the name belongs to another player",
        [SAVED_TOO_LONG] = "not saved: the run is too long",
        [SAVED_FAILED] = "not saved: the server cannot write its records",
    };
    return texts[outcome];
}
