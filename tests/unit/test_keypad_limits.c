/* The keypad at its edges: large alphabets, crowded keys, bad queries and failing memory. */
#include "support/support.h"

#include "base/error.h"
#include "text/utf8.h"

static void rare_letters_of_a_large_alphabet_match(void **state) {
    (void)state;
    char lines[4096] = "Ŵŷ\nd’Ŷ\n";
    size_t length = strlen(lines);
    for (uint32_t code = 0x4E00; code < 0x4E00 + 300; code++) {
        for (int i = 0; i < 3; i++) {
            length += vb_utf8_put(lines + length, code);
        }
        lines[length++] = '\n';
    }
    fixture f = fixture_of(lines);
    assert_string_equal(answer(&f, verbete_keypad_list, "99", NULL), "Ŵŷ");
    assert_string_equal(answer(&f, verbete_keypad_list, "39", NULL), "d’Ŷ");
    assert_string_equal(answer(&f, verbete_keypad_list, "319", NULL), "d’Ŷ");
    assert_string_equal(answer(&f, verbete_complete, "丁", NULL), "丁丁丁");
    fixture_free(&f);
}

/* More than the exact walk has room for. */
static void thousands_of_words_may_share_their_keys(void **state) {
    (void)state;
    enum { LETTERS = 8, COUNT = 6561 };
    static char lines[COUNT * (LETTERS + 1) + 1];
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t j = LETTERS, rest = i; j-- > 0; rest /= 3) {
            lines[i * (LETTERS + 1) + j] = (char)('a' + rest % 3);
        }
        lines[i * (LETTERS + 1) + LETTERS] = '\n';
    }
    fixture f = fixture_of(lines);
    for (char *end = strchr(lines, '\n'); end; end = strchr(end, '\n')) {
        *end = end[1] ? '|' : '\0';
    }
    assert_string_equal(answer(&f, verbete_keypad_list, "22222222", NULL), lines);
    assert_string_equal(answer(&f, verbete_keypad_decode, "222222221111", NULL), "aaaaaaba.");
    fixture_free(&f);
}

static void one_scratch_serves_many_layouts_and_lexicons(void **state) {
    (void)state;
    static const char *const entries[] = {"cab", "a--------------b-c", "bac", "abc", "cba", "fed"};
    verbete_lexicon *lexicons[VB_LENGTH(entries)];
    fixture f = fixture_of("acb");
    for (size_t i = 0; i < VB_LENGTH(entries); i++) {
        lexicons[i] = lexicon_of(entries[i], NULL);
        must(verbete_stack_push(f.stack, lexicons[i], &last_error));
    }
    verbete_layout *layout;
    must(verbete_layout_read(VB_TEXT("2 def"), NULL, &layout, &last_error));
    verbete_query query = {.size = sizeof query, .layout = layout};
    for (int i = 0; i < 2; i++) {
        assert_string_equal(answer(&f, verbete_keypad_list, "222", NULL),
                            "a--------------b-c|abc|acb|bac|cab|cba");
        assert_string_equal(answer(&f, verbete_keypad_list, "222", &query), "fed");
    }
    verbete_layout_close(layout);
    fixture_free(&f);
    for (size_t i = 0; i < VB_LENGTH(entries); i++) {
        verbete_close(lexicons[i]);
    }
}

static void bad_queries_are_refused(void **state) {
    (void)state;
    fixture f = fixture_of("sol\n");
    verbete_results results;
    verbete_query two = {.size = sizeof two, .edits = 2};
    must_fail(verbete_keypad_list(f.stack, f.scratch, VB_TEXT("7"), &two, &results, &last_error),
              VERBETE_ERROR_ARGUMENT, "0 or 1");
    must_fail(verbete_complete(f.stack, f.scratch, VB_TEXT("s"), &two, &results, &last_error),
              VERBETE_ERROR_ARGUMENT, "0 or 1");
    must_fail(verbete_keypad_list(f.stack, f.scratch, VB_TEXT("7é"), NULL, &results, &last_error),
              VERBETE_ERROR_INPUT, "'é' at column 2");
    fixture_free(&f);
}

static verbete_status ask_everything(const verbete_stack *stack, verbete_scratch *scratch,
                                     const verbete_layout *layout) {
    verbete_query query = {.size = sizeof query,
                           .flags = VERBETE_QUERY_COMPLETE,
                           .edits = 1,
                           .limit = 3,
                           .previous = VB_TEXT("avo\xCC\x81"),
                           .layout = layout};
    verbete_results results;
    VB_TRY(verbete_keypad_list(stack, scratch, VB_TEXT("2272"), &query, &results, NULL));
    VB_TRY(verbete_keypad_list(stack, scratch, VB_TEXT("765"), &query, &results, NULL));
    VB_TRY(verbete_keypad_decode(stack, scratch, VB_TEXT("2272112-21"), &query, &results, NULL));
    VB_TRY(verbete_keypad_encode(stack, scratch, VB_TEXT("cara baba"), &query, &results, NULL));
    VB_TRY(verbete_complete(stack, scratch, VB_TEXT("ca"), &query, &results, NULL));
    query.flags = VERBETE_QUERY_NAMES;
    return verbete_keypad_list(stack, scratch, VB_TEXT("76"), &query, &results, NULL);
}

static verbete_status ask_with(const verbete_allocator *allocator, void *stack) {
    verbete_scratch *scratch = NULL;
    verbete_layout *layout;
    verbete_status status =
        verbete_layout_read(VB_TEXT("2 abcc\xCC\xA7\n7 rs"), allocator, &layout, NULL);
    status = status ? status : verbete_scratch_new(allocator, &scratch, NULL);
    status = status ? status : ask_everything(stack, scratch, layout);
    verbete_scratch_free(scratch);
    verbete_layout_close(layout);
    return status;
}

static const char sample[] = "casa\t9\ncara\t3\ncapa\nbarba\ncasaco\nsol\npôr do sol\nsal\n";

static void a_lexicon_may_be_empty(void **state) {
    (void)state;
    fixture f = fixture_of("");
    must(ask_everything(f.stack, f.scratch, NULL));
    assert_string_equal(answer(&f, verbete_keypad_decode, "666551", NULL), "ok.");
    fixture_free(&f);
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    fixture f = fixture_of(sample);
    fail_each_allocation(ask_with, f.stack);
    fixture_free(&f);
}

static void warm_lookups_do_not_allocate(void **state) {
    (void)state;
    fixture f = fixture_of(sample);
    counting_allocator counter;
    counting_allocator_init(&counter, 0);
    verbete_scratch *scratch;
    must(verbete_scratch_new(&counter.allocator, &scratch, &last_error));
    must(ask_everything(f.stack, scratch, NULL));
    size_t warm = counter.allocations;
    must(ask_everything(f.stack, scratch, NULL));
    assert_int_equal(counter.allocations, warm);
    verbete_scratch_free(scratch);
    fixture_free(&f);
}

static void damaged_lexicons_give_answers_or_errors(void **state) {
    (void)state;
    verbete_build_options build = {.size = sizeof build, .jobs = VERBETE_JOB_KEYPAD};
    verbete_lexicon *whole = lexicon_of(sample, &build);
    verbete_info info = {.size = sizeof info};
    verbete_describe(whole, &info);
    static uint8_t bytes[8192];
    assert_in_range(info.file.length, 1, sizeof bytes);
    size_t opened = 0;
    uint64_t seed = 1;
    for (size_t at = 0; at < info.file.length; at++) {
        memcpy(bytes, info.file.bytes, info.file.length);
        bytes[at] ^= (uint8_t)(1U << random_below(&seed, 8));
        verbete_open_options open = {.size = sizeof open, .flags = VERBETE_OPEN_SKIP_CHECKSUM};
        verbete_lexicon *damaged;
        if (verbete_open_memory(bytes, info.file.length, &open, &damaged, NULL) == VERBETE_OK) {
            fixture f = fixture_with(damaged);
            assert_int_not_equal(ask_everything(f.stack, f.scratch, NULL), VERBETE_ERROR_MEMORY);
            fixture_free(&f);
            opened++;
        }
    }
    assert_true(opened > info.file.length / 2);
    verbete_close(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rare_letters_of_a_large_alphabet_match),
        cmocka_unit_test(thousands_of_words_may_share_their_keys),
        cmocka_unit_test(one_scratch_serves_many_layouts_and_lexicons),
        cmocka_unit_test(bad_queries_are_refused),
        cmocka_unit_test(a_lexicon_may_be_empty),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(warm_lookups_do_not_allocate),
        cmocka_unit_test(damaged_lexicons_give_answers_or_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
