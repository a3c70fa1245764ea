/* Measures the keypad on the lines of standard input. See bench/suites/keypad.py.
 *
 *   keypad exact LEXICON DATABASE   digits    -> ns a lookup and a digest, for Verbete and SQLite
 *   keypad near LEXICON             words     -> ns a query
 *   keypad presses LEXICON          digits    -> ns for each key press
 *   keypad guess LEXICON            previous<TAB>digits -> the first guesses, a line a query
 *   keypad list LEXICON             the same  -> every exact candidate
 */
#include "base/bytes.h"
#include "base/hash.h"
#include "system/file.h"

#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 7 };

static verbete_error error;
static verbete_stack *stack;
static verbete_scratch *scratch;
static sqlite3_stmt *statement;
static const verbete_text *lines;
static size_t line_count;

static void check(bool failed, const char *message) {
    if (failed) {
        fprintf(stderr, "keypad: %s\n", message);
        exit(2);
    }
}

static void must(verbete_status status) {
    check(status != VERBETE_OK, error.message);
}

static double nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void read_lines(void) {
    static vb_buffer input, list;
    input.allocator = list.allocator = vb_allocator(NULL);
    must(vb_read_all(0, "-", SIZE_MAX / 2, &input, &error));
    for (verbete_text line, rest = vb_buffer_text(&input); vb_next_line(&rest, &line);) {
        check(!vb_buffer_append(&list, &line, sizeof line), "out of memory");
    }
    lines = VB_ITEMS(verbete_text, &list);
    line_count = VB_COUNT(verbete_text, &list);
}

/* Each of these answers a line, and folds the answer's words, in order, into a digest. */
typedef uint64_t answerer(verbete_text line, uint64_t digest);

static uint64_t ask(verbete_lookup *lookup, const verbete_query *query, verbete_text line,
                    uint64_t digest) {
    verbete_results results;
    must(lookup(stack, scratch, line, query, &results, &error));
    for (size_t i = 0; i < results.count; i++) {
        digest = vb_hash(results.matches[i].text.bytes, results.matches[i].text.length, digest);
    }
    return digest;
}

static uint64_t ask_keypad(verbete_text digits, uint64_t digest) {
    return ask(verbete_keypad_list, NULL, digits, digest);
}

static uint64_t ask_near(verbete_text word, uint64_t digest) {
    static const verbete_query query = {sizeof query, VERBETE_QUERY_SWAPS, .edits = 2};
    return ask(verbete_near, &query, word, digest);
}

static uint64_t ask_sqlite(verbete_text digits, uint64_t digest) {
    sqlite3_bind_text(statement, 1, digits.bytes, (int)digits.length, SQLITE_STATIC);
    while (sqlite3_step(statement) == SQLITE_ROW) {
        const unsigned char *word = sqlite3_column_text(statement, 0);
        digest = vb_hash(word, (size_t)sqlite3_column_bytes(statement, 0), digest);
    }
    sqlite3_reset(statement);
    return digest;
}

/* The answerers take turns, so that a busy moment does not fall on one alone. */
static void time_lines(answerer *const *answerers, size_t count) {
    double best[2] = {1e30, 1e30};
    uint64_t digests[2] = {0};
    for (size_t turn = 0; turn < ROUNDS * count; turn++) {
        size_t who = turn % count;
        double start = nanoseconds(CLOCK_THREAD_CPUTIME_ID);
        for (size_t i = 0; i < line_count; i++) {
            digests[who] = answerers[who](lines[i], digests[who]);
        }
        double spent = nanoseconds(CLOCK_THREAD_CPUTIME_ID) - start;
        best[who] = VB_MIN(best[who], spent);
    }
    for (size_t who = 0; who < count; who++) {
        printf("%f %llu\n", best[who] / (double)line_count, (unsigned long long)digests[who]);
    }
}

/* SQLite at its best: mapped, without mutexes, and in one transaction so that it locks once. */
static void open_database(const char *path) {
    sqlite3 *database;
    bool failed =
        sqlite3_open_v2(path, &database, SQLITE_OPEN_READONLY | SQLITE_OPEN_NOMUTEX, NULL) ||
        sqlite3_exec(database, "PRAGMA mmap_size = 1000000000; BEGIN", NULL, NULL, NULL) ||
        sqlite3_prepare_v2(database,
                           "SELECT word FROM positions JOIN words ON position BETWEEN start AND "
                           "stop WHERE sequence = ? ORDER BY position",
                           -1, &statement, NULL);
    check(failed, sqlite3_errmsg(database));
}

/* Types the lines as one message, and keeps each press's best time of a few rounds. */
static void time_presses(void) {
    size_t size = VERBETE_TYPING_BYTES + line_count * 128;
    char *memory = malloc(size);
    double *best = calloc(size, sizeof *best);
    check(!memory || !best, "out of memory");
    verbete_typing_options options = {
        .size = sizeof options, .flags = VERBETE_QUERY_COMPLETE, .edits = 1};
    size_t count = 0;
    for (int round = 0; round < 3; round++) {
        verbete_typing *typing;
        verbete_screen screen = {.size = sizeof screen};
        must(verbete_typing_start(memory, size, stack, &options, &typing, &error));
        count = 0;
        for (const verbete_text *line = lines; line < lines + line_count; line++) {
            for (size_t i = 0; i <= line->length; i++, count++) {
                uint32_t key = i < line->length ? (uint32_t)(line->bytes[i] - '0') : 0;
                double start = nanoseconds(CLOCK_MONOTONIC);
                must(verbete_typing_press(typing, key, 0, &error));
                verbete_typing_screen(typing, &screen);
                double spent = nanoseconds(CLOCK_MONOTONIC) - start;
                best[count] = round ? VB_MIN(best[count], spent) : spent;
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        printf("%.0f\n", best[i]);
    }
}

static void print_candidates(uint32_t flags) {
    for (const verbete_text *line = lines; line < lines + line_count; line++) {
        const char *tab = memchr(line->bytes, '\t', line->length);
        check(!tab, "a line lacks its tab");
        size_t split = (size_t)(tab - line->bytes);
        verbete_query query = {sizeof query, flags, .previous = vb_slice(*line, 0, split)};
        verbete_results results;
        must(verbete_keypad_list(stack, scratch, vb_slice(*line, split + 1, line->length), &query,
                                 &results, &error));
        for (size_t i = 0; i < results.count; i++) {
            printf("%s%s", i ? "\t" : "", results.matches[i].text.bytes);
        }
        putchar('\n');
    }
}

int main(int argc, char **argv) {
    check(argc < 3, "give a mode and a lexicon");
    verbete_lexicon *lexicon;
    must(verbete_open(argv[2], NULL, &lexicon, &error));
    must(verbete_stack_new(NULL, &stack, &error));
    must(verbete_stack_push(stack, lexicon, &error));
    must(verbete_scratch_new(NULL, &scratch, &error));
    read_lines();
    if (strcmp(argv[1], "exact") == 0 && argc > 3) {
        open_database(argv[3]);
        time_lines((answerer *[]){ask_keypad, ask_sqlite}, 2);
    } else if (strcmp(argv[1], "near") == 0) {
        time_lines((answerer *[]){ask_near}, 1);
    } else if (strcmp(argv[1], "presses") == 0) {
        time_presses();
    } else {
        print_candidates(strcmp(argv[1], "guess") == 0 ? VERBETE_QUERY_COMPLETE : 0);
    }
    return 0;
}
