#include "support/proofing.h"

#include "base/bytes.h"
#include "base/error.h"
#include "stream/job.h"

#include <inttypes.h>
#include <stdio.h>

static int keep_bytes(void *context, const char *bytes, size_t length) {
    return !vb_buffer_append(context, bytes, length);
}

static int keep_span(void *context, const verbete_span *span) {
    char place[48];
    snprintf(place, sizeof place, "%" PRIu64 ":%" PRIu64 " ", span->line, span->column);
    int failed = keep_bytes(context, place, strlen(place));
    failed |= keep_bytes(context, span->text.bytes, span->text.length);
    for (size_t i = 0; i < span->count; i++) {
        failed |= keep_bytes(context, "|", 1);
        failed |= keep_bytes(context, span->matches[i].text.bytes, span->matches[i].text.length);
    }
    return failed | keep_bytes(context, "\n", 1);
}

verbete_status proofread(proofing_run run, verbete_text text, vb_buffer *out,
                         verbete_error *error) {
    bool corrects = run.make == verbete_corrector_new;
    run.options.size = sizeof run.options;
    run.options.write = corrects ? keep_bytes : NULL;
    run.options.report = corrects ? NULL : keep_span;
    run.options.context = out;
    verbete_stream *stream;
    VB_TRY(run.make(run.stack, &run.options, &stream, error));
    if (run.piece > 0) {
        vb_stream_set_block_bytes(stream, run.piece);
    }
    verbete_status status = VERBETE_OK;
    for (size_t at = 0, end; at < text.length && status == VERBETE_OK; at = end) {
        end = run.piece > 0 ? VB_MIN(at + run.piece, text.length) : text.length;
        status = verbete_stream_feed(stream, vb_slice(text, at, end), error);
    }
    status = status == VERBETE_OK ? verbete_stream_finish(stream, error) : status;
    verbete_stream_free(stream);
    return status;
}
