/* ---- Sources: dictionaries as people have them ----------------------------------------------- */

typedef enum verbete_role {
    VERBETE_ROLE_ENTRIES = 0,
    VERBETE_ROLE_COUNTS = 1, /* counts for entries that other sources give; adds none */
    VERBETE_ROLE_CORPUS = 2  /* running text that counts those entries and pairs of them */
} verbete_role;

enum {
    VERBETE_SOURCE_RANKED = 1,       /* earlier lines of a word list are more common */
    VERBETE_SOURCE_HEADER = 2,       /* the first row is a header */
    VERBETE_SOURCE_NO_HEADER = 4,    /* the first row is an entry */
    VERBETE_SOURCE_TRANSLATIONS = 8, /* a second column holds translations, even if it is numbers */
    VERBETE_SOURCE_MAY_BE_EMPTY = 16 /* a source without entries is no error */
};

typedef struct verbete_source_options {
    size_t size;
    /* words, counts, glossary, hunspell, ngrams, dictd, text or json; NULL to detect */
    const char *format;
    const char *encoding; /* an iconv name; NULL to detect */
    verbete_role role;
    uint32_t flags;        /* VERBETE_SOURCE_* */
    uint32_t entry_column; /* from 1; 0 for the first */
    uint32_t value_column; /* of the translation or count; 0 for the second */
    uint64_t min_count;    /* leaves out a text's rarer words and pairs, and a corpus's pairs */
} verbete_source_options;

/* Adds the entries of a source file; "-" is standard input. After a failure, free the builder. */
VERBETE_API verbete_status verbete_builder_read(verbete_builder *builder, const char *path,
                                                const verbete_source_options *options,
                                                verbete_error *error);

/* The same for a file's bytes in memory. `name` stands for it in messages. Hunspell and dictd
 * dictionaries are two files each, so they cannot be read this way. */
VERBETE_API verbete_status verbete_builder_read_memory(verbete_builder *builder, const char *name,
                                                       verbete_text bytes,
                                                       const verbete_source_options *options,
                                                       verbete_error *error);

enum {
    /* Lets a language tag be compiled from the system's dictionaries into the user's cache. */
    VERBETE_LOAD_COMPILE = 1
};

typedef struct verbete_load_options {
    size_t size;
    uint32_t flags;                       /* VERBETE_LOAD_* */
    const verbete_open_options *open;     /* for a compiled lexicon */
    const verbete_build_options *build;   /* for whatever has to be compiled */
    const verbete_source_options *source; /* for a source file */
} verbete_load_options;

/* Opens a lexicon file, compiles a source file in memory, or finds a language by its tag. A NULL
 * name means $VERBETE_DICT, else the locale's language. */
VERBETE_API verbete_status verbete_load(const char *name, const verbete_load_options *options,
                                        verbete_lexicon **lexicon, verbete_error *error);

enum { VERBETE_DUMP_JSON = 1 /* JSON Lines that build into the same lexicon again */ };

/* Writes the entries in code point order: `text`, `text<TAB>count` or `text<TAB>translation`. */
VERBETE_API verbete_status verbete_dump(const verbete_lexicon *lexicon, uint32_t flags,
                                        verbete_writer *write, void *context, verbete_error *error);
