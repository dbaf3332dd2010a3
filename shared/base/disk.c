#include "shared/base/disk.h"

#include "shared/base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

/* Ends a synchronous libuv call, and passes on its result. */
static int done(uv_fs_t *request, int result)
{
    uv_fs_req_cleanup(request);
    return result;
}

bool disk_join(char out[PATH_SIZE], const char *folder, const char *name, Error *error)
{
    char path[PATH_SIZE];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_SIZE)
        return error_set(error, "%.200s...: the path is too long", folder);
    memcpy(out, path, strlen(path) + 1);
    return true;
}

bool disk_user_path(char out[PATH_SIZE], UserFolder folder, const char *name, Error *error)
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
        return disk_join(out, chosen, "hawser", error) && disk_join(out, out, name, error);
    size_t size = PATH_SIZE;
    if (uv_os_homedir(out, &size) != 0)
        return error_set(error, "there is no home folder: set HOME or %s",
                         folders[folder].variable);
    return disk_join(out, out, folders[folder].usual, error) && disk_join(out, out, name, error);
}

static void parent_of(char out[PATH_SIZE], const char *path)
{
    const char *slash = strrchr(path, '/');
    const int length = !slash || slash == path ? 1 : (int)(slash - path);
    snprintf(out, PATH_SIZE, "%.*s", length, slash ? path : ".");
}

bool disk_make_folder(const char *path, Error *error)
{
    char partial[PATH_SIZE];
    if (!disk_join(partial, path, "", error))
        return false;
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        uv_fs_t request;
        const int status = done(&request, uv_fs_mkdir(NULL, &request, partial, 0700, NULL));
        if (status != 0 && status != UV_EEXIST)
            return error_set(error, "cannot make the folder %s: %s", partial, uv_strerror(status));
        *slash = '/';
    }
    return true;
}

bool disk_exists(const char *path)
{
    uv_fs_t request;
    return done(&request, uv_fs_stat(NULL, &request, path, NULL)) != UV_ENOENT;
}

bool disk_remove(const char *path)
{
    uv_fs_t request;
    const int status = done(&request, uv_fs_unlink(NULL, &request, path, NULL));
    return status == 0 || status == UV_ENOENT;
}

bool disk_read(const char *path, size_t max, Bytes *bytes, Error *error)
{
    *bytes = (Bytes){0};
    uv_fs_t request;
    const int status = uv_fs_stat(NULL, &request, path, NULL);
    const uv_stat_t facts = request.statbuf;
    if (done(&request, status) != 0)
        return error_set(error, "%s: cannot open it: %s", path, uv_strerror(status));
    if (!S_ISREG(facts.st_mode))
        return error_set(error, "%s: it is not a file", path);
    if (facts.st_size > max)
        return error_set(error, "%s: it is larger than the limit of %zu bytes", path, max);
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_set(error, "%s: cannot open it: %s", path, strerror(errno));
    uint8_t *data = allocate(facts.st_size + 1, 1);
    const size_t size = fread(data, 1, facts.st_size, file);
    const bool read =
        !ferror(file) || error_set(error, "%s: cannot read it: %s", path, strerror(errno));
    fclose(file);
    if (read)
        *bytes = (Bytes){data, size};
    else
        free(data);
    return read;
}

/* These return 0 or a libuv error. */
static int fill(uv_file file, const uint8_t *data, size_t size, unsigned flags)
{
    uv_fs_t request;
    for (size_t written = 0; written < size;) {
        const uv_buf_t rest = uv_buf_init((char *)data + written, (unsigned)(size - written));
        const int count = done(&request, uv_fs_write(NULL, &request, file, &rest, 1, -1, NULL));
        if (count < 0)
            return count;
        written += (size_t)count;
    }
    if (!(flags & WRITE_PRIVATELY))
        done(&request, uv_fs_fchmod(NULL, &request, file, 0644, NULL));
    return flags & WRITE_DURABLY ? done(&request, uv_fs_fsync(NULL, &request, file, NULL)) : 0;
}

static int publish(const char *draft, const char *path, unsigned flags)
{
    uv_fs_t request;
    if (!(flags & WRITE_IF_NEW))
        return done(&request, uv_fs_rename(NULL, &request, draft, path, NULL));
    const int status = done(&request, uv_fs_link(NULL, &request, draft, path, NULL));
    return status == UV_EEXIST ? 0 : status;
}

static int sync_folder(const char *path)
{
    uv_fs_t request;
    const uv_file folder =
        done(&request, uv_fs_open(NULL, &request, path, UV_FS_O_RDONLY, 0, NULL));
    if (folder < 0)
        return folder;
    const int status = done(&request, uv_fs_fsync(NULL, &request, folder, NULL));
    done(&request, uv_fs_close(NULL, &request, folder, NULL));
    return status;
}

bool disk_write(const char *path, const void *data, size_t size, unsigned flags, Error *error)
{
    char folder[PATH_SIZE];
    char draft[PATH_SIZE];
    parent_of(folder, path);
    if (!disk_make_folder(folder, error) || !disk_join(draft, folder, ".draft-XXXXXX", error))
        return false;
    uv_fs_t request;
    const uv_file file = uv_fs_mkstemp(NULL, &request, draft, NULL);
    if (file >= 0)
        snprintf(draft, sizeof draft, "%s", request.path);
    int status = done(&request, file);
    if (file >= 0) {
        status = fill(file, data, size, flags);
        const int closed = done(&request, uv_fs_close(NULL, &request, file, NULL));
        status = status != 0 ? status : closed != 0 ? closed : publish(draft, path, flags);
        disk_remove(draft);
    }
    if (status == 0 && (flags & WRITE_DURABLY))
        status = sync_folder(folder);
    return status == 0 || error_set(error, "%s: cannot write it: %s", path, uv_strerror(status));
}

static bool ends_with(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

void disk_list(const char *folder, const char *suffix,
               void (*visit)(void *context, const DiskEntry *entry), void *context)
{
    uv_fs_t scan;
    uv_fs_scandir(NULL, &scan, folder, 0, NULL);
    for (uv_dirent_t item; uv_fs_scandir_next(&scan, &item) == 0;) {
        char path[PATH_SIZE];
        Error unused;
        if (!ends_with(item.name, suffix) || !disk_join(path, folder, item.name, &unused))
            continue;
        uv_fs_t request;
        const int status = uv_fs_stat(NULL, &request, path, NULL);
        const uv_stat_t facts = request.statbuf;
        if (done(&request, status) == 0 && S_ISREG(facts.st_mode))
            visit(context,
                  &(DiskEntry){item.name, path, facts.st_size,
                               (double)facts.st_mtim.tv_sec + (double)facts.st_mtim.tv_nsec / 1e9});
    }
    uv_fs_req_cleanup(&scan);
}
