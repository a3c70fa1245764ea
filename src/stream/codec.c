#include "stream/codec.h"

#include "base/error.h"
#include "text/letters.h"

#define UTF8 "UTF-8"

/* UTF-32LE comes before UTF-16LE, whose mark starts the same. */
static const struct {
    verbete_text bytes;
    const char *encoding;
} marks[] = {{{"\xEF\xBB\xBF", 3}, UTF8},
             {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
             {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
             {{"\xFF\xFE", 2}, "UTF-16LE"},
             {{"\xFE\xFF", 2}, "UTF-16BE"}};

/* Compares with a name in lower case that has no hyphens or underscores. */
static bool is_spelling_of(const char *given, const char *name) {
    for (; *given; given++) {
        if (*given != '-' && *given != '_' && vb_lower((uint8_t)*given) != (uint8_t)*name++) {
            return false;
        }
    }
    return *name == 0;
}

/* Left to choose a byte order, iconv would take the processor's and write a mark of its own. */
static const char *unmarked_encoding(const char *given, verbete_text head) {
    bool big = head.length > 0 && head.bytes[0] == 0;
    if (is_spelling_of(given, "utf16") || is_spelling_of(given, "unicode")) {
        return big ? "UTF-16BE" : "UTF-16LE";
    }
    if (is_spelling_of(given, "utf32")) {
        return big ? "UTF-32BE" : "UTF-32LE";
    }
    return !*given || is_spelling_of(given, "utf8") ? UTF8 : given;
}

static void close_transcoders(vb_codec *codec) {
    vb_transcoder_close(codec->decoder);
    vb_transcoder_close(codec->output.transcoder);
    vb_transcoder_close(codec->measure.transcoder);
    codec->decoder = codec->output.transcoder = codec->measure.transcoder = NULL;
}

static verbete_status open_transcoders(vb_codec *codec, const char *name, verbete_error *error) {
    close_transcoders(codec);
    codec->name = name;
    codec->undecoded.length = 0;
    if (strcmp(name, UTF8) == 0) {
        return VERBETE_OK;
    }
    VB_TRY(vb_transcoder_to_utf8(name, &codec->decoder, error));
    VB_TRY(vb_transcoder_from_utf8(name, &codec->output.transcoder, error));
    VB_TRY(vb_transcoder_from_utf8(name, &codec->measure.transcoder, error));
    verbete_text space = VB_TEXT(" ");
    codec->measure.bytes.length = 0;
    if (vb_encode(&codec->measure, &space, false) == VB_TRANSCODED_NO_MEMORY) {
        return vb_fail_memory(error);
    }
    size_t length = codec->measure.bytes.length;
    codec->unit_bytes = length == 2 || length == 4 ? length : 1;
    return VERBETE_OK;
}

verbete_status vb_codec_init(vb_codec *codec, const char *encoding,
                             const verbete_allocator *allocator, verbete_error *error) {
    vb_buffer empty = vb_buffer_new(allocator);
    *codec = (vb_codec){
        .undecoded = empty, .decoded = empty, .output.bytes = empty, .measure.bytes = empty};
    if (!encoding) {
        return VERBETE_OK;
    }
    memcpy(codec->given, encoding, VB_MIN(strlen(encoding), sizeof codec->given - 1));
    const char *name = *encoding ? unmarked_encoding(codec->given, VB_TEXT("")) : codec->given;
    return open_transcoders(codec, name, error);
}

void vb_codec_free(vb_codec *codec) {
    close_transcoders(codec);
    vb_buffer_free(&codec->undecoded);
    vb_buffer_free(&codec->decoded);
    vb_buffer_free(&codec->output.bytes);
    vb_buffer_free(&codec->measure.bytes);
}

verbete_status vb_codec_begin(vb_codec *codec, verbete_text head, size_t *mark_length,
                              verbete_error *error) {
    for (size_t i = 0; i < VB_LENGTH(marks); i++) {
        *mark_length = marks[i].bytes.length;
        if (vb_text_equal(vb_slice(head, 0, VB_MIN(head.length, *mark_length)), marks[i].bytes)) {
            return open_transcoders(codec, marks[i].encoding, error);
        }
    }
    *mark_length = 0;
    return open_transcoders(codec, unmarked_encoding(codec->given, head), error);
}

bool vb_codec_suspects_utf16(const vb_codec *codec, verbete_text head) {
    const char *b = head.bytes;
    return !*codec->given && !codec->decoder && head.length == VB_HEAD_BYTES &&
           ((b[0] && !b[1] && b[2] && !b[3]) || (!b[0] && b[1] && !b[2] && b[3]));
}

static bool keep_strays(vb_codec *codec, verbete_text *rest) {
    size_t count = VB_MIN(codec->unit_bytes, rest->length);
    for (size_t i = 0; i < count; i++) {
        unsigned stray = (uint8_t)rest->bytes[i];
        uint8_t pair[] = {(uint8_t)(0xF8 | stray >> 6), (uint8_t)(0x80 | (stray & 0x3F))};
        if (!vb_buffer_append(&codec->decoded, pair, sizeof pair)) {
            return false;
        }
    }
    *rest = vb_slice(*rest, count, rest->length);
    return true;
}

bool vb_decode(vb_codec *codec, verbete_text bytes, bool final) {
    codec->decoded.length = 0;
    if (!vb_buffer_append(&codec->undecoded, bytes.bytes, bytes.length)) {
        return false;
    }
    verbete_text rest = vb_buffer_text(&codec->undecoded);
    while (rest.length > 0) {
        vb_transcoded result = vb_transcode(codec->decoder, &rest, &codec->decoded);
        if (result == VB_TRANSCODED_ALL || (result == VB_TRANSCODED_INCOMPLETE && !final)) {
            break;
        }
        if (result == VB_TRANSCODED_NO_MEMORY || !keep_strays(codec, &rest)) {
            return false;
        }
    }
    memmove(codec->undecoded.bytes, rest.bytes, rest.length);
    codec->undecoded.length = rest.length;
    return !final || vb_transcode_end(codec->decoder, &codec->decoded);
}

static vb_transcoded encode_reference(vb_encoder *encoder, uint32_t code) {
    char room[sizeof "&#1114111;"];
    size_t at = sizeof room;
    room[--at] = ';';
    for (; code > 0; code /= 10) {
        room[--at] = (char)('0' + code % 10);
    }
    room[--at] = '#';
    room[--at] = '&';
    verbete_text reference = {room + at, sizeof room - at};
    return vb_transcode(encoder->transcoder, &reference, &encoder->bytes);
}

/* Deals with the character at which the transcoder stopped. */
static vb_transcoded encode_obstacle(vb_encoder *encoder, verbete_text *rest, bool references) {
    size_t length = 0;
    uint32_t code = vb_utf8_next(*rest, &length);
    vb_transcoded result = VB_TRANSCODED_ALL;
    if (code < VB_RAW_BYTE) {
        result = references ? encode_reference(encoder, code) : VB_TRANSCODED_INVALID;
    } else if (vb_is_stray_lead(rest->bytes[0])) {
        encoder->stray_high_bits = (uint8_t)(code << 6);
    } else {
        uint8_t stray = (uint8_t)(encoder->stray_high_bits | (code & 0x3F));
        result = vb_buffer_append(&encoder->bytes, &stray, 1) ? result : VB_TRANSCODED_NO_MEMORY;
    }
    if (result == VB_TRANSCODED_ALL) {
        *rest = vb_slice(*rest, length, rest->length);
    }
    return result;
}

vb_transcoded vb_encode(vb_encoder *encoder, verbete_text *rest, bool references) {
    vb_transcoded result = VB_TRANSCODED_ALL;
    while (rest->length > 0 && result == VB_TRANSCODED_ALL) {
        result = vb_transcode(encoder->transcoder, rest, &encoder->bytes);
        if (result == VB_TRANSCODED_INVALID || result == VB_TRANSCODED_INCOMPLETE) {
            result = encode_obstacle(encoder, rest, references);
        }
    }
    return result;
}
