/* What holds for every query alike: any allocation may fail, and threads may share a stack. */
#include "base/error.h"
#include "support/forgery.h"
#include "support/tour.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

enum { THREADS = 8, ROUNDS = 10 };

static tour tour_of(verbete_stack *stack, vb_buffer *answers) {
    verbete_allocator system = vb_allocator(NULL);
    *answers = vb_buffer_new(&system);
    return (tour){stack, .text = VB_TEXT("Caza"), .digits = VB_TEXT("2272"), .answers = answers};
}

static void must_match(vb_buffer *answers, const vb_buffer *expected) {
    assert_int_equal(answers->length, expected->length);
    assert_memory_equal(answers->bytes, expected->bytes, expected->length);
    vb_buffer_free(answers);
}

static fixture sample_with_own_words(void) {
    fixture f = fixture_with(sample_lexicon(0));
    must(verbete_stack_import(f.stack, VB_TEXT("cata\nbasa\t3\ncapa\thidden\n"), &last_error));
    return f;
}

/* ---- Failed allocations ---- */

typedef struct trial {
    verbete_stack *stack;
    size_t stop;
    verbete_text text;
    vb_buffer expected;
} trial;

static verbete_status visit(const trial *t, const verbete_allocator *allocator,
                            verbete_scratch *scratch, vb_buffer *answers) {
    tour trip = tour_of(t->stack, answers);
    trip.text = t->text;
    trip.allocator = allocator;
    trip.scratch = scratch;
    return tour_visit(&trip, t->stop);
}

/* A failure must not pass for a shorter answer, nor spoil the scratch for the next query. */
static verbete_status visit_short_of_memory(const verbete_allocator *allocator, void *context) {
    const trial *t = context;
    verbete_scratch *scratch;
    VB_TRY(verbete_scratch_new(allocator, &scratch, &last_error));
    vb_buffer answers;
    verbete_status status = visit(t, allocator, scratch, &answers);
    if (status != VERBETE_OK) {
        vb_buffer_free(&answers);
        assert_int_equal(visit(t, allocator, scratch, &answers), VERBETE_OK);
    }
    must_match(&answers, &t->expected);
    verbete_scratch_free(scratch);
    return status;
}

static void any_allocation_of_any_query_may_fail(void **state) {
    (void)state;
    static const char *const texts[] = {"Caza", "a casq guarda sol", "CASA do sol"};
    fixture f = sample_with_own_words();
    for (size_t i = 0; i < VB_LENGTH(texts) * TOUR_TYPING; i++) {
        trial t = {f.stack, i % TOUR_TYPING, .text = vb_text(texts[i / TOUR_TYPING])};
        assert_int_equal(visit(&t, NULL, f.scratch, &t.expected), VERBETE_OK);
        fail_each_allocation(visit_short_of_memory, &t);
        vb_buffer_free(&t.expected);
    }
    fixture_free(&f);
}

static int discard(void *context, const char *bytes, size_t length) {
    (void)context, (void)bytes, (void)length;
    return 0;
}

static verbete_status open_and_dump(const verbete_allocator *allocator, const char *path,
                                    uint32_t flags) {
    verbete_open_options options = {sizeof options, allocator, flags};
    verbete_lexicon *lexicon;
    VB_TRY(verbete_open(path, &options, &lexicon, &last_error));
    verbete_status status = verbete_dump(lexicon, VERBETE_DUMP_JSON, discard, NULL, &last_error);
    verbete_close(lexicon);
    return status;
}

static verbete_status map_and_copy(const verbete_allocator *allocator, void *path) {
    VB_TRY(open_and_dump(allocator, path, 0));
    return open_and_dump(allocator, path, VERBETE_OPEN_COPY);
}

static void any_allocation_of_opening_verifying_and_dumping_may_fail(void **state) {
    (void)state;
    char path[] = "queries-XXXXXX";
    close(mkstemp(path));
    verbete_lexicon *lexicon = sample_lexicon(0);
    must(verbete_save(lexicon, path, &last_error));
    verbete_close(lexicon);
    fail_each_allocation(map_and_copy, path);
    unlink(path);
}

static verbete_status build_sample(const verbete_allocator *allocator, void *expected) {
    verbete_build_options options = {.size = sizeof options, .allocator = allocator};
    verbete_lexicon *lexicon;
    VB_TRY(sample_build(&options, &lexicon));
    forgery built = forgery_of(lexicon);
    const forgery *whole = expected;
    assert_int_equal(built.size, whole->size);
    assert_memory_equal(built.bytes, whole->bytes, whole->size);
    forgery_free(&built);
    verbete_close(lexicon);
    return VERBETE_OK;
}

static void a_build_short_of_memory_fails_or_gives_the_same_file(void **state) {
    (void)state;
    verbete_lexicon *lexicon = sample_lexicon(0);
    forgery expected = forgery_of(lexicon);
    fail_each_allocation(build_sample, &expected);
    forgery_free(&expected);
    verbete_close(lexicon);
}

/* ---- Threads ---- */

static void *take_the_tour(void *context) {
    tour *trip = context;
    verbete_status status = verbete_scratch_new(NULL, &trip->scratch, &trip->error);
    for (size_t i = 0; status == VERBETE_OK && i < ROUNDS * TOUR_TYPING; i++) {
        status = tour_visit(trip, i % TOUR_TYPING);
    }
    verbete_scratch_free(trip->scratch);
    return status == VERBETE_OK ? NULL : trip->error.message;
}

static void threads_share_a_stack(void **state) {
    (void)state;
    fixture f = sample_with_own_words();
    pthread_t threads[THREADS];
    tour trips[THREADS];
    vb_buffer answers[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        trips[i] = tour_of(f.stack, &answers[i]);
        assert_int_equal(pthread_create(&threads[i], NULL, take_the_tour, &trips[i]), 0);
    }
    must(verbete_verify(f.lexicon, &last_error));
    vb_buffer expected;
    tour own = tour_of(f.stack, &expected);
    assert_null(take_the_tour(&own));
    for (size_t i = 0; i < THREADS; i++) {
        void *failure;
        assert_int_equal(pthread_join(threads[i], &failure), 0);
        assert_null(failure);
        must_match(&answers[i], &expected);
    }
    vb_buffer_free(&expected);
    fixture_free(&f);
}

int main(void) {
    /* Threads go first, to race for whatever the library sets up on first use. */
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_stack),
        cmocka_unit_test(any_allocation_of_any_query_may_fail),
        cmocka_unit_test(any_allocation_of_opening_verifying_and_dumping_may_fail),
        cmocka_unit_test(a_build_short_of_memory_fails_or_gives_the_same_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
