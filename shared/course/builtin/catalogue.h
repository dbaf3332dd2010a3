/* The built-in courses, and the lookup behind every COURSE argument. */
#pragma once

#include "shared/course/course.h"

typedef struct {
    const char *name;
    Kit kit;
    bool in_rotation; /* of a server that was given no courses */
    int seats;        /* a course with more than one is only for teams */
} CatalogueEntry;

/* From easy to hard, and the teams' after the others. Ends with a NULL name. */
extern const CatalogueEntry catalogue[];

/* NULL if there is no built-in of that name. */
const CatalogueEntry *catalogue_entry(const char *name);

/* Whether it names the built-in that teaches a kit, to be played alone and without heats. */
bool catalogue_is_workshop(const char *name);

/* Whether it is a released workshop that a newer one has replaced in the menus. */
bool catalogue_is_superseded(const CatalogueEntry *entry);

/* NULL if there is no built-in of that name. Release with course_release. */
Course *catalogue_builtin(const char *name);

/* An entry's course, imported on first use and then shared by all threads until the program ends.
 */
const Course *catalogue_course(const CatalogueEntry *entry);
/* The entry whose course has this one's hash, or NULL. */
const CatalogueEntry *catalogue_find(const Course *course);
/* A built-in's look if the course has its name and hash, as in a replay; otherwise its own. */
const Look *catalogue_look(const Course *course);

/* A built-in's name, or else the path of a Tiled map. */
Course *catalogue_open(const char *name_or_path, Error *error);
