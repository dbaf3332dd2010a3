/* Opens a course or a replay from a menu. On failure the menu stays, and shows the error. */
#pragma once

#include "client/app/ui/page.h"
#include "shared/platform/file_system.h"

/* `course` is a built-in's name or a path. NULL starts a cup. */
void open_file_course(Page *page, App *app, const char *course);
void open_replay(Page *page, App *app, const char *path);
/* Opens a replay or a course, by the file's suffix. Most pages use it as their `drop`. */
void open_file(Page *page, App *app, const char *path);

/* Reads a typed or pasted path, which may be quoted or begin with "~/". Fails if it is empty. */
bool open_file_typed_path(char out[PATH_SIZE], TextField *field, Error *error);
