/* ---- Spelling of single words ---------------------------------------------------------------- */

/* Sets VERBETE_RESULTS_KNOWN if the word is spelt right, by the rules of case, apostrophes and
 * hyphens that checking a text follows. It gives no matches. */
VERBETE_API verbete_lookup verbete_check_word;

enum {
    /* A flag for verbete_checker_new: known words are reported too, each with its own text as its
     * only match. An unknown word is never among its matches. */
    VERBETE_STREAM_EVERY_WORD = 256
};
