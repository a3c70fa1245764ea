/* XXH3, compiled in, so that the library needs no xxHash at run time. */
#ifndef VB_BASE_HASH_H
#define VB_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

uint64_t vb_hash(const void *bytes, size_t size, uint64_t seed);

/* A seed that whoever wrote the input cannot know, for tables whose order never shows. */
uint64_t vb_private_seed(void);

#endif
