/* Little-endian numbers at any alignment, and runs of bytes. */
#ifndef VB_BASE_BYTES_H
#define VB_BASE_BYTES_H

#include "verbete.h"

#include <stdbool.h>
#include <string.h>

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define VB_LITTLE(bits, value) __builtin_bswap##bits(value)
#else
#define VB_LITTLE(bits, value) (value)
#endif

#define VB_DEFINE_ACCESS(bits)                                                                     \
    static inline uint##bits##_t vb_load##bits(const void *at) {                                   \
        uint##bits##_t value;                                                                      \
        memcpy(&value, at, sizeof value);                                                          \
        return VB_LITTLE(bits, value);                                                             \
    }                                                                                              \
    static inline void vb_store##bits(void *at, uint##bits##_t value) {                            \
        value = VB_LITTLE(bits, value);                                                            \
        memcpy(at, &value, sizeof value);                                                          \
    }

VB_DEFINE_ACCESS(16)
VB_DEFINE_ACCESS(32)
VB_DEFINE_ACCESS(64)

#define VB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define VB_MAX(a, b) ((a) > (b) ? (a) : (b))
#define VB_ALWAYS_INLINE static inline __attribute__((always_inline))

static inline uint64_t vb_add_saturating(uint64_t a, uint64_t b) {
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

#define VB_TEXT(literal) ((verbete_text){"" literal, sizeof(literal) - 1})

static inline verbete_text vb_text(const char *string) {
    return (verbete_text){string, strlen(string)};
}

static inline verbete_text vb_slice(verbete_text text, size_t start, size_t end) {
    return (verbete_text){text.bytes + start, end - start};
}

static inline bool vb_text_equal(verbete_text a, verbete_text b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

static inline bool vb_starts_with(verbete_text text, verbete_text start) {
    return text.length >= start.length && vb_text_equal(vb_slice(text, 0, start.length), start);
}

/* Byte order, which for UTF-8 is code point order. */
static inline int vb_text_compare(verbete_text a, verbete_text b) {
    size_t shared = VB_MIN(a.length, b.length);
    int order = shared ? memcmp(a.bytes, b.bytes, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

/* Without the spaces and tabs at its ends. */
verbete_text vb_trim(verbete_text text);

/* Takes the next line off `rest`, without its LF, CRLF or CR. False when nothing is left. */
bool vb_next_line(verbete_text *rest, verbete_text *line);

/* Reads plain decimal digits. False if there is anything else, or too much for 64 bits. */
bool vb_parse_count(verbete_text digits, uint64_t *count);

#endif
