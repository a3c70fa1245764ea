/* Many lookups at once. Threads answer groups of texts, which the caller receives in order. */
#include "base/bytes.h"
#include "base/error.h"
#include "system/pool.h"

#define GROUP_TEXTS 16U
/* A thread must have this many texts to repay its start. */
#define TEXTS_PER_THREAD 64U
/* A group stops at this much, and leaves its other texts to the calling thread. */
#define GROUP_BYTES ((size_t)4 << 20)

typedef struct group {
    size_t first;
    size_t end;
    size_t answered;
    verbete_results results[GROUP_TEXTS]; /* their matches follow each other in `matches` */
    vb_buffer matches;                    /* verbete_match; their texts likewise in `texts` */
    vb_buffer texts;
} group;

typedef struct batch {
    verbete_lookup *lookup;
    const verbete_stack *stack;
    const verbete_text *texts;
    size_t count;
    const verbete_query *query;
    verbete_batch_options options;
    verbete_scratch *scratches[VB_POOL_MAX_THREADS];
    group *groups;
} batch;

static verbete_status deliver(const batch *b, size_t index, const verbete_results *results,
                              verbete_error *error) {
    if (b->options.receive && b->options.receive(b->options.context, index, results) != 0) {
        return vb_fail(error, VERBETE_ERROR_STOPPED, "stopped by the caller");
    }
    return VERBETE_OK;
}

static verbete_status answer_here(const batch *b, size_t first, size_t end, verbete_error *error) {
    for (size_t index = first; index < end; index++) {
        verbete_results results;
        VB_TRY(b->lookup(b->stack, b->scratches[0], b->texts[index], b->query, &results, error));
        VB_TRY(deliver(b, index, &results, error));
    }
    return VERBETE_OK;
}

static bool keep_results(group *g, const verbete_results *results) {
    for (size_t i = 0; i < results->count; i++) {
        verbete_text text = results->matches[i].text;
        if (!vb_buffer_append(&g->texts, text.bytes, text.length + 1)) {
            return false;
        }
    }
    g->results[g->answered] = *results;
    return vb_buffer_append(&g->matches, results->matches, results->count * sizeof(verbete_match));
}

/* It just stops at a failure: the calling thread then meets that again, in its turn. */
static void answer_group(void *context, size_t slot, uint32_t worker) {
    const batch *b = context;
    group *g = &b->groups[slot];
    g->matches.length = 0;
    g->texts.length = 0;
    for (g->answered = 0; g->first + g->answered < g->end; g->answered++) {
        verbete_text text = b->texts[g->first + g->answered];
        verbete_results results;
        if (g->matches.length + g->texts.length > GROUP_BYTES ||
            b->lookup(b->stack, b->scratches[worker], text, b->query, &results, NULL) ||
            !keep_results(g, &results)) {
            return;
        }
    }
}

static verbete_status deliver_group(const batch *b, group *g, verbete_error *error) {
    verbete_match *match = VB_ITEMS(verbete_match, &g->matches);
    const char *text = g->texts.bytes;
    for (size_t i = 0; i < g->answered; i++) {
        g->results[i].matches = match;
        for (size_t left = g->results[i].count; left > 0; left--, match++) {
            match->text.bytes = text;
            text += match->text.length + 1;
        }
        VB_TRY(deliver(b, g->first + i, &g->results[i], error));
    }
    return answer_here(b, g->first + g->answered, g->end, error);
}

static verbete_status share_out(batch *b, vb_pool *pool, size_t slots, verbete_error *error) {
    size_t groups = (b->count + GROUP_TEXTS - 1) / GROUP_TEXTS;
    size_t submitted = 0;
    for (size_t delivered = 0; delivered < groups; delivered++) {
        for (; submitted < groups && submitted - delivered < slots; submitted++) {
            group *g = &b->groups[submitted % slots];
            g->first = submitted * GROUP_TEXTS;
            g->end = VB_MIN(g->first + GROUP_TEXTS, b->count);
            vb_pool_submit(pool);
        }
        VB_TRY(deliver_group(b, &b->groups[vb_pool_collect(pool)], error));
    }
    return VERBETE_OK;
}

static verbete_status answer_with_threads(batch *b, uint32_t threads, verbete_error *error) {
    verbete_allocator allocator = vb_allocator(b->options.allocator);
    size_t slots = threads * VB_POOL_SLOTS_PER_THREAD;
    b->groups = vb_allocate(&allocator, slots, sizeof(group));
    if (!b->groups) {
        return vb_fail_memory(error);
    }
    for (size_t slot = 0; slot < slots; slot++) {
        b->groups[slot].matches = vb_buffer_new(&allocator);
        b->groups[slot].texts = vb_buffer_new(&allocator);
    }
    vb_pool *pool = vb_pool_start(&allocator, threads, answer_group, b);
    verbete_status status =
        pool ? share_out(b, pool, slots, error) : answer_here(b, 0, b->count, error);
    vb_pool_stop(pool);
    for (size_t slot = 0; slot < slots; slot++) {
        vb_buffer_free(&b->groups[slot].matches);
        vb_buffer_free(&b->groups[slot].texts);
    }
    vb_free(&allocator, b->groups);
    return status;
}

static verbete_status answer_all(batch *b, uint32_t threads, verbete_error *error) {
    for (uint32_t worker = 0; worker < threads; worker++) {
        VB_TRY(verbete_scratch_new(b->options.allocator, &b->scratches[worker], error));
    }
    return threads > 1 ? answer_with_threads(b, threads, error)
                       : answer_here(b, 0, b->count, error);
}

verbete_status verbete_batch(verbete_lookup *lookup, const verbete_stack *stack,
                             const verbete_text *texts, size_t count, const verbete_query *query,
                             const verbete_batch_options *options, verbete_error *error) {
    VB_TRY(vb_require(lookup && (texts || count == 0), error));
    batch b = {.lookup = lookup, .stack = stack, .texts = texts, .count = count, .query = query};
    VB_TRY(vb_read_options(&b.options, sizeof b.options, options, error));
    size_t useful = VB_MIN(count / TEXTS_PER_THREAD, VB_POOL_MAX_THREADS);
    uint32_t threads = (uint32_t)VB_MAX(VB_MIN(b.options.threads, useful), 1);
    verbete_status status = answer_all(&b, threads, error);
    for (uint32_t worker = 0; worker < threads; worker++) {
        verbete_scratch_free(b.scratches[worker]);
    }
    return status;
}
