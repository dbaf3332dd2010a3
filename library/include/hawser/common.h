/* What all parts of libhawser share. Units are metres, seconds and radians, with y up.
 *
 * The library has no global state: different handles may be used from different threads at once.
 * The numbers in its enums never change, and later versions may add to them. */
#ifndef HAWSER_COMMON_H
#define HAWSER_COMMON_H

#ifdef __GNUC__
#define HAWSER_API __attribute__((visibility("default")))
#else
#define HAWSER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* A call that returns anything but HAWSER_OK has changed nothing. */
typedef enum HawserStatus {
    HAWSER_OK = 0,
    HAWSER_NULL_ARGUMENT = 1,
    HAWSER_OUT_OF_RANGE = 2, /* which NaN and the infinities always are */
    HAWSER_UNKNOWN_KEY = 3,
    HAWSER_TUNING_CONFLICT = 4,
    HAWSER_OUT_OF_REACH = 5,
    HAWSER_BLOCKED = 6,
    HAWSER_OTHER_COURSE = 7
} HawserStatus;

/* A phrase in English, never NULL, that lasts as long as the library. */
HAWSER_API const char *hawser_status_text(HawserStatus status);

/* "MAJOR.MINOR.PATCH", of the library that is running. */
HAWSER_API const char *hawser_version(void);

/* While this stays the same, the same calls give the same states and hashes, to the bit. */
HAWSER_API int hawser_physics_version(void);

#ifdef __cplusplus
}
#endif

#endif
