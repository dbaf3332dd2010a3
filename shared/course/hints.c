#include "shared/course/hints.h"

#include "shared/base/text.h"

#include <string.h>

/* Line breaks become spaces, since the window wraps a hint to its own width. */
static bool copy_words(char out[HINT_TEXT_SIZE], const char *text, Error *error)
{
    static const char blanks[] = " \t\r\n";
    out[0] = '\0';
    for (text += strspn(text, blanks); *text; text += strspn(text, blanks)) {
        const size_t length = strcspn(text, blanks);
        const size_t used = strlen(out);
        if (used + (used > 0) + length >= HINT_TEXT_SIZE)
            return error_set(error, "a hint takes at most %d bytes: shorten it",
                             HINT_TEXT_SIZE - 1);
        text_format(out + used, HINT_TEXT_SIZE - used, "%s%.*s", used > 0 ? " " : "", (int)length,
                    text);
        text += length;
    }
    return out[0] || error_set(error, "the hint is blank: write its text, or remove it");
}

bool hints_place(Hints *hints, Bounds area, const char *text, Error *error)
{
    if (hints->placed_count == HINTS_MAX)
        return error_set(error, "a course takes at most %d hints: remove some", HINTS_MAX);
    PlacedHint *hint = &hints->placed[hints->placed_count];
    if (!copy_words(hint->text, text, error))
        return false;
    hint->area = area;
    hints->placed_count++;
    return true;
}

bool hints_cue(Hints *hints, Cue cue, const char *text, Error *error)
{
    return copy_words(hints->cued[cue], text, error);
}

const char *hints_at(const Hints *hints, Vec2 point)
{
    const char *text = "";
    double least = INFINITY;
    for (size_t i = 0; i < hints->placed_count; i++) {
        const PlacedHint *hint = &hints->placed[i];
        const Vec2 size = vec_sub(hint->area.max, hint->area.min);
        if (bounds_contain(hint->area, point) && size.x * size.y < least) {
            text = hint->text;
            least = size.x * size.y;
        }
    }
    return text;
}
