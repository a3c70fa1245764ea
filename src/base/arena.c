/* An allocator over the caller's memory, which holds the arena's own state and then the blocks. */
#include "base/bytes.h"

#define ALIGNMENT _Alignof(max_align_t)
#define ALIGNED(size) (((size) + ALIGNMENT - 1) & ~(ALIGNMENT - 1))
/* Before each block stands its size. */
#define BLOCK_HEADER ALIGNED(sizeof(size_t))

typedef struct arena {
    char *next;
    char *end;
} arena;

static size_t *size_of(char *block) {
    return (size_t *)(void *)(block - BLOCK_HEADER);
}

/* Makes the block at `start`, header included, the newest. */
static char *claim(arena *state, char *start, size_t size) {
    size_t room = (size_t)(state->end - start);
    if (room < BLOCK_HEADER || size > room - BLOCK_HEADER) {
        return NULL;
    }
    char *block = start + BLOCK_HEADER;
    *size_of(block) = ALIGNED(size);
    state->next = block + ALIGNED(size);
    return block;
}

static void *arena_resize(void *context, void *old, size_t size) {
    arena *state = context;
    char *block = old;
    if (!state) {
        return NULL;
    }
    bool newest = block && block + *size_of(block) == state->next;
    if (size == 0) {
        state->next = newest ? block - BLOCK_HEADER : state->next;
        return NULL;
    }
    if (newest) {
        return claim(state, block - BLOCK_HEADER, size);
    }
    if (block && size <= *size_of(block)) {
        return block;
    }
    char *moved = claim(state, state->next, size);
    return moved && block ? memcpy(moved, block, *size_of(block)) : moved;
}

verbete_allocator verbete_arena(void *memory, size_t size) {
    size_t skipped = (0 - (uintptr_t)memory) & (ALIGNMENT - 1);
    if (!memory || size < skipped + ALIGNED(sizeof(arena))) {
        return (verbete_allocator){arena_resize, NULL};
    }
    char *start = (char *)memory + skipped;
    arena *state = (arena *)(void *)start;
    *state = (arena){start + ALIGNED(sizeof(arena)), start + ((size - skipped) & ~(ALIGNMENT - 1))};
    return (verbete_allocator){arena_resize, state};
}
