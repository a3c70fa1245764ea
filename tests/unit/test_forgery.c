/* Automata that spell without end. A query of one must stop at its limit of steps, which takes a
 * second or so. Each shape therefore meets one query here, and all of them given an argument. */
#include "lexicon/lexicon.h"
#include "support/forgery.h"
#include "support/tour.h"

#include <stdlib.h>

enum { TARGET_BITS = 20, MOST_SLOTS = 200000, WIDE = 100000 };

#define ANY_LENGTH (UINT32_MAX >> TARGET_BITS)
#define NEVER_ENDS (ANY_LENGTH - 1)

/* The symbols go by falling frequency, so these are numbered from 0. */
static const char alphabet[] = "aaaaaaabbbbbbcccccAAAABBBCCC''--\n2á\n";
#define LETTERS 0x3FU   /* those before the apostrophe, which are all on key 2 */
#define SKIPPABLE 0xC0U /* the apostrophe and the hyphen */
#define TEN_SYMBOLS 0x3FFU

typedef struct drawing {
    vb_arc slots[MOST_SLOTS];
    uint32_t count;
} drawing;

static vb_arc arc_to(uint32_t first_slot, uint32_t symbols, uint32_t lengths) {
    return (uint64_t)symbols << 32 | lengths << TARGET_BITS | first_slot;
}

/* Adds a state whose arcs all lead to `next`, or back to itself if that is 0. */
static vb_arc add_state(drawing *d, uint32_t symbols, uint32_t lengths, vb_arc next) {
    vb_arc self = arc_to(d->count, symbols, lengths);
    for (uint32_t left = vb_popcount(symbols); left--;) {
        d->slots[d->count++] = next ? next : self;
    }
    return self;
}

static vb_arc add_chain(drawing *d, uint32_t length, uint32_t symbols, vb_arc next) {
    for (; length; length--) {
        next = add_state(d, symbols, NEVER_ENDS, next);
    }
    return next;
}

static vb_arc cycle(drawing *d) {
    return add_state(d, TEN_SYMBOLS, ANY_LENGTH, 0);
}

static vb_arc cycle_without_words(drawing *d) {
    return add_state(d, TEN_SYMBOLS, NEVER_ENDS, 0);
}

static vb_arc quintillion_words(drawing *d) {
    return add_chain(d, 18, TEN_SYMBOLS, arc_to(0, 0, 1));
}

static vb_arc loop_of_skippable_letters(drawing *d) {
    return add_chain(d, 2, LETTERS, add_state(d, SKIPPABLE, ANY_LENGTH, 0));
}

/* Each word costs a thousand letters to spell and to compare, but only a step or two to find. */
static vb_arc long_words(drawing *d) {
    vb_arc tail = add_chain(d, 40, SKIPPABLE, arc_to(0, 0, 1));
    return add_chain(d, 2, 1, add_chain(d, 980, 1U << 6, tail));
}

/* Only the first letter of a wide state is worth following, but finding it takes a look at all. */
static vb_arc wide_states(drawing *d) {
    vb_arc wide = arc_to(d->count, VB_RARE_BIT, NEVER_ENDS);
    d->slots[d->count] = WIDE;
    d->count += vb_rare_list_slots(WIDE);
    for (uint32_t i = 0; i < WIDE; i++) {
        d->slots[d->count++] = wide;
    }
    return add_chain(d, 2, 1, wide);
}

typedef struct shape {
    const char *name;
    vb_arc (*draw)(drawing *d);
    const char *worst_stop;
} shape;

static const shape shapes[] = {
    {"a cycle", cycle, "keypad list"},
    {"a cycle without words", cycle_without_words, "complete -k 1"},
    {"10^18 words", quintillion_words, "keypad decode"},
    {"a loop of skippable letters", loop_of_skippable_letters, "keypad decode"},
    {"long words", long_words, "keypad list"},
    {"wide states", wide_states, "complete -k 1"},
};

static forgery section_of(const shape *form) {
    static drawing d;
    memset(&d, 0, sizeof d);
    vb_arc root = form->draw(&d);
    size_t size = VB_AUTOMATON_HEAD + (d.count + VB_SLOT_PADDING) * sizeof(vb_arc);
    forgery section = {calloc(size, 1), size};
    assert_non_null(section.bytes);
    vb_store32(section.bytes, d.count);
    vb_store32(section.bytes + 4, TARGET_BITS);
    vb_store64(section.bytes + 8, root);
    for (size_t i = 0; i < d.count; i++) {
        vb_store64(section.bytes + VB_AUTOMATON_HEAD + i * sizeof(vb_arc), d.slots[i]);
    }
    return section;
}

/* Its header claims as much as a header can. */
static forgery file_of(const shape *form) {
    verbete_lexicon *honest = lexicon_of(alphabet, NULL);
    forgery file = forgery_of(honest);
    forgery section = section_of(form);
    forgery_replace(&file, VB_SECTION_FORWARD, section);
    forgery_replace(&file, VB_SECTION_BACKWARD, section);
    vb_store32(file.bytes + VB_AT_ENTRIES, VB_MAX_ENTRIES);
    vb_store32(file.bytes + VB_AT_LONGEST, VB_MAX_LETTERS);
    forgery_free(&section);
    verbete_close(honest);
    return file;
}

static int refuse_output(void *context, const char *bytes, size_t length) {
    (void)context, (void)bytes, (void)length;
    return 1;
}

static void verify_and_dump_refuse_them(void **state) {
    (void)state;
    for (size_t i = 0; i < VB_LENGTH(shapes); i++) {
        forgery file = file_of(&shapes[i]);
        verbete_lexicon *lexicon;
        must(forgery_open(file, &lexicon));
        must_fail(verbete_verify(lexicon, &last_error), VERBETE_ERROR_DAMAGED, "automaton");
        must_fail(verbete_dump(lexicon, 0, refuse_output, NULL, &last_error), VERBETE_ERROR_DAMAGED,
                  "automaton");
        verbete_close(lexicon);
        forgery_free(&file);
    }
}

static void query(const shape *form, bool every_stop) {
    forgery file = file_of(form);
    verbete_lexicon *lexicon;
    must(forgery_open(file, &lexicon));
    fixture f = fixture_with(lexicon);
    tour trip = {f.stack, f.scratch, .text = VB_TEXT("AA"), .digits = VB_TEXT("22")};
    for (size_t stop = 0; stop < TOUR_STOPS; stop++) {
        bool is_worst = strcmp(tour_stop_name(stop), form->worst_stop) == 0;
        if (is_worst || every_stop) {
            print_message("%s: %s\n", form->name, tour_stop_name(stop));
            verbete_status status = tour_survive(&trip, stop);
            assert_true(!is_worst || status == VERBETE_ERROR_LIMIT);
        }
    }
    fixture_free(&f);
    forgery_free(&file);
}

static void queries_end(void **every_stop) {
    for (size_t i = 0; i < VB_LENGTH(shapes); i++) {
        query(&shapes[i], *every_stop != NULL);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verify_and_dump_refuse_them),
        cmocka_unit_test_prestate(queries_end, argc > 1 ? argv[1] : NULL),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
