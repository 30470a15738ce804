/* Starts helper threads. */
#ifndef DACEY_BASE_THREAD_H
#define DACEY_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

/* On another CPU than the caller's, with a modest stack, unless it `runs_foreign_code`, and with
 * all signals blocked but SIGPIPE, which belongs to the thread that writes, and those of a crash.
 */
bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument,
                  bool runs_foreign_code);

/* Gives a thread from thread_start its own table of descriptors, so that it opens and closes files
 * without a lock that others take. From then on a descriptor that it opens is unknown to other
 * threads and to /proc/self/fd, and theirs are unknown to it. If the system refuses, the thread is
 * only slower. */
void thread_isolate(void);

#endif
