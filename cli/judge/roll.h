/* A contest's word list. A lexicon is a set, so this keeps what it forgets: where each word stood,
 * and how often. */
#ifndef CLI_JUDGE_ROLL_H
#define CLI_JUDGE_ROLL_H

#include "judge/input.h"
#include "word_list.h"

typedef struct judge_listing {
    char *word; /* as the lexicon spells it, once the roll is closed */
    size_t place;
} judge_listing;

typedef struct judge_roll {
    cli_word_list list;
    judge_listing *listings; /* by word, then place, once the roll is closed */
    size_t count;
    size_t capacity;
    judge_listing *found; /* the last answer of judge_roll_look_up */
} judge_roll;

/* Reads the next word of a list. */
typedef int judge_word_reader(judge_input *input, const char *what, verbete_text *word);

/* Reads `count` words and indexes them for one VERBETE_JOB_*. Free the roll either way. */
int judge_roll_read(judge_roll *roll, judge_input *input, judge_word_reader *read, uint64_t count,
                    uint32_t job);
void judge_roll_free(judge_roll *roll);

/* Leaves in `roll->found` every listing of the words that `lookup` finds, in list order. */
verbete_status judge_roll_look_up(judge_roll *roll, verbete_lookup *lookup, verbete_text text,
                                  const verbete_query *query, size_t *count, verbete_error *error);

#endif
