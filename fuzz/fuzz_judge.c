/* Any bytes as the input of each contest format, through the command's own line reader. */
#include "judge/judge.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static void become(int stream, int file) {
    require(file >= 0 && dup2(file, stream) == stream && close(file) == 0);
}

/* Every format writes whole lines of words between single spaces. */
static void check_output(void) {
    char before = '\n';
    char bytes[4096];
    ssize_t count = 0;
    for (off_t at = 0; (count = pread(STDOUT_FILENO, bytes, sizeof bytes, at)) > 0; at += count) {
        for (ssize_t i = 0; i < count; i++) {
            require(bytes[i] != '\r' && bytes[i] != '\t');
            require(bytes[i] != ' ' || (before != ' ' && before != '\n'));
            require(bytes[i] != '\n' || before != ' ');
            before = bytes[i];
        }
    }
    require(before == '\n');
}

static void solve(judge_problem *problem, const uint8_t *data, size_t size) {
    become(STDIN_FILENO, memfd_create("input", 0));
    become(STDOUT_FILENO, memfd_create("output", 0));
    require(pwrite(STDIN_FILENO, data, size, 0) == (ssize_t)size);
    int status = judge_solve(problem);
    require(cli_flush() && (status == CLI_OK || status == CLI_FAILED));
    if (status == CLI_OK) {
        check_output();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    /* Most inputs are malformed. Their messages would bury the fuzzer's own. */
    static FILE *nowhere;
    FILE *messages = stderr;
    if (!nowhere) {
        nowhere = fopen("/dev/null", "w");
        require(nowhere != NULL);
    }
    stderr = nowhere;
    solve(judge_inteligencia, data, size);
    solve(judge_ortografia, data, size);
    solve(judge_jaspion, data, size);
    stderr = messages;
    return 0;
}
