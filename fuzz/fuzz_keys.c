/* Any bytes as a query of each keypad lookup, and as key presses. The first byte picks options. */
#include "support/support.h"

#include "text/utf8.h"

static const char words[] = "casa\t9\ncara\t3\ncapa\na\t50\nbaba\nd'água\nguarda-chuva\nsol\t2\n"
                            "pôr do sol\nZé Maria\nŁódź\nдом\nmp3\nẹ́\n-\n''a''\n";

static void look_up(const fixture *f, verbete_text text, const verbete_query *query) {
    verbete_lookup *const lookups[] = {verbete_keypad_list, verbete_keypad_decode, verbete_complete,
                                       verbete_keypad_encode};
    verbete_results results;
    verbete_status status = VERBETE_OK;
    for (size_t i = 0; i < VB_LENGTH(lookups); i++) {
        status = lookups[i](f->stack, f->scratch, text, query, &results, &last_error);
        assert_true(status == VERBETE_OK || status == VERBETE_ERROR_INPUT ||
                    status == VERBETE_ERROR_LIMIT);
    }
    if (status == VERBETE_OK) {
        must(verbete_keypad_decode(f->stack, f->scratch, results.matches[0].text, query, &results,
                                   &last_error));
    }
}

static void type(verbete_stack *stack, verbete_text keys, const verbete_query *query) {
    static char memory[VERBETE_TYPING_BYTES];
    verbete_typing_options options = {.size = sizeof options,
                                      .flags = query->flags & VERBETE_QUERY_COMPLETE,
                                      .edits = query->edits};
    verbete_typing *typing;
    must(verbete_typing_start(memory, sizeof memory, stack, &options, &typing, &last_error));
    for (uint32_t i = 0, now = 0; i < keys.length; i++) {
        uint8_t byte = (uint8_t)keys.bytes[i];
        now += byte * 8U;
        verbete_status status =
            verbete_typing_press(typing, byte % (VERBETE_KEY_HIDE + 1U), now, NULL);
        assert_true(status == VERBETE_OK || status == VERBETE_ERROR_LIMIT);
        verbete_screen screen = {.size = sizeof screen};
        verbete_typing_screen(typing, &screen);
        assert_int_equal(strlen(screen.message.bytes), vb_utf8_valid_length(screen.message));
        assert_int_equal(strlen(screen.word.bytes), screen.word.length);
        assert_true(screen.keys.length == 0 || screen.selected < screen.candidates.count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static fixture f;
    if (!f.lexicon) {
        f = fixture_of(words);
    }
    if (size == 0 || size > 1024) {
        return 0;
    }
    verbete_query query = {.size = sizeof query,
                           .flags = data[0] & (VERBETE_QUERY_COMPLETE | VERBETE_QUERY_NAMES),
                           .edits = data[0] & 1U,
                           .limit = data[0] >> 5};
    verbete_text text = {(const char *)data + 1, size - 1};
    verbete_stack_free(f.stack);
    verbete_stack_options store = {.size = sizeof store, .word_bytes = 1024};
    must(verbete_stack_new(&store, &f.stack, &last_error));
    must(verbete_stack_push(f.stack, f.lexicon, &last_error));
    type(f.stack, text, &query);
    look_up(&f, text, &query);
    return 0;
}
