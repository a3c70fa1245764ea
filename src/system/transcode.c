#include "system/transcode.h"

#include "base/bytes.h"
#include "base/error.h"

#include <errno.h>
#include <iconv.h>

/* More than any one character or shift sequence takes. */
#define CHARACTER_ROOM 64U

static verbete_status open_transcoder(const char *to, const char *from, const char *encoding,
                                      vb_transcoder **transcoder, verbete_error *error) {
    *transcoder = NULL;
    /* To iconv an empty name is the locale's encoding, and a suffix like //IGNORE drops text. */
    if (*encoding && !strchr(encoding, '/')) {
        iconv_t opened = iconv_open(to, from);
        if ((intptr_t)opened != -1) {
            *transcoder = (vb_transcoder *)opened;
            return VERBETE_OK;
        }
        if (errno == ENOMEM) {
            return vb_fail_memory(error);
        }
    }
    return vb_fail(error, VERBETE_ERROR_ARGUMENT,
                   "unknown encoding \"%.*s\"; `iconv -l` lists the names, such as windows-1252",
                   VB_QUOTE(vb_text(encoding)));
}

verbete_status vb_transcoder_to_utf8(const char *encoding, vb_transcoder **transcoder,
                                     verbete_error *error) {
    return open_transcoder("UTF-8", encoding, encoding, transcoder, error);
}

verbete_status vb_transcoder_from_utf8(const char *encoding, vb_transcoder **transcoder,
                                       verbete_error *error) {
    return open_transcoder(encoding, "UTF-8", encoding, transcoder, error);
}

void vb_transcoder_close(vb_transcoder *transcoder) {
    if (transcoder) {
        iconv_close((iconv_t)transcoder);
    }
}

/* One call of iconv into the buffer's spare room. Returns its errno, or 0. */
static int convert(vb_transcoder *transcoder, char **in, size_t *in_left, vb_buffer *out) {
    char *end = out->bytes + out->length;
    size_t room = out->capacity - out->length;
    size_t result = iconv((iconv_t)transcoder, in, in_left, &end, &room);
    out->length = (size_t)(end - out->bytes);
    return result == (size_t)-1 ? errno : 0;
}

vb_transcoded vb_transcode(vb_transcoder *transcoder, verbete_text *rest, vb_buffer *out) {
    while (rest->length > 0) {
        if (!vb_buffer_reserve(out, rest->length + CHARACTER_ROOM)) {
            return VB_TRANSCODED_NO_MEMORY;
        }
        char *in = (char *)rest->bytes;
        int failure = convert(transcoder, &in, &rest->length, out);
        rest->bytes = in;
        if (failure != 0 && failure != E2BIG) {
            return failure == EINVAL ? VB_TRANSCODED_INCOMPLETE : VB_TRANSCODED_INVALID;
        }
    }
    return VB_TRANSCODED_ALL;
}

bool vb_transcode_end(vb_transcoder *transcoder, vb_buffer *out) {
    return vb_buffer_reserve(out, CHARACTER_ROOM) && convert(transcoder, NULL, NULL, out) == 0;
}
