#include "cli.h"

static const cli_option options[] = {
    {"all", 0, NULL, "learn from every pair, holding none out to measure the result"}, {0}};

static int run(const cli_arguments *arguments) {
    const char *path = cli_operand(arguments, 0);
    if (!path || cli_operand(arguments, 1)) {
        return cli_fail("fit takes one file of pairs; name it, or - for standard input");
    }
    cli_dictionaries dictionaries;
    int status = cli_dictionaries_open(arguments, VERBETE_JOB_SPELLING, &dictionaries);
    verbete_fit_options fit = {.size = sizeof fit,
                               .flags = cli_flag(arguments, "all") ? VERBETE_FIT_ALL : 0,
                               .notice = cli_notice};
    verbete_error error;
    if (status == CLI_OK && verbete_fit_profile(dictionaries.stack, path, &fit, cli_writer, NULL,
                                                &error) != VERBETE_OK) {
        /* main() reports a failed write. */
        status = error.status == VERBETE_ERROR_STOPPED ? CLI_FAILED : cli_report(&error);
    }
    cli_dictionaries_close(&dictionaries);
    return status;
}

const cli_command cli_command_fit = {
    .name = "fit",
    .operands = "PAIRS",
    .summary = "Learn a spelling profile from real misspellings",
    .details =
        "Each line of PAIRS holds a misspelling, a tab and the word that was meant. Starting "
        "from the dictionary's profile, it prints one that ranks those words higher, for "
        "`build --profile`. One misspelling in five is held out, and a notice says how many "
        "of those are put right before and after.",
    .example = "verbete fit -d pt_BR typos.tsv > profile.txt",
    .options = {options, cli_dictionary_options},
    .run = run};
