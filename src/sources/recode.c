/* Turns a whole source into UTF-8. */
#include "base/error.h"
#include "sources/unpack.h"

#include <errno.h>
#include <iconv.h>

static verbete_status convert(iconv_t converter, verbete_text bytes, size_t limit, vb_buffer *out,
                              verbete_error *error) {
    char *in = (char *)bytes.bytes;
    size_t left = bytes.length;
    for (bool flushed = false; !flushed;) {
        if (!vb_buffer_reserve(out, left + 64)) {
            return vb_fail_memory(error);
        }
        char *at = out->bytes + out->length;
        size_t room = out->capacity - out->length;
        /* Some encodings hold a letter back in case an accent follows. */
        flushed = left == 0;
        size_t result = iconv(converter, flushed ? NULL : &in, &left, &at, &room);
        out->length = (size_t)(at - out->bytes);
        if (result == (size_t)-1 && errno != E2BIG) {
            return vb_fail(error, VERBETE_ERROR_INPUT, "the text is not in this encoding");
        }
        if (out->length > limit) {
            return vb_fail(error, VERBETE_ERROR_LIMIT,
                           "it is over %zu bytes as UTF-8; split it into several sources", limit);
        }
    }
    return VERBETE_OK;
}

verbete_status vb_recode(verbete_text bytes, const char *encoding, size_t limit, vb_buffer *out,
                         verbete_error *error) {
    /* To iconv, no name is the locale's encoding, and a slash asks for bytes to be dropped. */
    bool plain = *encoding && !strchr(encoding, '/');
    iconv_t converter = plain ? iconv_open("UTF-8", encoding) : NULL;
    if (!plain || (intptr_t)converter == -1) {
        return vb_fail(error, VERBETE_ERROR_ARGUMENT,
                       "there is no encoding \"%s\"; `iconv -l` lists those there are", encoding);
    }
    verbete_status status = convert(converter, bytes, limit, out, error);
    iconv_close(converter);
    return status;
}
