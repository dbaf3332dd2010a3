/* Who is playing at this window, and what is remembered for them. */
#pragma once

#include "client/app/user_settings.h"
#include "shared/platform/job.h"

typedef struct {
    UserSettings settings;
    char name[NAME_SIZE]; /* for this launch: the remembered one, or else the login name */
    int last_course;      /* its place in the catalogue, from 1, if it was chosen in this launch */
    Job *saving;          /* NULL unless the settings are being written */
} Profile;

/* Each of these prints any trouble with the file, and leaves it in the settings to be shown. */
void profile_load(Profile *profile);
/* Call it after changing `settings`. The settings screen changes them in play, so read them afresh
 * each frame. */
void profile_save(Profile *profile);
/* Takes the outcome of a save that has ended. Call it every frame. */
void profile_update(Profile *profile);
/* Fails only if the name is unfit. */
bool profile_rename(Profile *profile, const char *name, Error *error);
void profile_note_server(Profile *profile, const char *address);
