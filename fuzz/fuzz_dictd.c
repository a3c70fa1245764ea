/* A dictd index, a form feed, then the articles. */
#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *text = (const char *)bytes;
    const char *divide = size ? memchr(text, '\f', size) : NULL;
    if (divide) {
        size_t length = (size_t)(divide - text);
        verbete_lexicon *lexicon;
        verbete_status status =
            build_from_dictd(NULL, (verbete_text){text, length},
                             (verbete_text){divide + 1, size - length - 1}, &lexicon);
        check_outcome(status, lexicon);
    }
    return 0;
}
