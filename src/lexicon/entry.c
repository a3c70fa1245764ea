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

/* Whether it is all printable ASCII, which needs no other check. */
static bool is_plain(verbete_text text) {
    const uint64_t ones = UINT64_MAX / 255;
    uint64_t odd = 0;
    if (text.length < 8) {
        for (size_t at = 0; at < text.length; at++) {
            odd |= (uint8_t)text.bytes[at] - 0x20U > 0x5E;
        }
        return !odd;
    }
    for (size_t at = 0; at < text.length; at += 8) {
        uint64_t bytes = vb_load64(text.bytes + VB_MIN(at, text.length - 8));
        odd |= (bytes - ones * 0x20) | (bytes + ones) | bytes;
    }
    return !(odd & ones * 0x80);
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
