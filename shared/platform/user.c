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
