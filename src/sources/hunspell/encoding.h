/* The encoding of a dictionary's two files, which the SET line of one gives for both. */
#ifndef VB_SOURCES_HUNSPELL_ENCODING_H
#define VB_SOURCES_HUNSPELL_ENCODING_H

#include "sources/input.h"

/* Makes both texts UTF-8 in NFC. Files that claim to be UTF-8 may keep other bytes, since real ones
 * have them in comments and flags. `encoding`, if not NULL, outranks the SET line. */
verbete_status vb_decode_hunspell(vb_input *aff, vb_input *dic, const char *encoding,
                                  bool *was_utf8, verbete_error *error);

#endif
