/* suggest_latency LEXICON < QUERIES: prints the nanoseconds that each query takes, at best of a few
 * passes over them all. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <verbete.h>

enum { MAX_QUERIES = 20000, MAX_BYTES = 128, PASSES = 3 };

static char queries[MAX_QUERIES][MAX_BYTES];
static long long best[MAX_QUERIES];
static verbete_error error;

static void must(verbete_status status) {
    if (status != VERBETE_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(2);
    }
}

static long long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: suggest_latency LEXICON < QUERIES\n", stderr);
        return 2;
    }
    verbete_lexicon *lexicon;
    verbete_stack *stack;
    verbete_scratch *scratch;
    must(verbete_open(argv[1], NULL, &lexicon, &error));
    must(verbete_stack_new(NULL, &stack, &error));
    must(verbete_stack_push(stack, lexicon, &error));
    must(verbete_scratch_new(NULL, &scratch, &error));
    size_t count = 0;
    while (count < MAX_QUERIES && fgets(queries[count], MAX_BYTES, stdin)) {
        count++;
    }
    for (int pass = 0; pass < PASSES; pass++) {
        for (size_t i = 0; i < count; i++) {
            verbete_text query = {queries[i], strcspn(queries[i], "\n")};
            verbete_results results;
            long long start = nanoseconds();
            must(verbete_suggest(stack, scratch, query, NULL, &results, &error));
            long long taken = nanoseconds() - start;
            best[i] = pass == 0 || taken < best[i] ? taken : best[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        printf("%lld\n", best[i]);
    }
    verbete_scratch_free(scratch);
    verbete_stack_free(stack);
    verbete_close(lexicon);
    return 0;
}
