#include "base/memory.h"

#include "base/bytes.h"
#include "base/error.h"

/* Past this a buffer grows by half, not double, to stay closer to what it needs. */
#define LARGE_BUFFER (1U << 20)

#if __STDC_HOSTED__
#include <stdlib.h>

#ifdef __linux__
#include <sys/mman.h>

#define PAGE 4096U
#define HUGE_BLOCK (4U << 20)

/* Faulting a large block in page by page can take a fifth of a build. The advice covers the pages
 * at both ends too, since a mapping that it cut in two could no longer be resized in place. */
static void *prefer_huge_pages(void *block, size_t size) {
    size_t skipped = (uintptr_t)block % PAGE;
    if (block && size >= HUGE_BLOCK) {
        (void)madvise((char *)block - skipped, size + skipped, MADV_HUGEPAGE);
    }
    return block;
}
#else
#define prefer_huge_pages(block, size) (block)
#endif

static void *system_resize(void *context, void *block, size_t size) {
    (void)context;
    if (size == 0) {
        free(block);
        return NULL;
    }
    return prefer_huge_pages(realloc(block, size), size);
}
#else
/* Without a C library there is no heap, so callers must bring an allocator. */
static void *system_resize(void *context, void *block, size_t size) {
    (void)context, (void)block, (void)size;
    return NULL;
}
#endif

verbete_allocator vb_allocator(const verbete_allocator *given) {
    return given && given->resize ? *given : (verbete_allocator){system_resize, NULL};
}

void *vb_allocate(const verbete_allocator *allocator, size_t count, size_t item_size) {
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > PTRDIFF_MAX ||
        !allocator->resize) {
        return NULL;
    }
    size = VB_MAX(size, 1);
#if __STDC_HOSTED__
    /* Fresh pages are zero already, and cost nothing until they are touched. */
    if (allocator->resize == system_resize) {
        return calloc(1, size);
    }
#endif
    void *block = allocator->resize(allocator->context, NULL, size);
    return block ? memset(block, 0, size) : NULL;
}

void vb_free(const verbete_allocator *allocator, void *block) {
    if (block) {
        allocator->resize(allocator->context, block, 0);
    }
}

bool vb_buffer_grow(vb_buffer *buffer, size_t extra) {
    if (!buffer->allocator.resize || extra > PTRDIFF_MAX - buffer->length) {
        return false;
    }
    size_t step = buffer->capacity < LARGE_BUFFER ? buffer->capacity : buffer->capacity / 2;
    size_t capacity = VB_MIN(buffer->capacity + step, (size_t)PTRDIFF_MAX);
    capacity = VB_MAX(VB_MAX(capacity, 64), buffer->length + extra);
    char *bytes = buffer->allocator.resize(buffer->allocator.context, buffer->bytes, capacity);
    if (!bytes) {
        return false;
    }
    buffer->bytes = bytes;
    buffer->capacity = capacity;
    return true;
}

void vb_buffer_free(vb_buffer *buffer) {
    buffer->length = 0;
    if (buffer->allocator.resize) {
        vb_free(&buffer->allocator, buffer->bytes);
        buffer->bytes = NULL;
        buffer->capacity = 0;
    }
}

verbete_status vb_read_options(void *ours, size_t size, const void *given, verbete_error *error) {
    size_t given_size = given ? *(const size_t *)given : 0;
    if (given && (given_size < sizeof(size_t) || given_size > 4096)) {
        memset(ours, 0, size);
        return vb_fail(error, VERBETE_ERROR_ARGUMENT,
                       "a struct's size is not set; set its first field to its sizeof");
    }
    if (given_size < size) {
        memset(ours, 0, size);
    }
    if (given) {
        memcpy(ours, given, VB_MIN(size, given_size));
    }
    *(size_t *)ours = size;
    for (size_t i = size; i < given_size; i++) {
        if (((const char *)given)[i]) {
            return vb_fail(error, VERBETE_ERROR_ARGUMENT,
                           "an option is set that this release lacks; upgrade the library");
        }
    }
    return VERBETE_OK;
}

void vb_write_sized(void *theirs, const void *ours, size_t size) {
    size_t room = *(const size_t *)theirs;
    if (room > sizeof(size_t)) {
        memcpy((char *)theirs + sizeof(size_t), (const char *)ours + sizeof(size_t),
               VB_MIN(room, size) - sizeof(size_t));
    }
}
