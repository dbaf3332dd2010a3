#include "shared/base/log.h"

#include "shared/base/text.h"

#include <stdio.h>
#include <time.h>

void log_line(const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(line, sizeof line, format, arguments);
    va_end(arguments);

    struct timespec now;
    struct tm utc;
    char stamp[32];
    timespec_get(&now, TIME_UTC);
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &utc));
    fprintf(stderr, "%s.%03ldZ %s\n", stamp, now.tv_nsec / 1000000, line);
}
