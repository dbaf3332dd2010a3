/* Command-line parsing, driven by a table that also generates --help. */
#pragma once

#include "shared/base/error.h"

#include <stdint.h>

enum { STRING_LIST_MAX = 64 };

typedef struct {
    const char *items[STRING_LIST_MAX];
    int count;
} StringList;

/* Exactly one of the pointers is set, and gives the option its type. What it points to is left
 * alone unless the option is given. */
typedef struct {
    const char *name;  /* without the dashes; NULL ends a table */
    const char *value; /* what --help calls the value; NULL for a flag */
    const char *help;
    bool *flag;
    const char **text;
    StringList *list; /* may be repeated */
    uint32_t *whole;
    double *real;
    double min, max; /* of `whole` or `real` */
} Option;

typedef struct {
    const char *name;     /* "hawser-cli sim" */
    const char *operands; /* "COURSE" */
    const char *summary;
    int min_operands, max_operands;
    const Option *options;
} Usage;

/* argv[0] is skipped. Exits after --help and --version, and with EXIT_USAGE on bad usage. */
StringList options_parse(const Usage *usage, int argc, char **argv);

/* For what the table cannot check: prints the cause and exits with EXIT_USAGE. */
PRINTF_LIKE(2) _Noreturn void options_refuse(const Usage *usage, const char *format, ...);

/* Parses `text` and stores the value in `option`. A text option keeps the pointer. */
bool option_assign(const Option *option, const char *text, Error *error);
