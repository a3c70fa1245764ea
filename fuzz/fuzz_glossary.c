/* The input is a glossary section, which is also the text that it is asked to translate. */
#include "support/translating.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    verbete_text input = {(const char *)data, size};
    query_forged_glossary(input, input);
    return 0;
}
