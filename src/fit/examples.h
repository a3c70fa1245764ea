/* The misspellings that a profile is fitted to. */
#ifndef VB_FIT_EXAMPLES_H
#define VB_FIT_EXAMPLES_H

#include "base/word_table.h"
#include "sources/input.h"

typedef struct vb_example {
    uint32_t wrong; /* rows of the words: the misspelling in lower case, and the entry meant */
    uint32_t right;
    bool held_out;
} vb_example;

typedef struct vb_examples {
    vb_word_table words; /* a row's value is the number of examples in which it is meant */
    vb_buffer list;      /* vb_example, in an order that does not depend on the file's */
} vb_examples;

vb_examples vb_examples_new(const verbete_allocator *allocator);
void vb_examples_free(vb_examples *examples);

/* Keeps the pairs that `suggest` could put right, with a notice of how many are not. */
verbete_status vb_examples_read(vb_examples *examples, vb_input *input, const verbete_stack *stack,
                                bool hold_out, verbete_error *error);

/* Finds or adds the word's row, and adds `uses` to its value. False when out of memory. */
bool vb_examples_add_word(vb_examples *examples, verbete_text word, uint64_t uses, uint32_t *index);

static inline verbete_text vb_example_word(const vb_examples *examples, uint32_t row) {
    return vb_word_table_text(&examples->words, vb_word_table_row(&examples->words, row));
}

#endif
