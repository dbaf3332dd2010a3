/* The player's profile: their name and settings, which are saved in the background. */
#pragma once

#include "client/app/user_settings.h"
#include "shared/platform/job.h"

typedef struct {
    UserSettings settings;
    char name[NAME_SIZE]; /* for this launch: the remembered one, or else the login name */
    int last_course;      /* its index in the catalogue plus 1; 0 if none was chosen yet */
    Job *saving;          /* NULL unless the settings are being written */
} Profile;

/* Loading and saving print any error, and leave it in `settings.error` for a menu to show. */
void profile_load(Profile *profile);
/* Call it after changing `settings`. The settings screen changes them in play, so read them afresh
 * each frame. */
void profile_save(Profile *profile);
/* Collects the result of a finished save. Call it every frame. */
void profile_update(Profile *profile);
/* Fails only if the name is invalid. */
bool profile_rename(Profile *profile, const char *name, Error *error);
void profile_note_server(Profile *profile, const char *address);
/* The site whose list of servers to follow, or "" for none. It saves only a change. */
void profile_note_server_list(Profile *profile, const char *site);
