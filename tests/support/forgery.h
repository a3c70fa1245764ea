/* Lexicons that no builder would write: copies to damage, with a checksum to match. */
#ifndef TESTS_FORGERY_H
#define TESTS_FORGERY_H

#include "lexicon/format.h"
#include "support/support.h"

/* A small lexicon with these jobs. With all of them, it has every kind of section. */
verbete_lexicon *sample_lexicon(uint32_t jobs);
verbete_status sample_build(const verbete_build_options *options, verbete_lexicon **lexicon);

/* A block of exactly its size, so that AddressSanitizer sees a read past the end. */
typedef struct forgery {
    uint8_t *bytes;
    size_t size;
} forgery;

forgery forgery_of_bytes(verbete_text file);
forgery forgery_of(const verbete_lexicon *lexicon);
void forgery_free(forgery *file);

/* Views into a file whose table is sound. They are empty if it lacks the section. */
forgery forgery_row(forgery file, vb_section type);
forgery forgery_section(forgery file, vb_section type);

/* Puts new contents for a section that the file has at its very end. They may be its old ones. */
void forgery_replace(forgery *file, vb_section type, forgery contents);

/* Makes the size and the checksum in the header true. */
void forgery_seal(forgery file);

/* Seals the file and opens it in place. */
verbete_status forgery_open(forgery file, verbete_lexicon **lexicon);

#endif
