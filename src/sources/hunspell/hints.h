/* The tables of an affix file that outlive the expansion. */
#ifndef VB_SOURCES_HUNSPELL_HINTS_H
#define VB_SOURCES_HUNSPELL_HINTS_H

#include "sources/hunspell/affixes.h"

/* Appends the lexicon's hints: ICONV and IGNORE as conversions, then REP and MAP.
 *
 * Some dictionaries keep their words in a private spelling, which ICONV leads into and OCONV out of
 * (Dutch keeps ij as ĳ). `respellings` gets the conversions that give the public one. */
verbete_status vb_read_hints(const vb_input *file, const vb_affixes *affixes, vb_buffer *hints,
                             vb_buffer *respellings, verbete_error *error);

#endif
