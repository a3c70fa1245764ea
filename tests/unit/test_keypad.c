/* Candidates and completions against a brute-force filter, and messages against their inverse. */
#include "support/support.h"

#include "base/sort.h"
#include "text/letters.h"

#include <stdio.h>

enum { WORDS = 160, LONGEST = 6, NO_MATCH = 99 };

/* A small alphabet, so that words collide. */
static const struct {
    const char *text;
    char key;
    char base;
} letters[] = {{"a", '2', 'a'}, {"b", '2', 'b'}, {"ç", '2', 'c'},  {"Á", '2', 'a'},
               {"d", '3', 'd'}, {"é", '3', 'e'}, {"E", '3', 'e'},  {"Ł", '5', 'l'},
               {"o", '6', 'o'}, {"s", '7', 's'}, {"'", '1', '\''}, {"-", '1', '-'}};

typedef struct word {
    uint64_t weight;
    uint32_t uses;
    unsigned tier;
    bool present;
    char keys[LONGEST + 1];
    char bases[LONGEST + 1];
    char text[LONGEST * 2 + 1];
} word;

typedef struct world {
    word words[WORDS];
    fixture f;
    verbete_lexicon *second;
    uint64_t seed;
} world;

static void spell_randomly(word *w, uint64_t *seed, uint32_t alphabet) {
    *w = (word){0};
    for (size_t i = 0, at = 0, length = 1 + random_below(seed, LONGEST); i < length; i++) {
        uint32_t pick = random_below(seed, i == 0 || i + 1 == length ? 10 : alphabet);
        verbete_text letter = vb_text(letters[pick].text);
        memcpy(w->text + at, letter.bytes, letter.length);
        at += letter.length;
        w->keys[i] = letters[pick].key;
        w->bases[i] = letters[pick].base;
    }
}

static bool repeats(const word *words, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (strcmp(words[i].text, words[index].text) == 0) {
            return true;
        }
    }
    return false;
}

/* Takes about half of the words. The counts add up to 1024, so they are shares as they stand. */
static verbete_lexicon *lexicon_from(world *w, uint32_t counted_in_three) {
    char lines[WORDS * 24];
    int length = 0;
    unsigned left = 1024;
    for (word *each = w->words; each < w->words + WORDS; each++) {
        if (random_below(&w->seed, 2)) {
            continue;
        }
        unsigned count =
            random_below(&w->seed, 3) < counted_in_three ? 1 + random_below(&w->seed, 6) : 0;
        length += sprintf(lines + length, "%.12s\t%u\n", each->text, count);
        left -= count;
        each->weight += count ? count * 4 + 1 : 0; /* the stack rounds each share up */
        each->present = true;
    }
    sprintf(lines + length, "日本語\t%u\n", counted_in_three ? left : 0);
    return lexicon_of(lines, &(verbete_build_options){.size = sizeof(verbete_build_options),
                                                      .jobs = VERBETE_JOB_KEYPAD});
}

static void make_world(world *w, uint32_t round) {
    *w = (world){.seed = round};
    for (size_t i = 0; i < WORDS; i += !repeats(w->words, i)) {
        spell_randomly(&w->words[i], &w->seed, round % 5 ? VB_LENGTH(letters) : 10);
    }
    w->f = fixture_with(lexicon_from(w, round % 4));
    if (round % 3 == 0) {
        w->second = lexicon_from(w, round / 4 % 4);
        must(verbete_stack_push(w->f.stack, w->second, &last_error));
    }
    for (size_t i = 0; i < 30 && round % 7 < 3; i++) {
        word *marked = &w->words[i % 20];
        marked->present = i % 4 != 0;
        marked->uses += marked->present;
        must(verbete_stack_mark(w->f.stack, vb_text(marked->text),
                                marked->present ? VERBETE_MARK_LEARN : VERBETE_MARK_HIDE,
                                &last_error));
    }
}

static void free_world(world *w) {
    fixture_free(&w->f);
    verbete_close(w->second);
}

/* Whether `typed` is within `edits` of `entry`, or of a start of it. A 1 in the entry is free. */
static bool within(const char *typed, const char *entry, int edits, bool prefix) {
    if (edits < 0) {
        return false;
    }
    if (!*typed && (prefix || !*entry)) {
        return true;
    }
    return (*typed && within(typed + 1, entry, edits - 1, prefix)) ||
           (*entry && within(typed, entry + 1, edits - (*entry != '1'), prefix)) ||
           (*typed && *entry && within(typed + 1, entry + 1, edits - (*typed != *entry), prefix));
}

static int compare_words(const void *a, const void *b, const void *context) {
    (void)context;
    const word *x = a;
    const word *y = b;
    if (x->tier != y->tier) {
        return x->tier < y->tier ? -1 : 1;
    }
    if (x->uses != y->uses) {
        return x->uses > y->uses ? -1 : 1;
    }
    if (x->weight != y->weight) {
        return x->weight > y->weight ? -1 : 1;
    }
    return vb_collate(vb_text(x->text), vb_text(y->text));
}

static const char *best_of(word *words, size_t limit) {
    static char joined[WORDS * 16];
    vb_sort(words, WORDS, sizeof *words, compare_words, NULL);
    int length = 0;
    joined[0] = '\0';
    for (size_t i = 0; i < VB_MIN(limit, WORDS) && words[i].tier != NO_MATCH; i++) {
        length += sprintf(joined + length, "%s%s", i ? "|" : "", words[i].text);
    }
    return joined;
}

static bool starts_a_part(const char *typed, const char *keys, int edits) {
    for (const char *part = keys; *part; part++) {
        if (*part != '1' && (part == keys || part[-1] == '1') && within(typed, part, edits, true)) {
            return true;
        }
    }
    return false;
}

static unsigned keypad_tier(const char *typed, const char *keys, const verbete_query *query) {
    bool names = query->flags & VERBETE_QUERY_NAMES;
    if (within(typed, keys, 0, false)) {
        return 0;
    }
    if (names ? starts_a_part(typed, keys, 0)
              : query->flags & VERBETE_QUERY_COMPLETE && within(typed, keys, 0, true)) {
        return 1;
    }
    bool slipped = names ? starts_a_part(typed, keys, 1) : within(typed, keys, 1, false);
    return query->edits && slipped ? 2 : NO_MATCH;
}

static verbete_query random_query(uint64_t *seed) {
    static const size_t limits[] = {1, 2, 3, 10, 1000};
    static const uint32_t flags[] = {0, VERBETE_QUERY_COMPLETE, VERBETE_QUERY_NAMES};
    verbete_query query = {.size = sizeof query, .edits = random_below(seed, 2)};
    query.limit = limits[random_below(seed, VB_LENGTH(limits))];
    query.flags = flags[random_below(seed, VB_LENGTH(flags))];
    return query;
}

static void candidates_equal_a_brute_force_filter(void **state) {
    (void)state;
    for (uint32_t round = 0; round < 48; round++) {
        world w;
        make_world(&w, round);
        for (int i = 0; i < 60; i++) {
            word typed = w.words[random_below(&w.seed, WORDS)];
            typed.keys[1 + random_below(&w.seed, LONGEST)] = '\0';
            verbete_query query = random_query(&w.seed);
            /* A name of another script is one edit from any single key. */
            query.edits &= typed.keys[1] != '\0';
            word all[WORDS];
            for (size_t j = 0; j < WORDS; j++) {
                all[j] = w.words[j];
                all[j].tier =
                    all[j].present ? keypad_tier(typed.keys, all[j].keys, &query) : NO_MATCH;
            }
            assert_string_equal(answer(&w.f, verbete_keypad_list, typed.keys, &query),
                                best_of(all, query.limit));
        }
        free_world(&w);
    }
}

static void completions_equal_a_brute_force_filter(void **state) {
    (void)state;
    for (uint32_t round = 0; round < 48; round++) {
        world w;
        make_world(&w, round);
        for (int i = 0; i < 60; i++) {
            word typed;
            spell_randomly(&typed, &w.seed, VB_LENGTH(letters));
            verbete_query query = random_query(&w.seed);
            query.edits &= typed.bases[1] != '\0';
            word all[WORDS];
            for (size_t j = 0; j < WORDS; j++) {
                all[j] = w.words[j];
                all[j].uses = 0;
                bool matches = within(typed.bases, all[j].bases, (int)query.edits, true);
                all[j].tier = all[j].present && matches
                                  ? !within(typed.bases, all[j].bases, 0, true)
                                  : NO_MATCH;
            }
            assert_string_equal(answer(&w.f, verbete_complete, typed.text, &query),
                                best_of(all, query.limit));
        }
        free_world(&w);
    }
}

/* An entry, or any run of small letters. */
static void append_random_word(world *w, vb_buffer *text) {
    const word *entry = &w->words[random_below(&w->seed, WORDS)];
    if (entry->present) {
        assert_true(vb_buffer_append(text, entry->text, strlen(entry->text)));
        return;
    }
    for (uint32_t left = 1 + random_below(&w->seed, 4); left; left--) {
        assert_true(vb_buffer_append(text, &"abcdejops"[random_below(&w->seed, 9)], 1));
    }
}

static void decode_undoes_encode(void **state) {
    (void)state;
    for (uint32_t round = 0; round < 48; round++) {
        world w;
        make_world(&w, round);
        for (int i = 0; i < 40; i++) {
            char text[128] = "";
            char digits[512];
            vb_buffer room = vb_buffer_fixed(text, sizeof text);
            for (uint32_t left = 1 + random_below(&w.seed, 6); left; left--) {
                append_random_word(&w, &room);
                assert_true(vb_buffer_append(&room, left > 1 ? " " : ".", 1));
            }
            snprintf(digits, sizeof digits, "%s", answer(&w.f, verbete_keypad_encode, text, NULL));
            assert_string_equal(answer(&w.f, verbete_keypad_decode, digits, NULL), text);
        }
        free_world(&w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(candidates_equal_a_brute_force_filter),
        cmocka_unit_test(completions_equal_a_brute_force_filter),
        cmocka_unit_test(decode_undoes_encode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
