#include "files/find/walk.h"

#include "base/thread.h"
#include "engine/engine.h"

typedef struct Walk Walk;

typedef struct {
    Walk *walk;
    Finder *finder;
    pthread_t thread;
} Walker;

struct Walk {
    Finder *finders;
    pthread_mutex_t lock; /* for all below */
    pthread_cond_t changed;
    Node *pending;
    size_t busy;          /* walkers that may yet find more directories */
    size_t started, most; /* `most` is 0 until a second walker is first wanted */
    Walker walkers[MOST_FINDERS];
};

static void *walk_on(void *argument);

static void add_pending(Walk *walk, const Node *parent) {
    for (Node *child = parent->children; child; child = child->next) {
        child->next_pending = walk->pending;
        walk->pending = child;
    }
}

/* A thread that cannot be started only means fewer walkers. */
static void call_for_help(Walk *walk) {
    pthread_cond_signal(&walk->changed);
    if (walk->busy < walk->started) return;
    const Finder *const first = &walk->finders[0];
    if (walk->most == 0) {
        walk->most = min_size(engine_usable_threads(first->query->threads), MOST_FINDERS);
    }
    if (walk->started == walk->most) return;
    Walker *const walker = &walk->walkers[walk->started];
    *walker = (Walker){.walk = walk, .finder = &walk->finders[walk->started]};
    *walker->finder = (Finder){.query = first->query, .pairing = first->pairing};
    if (thread_start(&walker->thread, walk_on, walker, false)) {
        walk->started++;
    } else {
        walk->most = walk->started;
    }
}

static void *walk_on(void *argument) {
    const Walker *const walker = argument;
    Walk *const walk = walker->walk;
    pthread_mutex_lock(&walk->lock);
    while (walk->pending || walk->busy > 0) {
        Node *const node = walk->pending;
        if (!node) {
            pthread_cond_wait(&walk->changed, &walk->lock);
            continue;
        }
        walk->pending = node->next_pending;
        walk->busy++;
        if (walk->pending) call_for_help(walk);
        pthread_mutex_unlock(&walk->lock);
        if (!is_cancelled(walker->finder->query->cancel)) select_inputs(walker->finder, node);
        pthread_mutex_lock(&walk->lock);
        add_pending(walk, node);
        walk->busy--;
    }
    pthread_cond_broadcast(&walk->changed);
    pthread_mutex_unlock(&walk->lock);
    return NULL;
}

size_t walk_trees(Finder finders[MOST_FINDERS], Node *top) {
    Walk walk = {.finders = finders,
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .changed = PTHREAD_COND_INITIALIZER,
                 .started = 1};
    walk.walkers[0] = (Walker){.walk = &walk, .finder = &finders[0]};
    add_pending(&walk, top);
    (void)walk_on(&walk.walkers[0]);
    /* No walker is busy any more, so none starts another. */
    for (size_t i = 1; i < walk.started; i++) pthread_join(walk.walkers[i].thread, NULL);
    pthread_cond_destroy(&walk.changed);
    pthread_mutex_destroy(&walk.lock);
    return walk.started;
}
