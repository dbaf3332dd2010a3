/* Menu rows for the settings that take effect at once, shared by the settings screen and the
 * in-game menu. */
#pragma once

#include "client/app/profile.h"
#include "client/app/ui/menu.h"

/* The first id that these rows use. */
enum { SETTINGS_ROWS = 100 };

/* May start as zero. */
typedef struct {
    double volume, music_volume;
    bool changed; /* since the last save */
} SettingsRows;

void settings_rows_list(SettingsRows *rows, Menu *menu, UserSettings *settings);
/* Ignores a selection that is not one of these rows. */
void settings_rows_pick(SettingsRows *rows, UserSettings *settings, MenuSelection selection);
/* Call it when the menu closes. Saving each change would write the file hundreds of times as a
 * slider is dragged. */
void settings_rows_save(SettingsRows *rows, Profile *profile);
