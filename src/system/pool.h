/* Worker threads for tasks whose results are collected in order: the only use of threads. A build
 * without them links a file whose vb_pool_start gives NULL. */
#ifndef VB_SYSTEM_POOL_H
#define VB_SYSTEM_POOL_H

#include "base/memory.h"

#define VB_POOL_MAX_THREADS 64U
/* Enough tasks in hand that no worker runs dry while the owner is busy with one of its own. */
#define VB_POOL_SLOTS_PER_THREAD 4U

typedef struct vb_pool vb_pool;

/* Does the work that the owner left in `slot`. `worker` is below the number of threads; 0 is the
 * owner's own thread. */
typedef void vb_task(void *context, size_t slot, uint32_t worker);

/* Starts up to `threads` - 1 threads, or gives NULL if it can start none. Tasks take the
 * `threads` * VB_POOL_SLOTS_PER_THREAD slots in turn, from 0. */
vb_pool *vb_pool_start(const verbete_allocator *allocator, uint32_t threads, vb_task *task,
                       void *context);

/* Hands over the next slot, whose last task must have been collected. */
void vb_pool_submit(vb_pool *pool);

/* Waits for the oldest task not yet collected, running others meanwhile, and returns its slot. */
size_t vb_pool_collect(vb_pool *pool);

/* Waits for the tasks that are running and drops the rest. Accepts NULL. */
void vb_pool_stop(vb_pool *pool);

#endif
