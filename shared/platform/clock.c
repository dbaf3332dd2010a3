#include "shared/platform/clock.h"

#include <time.h>

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void clock_sleep(double seconds)
{
    const time_t whole = (time_t)seconds;
    nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
}

int64_t clock_unix_time(void)
{
    return time(NULL);
}

const char *moment_text(char out[MOMENT_TEXT_SIZE], int64_t date)
{
    const time_t seconds = (time_t)date;
    struct tm parts;
    if (!gmtime_r(&seconds, &parts) || strftime(out, MOMENT_TEXT_SIZE, "%F %T UTC", &parts) == 0)
        out[0] = '\0';
    return out;
}
