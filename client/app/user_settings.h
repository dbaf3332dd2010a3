/* The user's settings, kept in settings.ini in their config folder. */
#pragma once

#include "protocol/codec/outfit.h"
#include "shared/base/text.h"

enum { RECENT_MAX = 8, SERVER_TEXT_SIZE = 160, VOLUME_MAX = 100, ENTRIES_MAX = 160 };
enum { WINDOW_SIDE_MIN = 200, WINDOW_SIDE_MAX = 16384 };

/* The sections whose lines app/input interprets. */
#define SETTINGS_KEYS "keys"
#define SETTINGS_PAD "pad"
#define SETTINGS_LEFT_KEYS "left_keys"
#define SETTINGS_RIGHT_KEYS "right_keys"

/* A line that this module does not interpret, such as one in [keys]. */
typedef struct {
    char section[50], key[64], value[200];
    int line; /* in the file; 0 if it was added after loading */
} SettingsEntry;

typedef struct {
    char name[NAME_SIZE]; /* empty until the player chooses one */
    Outfit outfit;
    bool welcomed;    /* the first launch has happened */
    int volume;       /* 0..VOLUME_MAX */
    int music_volume; /* likewise, within `volume` */
    bool reduced_motion, fullscreen;
    int window_width, window_height;           /* when it is not fullscreen */
    char recent[RECENT_MAX][SERVER_TEXT_SIZE]; /* the latest first */
    int recent_count;
    char server_list[SERVER_TEXT_SIZE]; /* the site whose servers the Join screen shows, or empty */
    int bot_level;                      /* a BotLevel, for playing alone */
    int trial_ghosts;                   /* a GhostChoice */
    SettingsEntry entries[ENTRIES_MAX]; /* every other line: [keys], and those of later versions */
    int entry_count;
    bool unreadable; /* the file is there but was not understood, so it must not be replaced */
    Error error;     /* from the last load or save; empty if there was none */
} UserSettings;

UserSettings user_settings_default(void);

/* A missing file is not an error. A broken file fails, but its valid lines still apply. An unknown
 * setting is only a warning in `error`, and saving keeps it. */
bool user_settings_load(UserSettings *settings);
bool user_settings_save(UserSettings *settings);

void user_settings_note_server(UserSettings *settings, const char *address);

/* Looks in `entries`, ignoring case. The last match wins. Returns NULL if there is none. */
const char *user_settings_get(const UserSettings *settings, const char *section, const char *key);
/* A NULL `value` removes it. Fails if there is no room. */
bool user_settings_put(UserSettings *settings, const char *section, const char *key,
                       const char *value);
