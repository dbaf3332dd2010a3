/* The platform layer in a browser: one thread, no account, and a log that nobody reads. */
#include "shared/base/text.h"
#include "shared/platform/log.h"
#include "shared/platform/thread.h"
#include "shared/platform/user.h"

bool thread_start(void *(*run)(void *argument), void *argument)
{
    (void)run, (void)argument;
    return false;
}

void thread_lower_priority(void)
{
}

void thread_lock(void)
{
}

void thread_unlock(void)
{
}

void thread_wait(void)
{
}

void thread_notify_all(void)
{
}

void user_login_name(char *out, size_t size)
{
    text_copy(out, size, "");
}

/* client/app/web/storage.js keeps what is written there. */
bool user_home_folder(char *out, size_t size)
{
    text_copy(out, size, "/home/player");
    return true;
}

void log_line(const char *format, ...)
{
    (void)format;
}

uint64_t log_dropped(void)
{
    return 0;
}
