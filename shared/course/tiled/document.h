/* The course document: a map as one tree in Tiled's JSON schema, whatever files and formats it was
 * saved in. Every number is a real, and a member that has its default value may be absent. */
#pragma once

#include "shared/base/warnings.h"

#include <jansson.h>

typedef struct {
    /* Tilesets are embedded, templates are merged into their instances, and the paths of images
     * are from the map's folder. A tileset that could not be read still has its "source". An object
     * whose template could not be read still has its "template", and the reason as "fault". */
    json_t *map;
    json_t *files; /* an object whose keys are the other files' paths, from the map's folder */
} CourseDocument;

/* `text` is XML or JSON. `folder` is where the map lies; if it is NULL, no file is opened. Whatever
 * the outcome, release the document with document_clear. */
bool document_read(const char *text, size_t size, const char *folder, CourseDocument *document,
                   Warnings *warnings, Error *error);
void document_clear(CourseDocument *document);
