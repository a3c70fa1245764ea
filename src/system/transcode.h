/* Converting between character encodings: the only use of iconv. */
#ifndef VB_SYSTEM_TRANSCODE_H
#define VB_SYSTEM_TRANSCODE_H

#include "base/memory.h"

typedef struct vb_transcoder vb_transcoder;

/* Both fail with VERBETE_ERROR_ARGUMENT if the system does not know the encoding. */
verbete_status vb_transcoder_to_utf8(const char *encoding, vb_transcoder **transcoder,
                                     verbete_error *error);
verbete_status vb_transcoder_from_utf8(const char *encoding, vb_transcoder **transcoder,
                                       verbete_error *error);
void vb_transcoder_close(vb_transcoder *transcoder);

typedef enum vb_transcoded {
    VB_TRANSCODED_ALL,
    VB_TRANSCODED_INCOMPLETE, /* what is left is the start of a character */
    VB_TRANSCODED_INVALID,    /* what is left starts with something that cannot be converted */
    VB_TRANSCODED_NO_MEMORY
} vb_transcoded;

/* Converts as much of `rest` as it can, appending to `out` and taking that much off `rest`. */
vb_transcoded vb_transcode(vb_transcoder *transcoder, verbete_text *rest, vb_buffer *out);

/* Appends what a stateful encoding still holds, and resets it. False when out of memory. */
bool vb_transcode_end(vb_transcoder *transcoder, vb_buffer *out);

#endif
