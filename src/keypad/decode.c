/* From a message of digits to its text. */
#include "base/error.h"
#include "keypad/lookup.h"

typedef struct group {
    verbete_text keys; /* the digits 2 to 9, and pauses */
    bool paused;
    size_t ones;
} group;

/* Reads the group at `*at`, which is inside the message, and steps past it. */
static verbete_status read_group(verbete_text message, size_t *at, group *g, verbete_error *error) {
    size_t start = *at;
    size_t pauses = 0;
    for (; *at < message.length && message.bytes[*at] != '1'; ++*at) {
        if (message.bytes[*at] == VB_PAUSE) {
            pauses++;
        } else if (!vb_is_letter_key(message.bytes[*at])) {
            return vb_fail_key(message, *at,
                               "is not a key of a message; use 2 to 9 for letters, 1 to end a "
                               "word and - for a pause",
                               error);
        }
    }
    *g = (group){vb_slice(message, start, *at), pauses > 0, 0};
    if (g->keys.length == pauses) {
        return vb_fail_key(message, start, "belongs to no word; start each with a key from 2 to 9",
                           error);
    }
    for (; *at < message.length && message.bytes[*at] == '1'; ++*at) {
        g->ones++;
    }
    return VERBETE_OK;
}

static verbete_status append_word(vb_key_request *request, const group *g, verbete_error *error) {
    vb_keypad *keypad = &request->part->keypad;
    const vb_ranking *ranking = &keypad->finder.ranking;
    vb_buffer *words = &request->part->words;
    if (!g->paused) {
        request->query.digits = g->keys;
        request->query.exact_limit = VB_MAX(g->ones, 1);
        VB_TRY(vb_keypad_rank(keypad, &request->query, error));
    }
    if (g->paused || vb_ranking_count(ranking) == 0) {
        return vb_layout_spell(request->query.layout, g->keys, words, error);
    }
    verbete_text word = vb_ranking_match(ranking, vb_ranking_count(ranking) - 1).text;
    return vb_buffer_append(words, word.bytes, word.length) ? VERBETE_OK : vb_fail_memory(error);
}

verbete_status verbete_keypad_decode(const verbete_stack *stack, verbete_scratch *scratch,
                                     verbete_text text, const verbete_query *query,
                                     verbete_results *results, verbete_error *error) {
    vb_key_request request = {.given = {.stack = stack, .scratch = scratch, .text = text}};
    VB_TRY(vb_key_request_begin(&request, query, results, error));
    verbete_text message = request.given.text;
    vb_buffer *words = &request.part->words;
    words->length = 0;
    for (size_t at = 0; at < message.length;) {
        group g = {0};
        size_t start = words->length;
        VB_TRY(read_group(message, &at, &g, error));
        VB_TRY(append_word(&request, &g, error));
        size_t end = words->length;
        if (g.ones && !vb_buffer_append(words, at < message.length ? " " : ".", 1)) {
            return vb_fail_memory(error);
        }
        request.query.previous = vb_slice(vb_buffer_text(words), start, end);
    }
    return vb_key_request_answer(&request, vb_buffer_text(words), results, error);
}
