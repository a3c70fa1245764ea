/* vb_unicode_compose for a device, whose only text comes from its lexicon, its layout and its own
 * keys, and is in NFC already. */
#include "text/unicode.h"

bool vb_unicode_compose(verbete_text text, vb_buffer *out) {
    return vb_buffer_append(out, text.bytes, text.length);
}
