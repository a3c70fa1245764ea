/* What the unit tests share. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/bytes.h"
#include "base/memory.h"

/* Where the helpers and `must` expect a call to put its error. */
extern verbete_error last_error;

/* Fails the test with the error's message unless the call succeeded. */
#define must(call) must_at((call), __FILE__, __LINE__)
void must_at(verbete_status status, const char *file, int line);

/* Fails the test unless the call gave `expected` and a message that holds `words`. */
#define must_fail(call, expected, words) must_fail_at((call), expected, words, __FILE__, __LINE__)
void must_fail_at(verbete_status status, verbete_status expected, const char *words,
                  const char *file, int line);

/* A seeded number below `bound`, the same on every platform. */
uint32_t random_below(uint64_t *state, uint32_t bound);

/* Builds from lines of `text`, `text<TAB>count` or `text<TAB>translation`. */
verbete_lexicon *lexicon_of(const char *lines, const verbete_build_options *options);

/* A stack of one lexicon, with a scratch. */
typedef struct fixture {
    verbete_lexicon *lexicon;
    verbete_stack *stack;
    verbete_scratch *scratch;
} fixture;

/* Takes the lexicon over. */
fixture fixture_with(verbete_lexicon *lexicon);
fixture fixture_of(const char *lines);
void fixture_free(fixture *f);

/* The results' texts joined by '|', which live until the next call. */
const char *answer(const fixture *f, verbete_lookup *lookup, const char *text,
                   const verbete_query *query);

/* Counts what it hands out, and refuses the allocation numbered `fail_at` (from 1; 0 for none). */
typedef struct counting_allocator {
    verbete_allocator allocator;
    _Atomic size_t allocations;
    _Atomic size_t live;
    size_t fail_at;
} counting_allocator;

void counting_allocator_init(counting_allocator *counter, size_t fail_at);

/* Runs `work` with its first allocation failing, then its second, and so on until none does. Each
 * run must give VERBETE_ERROR_MEMORY (or succeed all the same) and leak nothing. */
void fail_each_allocation(verbete_status (*work)(const verbete_allocator *allocator, void *context),
                          void *context);

#endif
