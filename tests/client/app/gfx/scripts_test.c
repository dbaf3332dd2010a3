#include "client/app/gfx/shaped_text.h"
#include "client/app/gfx/text_draw.h"
#include "client/app/ui/text_field.h"
#include "shared/base/text.h"
#include "tests/support/suite.h"
#include "tests/window/headless.h"

#include <string.h>

#define JOINER "\u200D"
#define NON_JOINER "\u200C"
#define FAMILY "👩" JOINER "👩" JOINER "👧"

enum { PIXELS = 40 };

static const TextStyle style = {.size = PIXELS, .colour = {255, 255, 255, 255}};

static Frame frame_with_shaper(void)
{
    Frame frame = headless_frame_create();
    while (!glyph_atlas_can_shape(frame.glyphs))
        SDL_Delay(1);
    return frame;
}

static double width_of(const Frame *frame, const char *text)
{
    return text_draw_width(frame, style, text);
}

/* Where the first `part` of `text` ends. */
static double x_after(const Frame *frame, const char *text, const char *part)
{
    return text_cursor_x(frame, style, text, (size_t)(strstr(text, part) - text) + strlen(part));
}

typedef struct {
    int inked, coloured;
} PixelCount;

static PixelCount pixels_of(const Frame *frame, const char *text)
{
    const ShapedText line = shaped_text_from(text, PIXELS, false);
    const SDL_Rect place =
        glyph_atlas_find_line(frame->glyphs, &line, (SDL_Color){255, 255, 255, 255}).source;
    const SDL_Surface *atlas = glyph_atlas_take_changes(frame->glyphs, &(SDL_Rect){0});
    PixelCount count = {0};
    for (int y = place.y; y < place.y + place.h; y++) {
        for (int x = place.x; x < place.x + place.w; x++) {
            const uint32_t pixel = ((const uint32_t *)atlas->pixels)[y * ATLAS_SIZE + x];
            count.inked += pixel >> 24 > 128;
            count.coloured += pixel >> 24 > 128 && (pixel & 0xFFFFFF) != 0xFFFFFF;
        }
    }
    return count;
}

START_TEST(each_script_finds_its_font_and_is_shaped)
{
    Frame frame = frame_with_shaper();
    /* An ideograph is one em wide, and boxes for missing ones would have the same ink. */
    ck_assert_double_eq_tol(width_of(&frame, "山田太郎"), 4 * PIXELS, 2);
    ck_assert_int_gt(pixels_of(&frame, "田").inked, 3 * pixels_of(&frame, "一").inked);
    /* Arabic letters that are joined are narrower than those that stand apart. */
    ck_assert_double_lt(width_of(&frame, "ببب"), 0.8 * 3 * width_of(&frame, "ب"));
    /* A virama halves the consonant before it, and a vowel sign above takes no room. */
    ck_assert_double_lt(width_of(&frame, "स्त"), width_of(&frame, "सत") - 2);
    ck_assert_double_eq_tol(width_of(&frame, "ते"), width_of(&frame, "त"), 1.5);
    ck_assert_double_eq(width_of(&frame, FAMILY), width_of(&frame, "👧"));
    ck_assert_int_gt(pixels_of(&frame, "😀").coloured, PIXELS * PIXELS / 2);
    ck_assert_int_eq(pixels_of(&frame, "שלום").coloured, 0);
    headless_frame_destroy(&frame);
}
END_TEST

START_TEST(hebrew_and_arabic_run_leftwards_and_leave_their_neighbours_in_place)
{
    Frame frame = frame_with_shaper();
    ck_assert_double_eq(x_after(&frame, "שלום", ""), width_of(&frame, "שלום"));
    ck_assert_double_gt(x_after(&frame, "שלום", "ש"), x_after(&frame, "שלום", "ל"));
    ck_assert_double_gt(x_after(&frame, "مرحبا", "م"), x_after(&frame, "مرحبا", "ح"));
    ck_assert_double_eq(x_after(&frame, "שלום!", "!"), 0);

    char line[128];
    text_format(line, sizeof line, "%s: %s 3 of 4", isolated("שלום").text, isolated("مرحبا").text);
    ck_assert_double_lt(x_after(&frame, line, "ש"), x_after(&frame, line, ":"));
    ck_assert_double_lt(x_after(&frame, line, ":"), x_after(&frame, line, "ب"));
    ck_assert_double_lt(x_after(&frame, line, "م"), x_after(&frame, line, "3"));
    /* The server's sentences come with their names already in them. */
    const char *sentence = "שלום עולם, مرحبا 3 of 4";
    ck_assert_double_lt(x_after(&frame, sentence, "ע"), x_after(&frame, sentence, "ש"));
    ck_assert_double_lt(x_after(&frame, sentence, "ש"), x_after(&frame, sentence, "ب"));
    ck_assert_double_lt(x_after(&frame, sentence, "م"), x_after(&frame, sentence, "3"));
    ck_assert_double_lt(x_after(&frame, "1. שלום", "1"), x_after(&frame, "1. שלום", "ו"));
    ck_assert_str_eq(isolated("Zoë").text, "Zoë");
    ck_assert_str_eq(isolated(ISOLATE_END "ש").text, ISOLATE_RIGHT_TO_LEFT "ש" ISOLATE_END);
    headless_frame_destroy(&frame);
}
END_TEST

START_TEST(lines_are_cut_between_graphemes_and_keep_their_direction)
{
    Frame frame = frame_with_shaper();
    const double family = width_of(&frame, FAMILY);
    ShapedText text = shaped_text_from(FAMILY FAMILY FAMILY, PIXELS, false);
    ShapedText shortened = text;
    shaped_text_shorten(frame.glyphs, &shortened, 2.5 * family);
    ck_assert_str_eq(shortened.text, FAMILY "…");
    ck_assert_str_eq(shaped_text_take_line(frame.glyphs, &text, 2.5 * family).text, FAMILY FAMILY);
    ck_assert_str_eq(shaped_text_take_line(frame.glyphs, &text, 1).text, FAMILY);
    ck_assert_str_eq(text.text, "");

    text = shaped_text_from("שלום עולם!", PIXELS, false);
    shaped_text_take_line(frame.glyphs, &text, width_of(&frame, "שלום עו"));
    ck_assert_str_eq(text.text, shaped_text_from("עולם!", PIXELS, false).text);
    /* With no room at all, each line still takes a grapheme. */
    ck_assert_double_eq_tol(
        text_paragraph_height(&frame, (TextStyle){PIXELS, .max_width = 1}, isolated("שלום").text),
        4 * text_paragraph_height(&frame, (TextStyle){PIXELS, .max_width = 100}, "a"), 1e-6);
    headless_frame_destroy(&frame);
}
END_TEST

static void press(TextField *field, SDL_Keycode key)
{
    text_field_event(field, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {.sym = key}}});
}

START_TEST(the_cursor_and_deletion_go_by_grapheme)
{
    TextField field = {.size = TEXT_FIELD_SIZE};
    text_field_set(&field, "e\u0301🇯🇵🇮🇳" FAMILY "👍🏽ते");
    static const char *const left[] = {"e\u0301🇯🇵🇮🇳" FAMILY "👍🏽", "e\u0301🇯🇵🇮🇳" FAMILY,
                                       "e\u0301🇯🇵🇮🇳", "e\u0301🇯🇵"};
    for (size_t i = 0; i < SDL_arraysize(left); i++) {
        press(&field, SDLK_BACKSPACE);
        ck_assert_str_eq(field.text, left[i]);
    }
    press(&field, SDLK_LEFT);
    press(&field, SDLK_LEFT);
    press(&field, SDLK_DELETE);
    ck_assert_str_eq(field.text, "🇯🇵");
}
END_TEST

START_TEST(a_composition_shows_but_is_not_text_until_it_is_committed)
{
    Frame frame = frame_with_shaper();
    TextField field = {.size = TEXT_FIELD_SIZE};
    const Bounds box = {{100, 200}, {400, 234}};
    text_field_draw(&field, &frame, box, true);
    const size_t empty = frame.canvas->vertex_count;
    text_field_event(&field, &(SDL_Event){.edit = {SDL_TEXTEDITING, .text = "やまだ"}});
    canvas_begin(frame.canvas, frame.size);
    text_field_draw(&field, &frame, box, true);
    ck_assert_uint_gt(frame.canvas->vertex_count, empty);
    ck_assert_str_eq(field.text, "");
    const SDL_Rect start = text_field_cursor_place();
    ck_assert_int_eq(start.y, 200);

    text_field_event(&field, &(SDL_Event){.text = {SDL_TEXTINPUT, .text = "山田"}});
    ck_assert_str_eq(field.text, "山田");
    ck_assert_str_eq(field.composition, "");
    text_field_draw(&field, &frame, box, true);
    ck_assert_int_gt(text_field_cursor_place().x, start.x + 30);
    headless_frame_destroy(&frame);
}
END_TEST

START_TEST(names_may_have_joiners_and_marks)
{
    static const char *const names[] = {
        "山田太郎",       "مَرْحَبًا",  "שָׁלוֹם",   "नमस्ते", ("علی" NON_JOINER "رضا"),
        ("क्" JOINER "ष"), (FAMILY), "❤\uFE0F"};
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        Error error;
        ck_assert_msg(name_check(names[i], &error), "%s: %s", names[i], error.text);
        ck_assert_str_ne(name_fold(names[i]).text, "");
    }
}
END_TEST

RUN_TESTS("scripts", each_script_finds_its_font_and_is_shaped,
          hebrew_and_arabic_run_leftwards_and_leave_their_neighbours_in_place,
          lines_are_cut_between_graphemes_and_keep_their_direction,
          the_cursor_and_deletion_go_by_grapheme,
          a_composition_shows_but_is_not_text_until_it_is_committed,
          names_may_have_joiners_and_marks)
