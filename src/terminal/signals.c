#include "terminal/signals.h"

#include <pthread.h>

sigset_t signals_block_all(void)
{
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    return before;
}
