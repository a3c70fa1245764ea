/* Finds the command that the first words name, and runs it. */
#include "internal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static bool same(const char *a, const char *b) {
    return strcmp(a, b) == 0;
}

static bool asks_for_help(const char *word) {
    return same(word, "--help") || same(word, "-h");
}

static int put_version(void) {
    cli_put_string("verbete ");
    cli_put_string(verbete_version());
    cli_put_string("\n");
    return CLI_OK;
}

/* The command that `words` start with, and how many of them name it. */
static const cli_command *find_command(char *const *words, size_t *used) {
    for (const cli_command *const *command = cli_commands; words[1] && *command; command++) {
        const char *second = cli_name_in_group(*command, words[0]);
        if (second && same(second, words[1])) {
            *used = 2;
            return *command;
        }
    }
    *used = 1;
    return cli_command_named(words[0]);
}

/* Each command's name within the group that `context` names. */
static const char *name_in_group(const void *context, size_t index) {
    if (!cli_commands[index]) {
        return NULL;
    }
    const char *name = cli_name_in_group(cli_commands[index], context);
    return name ? name : "";
}

static const char *full_name(const void *context, size_t index) {
    (void)context;
    return cli_commands[index] ? cli_commands[index]->name : NULL;
}

static const char *program_option(const void *context, size_t index) {
    static const char *const names[] = {"--help", "--version", NULL};
    (void)context;
    return names[index];
}

static int fail_in_group(const char *group, const char *word) {
    if (!word || word[0] == '-') {
        return cli_fail("'%s' needs a second word; see 'verbete %s --help'", group, group);
    }
    cli_guess guess = cli_guess_name(cli_text(word), name_in_group, group);
    if (guess.name[0]) {
        return cli_fail("unknown command '%s %s'; did you mean '%s %s'?", group, word, group,
                        guess.name);
    }
    return cli_fail("unknown command '%s %s'; see 'verbete %s --help'", group, word, group);
}

static int fail_unknown(char *const *words) {
    if (cli_is_group(words[0])) {
        return fail_in_group(words[0], words[1]);
    }
    bool is_option = words[0][0] == '-';
    const char *kind = is_option ? "option" : "command";
    cli_guess guess =
        cli_guess_name(cli_text(words[0]), is_option ? program_option : full_name, NULL);
    if (guess.name[0]) {
        return cli_fail("unknown %s '%s'; did you mean '%s'?", kind, words[0], guess.name);
    }
    return cli_fail("unknown %s '%s'; start with one of the commands in 'verbete --help'", kind,
                    words[0]);
}

/* `verbete help [TOPIC]`, where `words` follow "help". */
static int help(char *const *words) {
    size_t used = 0;
    const cli_command *command = words[0] ? find_command(words, &used) : NULL;
    if (command) {
        cli_put_help(command);
    } else if (!words[0] || asks_for_help(words[0]) || same(words[0], "help")) {
        cli_put_overview(NULL);
    } else if (cli_is_group(words[0]) && !words[1]) {
        cli_put_overview(words[0]);
    } else if (same(words[0], "--manual")) {
        cli_put_manual();
    } else if (same(words[0], "--completion")) {
        cli_put_completion();
    } else {
        return fail_unknown(words);
    }
    return CLI_OK;
}

static int run(const cli_command *command, char *const *words, size_t count) {
    cli_arguments *arguments = NULL;
    int status = cli_arguments_parse(command, words, count, &arguments);
    if (status == CLI_OK && cli_flag(arguments, "help")) {
        cli_put_help(command);
    } else if (status == CLI_OK) {
        status = cli_flag(arguments, "--version") ? put_version() : command->run(arguments);
    }
    cli_arguments_free(arguments);
    return status;
}

/* Editors start a spelling checker with options alone. */
static bool is_ispell_option(const cli_command *ispell, const char *word) {
    if (word[0] != '-' || word[1] == '\0') {
        return false;
    }
    return word[1] != '-' || cli_option_named(ispell, word + 2, strcspn(word + 2, "="));
}

static int dispatch(char *const *words, size_t count) {
    if (count == 0) {
        return cli_fail("no command given; see 'verbete --help'");
    }
    if (same(words[0], "help") || asks_for_help(words[0])) {
        return help(words + 1);
    }
    if (same(words[0], "--version")) {
        return put_version();
    }
    size_t used = 0;
    const cli_command *command = find_command(words, &used);
    if (command) {
        return run(command, words + used, count - used);
    }
    const cli_command *ispell = cli_command_named("ispell");
    if (ispell && is_ispell_option(ispell, words[0])) {
        return run(ispell, words, count);
    }
    if (cli_is_group(words[0]) && words[1] && asks_for_help(words[1])) {
        cli_put_overview(words[0]);
        return CLI_OK;
    }
    return fail_unknown(words);
}

/* A file opened later must not become a closed standard stream and receive its output. What holds
 * the place is opened the wrong way round, so that using the stream still fails. */
static void hold_closed_streams(void) {
    struct pollfd streams[] = {{.fd = STDIN_FILENO}, {.fd = STDOUT_FILENO}, {.fd = STDERR_FILENO}};
    if (poll(streams, 3, 0) <= 0) {
        return;
    }
    for (int stream = 0; stream < 3; stream++) {
        if (streams[stream].revents & POLLNVAL) {
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
        }
    }
}

int main(int argc, char **argv) {
#ifdef __GLIBC__
    /* An arena for each thread would reserve 64 MB of address space, too much under `ulimit -v`. */
    (void)mallopt(M_ARENA_MAX, 1);
#endif
    hold_closed_streams();
    /* Past a file size limit, a write then fails like any other and its file is cleaned up. */
    (void)signal(SIGXFSZ, SIG_IGN);
    int status = dispatch(argv + 1, argc > 1 ? (size_t)argc - 1 : 0);
    if (cli_flush()) {
        return status;
    }
    if (cli_output_failure() == EPIPE) {
        return CLI_FAILED;
    }
    return cli_fail("standard output: cannot write: %s; the output is incomplete",
                    strerror(cli_output_failure()));
}
