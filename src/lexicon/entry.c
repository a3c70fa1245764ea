#include "lexicon/entry.h"

#include "base/error.h"
#include "text/letters.h"

/* NFC never shrinks a text to less than this part of its bytes. */
#define MOST_SHRINKAGE 4U

typedef struct text_kind {
    const char *name;
    size_t limit;
    bool may_have_controls; /* NUL aside */
} text_kind;

/* Sets a top bit if any of the bytes is not printable ASCII. */
static uint64_t odd_bytes(uint64_t bytes) {
    const uint64_t ones = UINT64_MAX / 255;
    return ((bytes - ones * 0x20) | (bytes + ones) | bytes) & ones * 0x80;
}

/* Eight bytes from `at`, in two halves that each step back to stay inside the text. */
static uint64_t load_within(verbete_text text, size_t at) {
    size_t last = text.length - 4;
    return (uint64_t)vb_load32(text.bytes + VB_MIN(at, last)) << 32 |
           vb_load32(text.bytes + VB_MIN(at + 4, last));
}

/* Whether it is all printable ASCII, which needs no other check. Texts of 4 to 16 bytes take the
 * same branches. */
static bool is_plain(verbete_text text) {
    uint64_t odd = 0;
    for (size_t at = 0; text.length < 4 && at < text.length; at++) {
        odd |= (uint8_t)text.bytes[at] - 0x20U > 0x5E;
    }
    for (size_t at = 0; text.length >= 4 && at < text.length; at += 16) {
        odd |= odd_bytes(load_within(text, at)) | odd_bytes(load_within(text, at + 8));
    }
    return !odd;
}

static verbete_status check_characters(verbete_text text, const text_kind *kind, bool *may_change,
                                       verbete_error *error) {
    for (size_t at = 0; at < text.length;) {
        uint32_t code = vb_utf8_next(text, &at);
        *may_change |= code >= 0x300;
        if (code >= VB_RAW_BYTE) {
            return vb_fail(error, VERBETE_ERROR_INPUT,
                           "the %s \"%.*s\" is not UTF-8; convert it to UTF-8", kind->name,
                           VB_QUOTE(text));
        }
        if (vb_is_control(code) && (!code || !kind->may_have_controls)) {
            return vb_fail(error, VERBETE_ERROR_INPUT,
                           "the %s \"%.*s\" has the control character U+%04X; remove it",
                           kind->name, VB_QUOTE(text), (unsigned)code);
        }
    }
    return VERBETE_OK;
}

static verbete_status prepare(verbete_text *text, const text_kind *kind, vb_buffer *room,
                              verbete_error *error) {
    if (text->length <= kind->limit * MOST_SHRINKAGE && !is_plain(*text)) {
        bool may_change = false;
        VB_TRY(check_characters(*text, kind, &may_change, error));
        if (may_change && !vb_normalize(*text, room, text)) {
            return vb_fail_memory(error);
        }
    }
    if (text->length > kind->limit) {
        return vb_fail(error, VERBETE_ERROR_LIMIT,
                       "the %s has %zu bytes, over the limit of %zu; shorten or split it",
                       kind->name, text->length, kind->limit);
    }
    return VERBETE_OK;
}

verbete_status vb_prepare_entry(verbete_text *text, vb_buffer *room, verbete_error *error) {
    static const text_kind entry = {"entry", VERBETE_MAX_ENTRY_BYTES, false};
    if (!text->bytes || !text->length) {
        return vb_fail(error, VERBETE_ERROR_INPUT, "the entry is empty; give it a text");
    }
    return prepare(text, &entry, room, error);
}

verbete_status vb_prepare_translation(verbete_text *text, vb_buffer *room, verbete_error *error) {
    static const text_kind translation = {"translation", VERBETE_MAX_TRANSLATION_BYTES, true};
    return prepare(text, &translation, room, error);
}

bool vb_is_language(verbete_text tag) {
    for (size_t i = 0; i < tag.length; i++) {
        uint8_t byte = (uint8_t)tag.bytes[i];
        bool letter = (byte | 0x20U) - 'a' < 26;
        bool other = byte - (unsigned)'0' < 10 || byte == '_' || byte == '-' || byte == '@';
        if (!letter && !(other && i > 1)) {
            return false;
        }
    }
    return tag.length >= 2 && tag.length <= VB_MAX_LANGUAGE_BYTES;
}
