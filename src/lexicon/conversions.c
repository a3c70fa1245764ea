#include "lexicon/conversions.h"

#include "base/bytes.h"

typedef struct conversion {
    verbete_text from;
    verbete_text to;
} conversion;

static bool next_conversion(verbete_text *hints, conversion *found) {
    verbete_text kind = VB_TEXT(VB_CONVERSION_HINT);
    verbete_text line;
    if (!vb_starts_with(*hints, kind) || !vb_next_line(hints, &line)) {
        return false;
    }
    size_t tab = kind.length;
    while (tab < line.length && line.bytes[tab] != '\t') {
        tab++;
    }
    found->from = vb_slice(line, kind.length, tab);
    found->to = vb_slice(line, VB_MIN(tab + 1, line.length), line.length);
    return found->from.length > 0;
}

/* `from` is empty if no conversion starts the text. */
static conversion longest_at(verbete_text hints, verbete_text text) {
    conversion best = {0};
    conversion each;
    for (uint32_t i = 0; i < VB_MAX_CONVERSIONS && next_conversion(&hints, &each); i++) {
        if (each.from.length > best.from.length && vb_starts_with(text, each.from)) {
            best = each;
        }
    }
    return best;
}

/* Marks the bytes that start a conversion. False if there is none. */
static bool find_starts(verbete_text hints, bool starts[256]) {
    uint32_t count = 0;
    for (conversion each; count < VB_MAX_CONVERSIONS && next_conversion(&hints, &each); count++) {
        starts[(uint8_t)each.from.bytes[0]] = true;
    }
    return count > 0;
}

bool vb_convert_input(verbete_text hints, verbete_text word, vb_buffer *out) {
    bool starts[256] = {false};
    if (!find_starts(hints, starts)) {
        return false;
    }
    size_t copied = 0;
    for (size_t at = 0; at < word.length; at = VB_MAX(at + 1, copied)) {
        if (!starts[(uint8_t)word.bytes[at]]) {
            continue;
        }
        conversion found = longest_at(hints, vb_slice(word, at, word.length));
        if (found.from.length == 0) {
            continue;
        }
        if (!vb_buffer_append(out, word.bytes + copied, at - copied) ||
            !vb_buffer_append(out, found.to.bytes, found.to.length)) {
            return false;
        }
        copied = at + found.from.length;
    }
    return copied > 0 && vb_buffer_append(out, word.bytes + copied, word.length - copied);
}
