/* Prints a digest of all that a Unicode module says, so that two modules can be compared. */
#include "text/unicode.h"

#include <inttypes.h>
#include <stdio.h>

#define BLOCK 0x1000U
#define CODES_AND_RAW_BYTES 0x111000U

int main(void) {
    printf("Unicode %" PRIu32 "\n", vb_unicode_version());
    for (uint32_t first = 0; first < CODES_AND_RAW_BYTES; first += BLOCK) {
        uint64_t digest = 0;
        for (uint32_t code = first; code < first + BLOCK; code++) {
            const uint32_t facts[] = {vb_unicode_kind(code), vb_unicode_lower(code),
                                      vb_unicode_upper(code), vb_unicode_base(code)};
            for (size_t i = 0; i < VB_LENGTH(facts); i++) {
                digest = (digest ^ facts[i]) * 0x100000001B3U;
            }
        }
        printf("U+%04" PRIX32 " %016" PRIx64 "\n", first, digest);
    }
    return 0;
}
