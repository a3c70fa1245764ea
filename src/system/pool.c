#include "system/pool.h"

#include <pthread.h>
#include <signal.h>

/* The default of 8 MB a thread would exhaust a small address space. */
#define STACK_BYTES ((size_t)512 * 1024)

typedef struct worker {
    vb_pool *pool;
    pthread_t thread;
} worker;

struct vb_pool {
    verbete_allocator allocator;
    vb_task *task;
    void *context;
    size_t slots;
    uint32_t started;
    worker workers[VB_POOL_MAX_THREADS]; /* from 1 */

    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t task_ready;
    pthread_cond_t task_done;
    uint64_t submitted;
    uint64_t taken;
    uint64_t collected;
    bool stopping;
    bool done[VB_POOL_MAX_THREADS * VB_POOL_SLOTS_PER_THREAD];
};

/* Runs a waiting task, or else sleeps until `event`. The lock is held before and after. */
static void work_or_wait(vb_pool *pool, uint32_t number, pthread_cond_t *event) {
    if (pool->taken == pool->submitted) {
        pthread_cond_wait(event, &pool->lock);
        return;
    }
    size_t slot = (size_t)(pool->taken++ % pool->slots);
    pthread_mutex_unlock(&pool->lock);
    pool->task(pool->context, slot, number);
    pthread_mutex_lock(&pool->lock);
    pool->done[slot] = true;
    pthread_cond_signal(&pool->task_done);
}

static void *work(void *argument) {
    worker *self = argument;
    vb_pool *pool = self->pool;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        work_or_wait(pool, (uint32_t)(self - pool->workers), &pool->task_ready);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

/* Workers block every signal, so that the program's handlers stay on the program's threads. */
static void start_workers(vb_pool *pool, uint32_t wanted) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return;
    }
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    for (; pool->started < wanted; pool->started++) {
        worker *next = &pool->workers[pool->started + 1];
        next->pool = pool;
        if (pthread_create(&next->thread, &attributes, work, next) != 0) {
            break;
        }
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
}

vb_pool *vb_pool_start(const verbete_allocator *allocator, uint32_t threads, vb_task *task,
                       void *context) {
    bool sensible = threads > 1 && threads <= VB_POOL_MAX_THREADS;
    vb_pool *pool = sensible ? vb_allocate(allocator, 1, sizeof *pool) : NULL;
    if (!pool) {
        return NULL;
    }
    *pool = (vb_pool){.allocator = *allocator,
                      .task = task,
                      .context = context,
                      .slots = threads * VB_POOL_SLOTS_PER_THREAD,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .task_ready = PTHREAD_COND_INITIALIZER,
                      .task_done = PTHREAD_COND_INITIALIZER};
    start_workers(pool, threads - 1);
    if (pool->started == 0) {
        vb_pool_stop(pool);
        return NULL;
    }
    return pool;
}

void vb_pool_submit(vb_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    pool->submitted++;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_signal(&pool->task_ready);
}

size_t vb_pool_collect(vb_pool *pool) {
    pthread_mutex_lock(&pool->lock);
    size_t slot = (size_t)(pool->collected++ % pool->slots);
    while (!pool->done[slot]) {
        work_or_wait(pool, 0, &pool->task_done);
    }
    pool->done[slot] = false;
    pthread_mutex_unlock(&pool->lock);
    return slot;
}

void vb_pool_stop(vb_pool *pool) {
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->task_ready);
    for (uint32_t number = 1; number <= pool->started; number++) {
        pthread_join(pool->workers[number].thread, NULL);
    }
    pthread_cond_destroy(&pool->task_done);
    pthread_cond_destroy(&pool->task_ready);
    pthread_mutex_destroy(&pool->lock);
    verbete_allocator allocator = pool->allocator;
    vb_free(&allocator, pool);
}
