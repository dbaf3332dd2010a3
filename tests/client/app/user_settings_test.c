#include "client/app/input/keymap.h"
#include "client/app/input/pad_settings.h"
#include "client/app/user_settings.h"
#include "shared/base/memory.h"
#include "shared/platform/file_system.h"
#include "tests/support/mention.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool load_text(UserSettings *settings, const char *text)
{
    char path[PATH_SIZE];
    ck_assert(fs_user_path(path, FOLDER_CONFIG, "settings.ini", &(Error){0}));
    ck_assert(fs_write(path, text, strlen(text), 0, &(Error){0}));
    return user_settings_load(settings);
}

START_TEST(the_first_format_opens_and_survives_a_save)
{
    UserSettings settings;
    char *text = scratch_read(HAWSER_SOURCE_DIR "/tests/fixtures/settings-1.ini");
    ck_assert(load_text(&settings, text));
    free(text);
    for (int saves = 0; saves < 2; saves++) {
        ck_assert_str_eq(settings.name, "Zoë");
        ck_assert(settings.welcomed && settings.fullscreen && settings.reduced_motion);
        ck_assert_int_eq(settings.volume, 35);
        /* The file is older than the music. */
        ck_assert_int_eq(settings.music_volume, saves ? 15 : user_settings_default().music_volume);
        settings.music_volume = 15;
        ck_assert_int_eq(settings.window_width, 1600);
        ck_assert_int_eq(settings.window_height, 900);
        ck_assert_str_eq(settings.recent[1], "192.0.2.7:4000");
        ck_assert_pstr_eq(user_settings_get(&settings, "keys", "jump"), "Space");
        ck_assert(user_settings_save(&settings) && user_settings_load(&settings));
    }
}
END_TEST

START_TEST(the_settings_of_the_second_release_open_and_survive_a_save)
{
    UserSettings settings;
    char *text = scratch_read(HAWSER_SOURCE_DIR "/tests/fixtures/0.2.0/player/settings.ini");
    ck_assert(load_text(&settings, text));
    free(text);
    for (int saves = 0; saves < 2; saves++) {
        ck_assert_str_eq(settings.error.text, "");
        ck_assert_str_eq(settings.name, "green");
        ck_assert(settings.outfit.dye == DYE_LAGOON && settings.outfit.hat == HAT_SAILOR &&
                  settings.outfit.wake == WAKE_BUBBLES);
        ck_assert(settings.volume == 35 && settings.music_volume == 15);
        ck_assert(settings.bot_level == 2 && settings.trial_ghosts == 3);
        ck_assert_str_eq(settings.recent[0], "127.0.0.1:34390");
        ck_assert_str_eq(settings.server_list, "https://race.example.org/");
        Keymap keymap, halves[KEYBOARD_HALVES];
        ck_assert(keymap_load(&keymap, &settings, &settings.error) &&
                  pad_settings_load(&keymap.buttons, &settings, &settings.error) &&
                  keymap_load_halves(halves, &settings, &settings.error));
        ck_assert_int_eq(keymap.keys[ACTION_TIE][0], NO_KEY);
        ck_assert_int_eq(halves[0].keys[ACTION_JUMP][0], SDL_SCANCODE_Z);
        ck_assert_int_eq(halves[1].keys[ACTION_JUMP][0], SDL_SCANCODE_KP_5);
        ck_assert(pad_settings_store(&keymap.buttons, &settings, &settings.error));
        ck_assert_pstr_eq(user_settings_get(&settings, "pad", "restart"), "Back+Y");
        ck_assert(user_settings_save(&settings) && user_settings_load(&settings));
    }
}
END_TEST

START_TEST(saving_keeps_what_a_later_version_wrote)
{
    UserSettings settings;
    ck_assert(
        load_text(&settings, "[Sound]\r\n music = 3\r\nVOLUME=5\r\n[hats]\r\ntop = \"a ; b\""));
    ck_assert(user_settings_put(&settings, "keys", "jump", "J"));
    ck_assert(user_settings_put(&settings, "keys", "jump", "K"));
    ck_assert(user_settings_save(&settings) && user_settings_load(&settings));
    ck_assert_int_eq(settings.volume, 5);
    ck_assert_int_eq(settings.entry_count, 3);
    ck_assert_pstr_eq(user_settings_get(&settings, "sound", "music"), "3");
    ck_assert_pstr_eq(user_settings_get(&settings, "hats", "top"), "a ; b");
    ck_assert_pstr_eq(user_settings_get(&settings, "keys", "jump"), "K");
}
END_TEST

START_TEST(a_value_out_of_range_is_named_and_the_rest_counts)
{
    UserSettings settings;
    ck_assert(!load_text(&settings, "[sound]\nvolume = 101\n[display]\nfullscreen = On\n"));
    ck_assert_ptr_nonnull(strstr(settings.error.text, "line 2: volume: \"101\""));
    ck_assert_int_eq(settings.volume, user_settings_default().volume);
    ck_assert(settings.fullscreen);
}
END_TEST

START_TEST(any_line_ending_ends_one_line)
{
    UserSettings settings;
    ck_assert(!load_text(&settings, "# mine\r[sound]\r\nvolume = 5\r[display]\n\nwidth = x\r"));
    ck_assert_int_eq(settings.volume, 5);
    ck_assert_ptr_nonnull(strstr(settings.error.text, "line 6: width"));
}
END_TEST

START_TEST(settings_come_back_and_a_broken_file_is_kept)
{
    UserSettings settings = {.name = "Zoë ; #1"};
    user_settings_note_server(&settings, "pier");
    user_settings_note_server(&settings, "quay");
    user_settings_note_server(&settings, "pier");
    ck_assert(user_settings_save(&settings) && user_settings_load(&settings));
    ck_assert_str_eq(settings.name, "Zoë ; #1");
    ck_assert_int_eq(settings.recent_count, 2);
    ck_assert_str_eq(settings.recent[0], "pier");

    char path[PATH_SIZE];
    ck_assert(fs_user_path(path, FOLDER_CONFIG, "settings.ini", &(Error){0}));
    scratch_write(path, "[player]\noops\n");
    ck_assert(!user_settings_load(&settings) && !user_settings_save(&settings));
    ck_assert_ptr_nonnull(strstr(settings.error.text, "line 2"));
    char *text = scratch_read(path);
    ck_assert_str_eq(text, "[player]\noops\n");
    free(text);
}
END_TEST

START_TEST(quotes_and_comments_are_no_part_of_a_value)
{
    UserSettings settings;
    ck_assert(
        load_text(&settings, "[player]\nname = \u00a0Ada ; me\n[sound]\nvolume = \"35\" # low"));
    ck_assert_str_eq(settings.name, "Ada");
    ck_assert_int_eq(settings.volume, 35);
    text_copy(settings.name, NAME_SIZE, "\"Ada\"");
    ck_assert(user_settings_save(&settings) && user_settings_load(&settings));
    ck_assert_str_eq(settings.name, "\"Ada\"");
}
END_TEST

START_TEST(a_line_that_means_nothing_is_named_and_kept)
{
    static const char *const cases[][3] = {
        {"sound", "volme",
         "line 2 is ignored: there is no setting \"volme\": did you mean \"volume\"?"},
        {"display", "volume", "\"volume\" belongs under [sound]"},
        {"display", "reduced-motion", "as \"reduced_motion\""},
        {"kyes", "jump", "did you mean \"keys\"?"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[64];
        snprintf(text, sizeof text, "[%s]\n%s = 35\n", cases[i][0], cases[i][1]);
        UserSettings settings;
        ck_assert(load_text(&settings, text));
        ASSERT_MENTIONS(settings.error.text, cases[i][2]);
        ck_assert(user_settings_save(&settings) && user_settings_load(&settings));
        ck_assert_pstr_eq(user_settings_get(&settings, cases[i][0], cases[i][1]), "35");
    }
}
END_TEST

START_TEST(a_quoted_name_loses_the_no_break_spaces_at_its_ends)
{
    UserSettings settings;
    ck_assert(load_text(&settings, "[player]\nname = \"\u00a0Ada\u00a0L\u00a0\"\n"));
    ck_assert_str_eq(settings.name, "Ada\u00a0L");
}
END_TEST

RUN_TESTS("settings", a_quoted_name_loses_the_no_break_spaces_at_its_ends,
          a_line_that_means_nothing_is_named_and_kept,
          the_settings_of_the_second_release_open_and_survive_a_save,
          the_first_format_opens_and_survives_a_save, saving_keeps_what_a_later_version_wrote,
          a_value_out_of_range_is_named_and_the_rest_counts, any_line_ending_ends_one_line,
          settings_come_back_and_a_broken_file_is_kept, quotes_and_comments_are_no_part_of_a_value)
