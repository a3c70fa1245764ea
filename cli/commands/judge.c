#include "judge/judge.h"

static int run(const cli_arguments *arguments) {
    static const char *const names[] = {"inteligencia", "ortografia", "jaspion", NULL};
    static judge_problem *const problems[] = {judge_inteligencia, judge_ortografia, judge_jaspion};
    const char *name = cli_operand(arguments, 0);
    if (!name) {
        return cli_fail("judge needs a problem; give inteligencia, ortografia or jaspion");
    }
    size_t index = 0;
    if (cli_pick("the problem", name, names, &index) != CLI_OK) {
        return CLI_FAILED;
    }
    if (cli_operand(arguments, 1)) {
        return cli_fail("judge reads only standard input; write 'verbete judge %s < %s'", name,
                        cli_operand(arguments, 1));
    }
    return judge_solve(problems[index]);
}

const cli_command cli_command_judge = {
    .name = "judge",
    .operands = "inteligencia|ortografia|jaspion",
    .summary = "Solve a programming-contest problem from standard input",
    .details = "inteligencia decodes keypad messages. It reads N, N lower-case words, M and M "
               "messages, one a line. A message is groups of digits 2 to 9, each followed by 1s.\n"
               "ortografia lists the words within two edits of each query. It reads N, M, N "
               "lower-case words and M queries, between any white space.\n"
               "jaspion translates lyrics word for word. It reads T, then T instances: a line "
               "'M N', M pairs of lines with a word and its translation, and N lines of lyrics.",
    .example = "echo 2 1 pato caneca pata | verbete judge ortografia",
    .run = run};
