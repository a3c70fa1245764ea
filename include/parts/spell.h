/* ---- Spelling of single words ---------------------------------------------------------------- */

/* Sets VERBETE_RESULTS_KNOWN if the word is spelt right, by the rules of case, apostrophes and
 * hyphens that checking a text follows. It gives no matches. */
VERBETE_API verbete_lookup verbete_check_word;
