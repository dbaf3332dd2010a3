#include "shared/platform/signals.h"

#include <signal.h>

static volatile sig_atomic_t received;

void signals_ignore_broken_pipe(void)
{
    signal(SIGPIPE, SIG_IGN);
}

void signals_ignore_file_size_limit(void)
{
    signal(SIGXFSZ, SIG_IGN);
}

static void on_signal(int number)
{
    received = number;
}

void interrupt_catch(void)
{
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
    /* Under nohup it must stay ignored. */
    if (signal(SIGHUP, on_signal) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
}

void interrupt_release(void)
{
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    if (signal(SIGHUP, SIG_DFL) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
    if (received)
        raise(received);
}

bool interrupt_received(void)
{
    return received;
}
