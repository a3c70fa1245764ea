/* Completions without counts. No entry sorts before its own start, so a start that the ranking
 * would not keep ends its branch. Taking each state's earliest letter first makes that happen
 * soon. */
#include "search/completion.h"

#include "base/error.h"

typedef struct fork_in_trail {
    vb_children rest;
    vb_child earliest;
    uint32_t length; /* of the text that leads here */
    bool earliest_taken;
} fork_in_trail;

_Static_assert(sizeof(fork_in_trail) < VB_TRAIL_BYTES(1) - VB_TRAIL_BYTES(0),
               "the trail holds a fork and a byte for each byte of a word");

static fork_in_trail fork_at(const verbete_lexicon *lexicon, vb_arc arc, size_t length) {
    fork_in_trail fork = {.rest = vb_children_of(arc, UINT32_MAX), .length = (uint32_t)length};
    vb_children children = fork.rest;
    uint32_t least = UINT32_MAX;
    vb_child child;
    while (vb_next_child(&lexicon->forward, &children, &child)) {
        uint32_t base = vb_alphabet_letter(&lexicon->alphabet, child.symbol).base;
        if (base < least) {
            least = base;
            fork.earliest = child;
        }
    }
    fork.earliest_taken = least == UINT32_MAX;
    return fork;
}

static bool next_branch(const vb_automaton *automaton, fork_in_trail *fork, vb_child *child) {
    if (!fork->earliest_taken) {
        fork->earliest_taken = true;
        *child = fork->earliest;
        return true;
    }
    while (vb_next_child(automaton, &fork->rest, child)) {
        if (child->slot != fork->earliest.slot) {
            return true;
        }
    }
    return false;
}

static bool is_worth_entering(const vb_ranking *ranking, verbete_text text) {
    return text.length <= ranking->longest && vb_ranking_admits(ranking, (vb_merit){0}, text);
}

verbete_status vb_offer_alphabetically(vb_finder *finder, const verbete_lexicon *lexicon,
                                       const vb_hit *start, verbete_error *error) {
    vb_ranking *ranking = &finder->ranking;
    const vb_automaton *automaton = &lexicon->forward;
    if (!is_worth_entering(ranking, start->text)) {
        return VERBETE_OK;
    }
    if (vb_arc_is_final(automaton, start->arc)) {
        VB_TRY(vb_ranking_offer(ranking, start->text, error));
    }
    fork_in_trail *forks = VB_ITEMS(fork_in_trail, &finder->trail);
    char *bytes = (char *)(forks + ranking->longest + 1);
    memcpy(bytes, start->text.bytes, start->text.length);
    size_t depth = 0;
    forks[depth++] = fork_at(lexicon, start->arc, start->text.length);
    while (depth) {
        fork_in_trail *fork = &forks[depth - 1];
        vb_child child;
        if (!next_branch(automaton, fork, &child)) {
            depth--;
            continue;
        }
        VB_TRY(vb_ranking_spend(ranking, 1, error));
        uint32_t code = vb_alphabet_code(&lexicon->alphabet, child.symbol);
        verbete_text text = {bytes, fork->length + vb_utf8_put(bytes + fork->length, code)};
        if (!is_worth_entering(ranking, text)) {
            continue;
        }
        if (vb_arc_is_final(automaton, child.arc)) {
            VB_TRY(vb_ranking_offer(ranking, text, error));
        }
        forks[depth++] = fork_at(lexicon, child.arc, text.length);
    }
    return VERBETE_OK;
}
