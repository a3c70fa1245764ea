/* A batch gives what single lookups give, in order, with any number of threads. */
#include "support/support.h"

#include <pthread.h>

enum { TEXTS = 700 };

typedef struct trial {
    fixture f;
    verbete_query query;
    char words[TEXTS][4];
    verbete_text texts[TEXTS];
    uint32_t threads;
    size_t received;
    size_t stop_at; /* counted from 1; 0 for never */
    pthread_t caller;
} trial;

static int set_up(void **state) {
    static trial t;
    t = (trial){.f = fixture_of("sol\t5\nsal\t9\nsul\t2\nlua\t1\nloa\t1\nosso\t3\nas\t4\n"),
                .query = {.size = sizeof t.query, .edits = 1},
                .caller = pthread_self()};
    uint64_t seed = 1;
    for (size_t i = 0; i < TEXTS; i++) {
        t.texts[i] = (verbete_text){t.words[i], random_below(&seed, 5)};
        for (size_t at = 0; at < t.texts[i].length; at++) {
            t.words[i][at] = "solua"[random_below(&seed, 5)];
        }
    }
    *state = &t;
    return 0;
}

static int tear_down(void **state) {
    fixture_free(&((trial *)*state)->f);
    return 0;
}

static int receive(void *context, size_t index, const verbete_results *results) {
    trial *t = context;
    assert_true(pthread_equal(t->caller, pthread_self()));
    assert_int_equal(index, t->received++);
    verbete_results alone;
    must(verbete_near(t->f.stack, t->f.scratch, t->texts[index], &t->query, &alone, &last_error));
    assert_int_equal(results->count, alone.count);
    for (size_t i = 0; i < alone.count; i++) {
        assert_string_equal(results->matches[i].text.bytes, alone.matches[i].text.bytes);
        assert_int_equal(results->matches[i].count, alone.matches[i].count);
        assert_int_equal(results->matches[i].distance, alone.matches[i].distance);
    }
    return t->received == t->stop_at;
}

static verbete_status run(trial *t, verbete_lookup *lookup, const verbete_allocator *allocator) {
    verbete_batch_options options = {sizeof options, allocator, t->threads, receive, t};
    t->received = 0;
    return verbete_batch(lookup, t->f.stack, t->texts, TEXTS, &t->query, &options, &last_error);
}

static void results_come_in_order(void **state) {
    trial *t = *state;
    static const uint32_t threads[] = {0, 1, 2, 5, 1000};
    for (size_t i = 0; i < VB_LENGTH(threads); i++) {
        t->threads = threads[i];
        must(run(t, verbete_near, NULL));
        assert_int_equal(t->received, TEXTS);
    }
    must(verbete_batch(verbete_near, t->f.stack, NULL, 0, NULL, NULL, &last_error));
}

static void the_receiver_may_stop_it(void **state) {
    trial *t = *state;
    t->stop_at = 300;
    for (t->threads = 1; t->threads <= 3; t->threads++) {
        must_fail(run(t, verbete_near, NULL), VERBETE_ERROR_STOPPED, "stopped");
        assert_int_equal(t->received, 300);
    }
}

static verbete_status picky_near(const verbete_stack *stack, verbete_scratch *scratch,
                                 verbete_text text, const verbete_query *query,
                                 verbete_results *results, verbete_error *error) {
    verbete_query impossible = {.size = sizeof impossible, .edits = VERBETE_MAX_EDITS + 1};
    bool refused = vb_text_equal(text, VB_TEXT("!"));
    return verbete_near(stack, scratch, text, refused ? &impossible : query, results, error);
}

static void a_failure_follows_the_results_before_it(void **state) {
    trial *t = *state;
    t->texts[333] = t->texts[340] = VB_TEXT("!");
    for (t->threads = 1; t->threads <= 3; t->threads++) {
        must_fail(run(t, picky_near, NULL), VERBETE_ERROR_ARGUMENT, "edits");
        assert_int_equal(t->received, 333);
    }
}

static verbete_status run_with(const verbete_allocator *allocator, void *context) {
    trial *t = context;
    verbete_status status = run(t, verbete_near, allocator);
    assert_true(status != VERBETE_OK || t->received == TEXTS);
    return status;
}

static void any_allocation_may_fail(void **state) {
    trial *t = *state;
    for (t->threads = 1; t->threads <= 2; t->threads++) {
        fail_each_allocation(run_with, t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(results_come_in_order, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_receiver_may_stop_it, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_failure_follows_the_results_before_it, set_up, tear_down),
        cmocka_unit_test_setup_teardown(any_allocation_may_fail, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
