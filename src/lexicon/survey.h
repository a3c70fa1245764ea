/* Checks an automaton's structure and sums up what it spells, without listing its words. */
#ifndef VB_LEXICON_SURVEY_H
#define VB_LEXICON_SURVEY_H

#include "lexicon/lexicon.h"

typedef struct vb_survey {
    uint64_t fingerprint; /* of the words' letters in any order, so reversing them keeps it */
    uint32_t words;
    uint16_t letters; /* the most in a word */
    uint16_t bytes;   /* the most in a word */
} vb_survey;

/* With `notes`, it also checks their ids. */
verbete_status vb_survey_automaton(const verbete_lexicon *lexicon, const vb_automaton *automaton,
                                   const vb_notes *notes, vb_survey *survey, verbete_error *error);

#endif
