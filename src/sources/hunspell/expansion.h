/* Turns the two files of a dictionary into entries. */
#ifndef VB_SOURCES_HUNSPELL_EXPANSION_H
#define VB_SOURCES_HUNSPELL_EXPANSION_H

#include "sources/input.h"

/* A dictionary that would pass any of these is refused before its first entry is added. Forms that
 * arise twice count twice. */
typedef struct vb_expansion_limits {
    uint64_t forms;
    uint64_t bytes; /* of all the forms */
    uint64_t steps; /* rules tried, and bytes of their conditions */
} vb_expansion_limits;

#define VB_EXPANSION_LIMITS ((vb_expansion_limits){50000000, 1000000000, 2000000000})

/* The inputs are open but not yet decoded. `encoding` is NULL to follow the SET line. */
verbete_status vb_expand_hunspell(verbete_builder *builder, vb_input *aff, vb_input *dic,
                                  const char *encoding, vb_expansion_limits limits,
                                  verbete_error *error);

#endif
