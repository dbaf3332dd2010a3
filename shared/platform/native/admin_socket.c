#include "shared/platform/admin_socket.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>
#include <uv.h>

static const char prefix[] = "admin-";

bool admin_socket_path(char out[PATH_SIZE], const char *folder, uint16_t port, Error *error)
{
    const struct sockaddr_un address;
    if (snprintf(out, PATH_SIZE, "%s/%s%u.sock", folder, prefix, port) <
        (int)sizeof address.sun_path)
        return true;
    return error_set(error,
                     "the data folder's path is too long for a socket (%zu bytes with its name): "
                     "give --data a relative path or a shorter link",
                     sizeof address.sun_path - 1);
}

static bool is_abandoned(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    memcpy(address.sun_path, path, strlen(path) + 1);
    const int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (probe < 0)
        return false;
    const bool refused = connect(probe, (struct sockaddr *)&address, sizeof address) != 0 &&
                         (errno == ECONNREFUSED || errno == ENOENT);
    close(probe);
    return refused;
}

size_t admin_socket_list(const char *folder, uint16_t ports[ADMIN_SOCKETS_MAX])
{
    size_t count = 0;
    uv_fs_t scan;
    uv_fs_scandir(NULL, &scan, folder, 0, NULL);
    for (uv_dirent_t entry; uv_fs_scandir_next(&scan, &entry) == 0;) {
        if (strncmp(entry.name, prefix, strlen(prefix)) != 0)
            continue;
        char *suffix;
        const uint16_t port = (uint16_t)strtoul(entry.name + strlen(prefix), &suffix, 10);
        char path[PATH_SIZE];
        Error unused;
        if (strcmp(suffix, ".sock") != 0 || !admin_socket_path(path, folder, port, &unused))
            continue;
        if (is_abandoned(path))
            fs_remove(path);
        else if (count < ADMIN_SOCKETS_MAX)
            ports[count++] = port;
    }
    uv_fs_req_cleanup(&scan);
    return count;
}
