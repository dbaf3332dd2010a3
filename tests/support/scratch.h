/* Each test runs in an empty directory of its own, which is also its HOME and holds its XDG
 * directories. So tests, and the programs that they start, can use relative paths. */
#pragma once

#include <stddef.h>

/* suite.c calls these around each test, outside its process, so that a failed one is cleaned up. */
void scratch_enter(void);
void scratch_leave(void);

/* Both return `path`. */
const char *scratch_write(const char *path, const char *text);
const char *scratch_write_bytes(const char *path, const void *bytes, size_t size);

/* The whole file, and a NUL. Release with free. */
char *scratch_read(const char *path);
