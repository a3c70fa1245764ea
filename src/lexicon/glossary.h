/* The entries that have translations, in a hash table that is queried in place. */
#ifndef VB_LEXICON_GLOSSARY_H
#define VB_LEXICON_GLOSSARY_H

#include "base/memory.h"

/* All zeroes is a glossary without entries. */
typedef struct vb_glossary {
    verbete_text section;
    uint32_t count;
} vb_glossary;

/* Checks only what takes constant time. Every other function is safe on any bytes. */
bool vb_glossary_open(vb_glossary *glossary, verbete_text section);
verbete_status vb_glossary_verify(const vb_glossary *glossary, const verbete_allocator *allocator,
                                  verbete_error *error);

/* Looks up exactly `entry`. The translation points into the lexicon. */
bool vb_glossary_find(const vb_glossary *glossary, verbete_text entry, verbete_text *translation);

/* Goes through the entries in the table's own order. `*cursor` starts at 0. */
bool vb_glossary_next(const vb_glossary *glossary, size_t *cursor, verbete_text *entry,
                      verbete_text *translation);

#endif
