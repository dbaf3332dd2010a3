/* Apart from file_system.c, so that reading a file does not bring in the native half and libuv. */
#include "shared/platform/file_system.h"
#include "shared/platform/user.h"

#include <stdlib.h>

bool fs_user_path(char out[PATH_SIZE], UserFolder folder, const char *name, Error *error)
{
    static const struct {
        const char *variable, *usual;
    } folders[] = {
        [FOLDER_CONFIG] = {"XDG_CONFIG_HOME", ".config/hawser"},
        [FOLDER_DATA] = {"XDG_DATA_HOME", ".local/share/hawser"},
        [FOLDER_CACHE] = {"XDG_CACHE_HOME", ".cache/hawser"},
    };
    const char *chosen = getenv(folders[folder].variable);
    if (chosen && chosen[0] == '/') /* XDG has relative values ignored */
        return fs_join(out, chosen, "hawser", error) && fs_join(out, out, name, error);
    if (!user_home_folder(out, PATH_SIZE))
        return error_set_code(error, ERROR_NOT_FOUND, "there is no home folder: set HOME or %s",
                              folders[folder].variable);
    return fs_join(out, out, folders[folder].usual, error) && fs_join(out, out, name, error);
}
