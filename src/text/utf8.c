#include "text/utf8.h"

static bool continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

uint32_t vb_utf8_next_wide(verbete_text text, size_t *at) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const char *bytes = text.bytes + *at;
    uint32_t lead = (uint8_t)bytes[0];
    size_t size = lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    bool whole = size && size <= text.length - *at;
    uint32_t code = lead & 0x7FU >> size;
    for (size_t i = 1; whole && i < size; i++) {
        whole = continues(bytes[i]);
        code = code << 6 | ((uint8_t)bytes[i] & 0x3FU);
    }
    if (!whole || code < least[size] || code > 0x10FFFF || code - 0xD800 < 0x800) {
        ++*at;
        return lead < 0x80 ? lead : VB_RAW_BYTE + lead;
    }
    *at += size;
    return code;
}

uint32_t vb_utf8_previous(verbete_text text, size_t *at) {
    size_t start = *at - 1;
    while (start > 0 && *at - start < VB_UTF8_MAX && continues(text.bytes[start])) {
        start--;
    }
    size_t end = start;
    uint32_t code = vb_utf8_next(vb_slice(text, 0, *at), &end);
    if (end != *at) {
        return VB_RAW_BYTE + (uint8_t)text.bytes[--*at];
    }
    *at = start;
    return code;
}

size_t vb_utf8_put_wide(char *out, uint32_t code) {
    if (code < 0x80 || code >= VB_RAW_BYTE) {
        *out = (char)code;
        return 1;
    }
    size_t size = code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i > 0; i--, code >>= 6) {
        out[i] = (char)(0x80 | (code & 0x3F));
    }
    out[0] = (char)(0xF00U >> size | code);
    return size;
}

/* Where the run of ASCII at `at` ends, or up to seven bytes sooner near the end of the text. */
static size_t skip_ascii(verbete_text text, size_t at) {
    for (; text.length - at >= 8; at += 8) {
        uint64_t high = vb_load64(text.bytes + at) & UINT64_C(0x8080808080808080);
        if (high) {
            return at + (size_t)__builtin_ctzll(high) / 8;
        }
    }
    return at;
}

size_t vb_utf8_valid_length(verbete_text text) {
    for (size_t at = 0; (at = skip_ascii(text, at)) < text.length;) {
        if (vb_utf8_next(text, &at) >= VB_RAW_BYTE) {
            return at - 1;
        }
    }
    return text.length;
}

size_t vb_utf8_count(verbete_text text) {
    size_t count = text.length;
    for (size_t at = 0; (at = skip_ascii(text, at)) < text.length;) {
        size_t start = at;
        vb_utf8_next(text, &at);
        count -= at - start - 1;
    }
    return count;
}
