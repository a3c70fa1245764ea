/* The corrector: an unknown word is replaced only if nothing suggests that it was meant. */
#include "base/error.h"
#include "spell/check_job.h"
#include "spell/correct_context.h"

/* Shorter words in capitals are taken for acronyms. */
#define SHORTEST_SHOUTED_WORD 6U
/* A word is foreign if this many of those beside it, up to that many each way, are strange too. */
#define STRANGERS_IN_FOREIGN_TEXT 2U
#define NEIGHBOURS_EACH_WAY 3U
/* A smaller dictionary lacks most of a language, so its strangers say nothing. */
#define ENTRIES_OF_A_LANGUAGE 20000U

static bool may_be_name(const vb_place *place, const verbete_stack *stack) {
    verbete_text word = vb_place_word(place);
    vb_case shape = vb_case_of(word);
    if (shape == VB_CASE_LOWER) {
        return false;
    }
    if (shape == VB_CASE_MIXED || !vb_starts_sentence(place, stack)) {
        return true;
    }
    if (shape == VB_CASE_UPPER) {
        return vb_utf8_count(word) < SHORTEST_SHOUTED_WORD;
    }
    /* Before another capitalised word it may be a first name. English "I" is no surname. */
    vb_place next = *place;
    return vb_place_step_on(&next) && vb_case_of(vb_place_word(&next)) == VB_CASE_CAPITALISED &&
           (next.around.bytes[next.start] != 'I' || vb_word_part_at(next.around, next.start + 1));
}

static bool holds_a_language(const verbete_stack *stack) {
    for (uint32_t i = 0; i < stack->lexicon_count; i++) {
        if (stack->lexicons[i]->entries >= ENTRIES_OF_A_LANGUAGE) {
            return true;
        }
    }
    return false;
}

/* Counts the neighbours on one side that are neither words, nor names, nor plain slips. */
static verbete_status count_strangers(vb_adviser *adviser, vb_place place, bool (*step)(vb_place *),
                                      unsigned *strangers, verbete_error *error) {
    for (unsigned i = 0; i < NEIGHBOURS_EACH_WAY && step(&place); i++) {
        bool known;
        VB_TRY(vb_adviser_knows(adviser, &place, &known, error));
        if (!known && vb_case_of(vb_place_word(&place)) == VB_CASE_LOWER) {
            vb_advice advice;
            VB_TRY(vb_adviser_advise(adviser, &place, &advice, error));
            *strangers += !advice.confident;
        }
    }
    return VERBETE_OK;
}

static verbete_status choose_correction(vb_adviser *adviser, const vb_place *place,
                                        verbete_text *verdict, verbete_error *error) {
    if (vb_utf8_count(vb_place_word(place)) == 1 || may_be_name(place, adviser->stack) ||
        vb_is_in_code(place) || vb_is_fragment(place)) {
        return VERBETE_OK;
    }
    unsigned strangers = 0;
    if (holds_a_language(adviser->stack)) {
        VB_TRY(count_strangers(adviser, *place, vb_place_step_back, &strangers, error));
        VB_TRY(count_strangers(adviser, *place, vb_place_step_on, &strangers, error));
    }
    if (strangers >= STRANGERS_IN_FOREIGN_TEXT) {
        return VERBETE_OK;
    }
    vb_advice advice;
    VB_TRY(vb_adviser_advise(adviser, place, &advice, error));
    if (advice.confident) {
        *verdict = vb_text(advice.suggestions.bytes);
    }
    return VERBETE_OK;
}

static verbete_status create(const verbete_stack *stack, const verbete_stream_options *options,
                             void **job, verbete_error *error) {
    vb_proofing rules = {.judge = choose_correction, .suggestions = 1};
    return vb_proofing_create(rules, stack, options->allocator, job, error);
}

verbete_status verbete_corrector_new(const verbete_stack *stack,
                                     const verbete_stream_options *options, verbete_stream **stream,
                                     verbete_error *error) {
    static const vb_job_kind kind = {.create = create,
                                     .destroy = vb_proofing_destroy,
                                     .find = vb_proofing_find,
                                     .replaces = true,
                                     .joins_apostrophes = true};
    return vb_stream_new(&kind, stack, options, stream, error);
}
