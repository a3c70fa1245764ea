/* Checks or corrects any bytes, whole and in pieces: the two results must be the same.
 * The first byte picks the job and the markup, and the second the size of the pieces. */
#include "support/proofing.h"
#include "support/support.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static fixture f;
    if (!f.stack) {
        f = fixture_of("janela\nmaçã\nd'água\nsol\nBrasil\niPhone\nStraße\netc.\nC++\n");
    }
    if (size < 2) {
        return 0;
    }
    verbete_text text = {(const char *)data + 2, size - 2};
    proofing_run run = {data[0] & 1 ? verbete_checker_new : verbete_corrector_new, f.stack,
                        .options = {.markup = (verbete_markup)(data[0] >> 1 & 3),
                                    .flags = data[0] & 8 ? VERBETE_STREAM_EVERY_WORD : 0,
                                    .suggestions = 2}};
    verbete_allocator allocator = vb_allocator(NULL);
    vb_buffer whole = vb_buffer_new(&allocator);
    vb_buffer cut = vb_buffer_new(&allocator);
    verbete_status status = proofread(run, text, &whole, NULL);
    run.piece = 1U + data[1];
    if (proofread(run, text, &cut, NULL) != status ||
        (status == VERBETE_OK && !vb_text_equal(vb_buffer_text(&whole), vb_buffer_text(&cut)))) {
        abort();
    }
    vb_buffer_free(&whole);
    vb_buffer_free(&cut);
    return 0;
}
