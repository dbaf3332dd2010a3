#include "shared/base/error.h"

#include "shared/base/plain_text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An error may quote a store's URL that was given in the wrong place. */
static void hide_url_password(char *text)
{
    char *url = strstr(text, "postgresql://");
    if (!url)
        url = strstr(text, "postgres://");
    if (!url)
        return;
    char *user = strstr(url, "://") + 3;
    char *colon = user + strcspn(user, ":@ ");
    char *at = user + strcspn(user, " ");
    while (at > colon && *at != '@')
        at--;
    if (*colon != ':' || at < colon + 2)
        return;
    colon[1] = '*';
    memmove(colon + 2, at, strlen(at) + 1);
}

bool error_set_code(Error *error, ErrorCode code, const char *format, ...)
{
    error->code = code;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    hide_url_password(error->text);
    return false;
}

bool error_set(Error *error, const char *format, ...)
{
    error->code = ERROR_OTHER;
    va_list arguments;
    va_start(arguments, format);
    text_vformat(error->text, sizeof error->text, format, arguments);
    va_end(arguments);
    hide_url_password(error->text);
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
    return error_set_code(error, cause.code, "%s: %s", context.text, cause.text);
}

ErrorCode error_code_of_errno(int number)
{
    switch (number) {
    case ENOENT:
        return ERROR_NOT_FOUND;
    case EACCES:
    case EPERM:
    case EROFS:
        return ERROR_REFUSED;
    case EAGAIN:
    case EBUSY:
    case EADDRINUSE:
        return ERROR_BUSY;
    default:
        return ERROR_IO;
    }
}

int error_report(const char *program, const Error *error)
{
    fprintf(stderr, "%s: %s\n", program, error->text);
    return EXIT_FAILURE;
}
