#include "client/cli/interrupt.h"

#include <signal.h>

static volatile sig_atomic_t received;

static void on_signal(int number)
{
    (void)number;
    received = 1;
}

void interrupt_catch(void)
{
    signal(SIGINT, on_signal);
    signal(SIGTERM, on_signal);
}

bool interrupt_received(void)
{
    return received;
}
