/* What the window remembers between launches, in settings.ini in the user's config folder. */
#pragma once

#include "shared/base/text.h"

enum { RECENT_MAX = 8, SERVER_TEXT_SIZE = 160 };

typedef struct {
    char name[NAME_SIZE];                      /* empty until the player chooses one */
    char recent[RECENT_MAX][SERVER_TEXT_SIZE]; /* the latest first */
    int recent_count;
    bool unreadable; /* the file is there but was not understood, so it must not be replaced */
    Error trouble;   /* with the last load or save; empty if there was none */
} Settings;

/* No file is no failure. Of a broken one, the lines that make sense still count. */
bool settings_load(Settings *settings);
bool settings_save(Settings *settings);

void settings_note_server(Settings *settings, const char *address);
