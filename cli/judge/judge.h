/* The three contest formats. Each reads `input` up to its last item and returns an exit status. */
#ifndef CLI_JUDGE_H
#define CLI_JUDGE_H

#include "judge/input.h"

typedef int judge_problem(judge_input *input);

judge_problem judge_inteligencia;
judge_problem judge_ortografia;
judge_problem judge_jaspion;

/* Solves `problem` from standard input, and makes sure that nothing is left over. */
int judge_solve(judge_problem *problem);

#endif
