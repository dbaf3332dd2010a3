/* The [pad] section of the settings: a line for each action whose buttons were changed. */
#pragma once

#include "client/app/input/gamepad.h"
#include "client/app/user_settings.h"

/* Fails on an invalid line, but still applies the others. */
bool pad_settings_load(PadMap *map, const UserSettings *settings, Error *error);
bool pad_settings_store(const PadMap *map, UserSettings *settings, Error *error);
