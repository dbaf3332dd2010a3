/* Whatever is taken as an input script is written as one that gives the same inputs. */
#include "shared/replay/input_script.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>

static char *written(GameKind game, const InputTrack *track)
{
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    script_write(file, game, track);
    fclose(file);
    return text;
}

static void try_script(const char *text, GameKind game)
{
    InputTrack track = {0}, again = {0};
    Error error = {0};
    if (!script_parse(text, game, &track, &error)) {
        assert(error.text[0]);
        return;
    }
    char *first = written(game, &track);
    const bool parsed = script_parse(first, game, &again, &error);
    char *second = written(game, &again);
    assert(parsed && strcmp(first, second) == 0);
    free(first);
    free(second);
    input_track_destroy(&track);
    input_track_destroy(&again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = fuzz_text(data, size);
    for (GameKind game = 0; game < GAME_COUNT; game++)
        try_script(text, game);
    free(text);
    return 0;
}
