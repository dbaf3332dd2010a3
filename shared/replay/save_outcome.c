#include "shared/replay/save_outcome.h"

const char *save_outcome_text(SaveOutcome outcome)
{
    static const char *const texts[SAVE_OUTCOME_COUNT] = {
        [SAVE_BEST] = "saved",
        [SAVE_NO_BETTER] = "no better than the saved best",
        [SAVE_NAME_TAKEN] = "not saved: the name belongs to another player",
        [SAVE_TOO_LONG] = "not saved: the run is too long",
        [SAVE_FAILED] = "not saved: the server cannot write its records",
        [SAVE_HELD] = "held for review, and not ranked",
    };
    return texts[outcome];
}
