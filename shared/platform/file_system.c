#include "shared/platform/file_system.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LINKS_MAX = 40 };

/* 0, or the errno of the call that has just returned `result`. */
static int errno_of(int result)
{
    return result < 0 ? errno : 0;
}

/* Sets "BEFORE PATH AFTER: CAUSE", with no spaces added, for a value of errno. */
static bool fail(Error *error, const char *before, const char *path, const char *after, int number)
{
    const char *cause = number == ELOOP ? "too many symbolic links encountered" : strerror(number);
    return error_set_code(error, error_code_of_errno(number), "%s%s%s: %c%s", before, path, after,
                          tolower((unsigned char)cause[0]), cause + 1);
}

bool fs_join(char out[PATH_SIZE], const char *folder, const char *name, Error *error)
{
    char path[PATH_SIZE];
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_SIZE)
        return error_set_code(error, ERROR_TOO_LARGE, "%.200s...: the path is too long", folder);
    memcpy(out, path, strlen(path) + 1);
    return true;
}

void fs_parent(char out[PATH_SIZE], const char *path)
{
    const char *slash = strrchr(path, '/');
    const int length = !slash || slash == path ? 1 : (int)(slash - path);
    snprintf(out, PATH_SIZE, "%.*s", length, slash ? path : ".");
}

bool fs_make_folder(const char *path, Error *error)
{
    char partial[PATH_SIZE];
    if (!fs_join(partial, path, "", error))
        return false;
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, 0700) != 0 && errno != EEXIST)
            return fail(error, "cannot make the folder ", partial, "", errno);
        *slash = '/';
    }
    return true;
}

bool fs_exists(const char *path)
{
    struct stat facts;
    return stat(path, &facts) == 0 || errno != ENOENT;
}

bool fs_remove(const char *path)
{
    return unlink(path) == 0 || errno == ENOENT;
}

bool fs_read(const char *path, size_t max, Bytes *bytes, Error *error)
{
    *bytes = (Bytes){0};
    struct stat facts;
    if (stat(path, &facts) != 0)
        return fail(error, "", path, ": cannot open it", errno);
    if (!S_ISREG(facts.st_mode))
        return error_set_code(error, ERROR_INVALID, "%s: it is not a file", path);
    if ((uint64_t)facts.st_size > max)
        return error_set_code(error, ERROR_TOO_LARGE,
                              "%s: it is larger than the limit of %zu bytes", path, max);
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail(error, "", path, ": cannot open it", errno);
    uint8_t *data = allocate((size_t)facts.st_size + 1, 1);
    const size_t size = fread(data, 1, (size_t)facts.st_size, file);
    const bool read = !ferror(file) || fail(error, "", path, ": cannot read it", errno);
    fclose(file);
    if (read)
        *bytes = (Bytes){data, size};
    else
        free(data);
    return read;
}

/* Links under /proc stand for open descriptors, and their text is no path to write to. */
static bool is_descriptor(const struct stat *link)
{
    struct stat proc;
    return lstat("/proc/self", &proc) == 0 && proc.st_dev == link->st_dev;
}

/* From here on, functions return 0 or a value of errno. This one resolves symbolic links. If
 * nothing is there yet, it still finds the path, and `facts` is all zero. */
static int follow_links(char out[PATH_SIZE], const char *path, struct stat *facts)
{
    *facts = (struct stat){0};
    if (snprintf(out, PATH_SIZE, "%s", path) >= PATH_SIZE)
        return ENAMETOOLONG;
    for (int links = 0; links < LINKS_MAX; links++) {
        if (lstat(out, facts) != 0) {
            *facts = (struct stat){0};
            return errno == ENOENT ? 0 : errno;
        }
        if (!S_ISLNK(facts->st_mode) || is_descriptor(facts))
            return 0;
        char text[PATH_SIZE] = "";
        char folder[PATH_SIZE];
        Error unused;
        if (readlink(out, text, sizeof text - 1) < 0)
            return errno;
        fs_parent(folder, out);
        if (text[0] == '/')
            memcpy(out, text, sizeof text);
        else if (!fs_join(out, folder, text, &unused))
            return ENAMETOOLONG;
    }
    return ELOOP;
}

bool fs_is_stream(const char *path)
{
    char target[PATH_SIZE];
    struct stat facts;
    return follow_links(target, path, &facts) == 0 && facts.st_mode != 0 && !S_ISREG(facts.st_mode);
}

typedef struct {
    char path[PATH_SIZE], folder[PATH_SIZE]; /* with links followed */
    struct stat old;                         /* all zero for a new file */
    const uint8_t *data;
    size_t size;
    unsigned flags;
} Writing;

/* Closes the file. */
static int fill(int file, const Writing *writing)
{
    int status = 0;
    for (size_t written = 0; status == 0 && written < writing->size;) {
        const ssize_t count = write(file, writing->data + written, writing->size - written);
        if (count >= 0)
            written += (size_t)count;
        else if (errno != EINTR)
            status = errno;
    }
    /* Without this, a crash could put an empty file in the place of a good one. */
    const bool replaces_output = (writing->flags & WRITE_AS_OUTPUT) && writing->old.st_mode != 0;
    if (status == 0 && ((writing->flags & WRITE_DURABLY) || replaces_output))
        status = errno_of(fsync(file));
    const int closed = errno_of(close(file));
    return status != 0 ? status : closed;
}

/* Some file systems have no permissions, so failing to set them is no error. */
static void set_permissions(int file, const Writing *writing)
{
    const struct stat *old = &writing->old;
    mode_t mode = writing->flags & WRITE_PRIVATELY ? 0600 : 0644;
    if ((writing->flags & WRITE_AS_OUTPUT) && old->st_mode != 0) {
        (void)!fchown(file, old->st_uid, old->st_gid);
        mode = old->st_mode & 0777;
    } else if (writing->flags & WRITE_AS_OUTPUT) {
        const mode_t mask = umask(077);
        umask(mask);
        mode = (writing->flags & WRITE_PRIVATELY ? 0600 : 0666) & ~mask;
    }
    fchmod(file, mode);
}

/* A hard link never replaces a file. FAT and some network shares have none, and there a lock on
 * the folder decides between two programs that race. */
static int publish_if_new(const char *draft, const Writing *writing)
{
    if (link(draft, writing->path) == 0 || errno == EEXIST)
        return 0;
    const int folder = open(writing->folder, O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return errno;
    flock(folder, LOCK_EX);
    const bool there = fs_exists(writing->path) || rename(draft, writing->path) == 0;
    const int status = there ? 0 : errno;
    close(folder);
    return status;
}

static int sync_folder(const char *path)
{
    const int folder = open(path, O_RDONLY | O_CLOEXEC);
    if (folder < 0)
        return errno;
    const int status = errno_of(fsync(folder));
    close(folder);
    return status == EINVAL ? 0 : status; /* not every file system can */
}

static int write_through_draft(const Writing *writing)
{
    char draft[PATH_SIZE];
    Error unused;
    if (!fs_join(draft, writing->folder, ".draft-XXXXXX", &unused))
        return ENAMETOOLONG;
    const int file = mkstemp(draft);
    if (file < 0)
        return errno;
    fcntl(file, F_SETFD, FD_CLOEXEC);
    set_permissions(file, writing);
    int status = fill(file, writing);
    if (status == 0)
        status = writing->flags & WRITE_IF_NEW ? publish_if_new(draft, writing)
                                               : errno_of(rename(draft, writing->path));
    fs_remove(draft);
    return status == 0 && (writing->flags & WRITE_DURABLY) ? sync_folder(writing->folder) : status;
}

/* Disk space is reserved first, so that a full disk is found before any old byte is lost. */
static int write_in_place(const Writing *writing)
{
    const int file = open(writing->path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return errno;
    if (S_ISREG(writing->old.st_mode)) {
        const off_t size = (off_t)writing->size;
        int fault = size > 0 ? posix_fallocate(file, 0, size) : 0;
        if (ftruncate(file, fault == 0 ? size : writing->old.st_size) != 0 && fault == 0)
            fault = errno;
        if (fault != 0) {
            close(file);
            return fault;
        }
    }
    return fill(file, writing);
}

static int write_file(const Writing *writing)
{
    const mode_t old = writing->old.st_mode;
    if (old != 0 && (writing->flags & WRITE_IF_NEW))
        return 0;
    if (old != 0 && !S_ISREG(old))
        return write_in_place(writing);
    if (old == 0 || !(writing->flags & WRITE_AS_OUTPUT))
        return write_through_draft(writing);
    if (access(writing->path, W_OK) != 0)
        return errno;
    /* The user may write this file, but perhaps not its folder; or it is a mount of its own. */
    const int status = write_through_draft(writing);
    const bool irreplaceable =
        status == EACCES || status == EPERM || status == EROFS || status == EBUSY;
    return irreplaceable ? write_in_place(writing) : status;
}

bool fs_write(const char *path, const void *data, size_t size, unsigned flags, Error *error)
{
    Writing writing = {.data = data, .size = size, .flags = flags};
    int status = follow_links(writing.path, path, &writing.old);
    fs_parent(writing.folder, writing.path);
    if (status == 0 && !(flags & WRITE_AS_OUTPUT) && !fs_make_folder(writing.folder, error))
        return false;
    if (status == 0)
        status = write_file(&writing);
    return status == 0 || fail(error, "", path, ": cannot write it", status);
}

static bool ends_with(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

void fs_list(const char *folder, const char *suffix,
             void (*visit)(void *context, const FileEntry *entry), void *context)
{
    struct dirent **items = NULL;
    const int count = scandir(folder, &items, NULL, compare_names);
    for (int i = 0; i < count; i++) {
        const char *name = items[i]->d_name;
        char path[PATH_SIZE];
        struct stat facts;
        if (ends_with(name, suffix) && fs_join(path, folder, name, &(Error){0}) &&
            stat(path, &facts) == 0 && S_ISREG(facts.st_mode))
            visit(context,
                  &(FileEntry){name, path, (uint64_t)facts.st_size,
                               (double)facts.st_mtim.tv_sec + (double)facts.st_mtim.tv_nsec / 1e9});
        free(items[i]);
    }
    free(items);
}
