#include "verbete.h"

const char *verbete_version(void) {
    return VERBETE_VERSION;
}
