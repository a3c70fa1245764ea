/* Spellings that a dictionary takes for others, such as a ligature for its letters, or a word with
 * optional vowel marks for the bare word. They are hint lines of `ICONV<TAB>from<TAB>to`. */
#ifndef VB_LEXICON_CONVERSIONS_H
#define VB_LEXICON_CONVERSIONS_H

#include "base/memory.h"

#define VB_CONVERSION_HINT "ICONV\t"

/* Lines past this many are not used, which bounds the work on a forged lexicon. */
#define VB_MAX_CONVERSIONS 512U

/* Appends `word` to `out`, with the longest `from` at each place replaced. Only the conversions
 * that lead `hints` count. False if none applied or `out` had no room. */
bool vb_convert_input(verbete_text hints, verbete_text word, vb_buffer *out);

#endif
