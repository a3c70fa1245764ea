/* Contact search. No index leads to the middle of an entry, so it filters the completions of the
 * empty prefix, and stops early only once a limit is reached. */
#include "keypad/candidates.h"

typedef struct name_search {
    const verbete_layout *layout;
    const vb_pattern *pattern;
} name_search;

/* As vb_class_key, but keys may run on from one word into the next. */
static uint32_t class_in_name(const void *layout, const vb_letter *letter) {
    uint32_t key = vb_class_key(layout, letter);
    return vb_is_word_part(letter->code) ? key : key | VB_CLASS_SKIPPABLE;
}

static bool matches_from(const name_search *search, uint32_t first, verbete_text rest) {
    const vb_pattern *pattern = search->pattern;
    vb_letter letter = vb_letter_of(first);
    return (pattern->edits || vb_class_key(search->layout, &letter) == pattern->classes[0]) &&
           vb_pattern_distance(pattern, class_in_name, search->layout, rest) <= pattern->edits;
}

static bool has_matching_word(const void *search, verbete_text name) {
    bool in_word = false;
    for (size_t at = 0; at < name.length;) {
        verbete_text rest = vb_slice(name, at, name.length);
        uint32_t code = vb_utf8_next(name, &at);
        bool is_part = vb_is_word_part(code);
        if (is_part && !in_word && matches_from(search, code, rest)) {
            return true;
        }
        in_word = is_part;
    }
    return false;
}

verbete_status vb_keypad_find_names(vb_keypad *keypad, const vb_pattern *pattern,
                                    verbete_error *error) {
    vb_finder *finder = &keypad->finder;
    name_search search = {finder->context, pattern};
    finder->ranking.filter = has_matching_word;
    finder->ranking.filter_context = &search;
    verbete_status status = vb_find_matches(finder, &(vb_pattern){.prefix = true}, error);
    finder->ranking.filter = NULL;
    finder->ranking.filter_context = NULL;
    return status;
}
