/* Onboard's models, as entries and as counts. */
#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_source(bytes, size, (verbete_source_options){.format = "ngrams"});
    fuzz_source(bytes, size,
                (verbete_source_options){.format = "ngrams", .role = VERBETE_ROLE_COUNTS});
    return 0;
}
