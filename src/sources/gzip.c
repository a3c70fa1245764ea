/* Undoes gzip, of which dictzip is a kind. */
#include "base/bytes.h"
#include "base/error.h"
#include "sources/unpack.h"

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW_BITS = 16 + MAX_WBITS, LEAST_ROOM = 1 << 16 };

static void *allocate(void *allocator, uInt count, uInt size) {
    return vb_allocate(allocator, count, size);
}

static void release(void *allocator, void *block) {
    vb_free(allocator, block);
}

/* Tapes and some copying tools pad a file with zeroes. */
static bool only_padding_is_left(const z_stream *stream) {
    for (uInt i = 0; i < stream->avail_in; i++) {
        if (stream->next_in[i] != 0) {
            return false;
        }
    }
    return true;
}

static verbete_status inflate_members(z_stream *stream, size_t limit, vb_buffer *out,
                                      verbete_error *error) {
    for (;;) {
        if (!vb_buffer_reserve(out, LEAST_ROOM)) {
            return vb_fail_memory(error);
        }
        uInt room = (uInt)VB_MIN(out->capacity - out->length, limit + 1 - out->length);
        stream->next_out = (Bytef *)out->bytes + out->length;
        stream->avail_out = room;
        int result = inflate(stream, Z_NO_FLUSH);
        out->length += room - stream->avail_out;
        if (out->length > limit) {
            return vb_fail(error, VERBETE_ERROR_LIMIT,
                           "it unpacks to more than %zu bytes; if that is right, gunzip it first",
                           limit);
        }
        if (result == Z_STREAM_END) {
            if (only_padding_is_left(stream)) {
                return VERBETE_OK;
            }
            result = inflateReset(stream);
        }
        if (result == Z_MEM_ERROR) {
            return vb_fail_memory(error);
        }
        if (result != Z_OK) {
            return vb_fail(error, VERBETE_ERROR_INPUT, "the gzip data is %s; copy the file again",
                           result == Z_BUF_ERROR ? "cut short" : "damaged");
        }
    }
}

verbete_status vb_gunzip(verbete_text packed, size_t limit, vb_buffer *out, verbete_error *error) {
    z_stream stream = {.next_in = (const Bytef *)packed.bytes,
                       .avail_in = (uInt)packed.length,
                       .zalloc = allocate,
                       .zfree = release,
                       .opaque = &out->allocator};
    if (inflateInit2(&stream, GZIP_WINDOW_BITS) != Z_OK) {
        return vb_fail_memory(error);
    }
    verbete_status status = inflate_members(&stream, limit, out, error);
    inflateEnd(&stream);
    return status;
}
