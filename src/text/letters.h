/* Case, accents and normalisation of characters and words. */
#ifndef VB_TEXT_LETTERS_H
#define VB_TEXT_LETTERS_H

#include "text/unicode.h"
#include "text/utf8.h"

#define VB_CURLY_APOSTROPHE 0x2019U

/* A character with all that matching needs to know of it. */
typedef struct vb_letter {
    uint32_t code;
    uint32_t lower;
    uint32_t upper;
    uint32_t base;
} vb_letter;

static inline uint32_t vb_lower(uint32_t code) {
    return code >= 0x80 ? vb_unicode_lower(code) : code - 'A' < 26 ? code + 32 : code;
}

static inline uint32_t vb_upper(uint32_t code) {
    return code >= 0x80 ? vb_unicode_upper(code) : code - 'a' < 26 ? code - 32 : code;
}

static inline uint32_t vb_base(uint32_t code) {
    return code >= 0x80 ? vb_unicode_base(code) : vb_lower(code);
}

static inline vb_letter vb_letter_of(uint32_t code) {
    return (vb_letter){code, vb_lower(code), vb_upper(code), vb_base(code)};
}

/* Letters, digits and combining marks make up words. */
static inline bool vb_is_word_part(uint32_t code) {
    if (code < 0x80) {
        return (code | 0x20) - 'a' < 26 || code - '0' < 10;
    }
    return vb_unicode_kind(code) >= VB_KIND_LETTER;
}

/* An accent that NFC left on its own, as in Yoruba ẹ́ or stressed Russian. */
static inline bool vb_is_loose_accent(uint32_t code) {
    return code >= 0x300 && code <= 0x36F;
}

/* Whether its script is written without spaces: Han, kana, Thai, Lao, Khmer or Myanmar. */
bool vb_is_unspaced(uint32_t code);

/* Sets `*normal` to the NFC form: `text` itself if that is plainly normal, else a copy that
 * replaces the contents of `room`. Raw bytes are kept. False when out of memory. */
bool vb_normalize(verbete_text text, vb_buffer *room, verbete_text *normal);

typedef enum vb_case {
    VB_CASE_LOWER,       /* no capitals */
    VB_CASE_CAPITALISED, /* only the first cased letter is one; a lone capital too */
    VB_CASE_UPPER,       /* two or more capitals, and no small letters */
    VB_CASE_MIXED
} vb_case;

vb_case vb_case_of(verbete_text text);

/* Appends `text` in lower case or in capitals, or with its first letter or digit made a capital and
 * the rest as it is. VB_CASE_MIXED copies it. False when out of memory. */
bool vb_append_in_case(vb_buffer *out, verbete_text text, vb_case wanted);

/* Alphabetical order ignoring case and accents; then unaccented first, lower case first, and code
 * point order. */
int vb_collate(verbete_text a, verbete_text b);

#endif
