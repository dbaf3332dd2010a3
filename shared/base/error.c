#include "shared/base/error.h"

#include "shared/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

bool error_set(Error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vformat(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    return false;
}

bool error_within(Error *error, const char *format, ...)
{
    const Error cause = *error;
    Error context;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(context.text, sizeof context.text, format, arguments);
    va_end(arguments);
    return error_set(error, "%s: %s", context.text, cause.text);
}

int error_report(const char *program, const Error *error)
{
    fprintf(stderr, "%s: %s\n", program, error->text);
    return EXIT_FAILURE;
}
