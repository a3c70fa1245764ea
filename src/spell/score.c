#include "spell/score.h"

#define SHORT_WORD_LETTERS 8U
/* Rarity counts from here in the cost that grows with the slips, so that it is no cost of a slip.
 */
#define USUAL_RARITY 150

static int32_t cost_of_amounts(const vb_model *model, const int32_t *amounts) {
    int32_t sum = 0;
    for (size_t kind = VB_COST_ONE_SLIP; kind < VB_COST_COUNT; kind++) {
        sum += model->costs[kind] * amounts[kind];
    }
    return sum / VB_ONCE;
}

static void add_usage(const vb_speller *speller, verbete_text entry, int32_t *amounts) {
    vb_usage usage = vb_usage_of(&speller->rarities, entry);
    amounts[VB_COST_RARITY] += usage.rarity;
    amounts[VB_COST_UNCOUNTED] += usage.uncounted * VB_ONCE;
    amounts[VB_COST_UNCOUNTED_LETTER] += (int32_t)usage.odd_letters * VB_ONCE;
}

void vb_score_usage(const vb_speller *speller, verbete_text text, size_t split, vb_score *score) {
    memset(score->amounts, 0, sizeof score->amounts);
    if (split) {
        verbete_text first = vb_slice(text, 0, split);
        text = vb_slice(text, split + 1, text.length);
        add_usage(speller, first, score->amounts);
        score->amounts[VB_COST_SPLIT] = VB_ONCE;
        score->amounts[VB_COST_PAIR] = -vb_pair_gain(&speller->rarities, first, text);
    }
    add_usage(speller, text, score->amounts);
    score->cost = cost_of_amounts(&speller->model, score->amounts);
}

/* A sum that does not depend on the letters' order. */
static uint64_t bag_of(const vb_spelling *word) {
    uint64_t bag = 0;
    for (uint32_t i = 0; i < word->length; i++) {
        uint64_t mixed = word->letters[i] * UINT64_C(0x9E3779B97F4A7C15);
        bag += (mixed ^ mixed >> 29) * UINT64_C(0xBF58476D1CE4E5B9);
    }
    return bag;
}

/* A hash of the consonants, with those that sound alike as one and a run as one. */
static uint64_t skeleton_of(const vb_model *model, const vb_spelling *word) {
    uint64_t skeleton = 0;
    uint32_t last = 0;
    for (uint32_t i = 0; i < word->length; i++) {
        uint32_t letter = word->letters[i];
        const vb_model_letter *facts = &model->letters[letter < model->letter_count ? letter : 0];
        uint32_t sound = facts->vowel ? 0 : facts->sound ? facts->sound : letter;
        if (sound && sound != last) {
            skeleton = skeleton * 263 + sound;
        }
        last = sound;
    }
    return skeleton;
}

static void compare_wholes(const vb_channel *channel, bool is_name, vb_score *score) {
    const vb_spelling *typed = &channel->typed;
    const vb_spelling *meant = &score->spelling;
    int32_t errors = (int32_t)score->alignment.errors;
    int32_t *amounts = score->amounts;
    uint32_t shortness = SHORT_WORD_LETTERS - VB_MIN(typed->length, SHORT_WORD_LETTERS);
    amounts[errors == 1   ? VB_COST_ONE_SLIP
            : errors == 2 ? VB_COST_TWO_SLIPS
                          : VB_COST_MANY_SLIPS] = VB_ONCE;
    amounts[VB_COST_SHORT_WORD] = (int32_t)shortness * (errors - 1) * VB_ONCE;
    amounts[VB_COST_FAR_RARITY] = errors > 1 ? amounts[VB_COST_RARITY] - USUAL_RARITY : 0;
    amounts[VB_COST_NAME] = is_name * VB_ONCE;
    amounts[VB_COST_ANAGRAM] = (bag_of(typed) == bag_of(meant)) * VB_ONCE;
    amounts[VB_COST_SAME_SOUNDS] =
        (skeleton_of(channel->model, typed) == skeleton_of(channel->model, meant)) * VB_ONCE;
}

bool vb_score_slips(vb_speller *speller, verbete_text text, vb_case typed_case, vb_score *score) {
    const vb_channel *channel = &speller->channel;
    if (!vb_channel_spell(channel, text, &score->spelling)) {
        return false;
    }
    vb_align(channel, &score->spelling, &speller->grid, &score->alignment);
    int32_t without_slips = score->cost;
    if (score->alignment.errors) {
        compare_wholes(channel, typed_case == VB_CASE_LOWER && vb_case_of(text) != VB_CASE_LOWER,
                       score);
    }
    /* However the costs add up, a slip never makes a word more likely. */
    int32_t cost = score->alignment.cost + cost_of_amounts(&speller->model, score->amounts);
    score->cost = VB_MAX(cost, without_slips + (int32_t)score->alignment.errors * 12);
    return true;
}
