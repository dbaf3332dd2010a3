/* Leaving a menu for a course or a replay. If it cannot be opened, the page stays and says why. */
#pragma once

#include "client/app/ui/page.h"
#include "shared/platform/file_system.h"

/* A built-in's name or a path. NULL is a cup. */
void open_course(Page *page, App *app, const char *course);
void open_replay(Page *page, App *app, const char *path);
/* Either, as its suffix says. This is the `drop` of most pages. */
void open_file(Page *page, App *app, const char *path);

/* A path as it is typed or pasted: it may be quoted, or begin with "~/". Fails if it is empty. */
bool typed_path(char out[PATH_SIZE], TextField *field, Error *error);
