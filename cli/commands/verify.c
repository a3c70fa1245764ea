#include "cli.h"

static int verify(const char *name) {
    verbete_lexicon *lexicon = NULL;
    if (cli_lexicon_open(name, &lexicon) != CLI_OK) {
        return CLI_FAILED;
    }
    verbete_error error;
    verbete_status status = verbete_verify(lexicon, &error);
    verbete_close(lexicon);
    if (status != VERBETE_OK) {
        return cli_fail("%s: %s", name, error.message);
    }
    cli_put_field(cli_text(name));
    cli_put_string(": ok\n");
    return CLI_OK;
}

static int run(const cli_arguments *arguments) {
    if (!cli_operand(arguments, 0)) {
        return cli_fail("verify needs a lexicon; write 'verbete verify FILE'");
    }
    int status = CLI_OK;
    for (size_t i = 0; cli_operand(arguments, i); i++) {
        if (verify(cli_operand(arguments, i)) != CLI_OK) {
            status = CLI_FAILED;
        }
    }
    return status;
}

const cli_command cli_command_verify = {
    .name = "verify",
    .operands = "FILE...",
    .summary = "Check every part of a lexicon",
    .details = "Opening a lexicon checks its checksum. This also checks the structure of every "
               "section. It goes on to the next file after a damaged one, and ends with status 2.",
    .example = "verbete verify words.vbt",
    .run = run};
