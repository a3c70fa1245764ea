/* A text's encoding: its byte order mark, and the way to UTF-8 and back. */
#ifndef VB_STREAM_CODEC_H
#define VB_STREAM_CODEC_H

#include "system/transcode.h"

/* The first bytes of a text, which are enough to tell its mark. */
#define VB_HEAD_BYTES 4U

typedef struct vb_encoder {
    vb_transcoder *transcoder;
    uint8_t stray_high_bits;
    vb_buffer bytes;
} vb_encoder;

typedef struct vb_codec {
    char given[64];         /* the caller's encoding, or empty */
    const char *name;       /* this text's */
    vb_transcoder *decoder; /* NULL for UTF-8 */
    size_t unit_bytes;      /* 2 in UTF-16, 4 in UTF-32, else 1 */
    vb_buffer undecoded;
    vb_buffer decoded;
    vb_encoder output;
    vb_encoder measure; /* encodes the input again, to give positions in its own bytes */
} vb_codec;

/* Fails if the encoding, which may be NULL, is unknown. Free the codec either way. */
verbete_status vb_codec_init(vb_codec *codec, const char *encoding,
                             const verbete_allocator *allocator, verbete_error *error);
void vb_codec_free(vb_codec *codec);

/* Chooses the encoding of the text that starts with `head`, and gives the length of its mark. */
verbete_status vb_codec_begin(vb_codec *codec, verbete_text head, size_t *mark_length,
                              verbete_error *error);

/* Whether a text taken for UTF-8 starts like UTF-16 without a mark. */
bool vb_codec_suspects_utf16(const vb_codec *codec, verbete_text head);

/* Replaces `decoded` with the UTF-8 of the next bytes. A byte that is not in the encoding becomes a
 * pair of bytes that are not UTF-8, which vb_encode turns back. False when out of memory. */
bool vb_decode(vb_codec *codec, verbete_text bytes, bool final);

/* Whether a byte of decoded text is the first of such a pair. */
static inline bool vb_is_stray_lead(char byte) {
    return (byte & 0xFC) == 0xF8;
}

/* Appends to `bytes` and takes as much off `rest`. It is VB_TRANSCODED_INVALID at a character that
 * the encoding lacks, unless that may be written as an HTML reference. */
vb_transcoded vb_encode(vb_encoder *encoder, verbete_text *rest, bool references);

#endif
