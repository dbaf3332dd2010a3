#include "client/app/gfx/unicode.h"

#include <string.h>
#include <utf8proc.h>

typedef struct {
    utf8proc_int32_t code;
    size_t size;
} Character;

/* A bad byte counts as one character. */
static Character character_at(const char *text)
{
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), &code);
    return size > 0 ? (Character){code, (size_t)size} : (Character){'?', 1};
}

size_t unicode_character_size(const char *text)
{
    return character_at(text).size;
}

size_t grapheme_after(const char *text, size_t at)
{
    utf8proc_int32_t state = 0;
    while (text[at]) {
        const Character here = character_at(text + at);
        at += here.size;
        if (utf8proc_grapheme_break_stateful(here.code, character_at(text + at).code, &state))
            break;
    }
    return at;
}

size_t grapheme_before(const char *text, size_t at)
{
    size_t start = 0;
    for (size_t next = 0; next < at && text[next]; next = grapheme_after(text, next))
        start = next;
    return start;
}

static int direction_at(const char *text)
{
    return utf8proc_get_property(character_at(text).code)->bidi_class;
}

static bool runs_leftwards(int direction)
{
    return direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL;
}

bool unicode_is_right_to_left(const char *text)
{
    for (; *text && direction_at(text) != UTF8PROC_BIDI_CLASS_L; text += character_at(text).size)
        if (runs_leftwards(direction_at(text)))
            return true;
    return false;
}

size_t unicode_right_to_left_run(const char *text)
{
    size_t size = 0;
    for (size_t at = 0; text[at]; at += character_at(text + at).size) {
        const int direction = direction_at(text + at);
        const bool attached =
            direction == UTF8PROC_BIDI_CLASS_NSM || direction == UTF8PROC_BIDI_CLASS_AN ||
            (direction == UTF8PROC_BIDI_CLASS_BN && !unicode_is_isolate(text + at));
        if (runs_leftwards(direction) || (size > 0 && attached))
            size = at + character_at(text + at).size;
        else if (size == 0 || text[at] != ' ')
            break;
    }
    return size;
}

bool unicode_is_isolate(const char *text)
{
    return strncmp(text, ISOLATE_LEFT_TO_RIGHT, ISOLATE_BYTES) == 0 ||
           strncmp(text, ISOLATE_RIGHT_TO_LEFT, ISOLATE_BYTES) == 0 ||
           strncmp(text, ISOLATE_END, ISOLATE_BYTES) == 0;
}

Isolated isolated(const char *text)
{
    Isolated result = {""};
    size_t used = 0;
    bool reorders = false;
    for (size_t size = 0; *text; text += size) {
        size = character_at(text).size;
        if (used + size >= ISOLATED_SIZE - 2 * ISOLATE_BYTES)
            break;
        /* With isolates of its own, the text could end the one that it is put in. */
        if (unicode_is_isolate(text))
            continue;
        reorders |=
            runs_leftwards(direction_at(text)) || direction_at(text) == UTF8PROC_BIDI_CLASS_AN;
        memcpy(result.text + used, text, size);
        used += size;
    }
    if (!reorders)
        return result;
    const bool leftwards = unicode_is_right_to_left(result.text);
    memmove(result.text + ISOLATE_BYTES, result.text, used);
    memcpy(result.text, leftwards ? ISOLATE_RIGHT_TO_LEFT : ISOLATE_LEFT_TO_RIGHT, ISOLATE_BYTES);
    memcpy(result.text + ISOLATE_BYTES + used, ISOLATE_END, sizeof ISOLATE_END);
    return result;
}
