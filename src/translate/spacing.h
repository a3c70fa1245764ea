/* The spaces that VERBETE_STREAM_SPACED puts around a translation.
 *
 * A job may not remember what it wrote before, so each gap has one owner, told from the text alone:
 * the translation after it if a letter or digit is written before it, else the one before it. */
#ifndef VB_TRANSLATE_SPACING_H
#define VB_TRANSLATE_SPACING_H

#include "base/bytes.h"

typedef struct vb_surroundings {
    verbete_text before; /* the prose up to the match */
    verbete_text match;
    verbete_text after; /* the prose from its end, or the translation of a match that touches it */
    bool before_match;  /* `after` is a translation */
} vb_surroundings;

bool vb_wants_space_before(verbete_text translation, const vb_surroundings *around);
bool vb_wants_space_after(verbete_text translation, const vb_surroundings *around);

#endif
