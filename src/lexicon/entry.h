/* What a text must be like to be stored. */
#ifndef VB_LEXICON_ENTRY_H
#define VB_LEXICON_ENTRY_H

#include "base/memory.h"

#define VB_SPELLING_FLAGS (VERBETE_ENTRY_NO_SUGGEST | VERBETE_ENTRY_KEEP_CASE)
#define VB_ALL_ENTRY_FLAGS (VB_SPELLING_FLAGS | VERBETE_ENTRY_COUNTED)
#define VB_MAX_LANGUAGE_BYTES 63U

/* Each checks `*text` and makes it NFC, which may put it in `room`. */
verbete_status vb_prepare_entry(verbete_text *text, vb_buffer *room, verbete_error *error);
verbete_status vb_prepare_translation(verbete_text *text, vb_buffer *room, verbete_error *error);

/* Whether it has the shape of a language tag. */
bool vb_is_language(verbete_text tag);

#endif
