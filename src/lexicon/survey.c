#include "lexicon/survey.h"

#include "base/error.h"

typedef struct surveyor {
    const verbete_lexicon *lexicon;
    const vb_automaton *automaton;
    const vb_notes *notes;
    vb_survey *by_slot; /* no words until it is surveyed */
    /* A tree with n leaves forks n - 1 times, which bounds the work on a forged automaton. */
    uint32_t forks_left;
} surveyor;

static bool survey_arc(surveyor *s, vb_arc arc, uint32_t own_slot, uint32_t depth, vb_survey *sum);

static bool add_child(surveyor *s, const vb_child *child, uint32_t depth, vb_survey *sum) {
    vb_survey *below = &s->by_slot[child->slot];
    if (!below->words && !survey_arc(s, child->arc, child->slot, depth + 1, below)) {
        return false;
    }
    char bytes[VB_UTF8_MAX];
    size_t size = vb_utf8_put(bytes, vb_alphabet_code(&s->lexicon->alphabet, child->symbol));
    sum->fingerprint += below->fingerprint * (child->symbol * UINT64_C(0x9E3779B97F4A7C16) + 3);
    sum->words += below->words;
    sum->letters = (uint16_t)VB_MAX(sum->letters, below->letters + 1);
    sum->bytes = (uint16_t)VB_MAX(sum->bytes, below->bytes + size);
    return sum->words <= s->lexicon->entries && sum->bytes <= VERBETE_MAX_ENTRY_BYTES;
}

static uint32_t longer_by_one(const vb_automaton *automaton, vb_arc arc) {
    uint32_t lengths = vb_arc_lengths(automaton, arc);
    uint32_t top = 1U << automaton->top_length;
    return (lengths & (top - 1)) << 1 | (lengths & top);
}

/* An arc's children stand in earlier slots, so there are no cycles. */
static bool survey_arc(surveyor *s, vb_arc arc, uint32_t own_slot, uint32_t depth, vb_survey *sum) {
    const vb_automaton *automaton = s->automaton;
    uint32_t final = vb_arc_is_final(automaton, arc);
    uint32_t lengths = final;
    uint32_t least_symbol = 0;
    *sum = (vb_survey){.fingerprint = final, .words = final};
    vb_children children = vb_children_of(arc, UINT32_MAX);
    for (vb_child child; vb_next_child(automaton, &children, &child);) {
        if (depth == VB_MAX_LETTERS || child.slot >= own_slot || child.symbol < least_symbol ||
            child.symbol >= s->lexicon->alphabet.count ||
            (children.next_rare && child.symbol < VB_COMMON_SYMBOLS) ||
            (least_symbol && !s->forks_left--) ||
            (s->notes && vb_notes_descend(s->notes, arc, 0, child.slot) != sum->words) ||
            !add_child(s, &child, depth, sum)) {
            return false;
        }
        least_symbol = child.symbol + 1;
        lengths |= longer_by_one(automaton, child.arc);
    }
    return lengths && lengths == vb_arc_lengths(automaton, arc) &&
           !children.next_rare == !(vb_arc_symbols(arc) & VB_RARE_BIT);
}

verbete_status vb_survey_automaton(const verbete_lexicon *lexicon, const vb_automaton *automaton,
                                   const vb_notes *notes, vb_survey *survey, verbete_error *error) {
    *survey = (vb_survey){0};
    if (!automaton->slots) {
        return VERBETE_OK;
    }
    surveyor s = {lexicon, automaton, notes,
                  vb_allocate(&lexicon->allocator, automaton->slot_count, sizeof(vb_survey)),
                  lexicon->entries};
    if (!s.by_slot) {
        return vb_fail_memory(error);
    }
    bool sound = !vb_arc_is_final(automaton, automaton->root) &&
                 survey_arc(&s, automaton->root, automaton->slot_count, 0, survey);
    vb_free(&lexicon->allocator, s.by_slot);
    return sound ? VERBETE_OK : vb_fail_damaged(error, "an automaton is malformed");
}
