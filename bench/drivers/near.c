/* Times verbete_near, with swaps, on the lines of standard input.
 * Usage: near LEXICON EDITS. Prints the mean, median and 99th percentile in microseconds. */
#include "base/bytes.h"
#include "base/sort.h"
#include "system/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define ROUNDS 5

typedef struct trial {
    verbete_stack *stack;
    verbete_scratch *scratch;
    verbete_query query;
} trial;

static verbete_error error;

static void must(verbete_status status) {
    if (status != VERBETE_OK) {
        fprintf(stderr, "near: %s\n", error.message);
        exit(2);
    }
}

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void ask(const trial *t, verbete_text text) {
    verbete_results results;
    must(verbete_near(t->stack, t->scratch, text, &t->query, &results, &error));
}

static double best_mean(const trial *t, verbete_text lines) {
    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double start = microseconds();
        double count = 0;
        for (verbete_text rest = lines, line; vb_next_line(&rest, &line); count++) {
            ask(t, line);
        }
        double mean = (microseconds() - start) / count;
        best = round ? VB_MIN(best, mean) : mean;
    }
    return best;
}

static int rising(const void *a, const void *b, const void *context) {
    (void)context;
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_percentiles(const trial *t, verbete_text lines, vb_buffer *times) {
    for (verbete_text line; vb_next_line(&lines, &line);) {
        double start = microseconds();
        ask(t, line);
        double taken = microseconds() - start;
        must(vb_buffer_append(times, &taken, sizeof taken) ? VERBETE_OK : VERBETE_ERROR_MEMORY);
    }
    size_t count = VB_COUNT(double, times);
    if (count) {
        double *sorted = VB_ITEMS(double, times);
        vb_sort(sorted, count, sizeof *sorted, rising, NULL);
        printf("%f %f\n", sorted[count / 2], sorted[count * 99 / 100]);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: near LEXICON EDITS < QUERIES\n", stderr);
        return 2;
    }
    verbete_allocator allocator = vb_allocator(NULL);
    vb_buffer lines = vb_buffer_new(&allocator);
    vb_buffer times = lines;
    verbete_lexicon *lexicon;
    trial t = {.query = {.size = sizeof t.query,
                         .flags = VERBETE_QUERY_SWAPS,
                         .edits = (uint32_t)strtoul(argv[2], NULL, 10)}};
    must(vb_read_all(0, "-", SIZE_MAX, &lines, &error));
    must(verbete_open(argv[1], NULL, &lexicon, &error));
    must(verbete_stack_new(NULL, &t.stack, &error));
    must(verbete_stack_push(t.stack, lexicon, &error));
    must(verbete_scratch_new(NULL, &t.scratch, &error));
    printf("%f ", best_mean(&t, vb_buffer_text(&lines)));
    print_percentiles(&t, vb_buffer_text(&lines), &times);
    verbete_scratch_free(t.scratch);
    verbete_stack_free(t.stack);
    verbete_close(lexicon);
    vb_buffer_free(&times);
    vb_buffer_free(&lines);
    return 0;
}
