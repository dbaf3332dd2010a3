/* A course to race or to work a crane on. What is created from one outlasts it, and does not see
 * its later changes. Loading ends the program if memory runs out. */
#ifndef HAWSER_COURSE_H
#define HAWSER_COURSE_H

#include <hawser/common.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct HawserCourse HawserCourse;

typedef enum HawserGame {
    HAWSER_GAME_NONE = 0,
    HAWSER_GAME_RACE = 1,
    HAWSER_GAME_CRANE = 2
} HawserGame;

/* Takes a built-in course's name, or the path of a Tiled map. On failure it returns NULL, and puts
 * the cause in `message`, unless that is NULL. 512 bytes hold any message. */
HAWSER_API HawserCourse *hawser_course_load(const char *name_or_path, char *message, size_t size);
/* NULL is allowed. */
HAWSER_API void hawser_course_destroy(HawserCourse *course);

/* HAWSER_GAME_NONE and 0 if `course` is NULL. */
HAWSER_API HawserGame hawser_course_game(const HawserCourse *course);
HAWSER_API int hawser_course_seats(const HawserCourse *course);
/* The map's likely mistakes, from 0, and then NULL. The text lasts as long as the course. */
HAWSER_API const char *hawser_course_warning(const HawserCourse *course, int index);

/* `hawser-cli tuning COURSE --explain` lists the keys. A value that would make the course
 * unplayable is a conflict. */
HAWSER_API HawserStatus hawser_course_set_tuning(HawserCourse *course, const char *key,
                                                 double value);
HAWSER_API HawserStatus hawser_course_get_tuning(const HawserCourse *course, const char *key,
                                                 double *value);

#ifdef __cplusplus
}
#endif

#endif
