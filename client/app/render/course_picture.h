/* Pictures of the built-in courses: each is a moment of its fastest route, as the game draws it. */
#pragma once

#include "shared/course/builtin/catalogue.h"

#include <SDL_surface.h>

enum { COURSE_PICTURE_WIDTH = 448, COURSE_PICTURE_HEIGHT = 252 };

/* Takes some milliseconds, on any thread. Free it with SDL_FreeSurface. */
SDL_Surface *course_picture_render(const Course *course);

/* For the window's thread. NULL until a background job has rendered the picture, which then lasts
 * until the program ends. Those that are asked for are rendered one at a time. */
SDL_Surface *course_picture(const CatalogueEntry *entry);
/* Call it before each frame, which may then start one job. */
void course_pictures_update(void);
