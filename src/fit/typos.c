#include "fit/typos.h"

#define SHORTEST_WORD 4U

/* Each kind's share of a hundred typos, accumulated. */
enum { OMISSIONS = 36, SWAPS = 58, DOUBLINGS = 68, INSERTIONS = 84 };

/* Mostly a key beside the one at `at`, or a letter from elsewhere in the word; else any letter. */
static uint32_t wrong_letter(const vb_model *model, const uint32_t *codes, size_t length, size_t at,
                             uint64_t *random) {
    size_t source = vb_random_below(random, 5);
    uint32_t known = model->letter_count - VB_LETTER_SPACE - 1;
    vb_letter letter = vb_letter_of(codes[at]);
    const vb_model_letter *key = &model->letters[vb_model_letter_of(model, &letter)];
    for (int tries = 0; source < 3 && known && tries < 100; tries++) {
        const vb_model_letter *other =
            &model->letters[VB_LETTER_SPACE + 1 + vb_random_below(random, known)];
        if (source == 0 ? other->key_row : vb_are_neighbours(key, other)) {
            return other->code;
        }
    }
    return codes[vb_random_below(random, length)];
}

static size_t slip_once(const vb_model *model, uint32_t *codes, size_t length, uint64_t *random) {
    size_t kind = vb_random_below(random, 100);
    size_t at = vb_random_below(random, length);
    at = at ? at : vb_random_below(random, length); /* the first letter is seldom wrong */
    if (kind < OMISSIONS) {
        memmove(codes + at, codes + at + 1, (length - at - 1) * sizeof *codes);
        return length - 1;
    }
    if (kind < SWAPS) {
        at = VB_MIN(at, length - 2);
        uint32_t first = codes[at];
        codes[at] = codes[at + 1];
        codes[at + 1] = first;
        return length;
    }
    uint32_t typed = kind < DOUBLINGS ? codes[at] : wrong_letter(model, codes, length, at, random);
    if (kind < INSERTIONS) {
        memmove(codes + at + 1, codes + at, (length++ - at) * sizeof *codes);
        at += vb_random_below(random, 2);
    }
    codes[at] = typed;
    return length;
}

verbete_text vb_make_typo(const vb_model *model, verbete_text word, uint64_t *random,
                          char room[VB_TYPO_BYTES]) {
    uint32_t codes[VB_MAX_SPELT + 1];
    size_t length = 0;
    size_t at = 0;
    while (at < word.length && length < VB_MAX_SPELT) {
        codes[length++] = vb_lower(vb_utf8_next(word, &at));
    }
    verbete_text typo = {room, 0};
    if (length >= SHORTEST_WORD && length < VB_MAX_SPELT) {
        length = slip_once(model, codes, length, random);
        for (size_t i = 0; i < length; i++) {
            typo.length += vb_utf8_put(room + typo.length, codes[i]);
        }
    }
    return typo;
}
