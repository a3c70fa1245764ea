/* Runs a checker or a corrector over a text, for the unit tests and the fuzzer. */
#ifndef TESTS_PROOFING_H
#define TESTS_PROOFING_H

#include "base/memory.h"

typedef struct proofing_run {
    verbete_stream_maker *make;
    const verbete_stack *stack;
    verbete_stream_options options; /* its size and callbacks are filled in */
    size_t piece;                   /* bytes to feed and to work on at a time; 0 for the usual */
} proofing_run;

/* Appends a corrector's text, or a line `LINE:COLUMN word|match|match` for each span of a check. */
verbete_status proofread(proofing_run run, verbete_text text, vb_buffer *out, verbete_error *error);

#endif
