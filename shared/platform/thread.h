/* The threading primitives that job.c is built on. Other code uses job.h. */
#pragma once

#include <stdbool.h>

/* Starts a detached thread. Fails on a platform that has no threads. */
bool thread_start(void *(*run)(void *argument), void *argument);
/* Lowers the calling thread's scheduling priority, where a thread has its own. */
void thread_lower_priority(void);

/* One mutex and its condition variable, for the whole process. */
void thread_lock(void);
void thread_unlock(void);
void thread_wait(void);
void thread_notify_all(void);
