#include "judge/roll.h"

#include <stdlib.h>

static int by_place(const void *left, const void *right) {
    const judge_listing *a = left;
    const judge_listing *b = right;
    return (a->place > b->place) - (a->place < b->place);
}

static int by_word(const void *left, const void *right) {
    const judge_listing *a = left;
    const judge_listing *b = right;
    int order = strcmp(a->word, b->word);
    return order != 0 ? order : by_place(a, b);
}

/* Grows with the words that arrive, since the count that announces them may be false. */
static int enrol(judge_roll *roll, verbete_text word) {
    if (roll->count == roll->capacity) {
        size_t capacity = 2 * roll->capacity + 64;
        judge_listing *listings = reallocarray(roll->listings, capacity, sizeof *listings);
        if (!listings) {
            return cli_fail_memory();
        }
        roll->listings = listings;
        roll->capacity = capacity;
    }
    char *copy = strndup(word.bytes, word.length);
    if (!copy) {
        return cli_fail_memory();
    }
    roll->listings[roll->count] = (judge_listing){copy, roll->count};
    roll->count++;
    return CLI_OK;
}

/* Lookups give words in NFC, which the list need not have used. */
static int respell(const judge_roll *roll, judge_listing *listing) {
    verbete_entry entry = {.size = sizeof entry};
    verbete_error error;
    if (verbete_find(roll->list.stack, roll->list.scratch, cli_text(listing->word), &entry,
                     &error) != VERBETE_OK) {
        return cli_report(&error);
    }
    if (entry.text.bytes) {
        char *spelling = strndup(entry.text.bytes, entry.text.length);
        if (!spelling) {
            return cli_fail_memory();
        }
        free(listing->word);
        listing->word = spelling;
    }
    return CLI_OK;
}

static int close_roll(judge_roll *roll) {
    verbete_error error;
    if (cli_word_list_finish(&roll->list, &error) != VERBETE_OK) {
        return cli_report(&error);
    }
    if (roll->count == 0) {
        return CLI_OK;
    }
    for (size_t i = 0; i < roll->count; i++) {
        if (respell(roll, &roll->listings[i]) != CLI_OK) {
            return CLI_FAILED;
        }
    }
    qsort(roll->listings, roll->count, sizeof *roll->listings, by_word);
    roll->found = calloc(roll->count, sizeof *roll->found);
    return roll->found ? CLI_OK : cli_fail_memory();
}

int judge_roll_read(judge_roll *roll, judge_input *input, judge_word_reader *read, uint64_t count,
                    uint32_t job) {
    verbete_error error;
    *roll = (judge_roll){0};
    if (cli_word_list_begin(&roll->list, job, &error) != VERBETE_OK) {
        return cli_report(&error);
    }
    for (uint64_t i = 0; i < count; i++) {
        verbete_text word;
        if (read(input, "a word of the dictionary", &word) != CLI_OK ||
            judge_check_letters(input, word) != CLI_OK) {
            return CLI_FAILED;
        }
        if (cli_word_list_add(&roll->list, word, &error) != VERBETE_OK) {
            return judge_report(input, &error);
        }
        if (enrol(roll, word) != CLI_OK) {
            return CLI_FAILED;
        }
    }
    return close_roll(roll);
}

void judge_roll_free(judge_roll *roll) {
    for (size_t i = 0; i < roll->count; i++) {
        free(roll->listings[i].word);
    }
    free(roll->listings);
    free(roll->found);
    cli_word_list_free(&roll->list);
}

static size_t first_listing(const judge_roll *roll, const char *word) {
    size_t low = 0;
    size_t high = roll->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(roll->listings[middle].word, word) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

verbete_status judge_roll_look_up(judge_roll *roll, verbete_lookup *lookup, verbete_text text,
                                  const verbete_query *query, size_t *count, verbete_error *error) {
    *count = 0;
    if (text.length > CLI_LONGEST_QUERY) {
        return VERBETE_OK;
    }
    verbete_results results;
    verbete_status status =
        lookup(roll->list.stack, roll->list.scratch, text, query, &results, error);
    for (size_t i = 0; status == VERBETE_OK && i < results.count; i++) {
        const char *word = results.matches[i].text.bytes;
        size_t at = first_listing(roll, word);
        while (at < roll->count && strcmp(roll->listings[at].word, word) == 0) {
            roll->found[(*count)++] = roll->listings[at++];
        }
    }
    if (*count > 1) {
        qsort(roll->found, *count, sizeof *roll->found, by_place);
    }
    return status;
}
