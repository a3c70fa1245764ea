/* ---- Learning a spelling profile ------------------------------------------------------------- */

enum {
    /* Learns from every pair. Otherwise those whose misspelling, in lower case and NFC, has a
     * CRC-32 that divides by 5 are held out, and a notice says how many of them are put right. */
    VERBETE_FIT_ALL = 1
};

typedef struct verbete_fit_options {
    size_t size;
    uint32_t flags; /* VERBETE_FIT_* */
    verbete_notice *notice;
    void *context; /* for `notice` */
} verbete_fit_options;

/* Reads lines of `wrong<TAB>right` from `path` ("-" is standard input), and writes the stack's
 * profile refitted to them, for verbete_build_options. It uses the stack's allocator. */
VERBETE_API verbete_status verbete_fit_profile(const verbete_stack *stack, const char *path,
                                               const verbete_fit_options *options,
                                               verbete_writer *write, void *context,
                                               verbete_error *error);
