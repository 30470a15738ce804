/* Makes large cases wait for memory rather than multiply it by the number of workers.
 *
 * Requests are served first come, first served, and one that is too large for the budget runs
 * alone. This cannot deadlock: a worker holds one grant at most, and gives it back before it waits
 * for more work. */
#ifndef DACEY_ENGINE_BUDGET_H
#define DACEY_ENGINE_BUDGET_H

#include <pthread.h>
#include <stdint.h>

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    uint64_t total, granted;
    uint64_t next_ticket, served_ticket;
} Budget;

#define BUDGET_INITIALIZER(bytes)                                                                  \
    { .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER, .total = (bytes) }

/* Blocks. It only counts: nothing is allocated. */
void budget_take(Budget *budget, uint64_t bytes);
void budget_give_back(Budget *budget, uint64_t bytes);
void budget_free(Budget *budget);

#endif
