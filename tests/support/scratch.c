#include "tests/support/scratch.h"

#include "shared/base/memory.h"

#include <check.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

enum { OPEN_DIRECTORIES_MAX = 16 };

/* Check's fixtures take no argument. */
static char root[PATH_MAX];

void scratch_enter(void)
{
    static const char *const variables[][2] = {
        {"HOME", ""},
        {"XDG_CONFIG_HOME", "/config"},
        {"XDG_DATA_HOME", "/data"},
        {"XDG_STATE_HOME", "/state"},
        {"XDG_CACHE_HOME", "/cache"},
        {"XDG_RUNTIME_DIR", ""},
    };
    size_t size = sizeof root / 2;
    ck_assert_int_eq(uv_os_tmpdir(root, &size), 0);
    snprintf(root + size, sizeof root - size, "/hawser-test-XXXXXX");
    ck_assert_msg(mkdtemp(root) && chdir(root) == 0, "cannot make %s", root);
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        char path[2 * PATH_MAX];
        snprintf(path, sizeof path, "%s%s", root, variables[i][1]);
        setenv(variables[i][0], path, 1);
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void scratch_leave(void)
{
    if (chdir("/") != 0 ||
        nftw(root, remove_entry, OPEN_DIRECTORIES_MAX, FTW_DEPTH | FTW_PHYS) != 0)
        perror(root);
}

const char *scratch_write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    ck_assert_msg(file, "cannot create %s", path);
    ck_assert_uint_eq(fwrite(bytes, 1, size, file), size);
    ck_assert_int_eq(fclose(file), 0);
    return path;
}

const char *scratch_write(const char *path, const char *text)
{
    return scratch_write_bytes(path, text, strlen(text));
}

char *scratch_read(const char *path)
{
    struct stat status;
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file && fstat(fileno(file), &status) == 0, "cannot open %s", path);
    char *text = allocate((size_t)status.st_size + 1, 1);
    text[fread(text, 1, (size_t)status.st_size, file)] = '\0';
    fclose(file);
    return text;
}
