/* The settings that can change at any time, as rows of somebody's menu. They act at once. */
#pragma once

#include "client/app/profile.h"
#include "client/app/ui/menu.h"

/* Its rows' ids are this and up. */
enum { SETTINGS_ROWS = 100 };

/* May start as zero. */
typedef struct {
    double volume;
    bool changed; /* since the last save */
} SettingsRows;

void settings_rows_list(SettingsRows *rows, Menu *menu, UserSettings *settings);
/* Passes over a pick that is not of its rows. */
void settings_rows_pick(SettingsRows *rows, UserSettings *settings, MenuSelection selection);
/* Call it when the menu closes: a dragged slider would write the file hundreds of times. */
void settings_rows_save(SettingsRows *rows, Profile *profile);
