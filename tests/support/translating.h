/* Runs the translation job without a stream, so that a test chooses where its pieces end. */
#ifndef TESTS_TRANSLATING_H
#define TESTS_TRANSLATING_H

#include "support/support.h"

/* An empty buffer on the C library's heap. */
vb_buffer growing_buffer(void);

/* Gives the job `step` more bytes at a time, each piece in a block that holds only what the job may
 * read. Returns the translated text, or each unknown word and a '|'. The caller frees it. */
vb_buffer translate_in_pieces(const verbete_stack *stack, uint32_t flags, verbete_text text,
                              size_t step);

/* Fails the test, showing where they first differ, unless the texts are equal. */
void assert_same_text(verbete_text actual, verbete_text expected);

/* Fails the test unless `text` gives `expected`, both in one piece and `step` bytes at a time. */
void assert_translation(const verbete_stack *stack, uint32_t flags, verbete_text text,
                        verbete_text expected, size_t step);

/* Translates and lists with any bytes for a glossary section. Returns whether they verify. */
bool query_forged_glossary(verbete_text section, verbete_text text);

#endif
