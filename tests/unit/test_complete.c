/* The best completions cost far fewer steps than there are words under the prefix. */
#include "support/support.h"

#include "search/completion.h"

#include <stdio.h>

enum { WORDS = 20000, MOST_STEPS = WORDS / 20 };

static fixture many_words(bool counted) {
    static char lines[WORDS * 16];
    uint64_t seed = 1;
    char *end = lines;
    for (size_t i = 0; i < WORDS; i++) {
        *end++ = 'a';
        for (size_t j = 0; j < 6; j++) {
            *end++ = (char)('a' + random_below(&seed, 26));
        }
        end += sprintf(end, "\t%u\n", counted ? 1 + random_below(&seed, 1000) : 0);
    }
    return fixture_of(lines);
}

static void expect_few_steps(bool counted) {
    fixture f = many_words(counted);
    verbete_allocator allocator = vb_allocator(NULL);
    vb_finder finder = {.classify = vb_class_folded};
    vb_finder_init(&finder, &allocator);
    vb_ranking_begin(&finder.ranking, f.stack, VB_TEXT(""));
    assert_true(vb_ranking_open_tier(&finder.ranking, 10, 0));
    vb_pattern pattern = {.classes = (const uint32_t[]){'a'}, .length = 1, .prefix = true};
    must(vb_find_matches(&finder, &pattern, &last_error));
    assert_int_equal(vb_ranking_count(&finder.ranking), 10);
    assert_in_range(finder.ranking.steps, 10, MOST_STEPS);
    vb_finder_free(&finder);
    fixture_free(&f);
}

static void counts_lead_to_the_best(void **state) {
    (void)state;
    expect_few_steps(true);
}

static void letters_lead_to_the_first(void **state) {
    (void)state;
    expect_few_steps(false);
}

static void matches_say_how_they_differ(void **state) {
    (void)state;
    fixture f = fixture_of("lua\t5\nluar\t9\nrua\t70\n");
    verbete_query query = {.size = sizeof query, .edits = 1};
    verbete_results results;
    must(verbete_complete(f.stack, f.scratch, VB_TEXT("LUA"), &query, &results, &last_error));
    assert_int_equal(results.count, 3);
    assert_string_equal(results.matches[0].text.bytes, "luar");
    assert_int_equal(results.matches[0].flags, VERBETE_MATCH_COMPLETION);
    assert_int_equal(results.matches[1].flags, 0);
    assert_int_equal(results.matches[2].distance, 1);
    assert_int_equal(results.matches[2].count, 70);
    fixture_free(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_lead_to_the_best),
        cmocka_unit_test(letters_lead_to_the_first),
        cmocka_unit_test(matches_say_how_they_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
