/* JSON dumps. */
#include "support/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_source(bytes, size, (verbete_source_options){.format = "json"});
    return 0;
}
