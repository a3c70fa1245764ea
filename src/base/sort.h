/* Sorting without the C library's qsort, which allocates and takes no context. */
#ifndef VB_BASE_SORT_H
#define VB_BASE_SORT_H

#include <stddef.h>

typedef int vb_comparison(const void *a, const void *b, const void *context);

/* In place, not stable, and O(n log n) on any input. */
void vb_sort(void *items, size_t count, size_t item_size, vb_comparison *compare,
             const void *context);

#endif
