/* Verbete: keypad text, spelling and word-for-word translation from one lexicon file.
 *
 * Rules that hold for every call:
 *
 * - Text is UTF-8 with a length. It need not be normalised or end in NUL. Paths and names are C
 *   strings.
 * - A call that can fail returns a verbete_status and, unless `error` is NULL, says why there.
 *   After a failure, handles that it would have created are NULL.
 * - An options struct starts with its own size, so that it can grow. Zero the rest: zero is always
 *   the default, and a NULL pointer means all defaults.
 *       verbete_query query = {.size = sizeof query, .edits = 2};
 * - Arguments are borrowed for the call alone, unless its comment says otherwise.
 * - Any number of threads may share a const handle. Other handles are for one thread at a time.
 * - Functions that free or close accept NULL.
 * - The library never prints, exits or handles signals.
 */
#ifndef VERBETE_H
#define VERBETE_H

#include <stddef.h>
#include <stdint.h>

#ifndef VERBETE_API
#if defined(__GNUC__)
#define VERBETE_API __attribute__((visibility("default")))
#else
#define VERBETE_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ---------------------------------------------------------------------------------- */

#define VERBETE_VERSION "0.1.0"

/* The version of the library in use, which may be newer than VERBETE_VERSION. */
VERBETE_API const char *verbete_version(void);

#define VERBETE_MAX_ENTRY_BYTES 1024
#define VERBETE_MAX_TRANSLATION_BYTES 1048576
#define VERBETE_MAX_EDITS 3

typedef struct verbete_text {
    const char *bytes;
    size_t length;
} verbete_text;

/* Later releases may add statuses: treat any that you do not know as a failure. */
typedef enum verbete_status {
    VERBETE_OK = 0,
    VERBETE_ERROR_ARGUMENT = 1,  /* the call itself is wrong */
    VERBETE_ERROR_MEMORY = 2,    /* the allocator refused */
    VERBETE_ERROR_IO = 3,        /* a read or a write failed */
    VERBETE_ERROR_NOT_FOUND = 4, /* no such file, language or layout */
    VERBETE_ERROR_INPUT = 5,     /* a source, query or text is malformed */
    VERBETE_ERROR_LIMIT = 6,     /* past a documented limit */
    VERBETE_ERROR_DAMAGED = 7,   /* not a lexicon, or not a whole one */
    VERBETE_ERROR_VERSION = 8,   /* the lexicon needs a newer release */
    VERBETE_ERROR_NO_INDEX = 9,  /* the lexicon was built without this job's index */
    VERBETE_ERROR_STOPPED = 10   /* a callback asked to stop */
} verbete_status;

/* `message` reads "FILE:LINE: what is wrong; what to do", as far as those are known. It is valid
 * UTF-8 without control characters, so it is safe to print. */
typedef struct verbete_error {
    verbete_status status;
    char message[1020];
} verbete_error;

/* `resize` works as realloc does, and frees `block` when `size` is 0. Handles copy the struct; the
 * context must outlive them. Calls that start threads use it from those threads. Where an allocator
 * is NULL, the C library's is used. */
typedef struct verbete_allocator {
    void *(*resize)(void *context, void *block, size_t size);
    void *context;
} verbete_allocator;

/* An allocator that hands out `memory`, for devices without a heap. It takes back only its newest
 * block, and is for one thread. */
VERBETE_API verbete_allocator verbete_arena(void *memory, size_t size);

/* Receives output. Returning non-zero ends the call with VERBETE_ERROR_STOPPED. */
typedef int verbete_writer(void *context, const char *bytes, size_t length);

/* Receives something that the user should know, worded like an error's message. */
typedef void verbete_notice(void *context, const char *message);

/* ---- Lexicons: compiled, immutable dictionaries ---------------------------------------------- */

typedef struct verbete_lexicon verbete_lexicon;

enum { VERBETE_JOB_KEYPAD = 1, VERBETE_JOB_SPELLING = 2, VERBETE_JOB_TRANSLATION = 4 };

enum {
    /* Opens without reading the whole file. Queries stay safe on damaged bytes, but may be wrong. */
    VERBETE_OPEN_SKIP_CHECKSUM = 1,
    /* Keeps a private copy, so that the file or memory may change afterwards. */
    VERBETE_OPEN_COPY = 2
};

typedef struct verbete_open_options {
    size_t size;
    const verbete_allocator *allocator;
    uint32_t flags; /* VERBETE_OPEN_* */
} verbete_open_options;

/* Maps a lexicon file. It may be replaced by renaming while open, but not overwritten in place. */
VERBETE_API verbete_status verbete_open(const char *path, const verbete_open_options *options,
                                        verbete_lexicon **lexicon, verbete_error *error);

/* Queries `bytes` in place, at any alignment. They must outlive the lexicon, unchanged. */
VERBETE_API verbete_status verbete_open_memory(const void *bytes, size_t size,
                                               const verbete_open_options *options,
                                               verbete_lexicon **lexicon, verbete_error *error);

/* Free every stack that holds the lexicon first. */
VERBETE_API void verbete_close(verbete_lexicon *lexicon);

/* Pointers in it live as long as the lexicon. */
typedef struct verbete_info {
    size_t size;
    verbete_text file;     /* the whole lexicon, as verbete_save writes it */
    verbete_text language; /* empty if none was recorded */
    uint32_t format_version;
    uint32_t unicode_version; /* major * 10000 + minor * 100 + patch */
    uint32_t jobs;            /* VERBETE_JOB_* */
    uint32_t letters;         /* distinct code points in the spelling and keypad indexes */
    uint64_t entries;
    uint64_t counted;     /* entries with a count above zero */
    uint64_t translated;  /* entries with a translation */
    uint64_t pairs;       /* pairs of neighbouring words */
    uint64_t total_count; /* the sum of all counts, at most UINT64_MAX */
} verbete_info;

/* Fills in `info`, whose `size` the caller has set. */
VERBETE_API void verbete_describe(const verbete_lexicon *lexicon, verbete_info *info);

/* Checks the checksum and the structure of every section. */
VERBETE_API verbete_status verbete_verify(const verbete_lexicon *lexicon, verbete_error *error);

/* Replaces `path` atomically: after any failure or crash it holds the old file or the new. */
VERBETE_API verbete_status verbete_save(const verbete_lexicon *lexicon, const char *path,
                                        verbete_error *error);

/* ---- Building a lexicon ---------------------------------------------------------------------- */

typedef struct verbete_builder verbete_builder;

/* What to do when one source gives an entry two translations. Across sources, the later wins. */
typedef enum verbete_duplicates {
    VERBETE_DUPLICATES_REFUSE = 0, /* fails, after a notice for each further conflict */
    VERBETE_DUPLICATES_FIRST = 1,
    VERBETE_DUPLICATES_LAST = 2
} verbete_duplicates;

typedef struct verbete_build_options {
    size_t size;
    const verbete_allocator *allocator;
    uint32_t jobs; /* the VERBETE_JOB_* indexes to build; 0 for all */
    verbete_duplicates duplicates;
    const char *language; /* a tag such as "pt_BR", which also picks the spelling profile */
    verbete_text profile; /* the text of a spelling profile, in place of the language's */
    verbete_notice *notice;
    /* Called many times a second during long work, with a word for the stage ("reading"). */
    void (*progress)(void *context, const char *stage, uint64_t entries);
    void *context; /* for both callbacks; kept until the builder is freed */
} verbete_build_options;

enum {
    VERBETE_ENTRY_NO_SUGGEST = 1, /* a correct word that is never offered as a correction */
    VERBETE_ENTRY_KEEP_CASE = 2,  /* correct only in the case in which it is written */
    VERBETE_ENTRY_COUNTED = 4     /* has a count, even if that is 0 */
};

typedef struct verbete_entry {
    size_t size;
    verbete_text text;        /* not empty, and without control characters */
    verbete_text translation; /* none if `bytes` is NULL; may be empty */
    uint64_t count;
    uint32_t flags; /* VERBETE_ENTRY_* */
} verbete_entry;

VERBETE_API verbete_status verbete_builder_new(const verbete_build_options *options,
                                               verbete_builder **builder, verbete_error *error);
VERBETE_API void verbete_builder_free(verbete_builder *builder);

/* Adds an entry, in any order. The counts of a repeated entry add up. */
VERBETE_API verbete_status verbete_builder_add(verbete_builder *builder, const verbete_entry *entry,
                                               verbete_error *error);

/* Compiles what was added into a lexicon in memory, which does not depend on the builder. Whether
 * it succeeds or not, the builder can then only be freed. */
VERBETE_API verbete_status verbete_builder_finish(verbete_builder *builder,
                                                  verbete_lexicon **lexicon, verbete_error *error);

#include "parts/sources.h"

/* ---- Stacks: the dictionaries that a query consults ------------------------------------------ */

/* Lexicons, under a small layer of the user's own words. Queries take it const, so threads may
 * share one while nothing changes it. */
typedef struct verbete_stack verbete_stack;

typedef struct verbete_stack_options {
    size_t size;
    const verbete_allocator *allocator;
    /* If not 0, the user's words get this many bytes, allocated once. When those are full, the least
     * used learned words make room. */
    size_t word_bytes;
} verbete_stack_options;

VERBETE_API verbete_status verbete_stack_new(const verbete_stack_options *options,
                                             verbete_stack **stack, verbete_error *error);
VERBETE_API void verbete_stack_free(verbete_stack *stack);

/* Adds a lexicon's entries. A later lexicon's translation wins, and a count weighs as a share of
 * its own lexicon. The lexicon must outlive the stack. */
VERBETE_API verbete_status verbete_stack_push(verbete_stack *stack, const verbete_lexicon *lexicon,
                                              verbete_error *error);

/* Hides a lexicon's entries from every query. The lexicon must outlive the stack. */
VERBETE_API verbete_status verbete_stack_exclude(verbete_stack *stack,
                                                 const verbete_lexicon *lexicon,
                                                 verbete_error *error);

typedef enum verbete_mark {
    VERBETE_MARK_ADD = 0,    /* a word of the user's own */
    VERBETE_MARK_ACCEPT = 1, /* the same, but not exported or saved */
    VERBETE_MARK_LEARN = 2,  /* used once more: it is added, and moves up on the keypad */
    VERBETE_MARK_HIDE = 3,   /* no longer a word */
    VERBETE_MARK_FORGET = 4  /* undoes the others */
} verbete_mark;

VERBETE_API verbete_status verbete_stack_mark(verbete_stack *stack, verbete_text word,
                                              verbete_mark mark, verbete_error *error);

/* The user's words as text, one a line: `word`, `word<TAB>uses` or `word<TAB>hidden`. */
VERBETE_API verbete_status verbete_stack_import(verbete_stack *stack, verbete_text words,
                                                verbete_error *error);
VERBETE_API verbete_status verbete_stack_export(const verbete_stack *stack, verbete_writer *write,
                                                void *context, verbete_error *error);

/* The same with a file. One that does not exist yet is empty, and saving is atomic. */
VERBETE_API verbete_status verbete_stack_load(verbete_stack *stack, const char *path,
                                              verbete_error *error);
VERBETE_API verbete_status verbete_stack_save(const verbete_stack *stack, const char *path,
                                              verbete_error *error);

/* ---- Lookups --------------------------------------------------------------------------------- */

/* One thread's working memory, good for any stack. It grows to fit, so a warmed-up lookup does not
 * allocate. It holds each lookup's results until the next one. */
typedef struct verbete_scratch verbete_scratch;

VERBETE_API verbete_status verbete_scratch_new(const verbete_allocator *allocator,
                                               verbete_scratch **scratch, verbete_error *error);
VERBETE_API void verbete_scratch_free(verbete_scratch *scratch);

/* Looks up exactly `text` and fills in `entry`, whose `size` the caller has set. If there is no
 * such entry it succeeds with `entry->text.bytes` NULL. */
VERBETE_API verbete_status verbete_find(const verbete_stack *stack, verbete_scratch *scratch,
                                        verbete_text text, verbete_entry *entry,
                                        verbete_error *error);

typedef struct verbete_layout verbete_layout;

enum {
    VERBETE_QUERY_SWAPS = 1,    /* near: swapping two neighbours is one edit */
    VERBETE_QUERY_FOLD = 2,     /* near: case and accents are free */
    VERBETE_QUERY_COMPLETE = 4, /* keypad: longer entries follow the exact ones */
    VERBETE_QUERY_NAMES = 8     /* keypad: match from the start of any word of an entry */
};

/* Each lookup ignores the fields that it has no use for. */
typedef struct verbete_query {
    size_t size;
    uint32_t flags;               /* VERBETE_QUERY_* */
    uint32_t edits;               /* near: 0 to 3; complete and keypad: 0 or 1 */
    size_t limit;                 /* the most results wanted; 0 for the lookup's default */
    verbete_text previous;        /* suggest and keypad: the word before, if known */
    verbete_text next;            /* suggest: the word after, if known */
    const verbete_layout *layout; /* keypad: NULL for e161 */
} verbete_query;

typedef struct verbete_match {
    verbete_text text; /* also ends in NUL */
    uint64_t count;
    uint32_t distance;
    uint32_t flags; /* VERBETE_MATCH_* */
} verbete_match;

enum { VERBETE_MATCH_COMPLETION = 1 /* longer than what was typed */ };

typedef struct verbete_results {
    const verbete_match *matches; /* best first */
    size_t count;
    uint32_t flags; /* VERBETE_RESULTS_* */
} verbete_results;

enum {
    VERBETE_RESULTS_KNOWN = 1,    /* suggest: the query is spelt right */
    VERBETE_RESULTS_CONFIDENT = 2 /* suggest: the first match is safe to use without asking */
};

/* The shape of every lookup below. */
typedef verbete_status verbete_lookup(const verbete_stack *stack, verbete_scratch *scratch,
                                      verbete_text text, const verbete_query *query,
                                      verbete_results *results, verbete_error *error);

/* Every entry within `query->edits` edits, by distance, then higher count, then code point. */
VERBETE_API verbete_lookup verbete_near;

/* What the writer of a word, or of a few words, most likely meant. 5 results by default. */
VERBETE_API verbete_lookup verbete_suggest;

/* The most common entries that start with `text`, in any case and accents. 10 by default. */
VERBETE_API verbete_lookup verbete_complete;

/* The entries that the digits of `text` type, a press a letter. All of them by default, or 10 with
 * completions or an edit. With no digits and a previous word, the words likely to follow it. */
VERBETE_API verbete_lookup verbete_keypad_list;

#include "parts/fit.h"
#include "parts/keypad.h"
#include "parts/spell.h"
#include "parts/stream.h"

#ifdef __cplusplus
}
#endif

#endif
