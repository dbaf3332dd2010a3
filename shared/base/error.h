/* Error reporting: a message for the person who can mend the fault, and a code for the caller. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum { EXIT_USAGE = 2 };

typedef enum {
    ERROR_OTHER,       /* no cause that a caller could act on */
    ERROR_NOT_FOUND,   /* the file, record or name does not exist */
    ERROR_INVALID,     /* the input is malformed or damaged */
    ERROR_TOO_LARGE,   /* the input is past a stated limit */
    ERROR_UNSUPPORTED, /* the input needs a newer version of Hawser */
    ERROR_IO,          /* the disk, the database or the network failed */
    ERROR_BUSY,        /* something else holds it, so a later try may work */
    ERROR_REFUSED,     /* it is not permitted */
} ErrorCode;

typedef struct {
    char text[512];
    ErrorCode code;
} Error;

/* These three return false, so that a failing function can end in `return error_set(...)`.
 * The text is made safe to print, whatever the arguments hold. */
PRINTF_LIKE(3) bool error_set_code(Error *error, ErrorCode code, const char *format, ...);
/* Sets the code to ERROR_OTHER. */
PRINTF_LIKE(2) bool error_set(Error *error, const char *format, ...);
/* Puts "CONTEXT: " before the present text, and keeps the code. */
PRINTF_LIKE(2) bool error_within(Error *error, const char *format, ...);

/* The code for a value of errno. */
ErrorCode error_code_of_errno(int number);

/* Prints "PROGRAM: TEXT" to stderr and returns EXIT_FAILURE. */
int error_report(const char *program, const Error *error);
