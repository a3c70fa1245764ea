/* Any bytes as a layout. If they are one, what it encodes must decode. */
#include "support/support.h"

static void round_trip(const fixture *f, const verbete_layout *layout, verbete_text letters) {
    verbete_query query = {.size = sizeof query, .layout = layout};
    verbete_results results;
    if (verbete_keypad_encode(f->stack, f->scratch, letters, &query, &results, NULL) ==
        VERBETE_OK) {
        must(verbete_keypad_decode(f->stack, f->scratch, results.matches[0].text, &query, &results,
                                   &last_error));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    verbete_layout *layout;
    if (verbete_layout_read((verbete_text){(const char *)data, size}, NULL, &layout, &last_error)) {
        return 0;
    }
    static fixture f;
    if (!f.lexicon) {
        f = fixture_of("casa\t3\nd'água\nдом\nŁódź\n");
    }
    verbete_query query = {
        .size = sizeof query, .flags = VERBETE_QUERY_COMPLETE, .edits = 1, .layout = layout};
    for (uint32_t key = 2; key <= 9; key++) {
        round_trip(&f, layout, verbete_layout_letters(layout, key));
        answer(&f, verbete_keypad_list, (const char[]){(char)('0' + key), '2', '\0'}, &query);
    }
    verbete_layout_close(layout);
    return 0;
}
