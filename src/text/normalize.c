/* NFC, leaving to the Unicode module only the stretches that might change. */
#include "text/letters.h"

/* Ordering marks takes quadratic time, so a run longer than any entry could hold is cut. */
#define MOST_MARKS 600U

/* Whether NFC keeps the character, and never joins it to the one before. */
static bool is_stable(uint32_t code) {
    static const uint16_t ranges[][2] = {
        {0x0388, 0x0482}, {0x048A, 0x052F}, {0x05D0, 0x05EA}, {0x0621, 0x064A}, {0x1E00, 0x1EFF},
        {0x2010, 0x20C0}, {0x3000, 0x3029}, {0x3041, 0x3096}, {0x309B, 0x9FFF}, {0xAC00, 0xD7A3},
    };
    for (size_t i = 0; i < VB_LENGTH(ranges) && code >= ranges[i][0]; i++) {
        if (code <= ranges[i][1]) {
            return true;
        }
    }
    return code < 0x300 || code >= VB_RAW_BYTE;
}

/* Where the first character at or after `at` starts that is not stable. */
static size_t skip_stable(verbete_text text, size_t at) {
    while (at < text.length) {
        size_t next = at + 1;
        if ((uint8_t)text.bytes[at] >= 0xCC) {
            next = at;
            if (!is_stable(vb_utf8_next(text, &next))) {
                break;
            }
        }
        at = next;
    }
    return at;
}

static size_t skip_unstable(verbete_text text, size_t at) {
    for (size_t marks = 0; at < text.length && marks < MOST_MARKS;) {
        size_t next = at;
        uint32_t code = vb_utf8_next(text, &next);
        if (is_stable(code)) {
            break;
        }
        marks = vb_unicode_kind(code) == VB_KIND_MARK ? marks + 1 : 0;
        at = next;
    }
    return at;
}

/* Steps back over the character that the one at `at` may join, but not before `floor`. */
static size_t include_base(verbete_text text, size_t floor, size_t at) {
    size_t start = at;
    return at > floor && vb_utf8_previous(text, &start) < VB_RAW_BYTE ? start : at;
}

bool vb_normalize(verbete_text text, vb_buffer *room, verbete_text *normal) {
    size_t at = skip_stable(text, 0);
    if (at == text.length) {
        *normal = text;
        return true;
    }
    room->length = 0;
    size_t done = 0;
    for (; at < text.length; at = skip_stable(text, done)) {
        size_t start = include_base(text, done, at);
        size_t end = skip_unstable(text, at);
        if (!vb_buffer_append(room, text.bytes + done, start - done) ||
            !vb_unicode_compose(vb_slice(text, start, end), room)) {
            return false;
        }
        done = end;
    }
    if (!vb_buffer_append(room, text.bytes + done, text.length - done)) {
        return false;
    }
    *normal = vb_buffer_text(room);
    return true;
}
