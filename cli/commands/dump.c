#include "cli.h"

static const cli_option options[] = {
    {"json", 0, NULL, "print JSON Lines that build into the same file again"}, {0}};

static int run(const cli_arguments *arguments) {
    const char *name = cli_operand(arguments, 0);
    if (!name || cli_operand(arguments, 1)) {
        return cli_fail("dump needs one lexicon; write 'verbete dump FILE'");
    }
    verbete_lexicon *lexicon = NULL;
    if (cli_lexicon_open(name, &lexicon) != CLI_OK) {
        return CLI_FAILED;
    }
    verbete_error error;
    uint32_t flags = cli_flag(arguments, "json") ? VERBETE_DUMP_JSON : 0;
    verbete_status status = verbete_dump(lexicon, flags, cli_writer, NULL, &error);
    verbete_close(lexicon);
    if (status == VERBETE_ERROR_STOPPED) {
        return CLI_FAILED; /* main() tells of the failed write */
    }
    return status == VERBETE_OK ? CLI_OK : cli_fail("%s: %s", name, error.message);
}

const cli_command cli_command_dump = {
    .name = "dump",
    .operands = "FILE",
    .summary = "Print the entries of a lexicon",
    .details = "Entries come in code point order, each with a tab and its translation or count if "
               "it has one. Only --json keeps everything: pairs, flags, language and profile. FILE "
               "may also be a language tag.",
    .example = "verbete dump --json words.vbt",
    .options = {options},
    .run = run};
