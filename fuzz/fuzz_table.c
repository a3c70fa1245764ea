/* Word lists, counts and glossaries in any encoding. The first two bytes choose the options. */
#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const formats[] = {NULL, "words", "counts", "glossary"};
    if (size >= 2) {
        verbete_source_options options = {.format = formats[bytes[0] & 3],
                                          .flags = bytes[0] >> 2 & 15U,
                                          .entry_column = bytes[1] & 3U,
                                          .value_column = bytes[1] >> 2 & 3U,
                                          .role = bytes[1] & 16 ? VERBETE_ROLE_COUNTS
                                                                : VERBETE_ROLE_ENTRIES};
        fuzz_source(bytes + 2, size - 2, options);
    }
    return 0;
}
