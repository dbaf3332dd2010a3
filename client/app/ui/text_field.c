#include "client/app/ui/text_field.h"

#include "client/app/gfx/text_draw.h"
#include "client/app/input/key.h"
#include "shared/base/text.h"

#include <SDL_clipboard.h>
#include <string.h>

static const char bullet[] = "•";

/* Like SDL's text input, it is one for the whole program. Its size is 0 if there is none. */
static TextField edited;

static bool continues_character(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

static size_t character_before(const char *text, size_t at)
{
    while (at > 0 && continues_character(text[--at]))
        continue;
    return at;
}

static size_t character_after(const char *text, size_t at)
{
    while (text[at] && continues_character(text[++at]))
        continue;
    return at;
}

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
    erase(field, 0, strspn(field->text, " "));
    size_t end = strlen(field->text);
    while (end > 0 && field->text[end - 1] == ' ')
        end--;
    erase(field, end, strlen(field->text));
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
    const size_t before = (command ? word_before : character_before)(field->text, field->cursor);
    const size_t after = (command ? word_after : character_after)(field->text, field->cursor);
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
    if (event->type != SDL_TEXTINPUT)
        return event->type == SDL_KEYDOWN && handle_key(field, event->key.keysym);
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

typedef struct {
    char text[TEXT_FIELD_SIZE * sizeof bullet];
} Shown;

static Shown shown_between(const TextField *field, size_t from, size_t to)
{
    Shown shown = {""};
    if (!field->masked)
        memcpy(shown.text, field->text + from, to - from);
    for (size_t at = from; field->masked && at < to; at = character_after(field->text, at))
        text_append(shown.text, sizeof shown.text, "", bullet);
    return shown;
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
    if (!field->text[0] && field->hint)
        text_draw(frame, (Vec2){pen.x + 4, pen.y},
                  (TextStyle){16, palette.muted, .max_width = room}, field->hint);

    TextStyle style = {18, palette.ink, .align = ALIGN_LEFT};
    size_t first = 0;
    double caret;
    while (
        (caret = text_draw_width(frame, style, shown_between(field, first, field->cursor).text)) >
            room - style.size &&
        first < field->cursor)
        first = character_after(field->text, first);
    style.max_width = room;
    text_draw(frame, pen, style, shown_between(field, first, strlen(field->text)).text);
    pen.x += caret;
    if (focused && fmod(frame->now, 1) < 0.7)
        canvas_box(frame->canvas, (Bounds){{pen.x, pen.y - 11}, {pen.x + 2, pen.y + 11}},
                   palette.accent);
}
