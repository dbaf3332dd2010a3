#include "client/app/ui/text_field.h"

#include "client/app/gfx/text_draw.h"
#include "client/app/input/key.h"
#include "shared/base/text.h"

#include <SDL_clipboard.h>
#include <SDL_keyboard.h>
#include <string.h>

static const char bullet[] = "•";

/* Like SDL's text input, it is one for the whole program. Its size is 0 if there is none. */
static TextField edited;
static SDL_Rect placed; /* the input method's place */

static size_t word_before(const char *text, size_t at)
{
    while (at > 0 && text[at - 1] == ' ')
        at--;
    while (at > 0 && text[at - 1] != ' ')
        at--;
    return at;
}

static size_t word_after(const char *text, size_t at)
{
    at += strspn(text + at, " ");
    return at + strcspn(text + at, " ");
}

static void erase(TextField *field, size_t from, size_t to)
{
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->cursor = from;
    field->overflowed = false;
}

void text_field_set(TextField *field, const char *text)
{
    text_copy(field->text, field->size, text);
    field->composition[0] = '\0';
    field->cursor = strlen(field->text);
    field->overflowed = false;
}

void text_field_insert(TextField *field, const char *text)
{
    size_t length = strlen(text);
    while (length > 0 && strchr("\r\n", text[length - 1]))
        length--;
    field->overflowed = strlen(field->text) + length >= field->size;
    if (field->overflowed)
        return;
    char spaced[TEXT_FIELD_SIZE] = "";
    for (size_t i = 0; i < length; i++)
        spaced[i] = (char)(strchr("\r\n\t", text[i]) ? ' ' : text[i]);
    char plain[TEXT_FIELD_SIZE];
    text_copy(plain, sizeof plain, spaced);
    length = strlen(plain);
    char *at = field->text + field->cursor;
    memmove(at + length, at, strlen(at) + 1);
    memcpy(at, plain, length);
    field->cursor += length;
}

const char *text_field_trim(TextField *field)
{
    erase(field, 0, (size_t)(text_trim(field->text) - field->text));
    field->cursor = strlen(field->text);
    return field->text;
}

static void paste(TextField *field)
{
    char *text = SDL_GetClipboardText();
    text_field_insert(field, text);
    SDL_free(text);
}

/* Some systems report AltGr, which types characters, as Ctrl with Alt. */
static bool is_command(SDL_Keysym key)
{
    return (key.mod & (KMOD_CTRL | KMOD_GUI)) && !(key.mod & KMOD_ALT);
}

static bool handle_key(TextField *field, SDL_Keysym key)
{
    const bool command = is_command(key);
    const size_t before = (command ? word_before : grapheme_before)(field->text, field->cursor);
    const size_t after = (command ? word_after : grapheme_after)(field->text, field->cursor);
    if (key.sym == SDLK_LEFT)
        field->cursor = before;
    else if (key.sym == SDLK_RIGHT)
        field->cursor = after;
    else if (key.sym == SDLK_HOME)
        field->cursor = 0;
    else if (key.sym == SDLK_END)
        field->cursor = strlen(field->text);
    else if (key.sym == SDLK_BACKSPACE)
        erase(field, before, field->cursor);
    else if (key.sym == SDLK_DELETE)
        erase(field, field->cursor, after);
    else if (command && key_shortcut(key) == SDLK_u)
        text_field_set(field, "");
    else if ((command && key_shortcut(key) == SDLK_v) ||
             (key.sym == SDLK_INSERT && (key.mod & KMOD_SHIFT)))
        paste(field);
    else
        return false;
    return true;
}

bool text_field_event(TextField *field, const SDL_Event *event)
{
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        field->in_command = event->type == SDL_KEYDOWN && is_command(event->key.keysym);
    if (event->type == SDL_TEXTEDITING || event->type == SDL_TEXTEDITING_EXT) {
        text_copy(field->composition, sizeof field->composition,
                  event->type == SDL_TEXTEDITING ? event->edit.text : event->editExt.text);
        return true;
    }
    if (event->type != SDL_TEXTINPUT)
        return event->type == SDL_KEYDOWN && handle_key(field, event->key.keysym);
    field->composition[0] = '\0';
    /* X11 also types the letter of a shortcut, unless it is a Latin one. */
    if (!field->in_command)
        text_field_insert(field, event->text.text);
    field->in_command = false;
    return true;
}

void text_field_allow_typing(bool allowed)
{
    edited = (TextField){0};
    if (allowed && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!allowed && SDL_IsTextInputActive())
        SDL_StopTextInput();
}

void text_field_edit(const TextField *field)
{
    text_field_allow_typing(true);
    edited = *field;
}

const TextField *text_field_being_edited(void)
{
    return edited.size > 0 ? &edited : NULL;
}

SDL_Rect text_field_cursor_place(void)
{
    return placed;
}

/* The text as it is drawn, with the composition at the cursor. */
typedef struct {
    char text[(TEXT_FIELD_SIZE + COMPOSITION_SIZE) * sizeof bullet];
    size_t composition, cursor; /* the bytes before each */
} Shown;

/* Returns the new length. */
static size_t show(Shown *shown, const TextField *field, const char *text, size_t size)
{
    if (!field->masked)
        strncat(shown->text, text, size);
    for (size_t at = 0; field->masked && at < size; at = grapheme_after(text, at))
        text_append(shown->text, sizeof shown->text, "", bullet);
    return strlen(shown->text);
}

static Shown shown_of(const TextField *field, bool focused)
{
    Shown shown = {.text = ""};
    const char *after = field->text + field->cursor;
    shown.composition = show(&shown, field, field->text, field->cursor);
    shown.cursor =
        show(&shown, field, field->composition, focused ? strlen(field->composition) : 0);
    show(&shown, field, after, strlen(after));
    return shown;
}

/* The first byte to show, so that the cursor is within `room`. */
static size_t scroll_of(const Frame *frame, TextStyle style, Shown shown, double room)
{
    shown.text[shown.cursor] = '\0';
    size_t first = 0;
    while (first < shown.cursor && text_draw_width(frame, style, shown.text + first) > room) {
        /* Far from fitting, it takes several graphemes at once, since shaping each try is slow. */
        const double excess = text_draw_width(frame, style, shown.text + first) - room;
        for (int i = 0; i <= (int)(excess / (2 * style.size)); i++)
            first = grapheme_after(shown.text, first);
    }
    return first;
}

/* Tells the input method where to put its list of candidates. */
static void place_input_method(const Frame *frame, Bounds box)
{
    const Canvas *canvas = frame->canvas;
    const double points = canvas->density > 0 ? 1 / canvas->density : 1;
    const Vec2 from = vec_scale(transform_to_pixels(canvas->space, box.min), points);
    const Vec2 to = vec_scale(transform_to_pixels(canvas->space, box.max), points);
    SDL_Rect rect = {(int)from.x, (int)from.y, (int)(to.x - from.x), (int)(to.y - from.y)};
    if (!SDL_RectEquals(&rect, &placed))
        SDL_SetTextInputRect(&rect);
    placed = rect;
}

void text_field_draw(const TextField *field, const Frame *frame, Bounds box, bool focused)
{
    const Bounds rim = {vec_sub(box.min, (Vec2){1, 1}), vec_add(box.max, (Vec2){1, 1})};
    canvas_panel(frame->canvas, rim, 7, colour_fade(palette.muted, 0.5));
    canvas_panel(frame->canvas, box, 6, palette.shade);
    Vec2 pen = {box.min.x + 10, bounds_centre(box).y};
    double room = box.max.x - box.min.x - 20;
    if (field->overflowed)
        room -=
            8 + text_draw(frame, (Vec2){box.max.x - 10, pen.y},
                          (TextStyle){13, palette.danger, ALIGN_RIGHT, .bold = true}, "too long");
    const Shown shown = shown_of(field, focused);
    if (!shown.text[0] && field->hint)
        text_draw(frame, (Vec2){pen.x + 4, pen.y},
                  (TextStyle){16, palette.muted, .max_width = room}, field->hint);

    TextStyle style = {18, palette.ink, .align = ALIGN_LEFT};
    const size_t first = scroll_of(frame, style, shown, room - style.size);
    style.max_width = room;
    const Isolated line = isolated(shown.text + first);
    const char *text = line.text;
    const size_t lead = unicode_is_isolate(text) ? ISOLATE_BYTES : 0;
    const double width = text_draw(frame, pen, style, text);
    if (!focused)
        return;
    /* An ellipsis takes the left end of text that runs from right to left. */
    const double cut = unicode_is_right_to_left(text)
                           ? text_draw_width(frame, (TextStyle){.size = style.size}, text) - width
                           : 0;
    const size_t composition = lead + (shown.composition > first ? shown.composition - first : 0);
    const double caret =
        pen.x +
        clamp(text_cursor_x(frame, style, text, lead + shown.cursor - first) - cut, 0, room);
    double start = caret;
    if (shown.composition < shown.cursor) {
        start = pen.x + clamp(text_cursor_x(frame, style, text, composition) - cut, 0, room);
        canvas_box(
            frame->canvas,
            (Bounds){{min_real(start, caret), pen.y + 11}, {max_real(start, caret), pen.y + 13}},
            palette.accent);
    }
    place_input_method(frame, (Bounds){{start, box.min.y}, {start + 2, box.max.y}});
    if (fmod(frame->now, 1) < 0.7)
        canvas_box(frame->canvas, (Bounds){{caret, pen.y - 11}, {caret + 2, pen.y + 11}},
                   palette.accent);
}
