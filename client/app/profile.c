#include "client/app/profile.h"

#include "shared/base/memory.h"
#include "shared/platform/user.h"

#include <string.h>

static void use_login_name(Profile *profile)
{
    user_login_name(profile->name, sizeof profile->name);
    if (!name_check(profile->name, &(Error){0}))
        text_copy(profile->name, sizeof profile->name, "player");
}

void profile_load(Profile *profile)
{
    profile->last_course = 0;
    profile->saving = NULL;
    if (!user_settings_load(&profile->settings) || profile->settings.error.text[0])
        error_report("hawser", &profile->settings.error);
    text_copy(profile->name, sizeof profile->name, profile->settings.name);
    if (!profile->name[0])
        use_login_name(profile);
}

static void write_settings(void *data)
{
    UserSettings *settings = data;
    if (!user_settings_save(settings))
        error_report("hawser", &settings->error);
}

void profile_save(Profile *profile)
{
    static const JobKind kind = {write_settings, .ordered = true};
    UserSettings *copy = allocate(1, sizeof *copy);
    *copy = profile->settings;
    job_release(&profile->saving);
    profile->saving = job_start(&kind, copy);
    profile_update(profile);
}

void profile_update(Profile *profile)
{
    const UserSettings *saved = job_result(profile->saving);
    if (!saved)
        return;
    profile->settings.error = saved->error;
    job_release(&profile->saving);
}

bool profile_rename(Profile *profile, const char *name, Error *error)
{
    if (!name_check(name, error))
        return false;
    if (strcmp(name, profile->name) == 0)
        return true;
    text_copy(profile->name, sizeof profile->name, name);
    text_copy(profile->settings.name, sizeof profile->settings.name, name);
    profile_save(profile);
    return true;
}

void profile_note_server(Profile *profile, const char *address)
{
    user_settings_note_server(&profile->settings, address);
    profile_save(profile);
}

void profile_note_server_list(Profile *profile, const char *site)
{
    if (strcmp(site, profile->settings.server_list) == 0)
        return;
    text_copy(profile->settings.server_list, sizeof profile->settings.server_list, site);
    profile_save(profile);
}
