/* All that the library asks of Unicode. unicode_utf8proc.c answers it; a build for a browser or a
 * device links another file in its place. */
#ifndef VB_TEXT_UNICODE_H
#define VB_TEXT_UNICODE_H

#include "base/memory.h"

/* The values are stored in lexicons. */
typedef enum vb_kind {
    VB_KIND_OTHER = 0,  /* punctuation, symbols, line ends */
    VB_KIND_BLANK = 1,  /* a tab or a space of any width, no-break ones too */
    VB_KIND_LETTER = 2, /* raw bytes too */
    VB_KIND_DIGIT = 3,
    VB_KIND_MARK = 4 /* combining */
} vb_kind;

vb_kind vb_unicode_kind(uint32_t code);

/* One-to-one case mappings. A character without one maps to itself. */
uint32_t vb_unicode_lower(uint32_t code);
uint32_t vb_unicode_upper(uint32_t code);

/* The lower-case letter without its accents: Ç and ł give c and l, but й and が stay. */
uint32_t vb_unicode_base(uint32_t code);

/* Appends the NFC form of valid UTF-8. False when out of memory. */
bool vb_unicode_compose(verbete_text text, vb_buffer *out);

/* major * 10000 + minor * 100 + patch */
uint32_t vb_unicode_version(void);

#endif
