/* Hands a stream's results to its caller, in order, with their positions and in their encoding. */
#ifndef VB_STREAM_OUTLET_H
#define VB_STREAM_OUTLET_H

#include "stream/block.h"
#include "stream/codec.h"

typedef struct vb_position {
    uint64_t bytes;
    uint64_t characters;
    uint64_t line;
    uint64_t column;
} vb_position;

struct vb_outlet {
    /* Settings, which workers read. */
    verbete_writer *write;
    void *write_context;
    int (*report)(void *context, const verbete_span *span);
    verbete_notice *notice;
    void *context;
    uint32_t flags;
    bool escapes;  /* the output is HTML */
    bool suggests; /* a finding holds any number of texts, not one */

    const char *name;
    vb_codec codec;
    uint64_t line;        /* of the next byte to deliver */
    vb_position position; /* likewise, but kept only if there is a `report` */
    bool noticed;
    vb_buffer matches; /* verbete_match */
    vb_buffer normal;
};

/* Free it either way. */
verbete_status vb_outlet_init(vb_outlet *outlet, const vb_job_kind *kind,
                              const verbete_stream_options *options, verbete_error *error);
void vb_outlet_free(vb_outlet *outlet);

/* Starts a text by its first bytes, passing on the byte order mark, whose length it gives. */
verbete_status vb_outlet_begin(vb_outlet *outlet, verbete_text head, size_t *mark_length,
                               verbete_error *error);

/* Delivers the block's results so far, and clears them. */
verbete_status vb_outlet_deliver(vb_outlet *outlet, vb_block *block, verbete_error *error);

verbete_status vb_outlet_end(vb_outlet *outlet, verbete_error *error);

#endif
