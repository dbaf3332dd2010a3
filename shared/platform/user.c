#include "shared/platform/user.h"

#include <time.h>

const char *user_local_date(char out[DATE_TEXT_SIZE], int64_t unix_time)
{
    struct tm parts;
    if (unix_time == 0 || !localtime_r(&(time_t){(time_t)unix_time}, &parts) ||
        strftime(out, DATE_TEXT_SIZE, "%Y-%m-%d", &parts) == 0)
        out[0] = '\0';
    return out;
}

const char *moment_text(char out[MOMENT_TEXT_SIZE], int64_t date)
{
    const time_t seconds = (time_t)date;
    struct tm parts;
    if (!gmtime_r(&seconds, &parts) || strftime(out, MOMENT_TEXT_SIZE, "%F %T UTC", &parts) == 0)
        out[0] = '\0';
    return out;
}
