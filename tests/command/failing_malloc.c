/* Preloaded into the command, this fails the allocation that $FAIL_ALLOCATION numbers, from 1, and
 * makes the file "allocation-failed" to say that it has. It needs glibc. */
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>

void *__libc_realloc(void *block, size_t size);
void *__libc_calloc(size_t count, size_t size);

static bool fails(void) {
    static _Atomic long allocations;
    const char *wanted = getenv("FAIL_ALLOCATION");
    if (!wanted || ++allocations != atol(wanted)) {
        return false;
    }
    mknod("allocation-failed", S_IFREG | 0600, 0);
    errno = ENOMEM;
    return true;
}

void *realloc(void *block, size_t size) {
    return size && fails() ? NULL : __libc_realloc(block, size);
}

void *malloc(size_t size) {
    return fails() ? NULL : __libc_realloc(NULL, size);
}

void *calloc(size_t count, size_t size) {
    return fails() ? NULL : __libc_calloc(count, size);
}
