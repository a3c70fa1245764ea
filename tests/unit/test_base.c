/* Errors, memory, sorting and the word table. */
#include "support/support.h"

#include "base/error.h"
#include "base/sort.h"
#include "base/word_table.h"
#include "text/utf8.h"

#include <stdio.h>

static void messages_are_safe_to_print(void **state) {
    (void)state;
    vb_set_error(&last_error, VERBETE_ERROR_INPUT, "%s", "é\x1b[2J\xC2\x9B\xFF\xED\xA0\x80日");
    vb_locate_error(&last_error, "a\nb", 12);
    assert_string_equal(last_error.message,
                        "a\\x0ab:12: é\\x1b[2J\\xc2\\x9b\\xff\\xed\\xa0\\x80日");
}

static void a_long_name_leaves_room_for_the_cause(void **state) {
    (void)state;
    char name[3001] = "";
    for (size_t at = 0; at < 3000; at += 3) {
        vb_utf8_put(name + at, 0x65E5);
    }
    vb_set_error(&last_error, VERBETE_ERROR_INPUT, "the cause is %.*s", VB_QUOTE(vb_text(name)));
    vb_locate_error(&last_error, name, 0);
    verbete_text message = vb_text(last_error.message);
    assert_non_null(strstr(message.bytes, "日: the cause is 日"));
    assert_null(strchr(message.bytes, '\\'));
    assert_int_equal(vb_utf8_valid_length(message), message.length);
}

static void options_may_be_older_or_newer(void **state) {
    (void)state;
    struct {
        size_t size, known;
    } ours = {0, 9};
    struct {
        size_t size, known, unknown;
    } theirs = {sizeof(size_t), 5, 0};
    must(vb_read_options(&ours, sizeof ours, &theirs, &last_error));
    assert_int_equal(ours.known, 0);
    theirs.size = sizeof theirs;
    must(vb_read_options(&ours, sizeof ours, &theirs, &last_error));
    assert_int_equal(ours.known, 5);
    theirs.unknown = 1;
    must_fail(vb_read_options(&ours, sizeof ours, &theirs, &last_error), VERBETE_ERROR_ARGUMENT,
              "upgrade");
    theirs.size = 0;
    must_fail(vb_read_options(&ours, sizeof ours, &theirs, &last_error), VERBETE_ERROR_ARGUMENT,
              "size");
}

static void the_arena_stays_in_its_memory(void **state) {
    (void)state;
    char memory[1024];
    verbete_allocator arena = verbete_arena(memory + 1, sizeof memory - 1);
    vb_buffer first = vb_buffer_new(&arena);
    assert_true(vb_buffer_append(&first, "kept", 4));
    void *second = vb_allocate(&arena, 1, 100);
    assert_int_equal((uintptr_t)second % _Alignof(max_align_t), 0);
    vb_free(&arena, second);
    assert_ptr_equal(vb_allocate(&arena, 1, 100), second);
    while (vb_buffer_append(&first, "more", 4)) {
        assert_true(first.bytes + first.capacity <= memory + sizeof memory);
    }
    assert_true(first.length >= 512);
    assert_memory_equal(first.bytes, "keptmore", 8);
    verbete_allocator tiny = verbete_arena(memory, 4);
    assert_null(vb_allocate(&tiny, 1, 1));
}

static void lines_end_in_any_convention(void **state) {
    (void)state;
    static const char *const expected[] = {"a long line\twith a tab", "b", "", "c", "last"};
    verbete_text rest = VB_TEXT("a long line\twith a tab\r\nb\r\rc\nlast");
    verbete_text line;
    for (size_t i = 0; i < VB_LENGTH(expected); i++) {
        assert_true(vb_next_line(&rest, &line) && vb_text_equal(line, vb_text(expected[i])));
    }
    assert_false(vb_next_line(&rest, &line));
}

static void counts_take_64_bits_and_no_more(void **state) {
    (void)state;
    uint64_t count = 0;
    assert_true(vb_parse_count(VB_TEXT("18446744073709551615"), &count) && count == UINT64_MAX);
    assert_false(vb_parse_count(VB_TEXT("18446744073709551616"), &count));
    assert_false(vb_parse_count(VB_TEXT(""), &count));
    assert_false(vb_parse_count(VB_TEXT("-1"), &count));
}

enum { SORTED = 4000, UNDECIDED = SORTED };

/* McIlroy's adversary, which decides each value only when it must, so as to spoil every pivot. */
typedef struct adversary {
    uint32_t values[SORTED];
    uint32_t decided;
    uint32_t candidate;
    uint32_t comparisons;
} adversary;

static int compare_adversely(const void *a, const void *b, const void *context) {
    adversary *foe = (adversary *)context;
    uint32_t x = *(const uint32_t *)a;
    uint32_t y = *(const uint32_t *)b;
    foe->comparisons++;
    if (foe->values[x] == UNDECIDED && foe->values[y] == UNDECIDED) {
        foe->values[x == foe->candidate ? x : y] = foe->decided++;
    }
    if (foe->values[x] == UNDECIDED || foe->values[y] == UNDECIDED) {
        foe->candidate = foe->values[x] == UNDECIDED ? x : y;
    }
    return (int)foe->values[x] - (int)foe->values[y];
}

static void sorting_is_never_quadratic(void **state) {
    (void)state;
    static adversary foe;
    uint32_t items[SORTED];
    for (uint32_t i = 0; i < SORTED; i++) {
        items[i] = i;
        foe.values[i] = UNDECIDED;
    }
    vb_sort(items, SORTED, sizeof *items, compare_adversely, &foe);
    assert_in_range(foe.comparisons, SORTED, SORTED * 60);
    for (size_t i = 1; i < SORTED; i++) {
        assert_true(foe.values[items[i - 1]] < foe.values[items[i]]);
    }
}

static verbete_status fill_table(const verbete_allocator *allocator, void *context) {
    (void)context;
    vb_word_table table = vb_word_table_new(allocator);
    vb_word_row *row = NULL;
    for (unsigned i = 0; i < 600 && (row || !i); i++) {
        char text[16];
        snprintf(text, sizeof text, "%u", i % 200);
        row = vb_word_table_add(&table, vb_text(text));
        if (row) {
            assert_int_equal(row->value++, i / 200);
            assert_ptr_equal(row, vb_word_table_row(&table, i % 200));
            assert_ptr_equal(row, vb_word_table_find(&table, vb_text(text)));
        }
    }
    assert_null(vb_word_table_find(&table, VB_TEXT("200")));
    vb_word_table_free(&table);
    return row ? VERBETE_OK : VERBETE_ERROR_MEMORY;
}

static void the_word_table_keeps_the_order_of_arrival(void **state) {
    (void)state;
    fail_each_allocation(fill_table, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_are_safe_to_print),
        cmocka_unit_test(a_long_name_leaves_room_for_the_cause),
        cmocka_unit_test(options_may_be_older_or_newer),
        cmocka_unit_test(the_arena_stays_in_its_memory),
        cmocka_unit_test(lines_end_in_any_convention),
        cmocka_unit_test(counts_take_64_bits_and_no_more),
        cmocka_unit_test(sorting_is_never_quadratic),
        cmocka_unit_test(the_word_table_keeps_the_order_of_arrival),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
