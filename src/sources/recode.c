/* Turns a whole source into UTF-8. */
#include "base/bytes.h"
#include "base/error.h"
#include "sources/unpack.h"
#include "system/transcode.h"

/* Converting a piece at a time stops a text soon after it passes the limit. */
enum { PIECE_BYTES = 1 << 20 };

static verbete_status convert(vb_transcoder *transcoder, verbete_text bytes, size_t limit,
                              vb_buffer *out, verbete_error *error) {
    for (size_t at = 0; at < bytes.length;) {
        size_t end = VB_MIN(bytes.length, at + PIECE_BYTES);
        verbete_text piece = vb_slice(bytes, at, end);
        vb_transcoded result = vb_transcode(transcoder, &piece, out);
        at = end - piece.length;
        if (result == VB_TRANSCODED_NO_MEMORY) {
            return vb_fail_memory(error);
        }
        if (result == VB_TRANSCODED_INVALID ||
            (result == VB_TRANSCODED_INCOMPLETE && end == bytes.length)) {
            return vb_fail(error, VERBETE_ERROR_INPUT, "the text is not in this encoding");
        }
        if (out->length > limit) {
            return vb_fail(error, VERBETE_ERROR_LIMIT,
                           "it is over %zu bytes as UTF-8; split it into several sources", limit);
        }
    }
    return vb_transcode_end(transcoder, out) ? VERBETE_OK : vb_fail_memory(error);
}

verbete_status vb_recode(verbete_text bytes, const char *encoding, size_t limit, vb_buffer *out,
                         verbete_error *error) {
    vb_transcoder *transcoder;
    VB_TRY(vb_transcoder_to_utf8(encoding, &transcoder, error));
    verbete_status status = convert(transcoder, bytes, limit, out, error);
    vb_transcoder_close(transcoder);
    return status;
}
