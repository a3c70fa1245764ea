#include "judge/judge.h"

#include <inttypes.h>

enum { QUOTED_BYTES = 40 };

bool judge_take_word(verbete_text *text, verbete_text *word) {
    size_t start = 0;
    while (start < text->length && judge_is_blank(text->bytes[start])) {
        start++;
    }
    if (start == text->length) {
        return false;
    }
    size_t end = start;
    while (end < text->length && !judge_is_blank(text->bytes[end])) {
        end++;
    }
    *word = (verbete_text){text->bytes + start, end - start};
    *text = (verbete_text){text->bytes + end, text->length - end};
    return true;
}

int judge_fail(const judge_input *input, const char *what, verbete_text found) {
    if (found.length == 0) {
        return cli_fail("-:%" PRIu64 ": expected %s, but the line is empty; remove it",
                        input->lines.number, what);
    }
    bool cut = found.length > QUOTED_BYTES;
    return cli_fail("-:%" PRIu64 ": expected %s, not '%.*s%s'; see 'verbete judge --help'",
                    input->lines.number, what, cut ? QUOTED_BYTES : (int)found.length, found.bytes,
                    cut ? "..." : "");
}

int judge_report(const judge_input *input, const verbete_error *error) {
    return cli_fail("-:%" PRIu64 ": %s", input->lines.number, error->message);
}

static int fail_at_end(const judge_input *input, const char *what) {
    if (!input->lines.failed) {
        (void)cli_fail("-:%" PRIu64 ": the input ends early, where %s belongs; add what is "
                       "missing, or lower the count",
                       input->lines.number + 1, what);
    }
    return CLI_FAILED;
}

int judge_line(judge_input *input, const char *what, verbete_text *line) {
    if (!cli_lines_next(&input->lines, line)) {
        return fail_at_end(input, what);
    }
    while (line->length > 0 && judge_is_blank(line->bytes[line->length - 1])) {
        line->length--;
    }
    while (line->length > 0 && judge_is_blank(line->bytes[0])) {
        *line = (verbete_text){line->bytes + 1, line->length - 1};
    }
    return CLI_OK;
}

static bool next_word(judge_input *input, verbete_text *word) {
    while (!judge_take_word(&input->rest, word)) {
        input->rest.length = 0;
        if (!cli_lines_next(&input->lines, &input->rest)) {
            return false;
        }
    }
    return true;
}

int judge_word(judge_input *input, const char *what, verbete_text *word) {
    return next_word(input, word) ? CLI_OK : fail_at_end(input, what);
}

int judge_count(judge_input *input, const char *what, uint64_t *count) {
    verbete_text word;
    if (judge_word(input, what, &word) != CLI_OK) {
        return CLI_FAILED;
    }
    return cli_parse_number(word, count) ? CLI_OK : judge_fail(input, what, word);
}

int judge_count_line(judge_input *input, const char *what, uint64_t *counts, size_t wanted) {
    verbete_text line = {0};
    while (line.length == 0) {
        if (judge_line(input, what, &line) != CLI_OK) {
            return CLI_FAILED;
        }
    }
    verbete_text rest = line;
    for (size_t i = 0; i < wanted; i++) {
        verbete_text word;
        if (!judge_take_word(&rest, &word) || !cli_parse_number(word, &counts[i])) {
            return judge_fail(input, what, line);
        }
    }
    return rest.length == 0 ? CLI_OK : judge_fail(input, what, line);
}

int judge_check_letters(const judge_input *input, verbete_text word) {
    if (!cli_is_utf8(word)) {
        return judge_fail(input, "a word in UTF-8", word);
    }
    bool letters = word.length > 0;
    for (size_t i = 0; letters && i < word.length; i++) {
        unsigned char byte = (unsigned char)word.bytes[i];
        letters = (byte >= 'a' && byte <= 'z') || byte >= 0x80;
    }
    return letters ? CLI_OK : judge_fail(input, "a word of lower-case letters", word);
}

int judge_solve(judge_problem *problem) {
    judge_input input = {0};
    verbete_text extra;
    int status = problem(&input);
    if (status == CLI_OK && next_word(&input, &extra)) {
        status = cli_fail("-:%" PRIu64 ": there is more input than the counts announce; remove it, "
                          "or raise the count",
                          input.lines.number);
    }
    if (input.lines.failed) {
        status = CLI_FAILED;
    }
    cli_lines_free(&input.lines);
    return status;
}
