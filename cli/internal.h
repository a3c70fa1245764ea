/* What main() and the shared files need of each other, and commands do not. */
#ifndef CLI_INTERNAL_H
#define CLI_INTERNAL_H

#include "cli.h"

/* ---- table.c ---- */

/* Every command in alphabetical order, then NULL. */
extern const cli_command *const cli_commands[];

const cli_command *cli_command_named(const char *name);
/* What follows `group` in a name of two words, or NULL if the command is not in that group. */
const char *cli_name_in_group(const cli_command *command, const char *group);
bool cli_is_group(const char *word);
/* Goes through a command's option lists, which --help always ends. NULL past the last. */
const cli_option *cli_option_at(const cli_command *command, size_t index);
const cli_option *cli_option_named(const cli_command *command, const char *name, size_t length);

/* ---- arguments.c ---- */

/* Sorts `count` words into options and operands. Free the result either way. Unless the command has
 * an option called "version", --version is recorded under the name "--version". */
int cli_arguments_parse(const cli_command *command, char *const *words, size_t count,
                        cli_arguments **arguments);
void cli_arguments_free(cli_arguments *arguments);

/* ---- mistyped.c ---- */

/* The nth name, or NULL past the last. An empty name is passed over. */
typedef const char *cli_name_source(const void *context, size_t index);

typedef struct cli_guess {
    char name[64]; /* empty if no name is near */
} cli_guess;

cli_guess cli_guess_name(verbete_text typed, cli_name_source *names, const void *context);

/* ---- help.c, manual.c, completion.c ---- */

/* Lists the commands of `group`, or all of them if it is NULL. */
void cli_put_overview(const char *group);
void cli_put_help(const cli_command *command);
void cli_put_manual(void);
void cli_put_completion(void);

/* ---- output.c ---- */

/* The errno of the first failed write, or 0. */
int cli_output_failure(void);

/* ---- escape.c ---- */

/* Passes `text` on with controls and bytes that are not UTF-8 as \t, \x1b, \u009b and the like. */
void cli_escape(verbete_text text, void (*put)(verbete_text bytes));

#endif
