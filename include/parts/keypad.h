/* ---- Keypad ---------------------------------------------------------------------------------- */

/* Opens a built-in layout ("e161", "pt", "ru"...), else the layout file of that name. */
VERBETE_API verbete_status verbete_layout_open(const char *name, const verbete_allocator *allocator,
                                               verbete_layout **layout, verbete_error *error);

/* The same without files, from a layout's text: a line a key, as in "2 abc". */
VERBETE_API verbete_status verbete_layout_read(verbete_text text,
                                               const verbete_allocator *allocator,
                                               verbete_layout **layout, verbete_error *error);

/* The static text of a built-in layout. `bytes` is NULL if there is none of that name. */
VERBETE_API verbete_text verbete_layout_builtin(const char *name);

/* A key's letters in multi-tap order, to label it with. They live as long as the layout, which may
 * be NULL for e161. */
VERBETE_API verbete_text verbete_layout_letters(const verbete_layout *layout, uint32_t key);

VERBETE_API void verbete_layout_close(verbete_layout *layout);

/* Turns a message of digits into text, which is the one match in `results`. */
VERBETE_API verbete_lookup verbete_keypad_decode;

/* Turns text into the message that decodes to it, which is the one match in `results`. */
VERBETE_API verbete_lookup verbete_keypad_encode;

/* A message that is being typed, which a device drives key by key. */
typedef struct verbete_typing verbete_typing;

/* Memory for a typing state and a message of at least 2,048 bytes. With a lexicon's handle, a stack
 * and a layout, that is under 32 KB. */
#define VERBETE_TYPING_BYTES 28672

typedef struct verbete_typing_options {
    size_t size;
    const verbete_layout *layout; /* NULL for e161 */
    uint32_t flags;               /* VERBETE_QUERY_COMPLETE: offer completions and next words */
    uint32_t edits;               /* 1 to offer words with one wrong, missing or extra key */
    uint32_t pause_ms;            /* the wait that ends a multi-tap letter; 0 for 1,000 */
} verbete_typing_options;

/* A digit key is its number: 2 to 9 are letters, 1 is punctuation and 0 is the space. */
enum {
    VERBETE_KEY_NEXT = 10,      /* selects the next candidate; in multi-tap, ends the letter */
    VERBETE_KEY_PREVIOUS = 11,  /* selects the one before */
    VERBETE_KEY_ACCEPT = 12,    /* adds the selected candidate to the message, with no space */
    VERBETE_KEY_BACKSPACE = 13, /* undoes the last digit or ACCEPT */
    VERBETE_KEY_SHIFT = 14,     /* goes to the next verbete_shift */
    VERBETE_KEY_MODE = 15,      /* accepts, and goes to the next verbete_mode */
    VERBETE_KEY_HIDE = 16       /* hides the selected word in the stack */
};

typedef enum verbete_mode {
    VERBETE_MODE_PREDICTIVE = 0,
    VERBETE_MODE_MULTITAP = 1,
    VERBETE_MODE_NUMBERS = 2
} verbete_mode;

typedef enum verbete_shift {
    VERBETE_SHIFT_OFF = 0,
    VERBETE_SHIFT_FIRST = 1, /* the word's first letter is a capital */
    VERBETE_SHIFT_LOCK = 2
} verbete_shift;

/* What to draw. Its texts end in NUL, and live until the next key. */
typedef struct verbete_screen {
    size_t size;
    verbete_text message;       /* what has been accepted */
    verbete_text word;          /* the selected candidate, which follows it; empty if none is */
    verbete_text keys;          /* the digits of that word, with '-' for each pause */
    verbete_results candidates; /* with no keys, the likely next words */
    size_t selected;            /* `candidates.count` if none is */
    verbete_mode mode;
    verbete_shift shift;
    uint32_t changes; /* rises whenever a word is learned or hidden: time to save the stack */
} verbete_screen;

/* Starts an empty message in `memory`, of any alignment and at least VERBETE_TYPING_BYTES; any more
 * goes to the message. The state never allocates, and there is nothing to free. The memory, stack
 * and layout must outlive it. Keys change the stack: give that `word_bytes`, and it never allocates
 * either. */
VERBETE_API verbete_status verbete_typing_start(void *memory, size_t size, verbete_stack *stack,
                                                const verbete_typing_options *options,
                                                verbete_typing **typing, verbete_error *error);

/* Presses a digit or a VERBETE_KEY_*. `now_ms` is from any clock that goes forward, and may wrap.
 * When the word or the message is full, it gives VERBETE_ERROR_LIMIT and changes nothing. */
VERBETE_API verbete_status verbete_typing_press(verbete_typing *typing, uint32_t key,
                                                uint32_t now_ms, verbete_error *error);

/* Fills in `screen`, whose `size` the caller has set. */
VERBETE_API void verbete_typing_screen(const verbete_typing *typing, verbete_screen *screen);
