/* The stream behind the public handle. */
#ifndef VB_STREAM_STREAM_H
#define VB_STREAM_STREAM_H

#include "stream/pipeline.h"

struct verbete_stream {
    vb_pipeline pipeline;
    char head[VB_HEAD_BYTES]; /* the text's first bytes, until they have shown its encoding */
    size_t head_length;
    bool begun;
    verbete_error failure; /* this text's, if its status is not VERBETE_OK */
};

/* Gives up the text in hand, delivering no more of it. */
void vb_stream_reset(verbete_stream *stream);

#endif
