/* Running text, as a source and as a corpus. */
#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_source(bytes, size, (verbete_source_options){.format = "text", .min_count = size % 3});
    fuzz_source(bytes, size, (verbete_source_options){.role = VERBETE_ROLE_CORPUS});
    return 0;
}
