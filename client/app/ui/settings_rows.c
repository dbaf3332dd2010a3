#include "client/app/ui/settings_rows.h"

enum { PICK_VOLUME = SETTINGS_ROWS, PICK_MUSIC, PICK_MOTION, PICK_FULLSCREEN };

void settings_rows_list(SettingsRows *rows, Menu *menu, UserSettings *settings)
{
    char label[ROW_TEXT_SIZE];
    text_format(label, sizeof label, "Volume  %d", settings->volume);
    rows->volume = (double)settings->volume / VOLUME_MAX;
    menu_add(menu, (Row){PICK_VOLUME, .slider = &rows->volume}, label);
    text_format(label, sizeof label, "Music  %d", settings->music_volume);
    rows->music_volume = (double)settings->music_volume / VOLUME_MAX;
    menu_add(menu, (Row){PICK_MUSIC, .slider = &rows->music_volume}, label);
    menu_add(menu, (Row){PICK_MOTION, .toggle = &settings->reduced_motion}, "Reduced motion");
    menu_add(menu, (Row){PICK_FULLSCREEN, .toggle = &settings->fullscreen}, "Fullscreen");
}

void settings_rows_pick(SettingsRows *rows, UserSettings *settings, MenuSelection selection)
{
    if (selection.id == PICK_VOLUME)
        settings->volume = (int)round(rows->volume * VOLUME_MAX);
    if (selection.id == PICK_MUSIC)
        settings->music_volume = (int)round(rows->music_volume * VOLUME_MAX);
    rows->changed |= selection.id >= PICK_VOLUME && selection.id <= PICK_FULLSCREEN;
}

void settings_rows_save(SettingsRows *rows, Profile *profile)
{
    if (rows->changed)
        profile_save(profile);
    rows->changed = false;
}
