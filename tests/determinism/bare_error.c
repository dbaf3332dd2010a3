/* Stands in for shared/base/error.c, whose libraries a cross compiler does not have. Errors keep
 * their wording but lose their arguments. */
#include "shared/base/error.h"

#include <stdio.h>

bool error_set(Error *error, const char *format, ...)
{
    snprintf(error->text, sizeof error->text, "%s", format);
    return false;
}

bool error_within(Error *error, const char *format, ...)
{
    (void)error;
    (void)format;
    return false;
}
