/* verbete_fit_profile. It ranks each misspelling as `suggest` does, and moves the costs so that the
 * word meant takes more of the odds from its real rivals. That matters more than how often a slip
 * is made: a common slip that never makes two words compete needs no weight. */
#include "fit/examples.h"
#include "fit/learner.h"
#include "fit/profile_write.h"
#include "spell/cost.h"

#include <math.h>

/* Each round looks for new weights, under the costs learned so far, and then makes some passes. */
#define ROUNDS 3
#define PASSES 1
#define RIVALS 12U
/* A word meant in more examples than this counts for less in each. */
#define FULL_EXAMPLES 2.0F
/* Slips that cost this much more than a rival's are a wild guess, which teaches nothing. */
#define HOPELESS_COST 150

typedef struct fitter {
    vb_speller speller;
    vb_learner learner;
    vb_examples examples;
    vb_buffer order; /* uint32_t: the examples to learn from */
    vb_buffer profile;
    vb_score scores[RIVALS + 1]; /* the word meant, then its rivals */
    uint64_t random;
} fitter;

static const vb_example *example_at(const fitter *f, size_t index) {
    return VB_ITEMS(vb_example, &f->examples.list) + index;
}

static bool score_word(fitter *f, verbete_text word, vb_score *score) {
    vb_score_usage(&f->speller, word, 0, score);
    return vb_score_slips(&f->speller, word, VB_CASE_LOWER, score);
}

static bool is_same_word(verbete_text a, verbete_text b) {
    size_t i = 0;
    size_t j = 0;
    while (i < a.length && j < b.length) {
        if (vb_lower(vb_utf8_next(a, &i)) != vb_lower(vb_utf8_next(b, &j))) {
            return false;
        }
    }
    return i == a.length && j == b.length;
}

static bool look_for_weights(fitter *f) {
    vb_speller *speller = &f->speller;
    for (size_t i = 0; i < VB_COUNT(vb_example, &f->examples.list); i++) {
        const vb_example *example = example_at(f, i);
        if (!example->held_out &&
            vb_channel_open(&speller->channel, &speller->model, &speller->hints,
                            vb_example_word(&f->examples, example->wrong)) &&
            score_word(f, vb_example_word(&f->examples, example->right), f->scores) &&
            !vb_learner_observe(&f->learner, f->scores, example->right)) {
            return false;
        }
    }
    return vb_learner_admit(&f->learner);
}

/* Scores the word meant and its rivals, and sets `*count` to how many that makes. */
static verbete_status score_rivals(fitter *f, const vb_example *example, size_t *count,
                                   verbete_error *error) {
    vb_speller *speller = &f->speller;
    verbete_text right = vb_example_word(&f->examples, example->right);
    VB_TRY(
        vb_find_candidates(speller, vb_example_word(&f->examples, example->wrong), RIVALS, error));
    *count = score_word(f, right, f->scores);
    for (uint32_t i = 0; *count && i < speller->candidate_count; i++) {
        verbete_text text = vb_candidate_text(speller, &speller->candidates[i]);
        if (is_same_word(text, right)) {
            score_word(f, text, f->scores);
        } else if (!speller->candidates[i].split) {
            *count += score_word(f, text, &f->scores[*count]);
        }
    }
    return VERBETE_OK;
}

static float importance_of(const fitter *f, const vb_example *example) {
    float examples = (float)vb_word_table_row(&f->examples.words, example->right)->value;
    return examples > FULL_EXAMPLES ? sqrtf(FULL_EXAMPLES / examples) : 1;
}

static verbete_status learn_from(fitter *f, const vb_example *example, verbete_error *error) {
    size_t count;
    VB_TRY(score_rivals(f, example, &count, error));
    int32_t least = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        least = VB_MIN(least, f->scores[i].cost);
    }
    if (count < 2 || f->scores[0].cost - least > HOPELESS_COST) {
        return VERBETE_OK;
    }
    uint32_t all_odds = 0;
    for (size_t i = 0; i < count; i++) {
        all_odds += vb_odds(f->scores[i].cost - least);
    }
    for (size_t i = 0; i < count; i++) {
        float share = (float)vb_odds(f->scores[i].cost - least) / (float)all_odds;
        float slope = importance_of(f, example) * ((float)(i == 0) - share);
        if (!vb_learner_blame(&f->learner, &f->scores[i], slope)) {
            return vb_fail_memory(error);
        }
    }
    vb_learner_step(&f->learner);
    return VERBETE_OK;
}

static verbete_status make_pass(fitter *f, verbete_error *error) {
    uint32_t *order = VB_ITEMS(uint32_t, &f->order);
    for (size_t left = VB_COUNT(uint32_t, &f->order); left > 0; left--) {
        f->random = f->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
        size_t chosen = (size_t)((f->random >> 33) % left);
        uint32_t index = order[chosen];
        order[chosen] = order[left - 1];
        order[left - 1] = index;
        VB_TRY(learn_from(f, example_at(f, index), error));
    }
    return VERBETE_OK;
}

/* Lists the examples to learn from, and gives the model their letters so that weights can name
 * them. */
static bool prepare(fitter *f) {
    for (uint32_t i = 0; i < VB_COUNT(vb_example, &f->examples.list); i++) {
        if (example_at(f, i)->held_out) {
            continue;
        }
        if (!vb_buffer_append(&f->order, &i, sizeof i)) {
            return false;
        }
        verbete_text right = vb_example_word(&f->examples, example_at(f, i)->right);
        for (size_t at = 0; at < right.length;) {
            vb_model_add_letter(&f->speller.model, vb_base(vb_utf8_next(right, &at)));
        }
    }
    return true;
}

static verbete_status count_put_right(fitter *f, size_t *count, verbete_error *error) {
    vb_speller *speller = &f->speller;
    *count = 0;
    for (size_t i = 0; i < VB_COUNT(vb_example, &f->examples.list); i++) {
        const vb_example *example = example_at(f, i);
        if (example->held_out) {
            verbete_text wrong = vb_example_word(&f->examples, example->wrong);
            VB_TRY(vb_find_candidates(speller, wrong, RIVALS, error));
            *count += speller->candidate_count &&
                      is_same_word(vb_candidate_text(speller, speller->candidates),
                                   vb_example_word(&f->examples, example->right));
        }
    }
    return VERBETE_OK;
}

static verbete_status learn(fitter *f, const vb_input *input, verbete_error *error) {
    size_t before;
    size_t after;
    VB_TRY(count_put_right(f, &before, error));
    for (int round = 0; round < ROUNDS; round++) {
        if (!look_for_weights(f)) {
            return vb_fail_memory(error);
        }
        for (int pass = 0; pass < PASSES; pass++) {
            VB_TRY(make_pass(f, error));
        }
    }
    if (!vb_model_prune(&f->speller.model)) {
        return vb_fail_memory(error);
    }
    VB_TRY(count_put_right(f, &after, error));
    size_t used = VB_COUNT(uint32_t, &f->order);
    size_t held_out = VB_COUNT(vb_example, &f->examples.list) - used;
    if (held_out) {
        vb_input_notify(
            input, 0,
            "learned from %zu pairs; of %zu held out, the first suggestion was right for "
            "%zu before and is for %zu now",
            used, held_out, before, after);
    }
    return VERBETE_OK;
}

static verbete_status fit(fitter *f, const verbete_stack *stack, vb_input *input, uint32_t flags,
                          verbete_error *error) {
    VB_TRY(vb_examples_read(&f->examples, input, stack, !(flags & VERBETE_FIT_ALL), error));
    VB_TRY(vb_speller_use(&f->speller, stack, error));
    if (!vb_learner_init(&f->learner, &f->speller, &stack->allocator) || !prepare(f)) {
        return vb_fail_memory(error);
    }
    VB_TRY(learn(f, input, error));
    bool written = vb_append_profile(&f->profile, &f->speller.model, vb_stack_profile(stack));
    return written ? VERBETE_OK : vb_fail_memory(error);
}

static fitter *fitter_new(const verbete_allocator *allocator) {
    fitter *f = vb_allocate(allocator, 1, sizeof *f);
    if (f) {
        vb_speller_init(&f->speller, allocator);
        f->examples = vb_examples_new(allocator);
        f->order = f->profile = vb_buffer_new(allocator);
    }
    return f;
}

static void fitter_free(fitter *f, const verbete_allocator *allocator) {
    if (f->learner.speller) {
        vb_learner_free(&f->learner);
    }
    vb_speller_free(&f->speller);
    vb_examples_free(&f->examples);
    vb_buffer_free(&f->order);
    vb_buffer_free(&f->profile);
    vb_free(allocator, f);
}

verbete_status verbete_fit_profile(const verbete_stack *stack, const char *path,
                                   const verbete_fit_options *options, verbete_writer *write,
                                   void *context, verbete_error *error) {
    verbete_fit_options chosen;
    VB_TRY(vb_read_options(&chosen, sizeof chosen, options, error));
    if (!stack || !path || !write || chosen.flags > VERBETE_FIT_ALL) {
        return vb_fail(error, VERBETE_ERROR_ARGUMENT,
                       "fitting needs a stack, a path, a writer and flags that this release knows");
    }
    VB_TRY(vb_stack_require(stack, VERBETE_JOB_SPELLING, error));
    fitter *f = fitter_new(&stack->allocator);
    if (!f) {
        return vb_fail_memory(error);
    }
    verbete_build_options reading = {.size = sizeof reading,
                                     .allocator = &stack->allocator,
                                     .notice = chosen.notice,
                                     .context = chosen.context};
    vb_input input;
    verbete_status status = vb_input_open(&input, path, NULL, &reading, error);
    if (status == VERBETE_OK) {
        status = fit(f, stack, &input, chosen.flags, error);
    }
    if (status == VERBETE_OK && write(context, f->profile.bytes, f->profile.length) != 0) {
        status = vb_fail(error, VERBETE_ERROR_STOPPED, "the profile could not be written");
    }
    vb_input_close(&input);
    fitter_free(f, &stack->allocator);
    return status;
}
