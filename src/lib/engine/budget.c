#include "engine/budget.h"

void budget_take(Budget *budget, uint64_t bytes) {
    pthread_mutex_lock(&budget->lock);
    const uint64_t ticket = budget->next_ticket++;
    while (ticket != budget->served_ticket ||
           (budget->granted > 0 && budget->granted + bytes > budget->total)) {
        pthread_cond_wait(&budget->changed, &budget->lock);
    }
    budget->granted += bytes;
    budget->served_ticket++;
    pthread_cond_broadcast(&budget->changed);
    pthread_mutex_unlock(&budget->lock);
}

void budget_give_back(Budget *budget, uint64_t bytes) {
    pthread_mutex_lock(&budget->lock);
    budget->granted -= bytes;
    pthread_cond_broadcast(&budget->changed);
    pthread_mutex_unlock(&budget->lock);
}

void budget_free(Budget *budget) {
    pthread_cond_destroy(&budget->changed);
    pthread_mutex_destroy(&budget->lock);
}
