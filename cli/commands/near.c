#include "cli.h"

static const cli_option options[] = {
    {"edits", 'k', "N", "allow up to N edits, from 0 to 3 (default 2)"},
    {"swaps", 0, NULL, "count a swap of two neighbours as one edit"},
    {"fold", 0, NULL, "make case and accents free"},
    {"json", 0, NULL, "print JSON Lines, with distances and counts"},
    {0}};

static int run(const cli_arguments *arguments) {
    uint64_t edits = 2;
    if (cli_number(arguments, "edits", 0, VERBETE_MAX_EDITS, &edits) != CLI_OK) {
        return CLI_FAILED;
    }
    verbete_query query = {.size = sizeof query, .edits = (uint32_t)edits};
    query.flags |= cli_flag(arguments, "swaps") ? VERBETE_QUERY_SWAPS : 0;
    query.flags |= cli_flag(arguments, "fold") ? VERBETE_QUERY_FOLD : 0;
    return cli_answer(arguments, VERBETE_JOB_SPELLING, verbete_near, &query, CLI_ANSWER_LIST);
}

const cli_command cli_command_near = {
    .name = "near",
    .operands = "[WORD...]",
    .summary = "List every entry within a few edits of each word",
    .details = "An edit inserts, deletes or replaces one letter. Each word gets a line with the "
               "word and its entries between tabs: the nearest first, then the most common. "
               "Without a WORD, words are read from standard input, one a line.",
    .example = "verbete near -d pt_BR -k 1 --swaps csaa",
    .options = {options, cli_dictionary_options, cli_thread_options},
    .run = run};
