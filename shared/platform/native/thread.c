#include "shared/platform/thread.h"

#include <pthread.h>
#include <uv.h>

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;

bool thread_start(void *(*run)(void *argument), void *argument)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, argument) != 0)
        return false;
    pthread_detach(thread);
    return true;
}

void thread_lower_priority(void)
{
#ifdef __linux__ /* elsewhere this would slow the whole process */
    uv_os_setpriority(0, UV_PRIORITY_BELOW_NORMAL);
#endif
}

void thread_lock(void)
{
    pthread_mutex_lock(&mutex);
}

void thread_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}

void thread_wait(void)
{
    pthread_cond_wait(&condition, &mutex);
}

void thread_notify_all(void)
{
    pthread_cond_broadcast(&condition);
}
