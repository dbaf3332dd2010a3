/* Any bytes, as a player's settings file, are read or give an error. What was read is the same
 * after it has been saved and read again. */
#include "client/app/input/keymap.h"
#include "client/app/input/pad_settings.h"
#include "shared/platform/file_system.h"
#include "tests/fuzz/fuzz.h"

#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

static char path[PATH_SIZE];

/* So that the settings of whoever runs it are left alone. */
static void use_own_folder(void)
{
    char folder[PATH_SIZE];
    const bool chosen = getcwd(folder, sizeof folder) &&
                        fs_join(folder, folder, "settings-fuzz", &(Error){0}) &&
                        setenv("XDG_CONFIG_HOME", folder, 1) == 0 &&
                        fs_user_path(path, FOLDER_CONFIG, "settings.ini", &(Error){0});
    if (!chosen)
        abort();
}

static Keymap bindings_of(const UserSettings *settings)
{
    Keymap keymap, halves[KEYBOARD_HALVES];
    Error errors[3] = {0};
    const bool valid[] = {keymap_load(&keymap, settings, &errors[0]),
                          pad_settings_load(&keymap.buttons, settings, &errors[1]),
                          keymap_load_halves(halves, settings, &errors[2])};
    for (size_t i = 0; i < COUNT_OF(valid); i++)
        assert(valid[i] || errors[i].text[0]);
    return keymap;
}

static void assert_same(const UserSettings *a, const UserSettings *b)
{
    assert(strcmp(a->name, b->name) == 0 && strcmp(a->server_list, b->server_list) == 0);
    assert(memcmp(&a->outfit, &b->outfit, sizeof a->outfit) == 0);
    assert(a->welcomed == b->welcomed && a->reduced_motion == b->reduced_motion);
    assert(a->volume == b->volume && a->music_volume == b->music_volume);
    assert(a->fullscreen == b->fullscreen && a->window_width == b->window_width &&
           a->window_height == b->window_height);
    assert(a->bot_level == b->bot_level && a->trial_ghosts == b->trial_ghosts);
    assert(a->recent_count == b->recent_count && a->entry_count == b->entry_count);
    for (int i = 0; i < a->recent_count; i++)
        assert(strcmp(a->recent[i], b->recent[i]) == 0);
    for (const SettingsEntry *entry = a->entries; entry < a->entries + a->entry_count; entry++) {
        const char *kept = user_settings_get(b, entry->section, entry->key);
        assert(kept && strcmp(kept, user_settings_get(a, entry->section, entry->key)) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static UserSettings settings, again;
    if (!path[0])
        use_own_folder();
    const bool written = fs_write(path, data, size, 0, &(Error){0});
    assert(written);

    const bool loaded = user_settings_load(&settings);
    assert(loaded || settings.error.text[0]);
    const Keymap keymap = bindings_of(&settings);
    keymap_store(&keymap, &settings, &(Error){0});
    pad_settings_store(&keymap.buttons, &settings, &(Error){0});
    const bool saved = user_settings_save(&settings);
    assert(saved == loaded);
    if (saved) {
        const bool reloaded = user_settings_load(&again);
        assert(reloaded);
        assert_same(&settings, &again);
    }
    return 0;
}
