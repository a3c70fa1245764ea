/* ---- Many lookups at once -------------------------------------------------------------------- */

typedef struct verbete_batch_options {
    size_t size;
    const verbete_allocator *allocator;
    uint32_t threads; /* the most to use; 0 or 1 starts none, and nor does a small batch */
    /* Receives each text's results, in order, on the calling thread. Non-zero stops the batch. */
    int (*receive)(void *context, size_t index, const verbete_results *results);
    void *context;
} verbete_batch_options;

/* Runs `lookup` on each text. It stops at the first that fails, having delivered those before. */
VERBETE_API verbete_status verbete_batch(verbete_lookup *lookup, const verbete_stack *stack,
                                         const verbete_text *texts, size_t count,
                                         const verbete_query *query,
                                         const verbete_batch_options *options,
                                         verbete_error *error);

/* ---- Streams: translating, checking and correcting running text ------------------------------ */

/* Takes text in chunks of any size and gives the same output however it is cut, in bounded memory.
 * Callbacks run on the thread that feeds it. Its stack must outlive it. */
typedef struct verbete_stream verbete_stream;

typedef enum verbete_markup {
    VERBETE_MARKUP_NONE = 0,
    VERBETE_MARKUP_HTML = 1,
    VERBETE_MARKUP_MARKDOWN = 2,
    VERBETE_MARKUP_SRT = 3
} verbete_markup;

enum {
    VERBETE_STREAM_EXACT_CASE = 1,  /* translate: an entry matches only as it is written */
    VERBETE_STREAM_IGNORE_CASE = 2, /* translate: an entry matches in any case */
    VERBETE_STREAM_SPACED = 4,  /* translate: a space parts a translation from a letter or digit */
    VERBETE_STREAM_UNKNOWN = 8, /* translate: reports the untranslated words instead */
    VERBETE_STREAM_STRICT = 16  /* bytes that are not in the encoding are an error */
};

/* A stretch of the input that was matched or found unknown. It lives until `report` returns. */
typedef struct verbete_span {
    verbete_text text;    /* in UTF-8, whatever the input's encoding */
    uint64_t byte_offset; /* from 0, in the input */
    uint64_t byte_length;
    uint64_t char_offset; /* from 0, in code points, after any byte order mark */
    uint64_t char_length;
    uint64_t line;   /* from 1 */
    uint64_t column; /* from 1, in code points */
    /* The translation or correction, or the suggestions of a check. For an untranslated word,
     * that word in NFC. */
    const verbete_match *matches;
    size_t count;
} verbete_span;

typedef struct verbete_stream_options {
    size_t size;
    const verbete_allocator *allocator;
    uint32_t flags; /* VERBETE_STREAM_* */
    verbete_markup markup;
    const char *encoding; /* an iconv name, for input and output; NULL for UTF-8 or marked UTF-16 */
    uint32_t threads;     /* the most to use; 0 or 1 starts none, and nor does a short text */
    uint32_t suggestions; /* check: how many to find for each unknown word */
    verbete_writer *write;                                  /* receives the new text; may be NULL */
    int (*report)(void *context, const verbete_span *span); /* non-zero stops; may be NULL */
    verbete_notice *notice;
    void *context; /* for the callbacks; kept until the stream is freed */
} verbete_stream_options;

/* The shape of the three calls that make a stream. */
typedef verbete_status verbete_stream_maker(const verbete_stack *stack,
                                            const verbete_stream_options *options,
                                            verbete_stream **stream, verbete_error *error);

/* Replaces words and phrases by their translations: leftmost first, then longest, in one pass. */
VERBETE_API verbete_stream_maker verbete_translator_new;
/* Reports unknown words. */
VERBETE_API verbete_stream_maker verbete_checker_new;
/* Replaces the misspellings that it is sure of. */
VERBETE_API verbete_stream_maker verbete_corrector_new;

/* What messages call the text; "-" at first. The stream keeps the pointer, not a copy. */
VERBETE_API void verbete_stream_set_name(verbete_stream *stream, const char *name);

/* Takes the next bytes. Without threads, it delivers every whole line before it returns. After a
 * failure it fails the same way until the text is finished. */
VERBETE_API verbete_status verbete_stream_feed(verbete_stream *stream, verbete_text chunk,
                                               verbete_error *error);

/* Delivers the whole lines that threads still hold. Call it before waiting for more input. */
VERBETE_API verbete_status verbete_stream_flush(verbete_stream *stream, verbete_error *error);

/* Ends the text and delivers the rest. The stream is then ready for another, even after a failure.
 */
VERBETE_API verbete_status verbete_stream_finish(verbete_stream *stream, verbete_error *error);

/* Runs the file through a stream that is between texts, and replaces it atomically with the output,
 * which `write` does not receive. A file that would not change is not touched. */
VERBETE_API verbete_status verbete_stream_rewrite(verbete_stream *stream, const char *path,
                                                  verbete_error *error);

VERBETE_API void verbete_stream_free(verbete_stream *stream);
