/* Preloaded into a sanitized server, it keeps the size of the live heap in the file that
 * HAWSER_HEAP_FILE names. The process's own size says less, as ASan seldom gives memory back. */
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

static size_t (*allocated_bytes)(void);

static void *measure(void *path)
{
    const int file = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    for (uint64_t bytes = allocated_bytes(); pwrite(file, &bytes, sizeof bytes, 0) > 0;
         bytes = allocated_bytes())
        sleep(1);
    return NULL;
}

/* It does nothing in the server's children, which have no sanitizer. */
__attribute__((constructor)) static void start(void)
{
    *(void **)&allocated_bytes =
        dlsym(dlopen(NULL, RTLD_NOW), "__sanitizer_get_current_allocated_bytes");
    if (!allocated_bytes)
        return;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t thread;
    if (pthread_create(&thread, NULL, measure, getenv("HAWSER_HEAP_FILE")) == 0)
        pthread_detach(thread);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}
